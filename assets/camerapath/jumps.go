package camerapath

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strconv"

	"example.com/farplane/hp"
)

// Jump is a move that rounding put into a path before it was logged.
type Jump struct {
	Seconds float64 // after the first sample
	Axis    int     // 0 for x, to 2 for z
	Meters  float64
}

// Jumps returns the places where a path shakes because its positions were held as float32, in order of time.
// The axes are those that it was read with, since its numbers were rounded in their units.
//
// Rounded motion goes in whole steps, so now and then a move is a step longer or shorter than both its
// neighbours. Smooth motion, a turn and a teleport never do that. A hand on the controls may, so a jump
// counts only if it is about one step long, among positions that all lie on such steps.
func (p *Path) Jumps(axes Axes) (jumps []Jump) {
	for axis := range 3 {
		jumps = append(jumps, p.coordinate(axis, axes.perMeter()).jumps()...)
	}
	slices.SortStableFunc(jumps, func(a, b Jump) int { return cmp.Compare(a.Seconds, b.Seconds) })
	return jumps
}

// coordinate is one axis of a path, as it was logged.
type coordinate struct {
	samples  []Sample
	axis     int
	perMeter float64
	distinct []logged // its values, without repeats
}

// logged is a number of the file.
type logged struct {
	sample int
	value  float64
	digit  float64 // the size of its last decimal place
	single bool    // a float32 would be written so
}

const (
	// longestGap is the most seconds between rows that were logged frame by frame, and are not waypoints.
	longestGap = 0.25
	// evidence is how many values on each side of a jump must lie on steps.
	evidence = 16
	// fewestCoarse is how many jumps make a pattern, where the digits are too few to show a float32's step.
	fewestCoarse = 4
)

func (p *Path) coordinate(axis int, perMeter float64) *coordinate {
	c := &coordinate{samples: p.Samples, axis: axis, perMeter: perMeter}
	for i := range p.Samples {
		if i == 0 || c.move(i) != 0 {
			c.distinct = append(c.distinct, readLogged(i, p.Samples[i].Position[axis]*perMeter))
		}
	}
	return c
}

func readLogged(sample int, value float64) logged {
	const digits = 14 // after the first: all that outlast a change of units
	var buffer [32]byte
	mantissa, exponent, _ := bytes.Cut(strconv.AppendFloat(buffer[:0], math.Abs(value), 'e', digits, 64), []byte("e"))
	power, _ := strconv.Atoi(string(exponent))
	digit := min(math.Pow10(power+len("0.")-len(bytes.TrimRight(mantissa, "0"))), 1)
	return logged{sample, value, digit, math.Abs(value-float64(float32(value))) <= 0.5*digit+math.Abs(value)*1e-15}
}

// move returns the move that ends at a sample, in the file's units.
func (c *coordinate) move(to int) float64 {
	return (c.samples[to].Position[c.axis] - c.samples[to-1].Position[c.axis]) * c.perMeter
}

func (c *coordinate) jumps() []Jump {
	var sure, coarse []Jump
	at := 0 // in distinct
	for i := 2; i+1 < len(c.samples); i++ {
		for at+1 < len(c.distinct) && c.distinct[at+1].sample <= i {
			at++
		}
		excess := c.excess(i)
		if excess == 0 {
			continue
		}
		step, digit := stepOf(c.distinct[max(at-evidence, 0):min(at+evidence, len(c.distinct))], c.distinct[at].value, excess)
		jump := Jump{c.samples[i].Time - c.samples[0].Time, c.axis, step / c.perMeter}
		switch {
		case excess < 0.4*step:
		case excess <= 2.5*step:
			sure = append(sure, jump)
		case step > 0 && excess <= 2.5*digit:
			coarse = append(coarse, jump)
		}
	}
	if len(coarse) < fewestCoarse {
		return sure
	}
	return append(sure, coarse...)
}

// excess returns by how much the move that ends at a sample is longer, or shorter, than both its neighbours.
// It must be so as a speed too, since frames differ in length, and as a distance, since times are rounded.
func (c *coordinate) excess(to int) float64 {
	var moves, gaps [3]float64
	for i := range moves {
		moves[i], gaps[i] = c.move(to-1+i), c.samples[to-1+i].Time-c.samples[to-2+i].Time
		if !(gaps[i] > 0 && gaps[i] <= longestGap) {
			return 0
		}
	}
	beyond := func(before, after float64) float64 {
		return max(moves[1]-max(before, after), min(before, after)-moves[1], 0)
	}
	return min(beyond(moves[0], moves[2]), beyond(moves[0]*gaps[1]/gaps[0], moves[2]*gaps[1]/gaps[2]))
}

// stepOf returns the float32 step that some values around one lie on, or 0, and their finest decimal place. The
// steps are finer than the values' own if an origin's offset was added; only those near an excess are tried.
func stepOf(values []logged, around, excess float64) (step, digit float64) {
	single, digit := true, 1.0
	for _, v := range values {
		single, digit = single && v.single, min(digit, v.digit)
	}
	if step = hp.Step32(around); single {
		return step, digit
	}
	finer := math.Exp2(math.Round(math.Log2(excess)))
	onSteps := !slices.ContainsFunc(values, func(v logged) bool { return math.Abs(math.Remainder(v.value-around, finer)) > finer/100 })
	if onSteps && finer <= step && len(values) >= evidence/2 {
		return finer, 0
	}
	return 0, 0
}
