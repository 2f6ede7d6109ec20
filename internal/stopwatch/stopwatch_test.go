package stopwatch

import (
	"slices"
	"testing"
	"time"
)

// A busy machine lengthens a few steps, but not the median.
func TestItMovesInSmallSteps(t *testing.T) {
	steps := make([]time.Duration, 201)
	for i := range steps {
		for start := Now(); steps[i] == 0; {
			steps[i] = Since(start)
		}
	}
	slices.Sort(steps)
	if median := steps[len(steps)/2]; steps[0] < 0 || median > 20*time.Microsecond {
		t.Errorf("the least step is %v, and the median %v", steps[0], median)
	}
}

func TestItCountsRealTime(t *testing.T) {
	const nap, coarsestStep = 100 * time.Millisecond, 32 * time.Millisecond
	outer := time.Now()
	start := Now()
	time.Sleep(nap)
	took := Since(start)
	if around := time.Since(outer); took < nap-coarsestStep || took > around+coarsestStep {
		t.Errorf("a sleep of %v took %v, within %v by the system's clock", nap, took, around)
	}
}

func TestItAllocatesNothing(t *testing.T) {
	if n := testing.AllocsPerRun(100, func() { Since(Now()) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
