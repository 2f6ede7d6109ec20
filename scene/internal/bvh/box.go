// Package bvh holds bounding volume hierarchies: a [Tree] over any boxes, and a [Mesh]
// over the triangles, lines or points of a mesh. All queries work in float64.
package bvh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// float is how a tree stores its bounds. float32 is exact for a mesh, and takes half the memory.
type float interface{ float32 | float64 }

// bounds is how a tree stores an hp.Box.
type bounds[F float] struct{ Min, Max [3]F }

// emptyBounds returns bounds that hold nothing.
func emptyBounds[F float]() bounds[F] {
	inf := F(math.Inf(1))
	return bounds[F]{[3]F{inf, inf, inf}, [3]F{-inf, -inf, -inf}}
}

func boundsFrom(b hp.Box) bounds[float64] { return bounds[float64]{b.Min, b.Max} }

func (b *bounds[F]) box() hp.Box {
	return hp.Box{
		Min: mgl64.Vec3{float64(b.Min[0]), float64(b.Min[1]), float64(b.Min[2])},
		Max: mgl64.Vec3{float64(b.Max[0]), float64(b.Max[1]), float64(b.Max[2])},
	}
}

// empty reports whether b holds no point.
func (b *bounds[F]) empty() bool { return b.Min[0] > b.Max[0] }

// add grows b to hold other. It ignores NaN.
func (b *bounds[F]) add(other *bounds[F]) {
	b.addAlong(0, other.Min[0], other.Max[0])
	b.addAlong(1, other.Min[1], other.Max[1])
	b.addAlong(2, other.Min[2], other.Max[2])
}

// addPoint grows b to hold p. It ignores NaN.
func (b *bounds[F]) addPoint(p *[3]F) {
	b.addAlong(0, p[0], p[0])
	b.addAlong(1, p[1], p[1])
	b.addAlong(2, p[2], p[2])
}

func (b *bounds[F]) addAlong(axis int, low, high F) {
	if low < b.Min[axis] {
		b.Min[axis] = low
	}
	if high > b.Max[axis] {
		b.Max[axis] = high
	}
}

// overlaps reports whether b and other share a point.
func (b *bounds[F]) overlaps(other *hp.Box) bool {
	return float64(b.Min[0]) <= other.Max[0] && float64(b.Max[0]) >= other.Min[0] &&
		float64(b.Min[2]) <= other.Max[2] && float64(b.Max[2]) >= other.Min[2] &&
		float64(b.Min[1]) <= other.Max[1] && float64(b.Max[1]) >= other.Min[1]
}

// area returns half the surface area.
func (b *bounds[F]) area() float64 {
	if b.empty() {
		return 0
	}
	x, y, z := float64(b.Max[0]-b.Min[0]), float64(b.Max[1]-b.Min[1]), float64(b.Max[2]-b.Min[2])
	return x*y + y*z + z*x
}
