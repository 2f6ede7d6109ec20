package must

import (
	"math"
	"testing"
)

func TestDiffer(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for numbers, want := range map[[3]float64]bool{
		{1, 1, 0}: false, {1, 1.5, 0.5}: false, {1.5, 1, 0.5}: false,
		{1, 2, 0.5}: true, {2, 1, 0.5}: true, {inf, 1, 1e300}: true,
		{nan, 1, inf}: true, {1, nan, inf}: true, {1, 1, nan}: true,
	} {
		if got := Differ(numbers[0], numbers[1], numbers[2]); got != want {
			t.Errorf("%v: %v, want %v", numbers, got, want)
		}
	}
}
