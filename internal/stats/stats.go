// Package stats summarises measured values.
package stats

import (
	"cmp"
	"slices"
)

// Percentile returns the least of the values that the given percentage of them do not
// exceed, or zero if there are none. It sorts the values.
func Percentile[T cmp.Ordered](values []T, percent int) (value T) {
	if len(values) == 0 {
		return value
	}
	slices.Sort(values)
	return values[max((len(values)*percent+99)/100-1, 0)]
}
