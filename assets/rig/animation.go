package rig

import (
	"errors"
	"fmt"
	"math"

	"example.com/farplane/internal/keyframe"
)

// Animation is a set of channels that play together, from time 0.
type Animation struct {
	Name     string    `json:"Name"`
	Channels []Channel `json:"Channels"`
}

// Duration returns the time of the last keyframe, in seconds.
func (a *Animation) Duration() (seconds float64) {
	for i := range a.Channels {
		if times := a.Channels[i].Times; len(times) > 0 {
			seconds = max(seconds, times[len(times)-1])
		}
	}
	return seconds
}

// Channel is the keyframes of one property of one node.
type Channel struct {
	Node          int           `json:"Node"` // an index into the model's nodes
	Property      Property      `json:"Property"`
	Interpolation Interpolation `json:"Interpolation"`
	Times         []float64     `json:"Times"` // seconds; at least one, and none less than the one before
	// Values has one value for each time, or with CubicSpline three: the in-tangent,
	// the value and the out-tangent. A value is Width numbers.
	Values []float64 `json:"Values"`
}

// Property is what a channel changes.
type Property uint8

// The properties.
const (
	Translation Property = iota // x, y, z
	Rotation                    // a quaternion: x, y, z, w
	Scale                       // x, y, z
	Weights                     // one for each morph target
)

// Interpolation says what lies between two keyframes.
type Interpolation uint8

// The interpolations, as glTF defines them.
const (
	Linear Interpolation = iota // spherical for rotations, by the shorter way
	Step
	CubicSpline
)

// Width returns how many numbers make one value.
func (c *Channel) Width() int {
	if len(c.Times) == 0 {
		return 0
	}
	if c.Interpolation == CubicSpline {
		return len(c.Values) / (3 * len(c.Times))
	}
	return len(c.Values) / len(c.Times)
}

// Check returns an error unless the channel's arrays have the lengths that Sample needs.
// Targets is the number of its node's morph targets.
func (c *Channel) Check(targets int) error {
	if c.Property > Weights || c.Interpolation > CubicSpline {
		return errors.New("the property or the interpolation is unknown; use one of the constants")
	}
	want := len(c.Times) * [...]int{Translation: 3, Rotation: 4, Scale: 3, Weights: targets}[c.Property]
	if c.Interpolation == CubicSpline {
		want *= 3
	}
	if want == 0 || len(c.Values) != want {
		return fmt.Errorf("%d keyframes have %d numbers of output and need %d; give at least one keyframe, and a value for each, with two tangents if it is cubic",
			len(c.Times), len(c.Values), want)
	}
	return nil
}

// Sample writes the value at a time into out, which has Width numbers. Before the first
// keyframe and after the last, the value is theirs. A rotation comes out at unit length.
func (c *Channel) Sample(time float64, out []float64) {
	if len(c.Times) == 0 {
		return
	}
	key := c.keyAt(time)
	from := c.value(key, 0, len(out))
	if c.Interpolation == Step || key == len(c.Times)-1 || time <= c.Times[key] {
		copy(out, from)
	} else {
		span, to := c.Times[key+1]-c.Times[key], c.value(key+1, 0, len(out))
		t := (time - c.Times[key]) / span
		switch {
		case c.Interpolation == CubicSpline:
			leaving, arriving := c.value(key, 1, len(out)), c.value(key+1, -1, len(out))
			rest := 1 - t
			for i := range out { // as an offset from the keyframe, so that a large constant value stays exact
				out[i] = from[i] + (t*t*(3-2*t)*(to[i]-from[i]) + span*t*rest*(rest*leaving[i]-t*arriving[i]))
			}
		case c.Property == Rotation:
			*(*[4]float64)(out) = keyframe.Slerp([4]float64(from), [4]float64(to), t)
		default:
			for i := range out {
				out[i] = from[i] + t*(to[i]-from[i])
			}
		}
	}
	if c.Property == Rotation {
		normalize((*[4]float64)(out))
	}
}

// keyAt returns the last keyframe that is not after a time, or the first.
func (c *Channel) keyAt(time float64) int {
	low, high := 0, len(c.Times)
	for high-low > 1 {
		if middle := (low + high) / 2; c.Times[middle] <= time {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// value returns a keyframe's value, or with a side of -1 or 1 its in-tangent or out-tangent.
func (c *Channel) value(key, side, width int) []float64 {
	if c.Interpolation == CubicSpline {
		key = 3*key + 1 + side
	}
	return c.Values[key*width:][:width]
}

func normalize(q *[4]float64) {
	length := math.Sqrt(q[0]*q[0] + q[1]*q[1] + q[2]*q[2] + q[3]*q[3])
	if length < 1e-100 {
		*q = [4]float64{3: 1}
		return
	}
	scale := 1 / length
	q[0], q[1], q[2], q[3] = q[0]*scale, q[1]*scale, q[2]*scale, q[3]*scale
}
