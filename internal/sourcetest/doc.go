// Package sourcetest holds the tests that read the module's own source, and so cover code that has yet to be written.
package sourcetest
