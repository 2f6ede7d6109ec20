package report

import (
	"math"
	"slices"
	"strconv"

	"example.com/farplane/internal/units"
)

// axis places values from 0 to 100 per cent of a chart's width or height.
//
// A logarithmic axis has no place for zero or for a value that is not finite.
// If there are any, they get a lane of their own at that end, behind a break.
type axis struct {
	log        bool
	low, high  float64 // the ends; powers of ten if log
	start, end float64 // where those lie
	Ticks      []tick
	Breaks     []percent
}

type tick struct {
	At    percent
	Label string
}

// percent prints briefly, to keep the page small.
type percent float64

func (p percent) String() string {
	return strconv.FormatFloat(math.Round(float64(p)*100)/100, 'f', -1, 64)
}

// Down is the same place measured from the top.
func (p percent) Down() percent { return 100 - p }

// lane is the share of an axis that is set aside for zero, or for the unbounded.
const lane = 12

// logAxis spans the sizes of values with whole decades, and labels at most about ticks of them.
func logAxis(values []float64, ticks int, label func(float64) string) axis {
	a := axis{log: true, low: math.Inf(1), high: math.Inf(-1), end: 100}
	for _, v := range values {
		if finite(v) && v != 0 {
			decade := math.Log10(math.Abs(v))
			a.low, a.high = min(a.low, math.Floor(decade+1e-9)), max(a.high, math.Ceil(decade-1e-9))
		}
	}
	if a.low > a.high {
		a.low, a.high = 0, 0
	}
	a.high = max(a.high, a.low+1)
	if slices.Contains(values, 0) {
		a.start = lane + 3
		a.Ticks, a.Breaks = append(a.Ticks, tick{a.at(0), "0"}), append(a.Breaks, lane-2)
	}
	if slices.ContainsFunc(values, func(v float64) bool { return !finite(v) }) {
		a.end = 100 - lane - 3
		a.Ticks, a.Breaks = append(a.Ticks, tick{a.at(math.NaN()), "∞"}), append(a.Breaks, 100-lane+2)
	}
	step := int(math.Ceil((a.high - a.low + 1) / float64(ticks)))
	for decade := int(a.low); decade <= int(a.high); decade++ {
		if v := math.Pow10(decade); decade%step == 0 {
			a.Ticks = append(a.Ticks, tick{a.at(v), label(v)})
		}
	}
	return a
}

// linearAxis runs from zero to a round number that is at least top.
func linearAxis(top float64) axis {
	if !(top > 1e-9) || !finite(top) {
		top = 1
	}
	step := math.Pow10(int(math.Floor(math.Log10(top / 4))))
	for _, times := range []float64{1, 2, 5, 10} {
		if top/(step*times) <= 5 {
			step *= times
			break
		}
	}
	steps := int(math.Ceil(top / step))
	a := axis{high: float64(steps) * step, end: 100}
	for i := range steps + 1 {
		v := float64(i) * step
		a.Ticks = append(a.Ticks, tick{a.at(v), strconv.FormatFloat(v, 'g', 6, 64)})
	}
	return a
}

func (a *axis) at(v float64) percent {
	switch {
	case !finite(v):
		return 100 - lane/3
	case a.log && v == 0:
		return lane / 3
	case a.log:
		v = math.Log10(math.Abs(v))
	}
	return percent(a.start + (a.end-a.start)*(v-a.low)/(a.high-a.low))
}

// inLane tells whether v lies behind a break, where no line may lead.
func (a *axis) inLane(v float64) bool { return !finite(v) || a.log && v == 0 }

// decadeLabel words a power of ten in at most seven characters.
func decadeLabel(v float64) string {
	switch {
	case v < 1e-5 || v > 1e5:
		return "1e" + strconv.Itoa(int(math.Round(math.Log10(v))))
	case v >= 1:
		return units.Count(int64(v))
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}
