package hp

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Box is a bounding box along the axes of some space. It includes its faces.
// The zero Box holds the origin, so gather points in an [EmptyBox].
type Box struct{ Min, Max mgl64.Vec3 }

// EmptyBox returns the box that holds nothing.
func EmptyBox() Box {
	inf := math.Inf(1)
	return Box{mgl64.Vec3{inf, inf, inf}, mgl64.Vec3{-inf, -inf, -inf}}
}

// BoxOf returns the least box that holds some points.
func BoxOf(points ...mgl64.Vec3) Box {
	b := EmptyBox()
	for i := range points {
		b.Add(points[i])
	}
	return b
}

// BoxAround returns the box that reaches as far as half from a centre, along each axis.
func BoxAround(center, half mgl64.Vec3) Box {
	return Box{
		mgl64.Vec3{center[0] - half[0], center[1] - half[1], center[2] - half[2]},
		mgl64.Vec3{center[0] + half[0], center[1] + half[1], center[2] + half[2]},
	}
}

// SphereBox returns the box around a sphere.
func SphereBox(center mgl64.Vec3, radius float64) Box {
	return BoxAround(center, mgl64.Vec3{radius, radius, radius})
}

// Empty reports whether b holds nothing.
func (b Box) Empty() bool { return b.Min[0] > b.Max[0] }

// Center returns the middle of b.
func (b Box) Center() mgl64.Vec3 {
	return mgl64.Vec3{(b.Min[0] + b.Max[0]) / 2, (b.Min[1] + b.Max[1]) / 2, (b.Min[2] + b.Max[2]) / 2}
}

// Size returns the length of each edge.
func (b Box) Size() mgl64.Vec3 { return b.Max.Sub(b.Min) }

// Half returns half the length of each edge.
func (b Box) Half() mgl64.Vec3 {
	return mgl64.Vec3{(b.Max[0] - b.Min[0]) / 2, (b.Max[1] - b.Min[1]) / 2, (b.Max[2] - b.Min[2]) / 2}
}

// Reach returns the greatest distance from zero on each axis.
func (b Box) Reach() mgl64.Vec3 {
	return mgl64.Vec3{max(-b.Min[0], b.Max[0]), max(-b.Min[1], b.Max[1]), max(-b.Min[2], b.Max[2])}
}

// Padded returns b, grown on every side.
func (b Box) Padded(by float64) Box {
	return Box{mgl64.Vec3{b.Min[0] - by, b.Min[1] - by, b.Min[2] - by}, mgl64.Vec3{b.Max[0] + by, b.Max[1] + by, b.Max[2] + by}}
}

// Holds reports whether all of inner is in b.
func (b *Box) Holds(inner *Box) bool {
	return b.Min[0] <= inner.Min[0] && b.Min[1] <= inner.Min[1] && b.Min[2] <= inner.Min[2] &&
		b.Max[0] >= inner.Max[0] && b.Max[1] >= inner.Max[1] && b.Max[2] >= inner.Max[2]
}

// Overlaps reports whether b and other share a point.
func (b *Box) Overlaps(other *Box) bool {
	return b.Min[0] <= other.Max[0] && b.Max[0] >= other.Min[0] &&
		b.Min[2] <= other.Max[2] && b.Max[2] >= other.Min[2] &&
		b.Min[1] <= other.Max[1] && b.Max[1] >= other.Min[1]
}

// Add grows b to hold a point. It ignores a coordinate that is NaN.
func (b *Box) Add(p mgl64.Vec3) {
	for axis, x := range &p {
		if x < b.Min[axis] {
			b.Min[axis] = x
		}
		if x > b.Max[axis] {
			b.Max[axis] = x
		}
	}
}

// Include grows b to hold another box. It ignores a coordinate that is NaN.
func (b *Box) Include(other Box) {
	for axis := range 3 {
		if other.Min[axis] < b.Min[axis] {
			b.Min[axis] = other.Min[axis]
		}
		if other.Max[axis] > b.Max[axis] {
			b.Max[axis] = other.Max[axis]
		}
	}
}

// SetMoved makes b the box local, moved to position. It rounds outward: far from
// the origin a box may be thinner than a float64 step, and must not shrink to nothing.
func (b *Box) SetMoved(local *Box, position *mgl64.Vec3) {
	x, y, z := position[0], position[1], position[2]
	slack := (math.Abs(x) + math.Abs(y) + math.Abs(z)) * 0x1p-51 // two float64 steps
	b.Min[0], b.Max[0] = x+(local.Min[0]-slack), x+(local.Max[0]+slack)
	b.Min[1], b.Max[1] = y+(local.Min[1]-slack), y+(local.Max[1]+slack)
	b.Min[2], b.Max[2] = z+(local.Min[2]-slack), z+(local.Max[2]+slack)
}

// Mapped returns a box in a's destination space that holds b.
func (b *Box) Mapped(a *Affine) Box {
	if b.Empty() {
		return *b
	}
	center, half := a.Point(b.Center()), b.Half()
	var reach mgl64.Vec3
	for i, v := range a.Linear {
		reach[i%3] += math.Abs(v) * half[i/3]
	}
	var out Box
	out.SetMoved(&Box{reach.Mul(-1), reach}, &center)
	return out
}

// Nearest returns the point of b that is nearest to p.
func (b *Box) Nearest(p mgl64.Vec3) mgl64.Vec3 {
	for axis := range p {
		p[axis] = min(max(p[axis], b.Min[axis]), b.Max[axis])
	}
	return p
}

// Entry returns the least t >= 0 at which from + t·along is inside b, or +Inf.
func (b *Box) Entry(from, along mgl64.Vec3) float64 {
	enter, leave := 0.0, math.Inf(1)
	for axis := range 3 {
		low, high := b.Min[axis]-from[axis], b.Max[axis]-from[axis]
		if along[axis] == 0 {
			if low > 0 || high < 0 {
				return math.Inf(1)
			}
			continue
		}
		t0, t1 := low/along[axis], high/along[axis]
		enter, leave = max(enter, min(t0, t1)), min(leave, max(t0, t1))
	}
	if enter > leave*(1+0x1p-50) {
		return math.Inf(1)
	}
	return enter
}

// Distance returns how far b is from the origin of view space. It is exact unless the map shears.
func (b *Box) Distance(viewFromBox *Affine) float64 {
	eye := viewFromBox.Inverse().Point(mgl64.Vec3{})
	return viewFromBox.Vector(b.Nearest(eye).Sub(eye)).Len()
}
