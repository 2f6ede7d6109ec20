// Package bvh holds bounding volume hierarchies: a [Tree] over any boxes, and a [Mesh]
// over the triangles, lines or points of a mesh. All queries work in float64.
package bvh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// Float is how a tree stores its bounds. float32 is exact for a mesh, and takes half the memory.
type Float interface{ float32 | float64 }

// Bounds is an axis-aligned box. It is empty if Min is above Max.
type Bounds[F Float] struct{ Min, Max [3]F }

// Box is the bounds that queries use.
type Box = Bounds[float64]

// Empty returns bounds that hold nothing.
func Empty[F Float]() Bounds[F] {
	inf := F(math.Inf(1))
	return Bounds[F]{[3]F{inf, inf, inf}, [3]F{-inf, -inf, -inf}}
}

// Around returns the box that reaches as far as half from a centre, along each axis.
func Around(center, half mgl64.Vec3) Box {
	return Box{
		[3]float64{center[0] - half[0], center[1] - half[1], center[2] - half[2]},
		[3]float64{center[0] + half[0], center[1] + half[1], center[2] + half[2]},
	}
}

// Sphere returns the box around a sphere.
func Sphere(center mgl64.Vec3, radius float64) Box {
	return Around(center, mgl64.Vec3{radius, radius, radius})
}

// IsEmpty reports whether b holds no point.
func (b *Bounds[F]) IsEmpty() bool { return b.Min[0] > b.Max[0] }

// Add grows b to hold other. It ignores NaN.
func (b *Bounds[F]) Add(other *Bounds[F]) {
	b.addAlong(0, other.Min[0], other.Max[0])
	b.addAlong(1, other.Min[1], other.Max[1])
	b.addAlong(2, other.Min[2], other.Max[2])
}

// AddPoint grows b to hold p. It ignores NaN.
func (b *Bounds[F]) AddPoint(p *[3]F) {
	b.addAlong(0, p[0], p[0])
	b.addAlong(1, p[1], p[1])
	b.addAlong(2, p[2], p[2])
}

func (b *Bounds[F]) addAlong(axis int, low, high F) {
	if low < b.Min[axis] {
		b.Min[axis] = low
	}
	if high > b.Max[axis] {
		b.Max[axis] = high
	}
}

// Overlaps reports whether b and other share a point.
func (b *Bounds[F]) Overlaps(other *Box) bool {
	return float64(b.Min[0]) <= other.Max[0] && float64(b.Max[0]) >= other.Min[0] &&
		float64(b.Min[2]) <= other.Max[2] && float64(b.Max[2]) >= other.Min[2] &&
		float64(b.Min[1]) <= other.Max[1] && float64(b.Max[1]) >= other.Min[1]
}

// Extent returns the middle of b, and half its size. It must not be empty.
func (b *Bounds[F]) Extent() (center, half mgl64.Vec3) {
	for i := range center {
		low, high := float64(b.Min[i]), float64(b.Max[i])
		center[i], half[i] = (low+high)/2, (high-low)/2
	}
	return center, half
}

// Mapped returns the box around the image of b.
func (b *Bounds[F]) Mapped(by *hp.Affine) Box {
	if b.IsEmpty() {
		return Empty[float64]()
	}
	center, half := b.Extent()
	const rounding = 0x1p-48 // more than that of the sums
	half = by.Linear.Abs().Mul3x1(half.Add(abs(center).Add(half).Mul(rounding)))
	center = by.Point(center)
	return Around(center, half.Add(abs(center).Add(abs(by.Offset)).Mul(rounding)))
}

func abs(v mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2])} }

// area returns half the surface area.
func (b *Bounds[F]) area() float64 {
	if b.IsEmpty() {
		return 0
	}
	x, y, z := float64(b.Max[0]-b.Min[0]), float64(b.Max[1]-b.Min[1]), float64(b.Max[2]-b.Min[2])
	return x*y + y*z + z*x
}
