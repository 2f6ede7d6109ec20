// Package geom holds the float64 geometry that the parts of package scene share:
// boxes, convex volumes, and small conversions.
package geom

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// MaxLength keeps every root-relative coordinate within float32's range. It is
// about a thousand times the width of the observable universe.
const MaxLength = 1e30

// ErrOutOfRange refuses a position that InRange does not accept.
var ErrOutOfRange = fmt.Errorf("scene: a position must be finite and within %g m of the origin", MaxLength)

// InRange reports whether each coordinate is finite and within MaxLength.
func InRange(p mgl64.Vec3) bool {
	return math.Abs(p[0]) <= MaxLength && math.Abs(p[1]) <= MaxLength && math.Abs(p[2]) <= MaxLength
}

// Widen converts a vector to float64.
func Widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// Single rounds a direction or a colour. Positions go through hp.Narrow.
func Single(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

// PartAffine widens the matrix of a container's part.
func PartAffine(m *mgl32.Mat4) (a hp.Affine) {
	for i := range a.Linear {
		a.Linear[i] = float64(m[i/3*4+i%3])
	}
	a.Offset = Widen(m.Col(3).Vec3())
	return a
}

// SingleMat3 narrows a map of directions.
func SingleMat3(m mgl64.Mat3) mgl32.Mat3 { return hp.Narrow(hp.Affine{Linear: m}).Mat3() }

// Stretch returns a factor by which m lengthens no vector. It is exact for a rotation with uniform scale.
func Stretch(m *mgl64.Mat3) float64 {
	x, y, z := m.Cols()
	xy, xz, yz := math.Abs(x.Dot(y)), math.Abs(x.Dot(z)), math.Abs(y.Dot(z))
	return math.Sqrt(max(x.Dot(x)+xy+xz, y.Dot(y)+xy+yz, z.Dot(z)+xz+yz))
}

// Modulo returns the remainder of x in [0, period].
func Modulo(x, period float64) float64 {
	remainder := math.Mod(x, period)
	if remainder < 0 {
		remainder += period
	}
	return remainder
}

// Smoothstep goes smoothly from 0 to 1 as x goes from one value to another.
func Smoothstep(from, to, x float64) float64 {
	t := mgl64.Clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}
