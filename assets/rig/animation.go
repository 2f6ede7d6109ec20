package rig

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Animation is a set of channels that play together, from time 0.
type Animation struct {
	Name     string
	Channels []Channel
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
	Node          int // an index into the model's nodes
	Property      Property
	Interpolation Interpolation
	Times         []float64 // seconds; at least one, and none less than the one before
	// Values has one value for each time, or with CubicSpline three: the in-tangent,
	// the value and the out-tangent. A value is Width numbers.
	Values []float64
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

// MinScale stands in for a scale of zero, which animations use to hide things and a transform cannot have.
const MinScale = 1e-9

// UsableScale returns a scale with no axis nearer to zero than MinScale.
func UsableScale(scale mgl64.Vec3) mgl64.Vec3 {
	for axis, s := range scale {
		if math.Abs(s) < MinScale {
			scale[axis] = MinScale
		}
	}
	return scale
}

// Width returns how many numbers make one value.
func (c *Channel) Width() int {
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
			*(*[4]float64)(out) = Slerp([4]float64(from), [4]float64(to), t)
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

// Slerp turns from one unit quaternion toward another, by the shorter way and at a steady rate.
func Slerp(from, to [4]float64, t float64) [4]float64 {
	dot := from[0]*to[0] + from[1]*to[1] + from[2]*to[2] + from[3]*to[3]
	a, b := 1-t, t
	if cos := math.Abs(dot); cos < 1-1e-9 { // any closer, and a straight line is within 1e-14 radians
		sin := math.Sqrt(1 - cos*cos)
		sinT, cosT := math.Sincos(t * math.Atan2(sin, cos))
		b = sinT / sin
		a = cosT - cos*b
	}
	b = math.Copysign(b, dot)
	return [4]float64{a*from[0] + b*to[0], a*from[1] + b*to[1], a*from[2] + b*to[2], a*from[3] + b*to[3]}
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
