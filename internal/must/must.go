// Package must is the one way in which tests stop at an unexpected error.
package must

import "errors"

// T is a running test: a testing.TB, or a rapid.T.
type T interface {
	Helper()
	Fatal(args ...any)
}

// OK ends the test if any of the errors is not nil.
func OK(t T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}
