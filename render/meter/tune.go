package meter

import (
	"math"
	"strconv"

	"example.com/farplane/origin"
)

// Tuning is the largest parameters that keep a tolerance in the worst case. They are tried in
// steps of two, since float32's own step doubles. One is zero if no value keeps the tolerance,
// and +Inf if nothing was in view to break it.
type Tuning struct {
	Cell      float64 // of [origin.Grid], in metres
	Threshold float64 // of [origin.Distance], in metres: how far the root may be from the camera
	Period    float64 // of [origin.Timer], in seconds, at the top speed
}

// Min returns the parameters that keep the tolerance on both of two flights.
func (t Tuning) Min(other Tuning) Tuning {
	return Tuning{min(t.Cell, other.Cell), min(t.Threshold, other.Threshold), min(t.Period, other.Period)}
}

// Reaches are tried from 2 to these powers, in metres.
const highestPower, lowestPower = 50, -9

// tuner lowers each parameter until the views so far keep the tolerance. An earlier view need not
// be measured again, since halving the reach about halves its error.
type tuner struct {
	tolerance float64
	tuning    Tuning
}

func newTuner(tolerance float64) *tuner {
	return &tuner{tolerance, Tuning{math.Inf(1), math.Inf(1), math.Inf(1)}}
}

func (t *tuner) fit(c *worstCase) error {
	for _, p := range []struct {
		value    *float64
		at       func(power int) float64
		strategy func(value float64) origin.Strategy
	}{
		{&t.tuning.Cell, func(power int) float64 { return math.Ldexp(1, power) }, func(v float64) origin.Strategy { return origin.Grid{Cell: v} }},
		{&t.tuning.Threshold, threshold, func(v float64) origin.Strategy { return origin.Distance{Threshold: v} }},
		{
			&t.tuning.Period, func(power int) float64 { return roundDown(min(max(threshold(power)/c.topSpeed(), 1e-3), 1e9)) },
			func(v float64) origin.Strategy { return origin.Timer{Period: v} },
		},
	} {
		limit := *p.value
		*p.value = 0
		for power := t.hopelessPower(c); power >= lowestPower && *p.value == 0; power-- {
			value := p.at(power)
			if value > limit {
				continue
			}
			pixels, _, err := c.measure(p.strategy(value), t.tolerance)
			if err != nil {
				return err
			}
			if pixels <= t.tolerance {
				*p.value = value
			}
		}
	}
	return nil
}

// threshold returns a round number just under a power of two: 1,000 for 1,024.
func threshold(power int) float64 { return roundDown(math.Ldexp(1000.0/1024, power)) }

// thresholdUnder returns the largest threshold that is tried and is at most some metres, or 0.
func thresholdUnder(metres float64) float64 {
	for power := highestPower; power >= lowestPower; power-- {
		if math.Ldexp(1000.0/1024, power) <= metres {
			return threshold(power)
		}
	}
	return 0
}

// hopelessPower returns a power of two at which one rounding alone may be four times the tolerance.
func (t *tuner) hopelessPower(c *worstCase) int {
	return int(min(max(math.Log2(t.tolerance/c.meter.sensitivity())+24+3, lowestPower), highestPower))
}

// roundDown keeps three significant digits.
func roundDown(v float64) float64 {
	text := strconv.FormatFloat(v*(1+1e-9), 'e', 12, 64)
	v, _ = strconv.ParseFloat(text[:4]+text[14:], 64) // d.dd and the exponent
	return v
}
