// Package must holds the checks that tests share.
package must

import (
	"errors"
	"math"
)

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

// Differ reports whether two numbers are more than a tolerance apart, or any of the three is NaN.
// Written out with Abs and >, that test would pass on NaN.
func Differ[F float32 | float64](got, want, tolerance F) bool {
	return !(math.Abs(float64(got-want)) <= float64(tolerance))
}
