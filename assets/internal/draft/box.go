package draft

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Box is a pair of bounds on each axis.
type Box struct{ Min, Max mgl64.Vec3 }

// EmptyBox returns the box that holds nothing.
func EmptyBox() Box {
	inf := math.Inf(1)
	return Box{mgl64.Vec3{inf, inf, inf}, mgl64.Vec3{-inf, -inf, -inf}}
}

// BoxOf returns the least box that holds the points.
func BoxOf(points []mgl64.Vec3) Box {
	b := EmptyBox()
	for i := range points {
		b.Add(points[i])
	}
	return b
}

// Add grows b to hold p.
func (b *Box) Add(p mgl64.Vec3) {
	for i, x := range &p {
		if x < b.Min[i] {
			b.Min[i] = x
		}
		if x > b.Max[i] {
			b.Max[i] = x
		}
	}
}

// Holds reports whether all of other lies in b.
func (b Box) Holds(other Box) bool {
	grown := b
	grown.Add(other.Min)
	grown.Add(other.Max)
	return grown == b
}

// Center returns the middle of b.
func (b Box) Center() mgl64.Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

// Size returns the width of b on each axis.
func (b Box) Size() mgl64.Vec3 { return b.Max.Sub(b.Min) }

// Reach returns the greatest distance from zero on each axis.
func (b Box) Reach() (reach mgl64.Vec3) {
	for i := range reach {
		reach[i] = max(-b.Min[i], b.Max[i])
	}
	return reach
}

// Mapped returns the least box that holds b's corners after an affine map.
func (b Box) Mapped(m *mgl64.Mat4) (out Box) {
	for row := range 3 {
		for col := range 3 {
			low, high := m[4*col+row]*b.Min[col], m[4*col+row]*b.Max[col]
			out.Min[row] += min(low, high)
			out.Max[row] += max(low, high)
		}
		out.Min[row] += m[12+row]
		out.Max[row] += m[12+row]
	}
	return out
}
