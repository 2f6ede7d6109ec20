// Package keyframe is the arithmetic that reading, sampling and blending animations share.
package keyframe

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// minScale stands in for a scale of zero, which animations use to hide things and a transform cannot have.
const minScale = 1e-9

// UsableScale returns a scale with no axis nearer to zero than minScale.
func UsableScale(scale mgl64.Vec3) mgl64.Vec3 {
	for axis, s := range scale {
		if math.Abs(s) < minScale {
			scale[axis] = minScale
		}
	}
	return scale
}

// Slerp turns from one unit quaternion toward another, by the shorter way and at a steady rate.
// Unlike hp.Slerp it normalises nothing, since a crowd calls it for every joint in every frame.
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
