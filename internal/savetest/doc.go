// Package savetest tests saves through the public API alone. It changes two equal worlds in the same
// random ways, saves and loads only one of them, and expects no difference. It has no code of its own.
package savetest
