// Package released tests that saves written by earlier releases still open, and go on as they
// did then. Those of the first release are in testdata, and those of the second in testdata/v2.
// Never write them again. The package has no code of its own.
package released
