package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// box is a bounding box along the axes of some space.
type box struct{ min, max mgl64.Vec3 }

func emptyBox() box {
	inf := math.Inf(1)
	return box{mgl64.Vec3{inf, inf, inf}, mgl64.Vec3{-inf, -inf, -inf}}
}

func (b *box) empty() bool { return b.min[0] > b.max[0] }

func (b *box) centre() mgl64.Vec3 {
	return mgl64.Vec3{(b.min[0] + b.max[0]) / 2, (b.min[1] + b.max[1]) / 2, (b.min[2] + b.max[2]) / 2}
}

func (b *box) half() mgl64.Vec3 { return b.max.Sub(b.min).Mul(0.5) }

func (b *box) holds(inner *box) bool {
	return b.min[0] <= inner.min[0] && b.min[1] <= inner.min[1] && b.min[2] <= inner.min[2] &&
		b.max[0] >= inner.max[0] && b.max[1] >= inner.max[1] && b.max[2] >= inner.max[2]
}

func (b *box) include(other box) {
	for axis := range 3 {
		b.min[axis], b.max[axis] = min(b.min[axis], other.min[axis]), max(b.max[axis], other.max[axis])
	}
}

func (b *box) padded(by float64) box {
	pad := mgl64.Vec3{by, by, by}
	return box{b.min.Sub(pad), b.max.Add(pad)}
}

// outwardRounding is two float64 steps, relative to a coordinate.
const outwardRounding = 0x1p-51

// setMoved makes b the box local, moved to position. It rounds outward: far from
// the origin a box may be thinner than a float64 step, and must not shrink to nothing.
func (b *box) setMoved(local *box, position *mgl64.Vec3) {
	x, y, z := position[0], position[1], position[2]
	slack := (math.Abs(x) + math.Abs(y) + math.Abs(z)) * outwardRounding
	b.min[0], b.max[0] = x+(local.min[0]-slack), x+(local.max[0]+slack)
	b.min[1], b.max[1] = y+(local.min[1]-slack), y+(local.max[1]+slack)
	b.min[2], b.max[2] = z+(local.min[2]-slack), z+(local.max[2]+slack)
}

// mapped returns a box in a's destination space that holds b.
func (b *box) mapped(a *hp.Affine) box {
	centre, half := a.Point(b.centre()), b.half()
	var reach mgl64.Vec3
	for i, v := range a.Linear {
		reach[i%3] += math.Abs(v) * half[i/3]
	}
	var out box
	out.setMoved(&box{reach.Mul(-1), reach}, &centre)
	return out
}

// nearest returns the point of b that is nearest to p.
func (b *box) nearest(p mgl64.Vec3) mgl64.Vec3 {
	for axis := range p {
		p[axis] = min(max(p[axis], b.min[axis]), b.max[axis])
	}
	return p
}

// entry returns the least t >= 0 at which from + t·along is inside b, or +Inf.
func (b *box) entry(from, along mgl64.Vec3) float64 {
	enter, leave := 0.0, math.Inf(1)
	for axis := range 3 {
		low, high := b.min[axis]-from[axis], b.max[axis]-from[axis]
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
