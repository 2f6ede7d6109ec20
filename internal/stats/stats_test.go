package stats

import "testing"

func TestPercentileIsTheNearestRank(t *testing.T) {
	for percent, want := range map[int]int{0: 15, 5: 15, 30: 20, 40: 20, 41: 35, 50: 35, 99: 50, 100: 50} {
		if got := Percentile([]int{50, 20, 15, 40, 35}, percent); got != want {
			t.Errorf("percentile %d is %d, want %d", percent, got, want)
		}
	}
	if got := Percentile[float64](nil, 50); got != 0 {
		t.Errorf("the median of nothing is %v", got)
	}
}
