// Package released tests that saves of the built-in scenes, made by the first
// release, still open and go on as they did then. It has no code of its own.
package released
