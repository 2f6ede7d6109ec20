package bvh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// Overlapping calls visit for every item whose box overlaps b, and for a few that lie near those.
func (t *tree[F]) Overlapping(b hp.Box, visit func(item int)) {
	if len(t.nodes) == 0 || !t.nodes[0].overlaps(&b) {
		return
	}
	var stack [maxDepth + 1]uint32
	for n := 1; n > 0; {
		n--
		at := &t.nodes[stack[n]]
		if at.count > 0 {
			for _, item := range t.items[at.first : at.first+at.count] {
				visit(int(item))
			}
			continue
		}
		if t.nodes[at.first+1].overlaps(&b) {
			stack[n] = at.first + 1
			n++
		}
		if t.nodes[at.first].overlaps(&b) {
			stack[n] = at.first
			n++
		}
	}
}

// Pairs calls visit once for every two items whose boxes overlap, and for a few that lie near each other.
func (t *tree[F]) Pairs(visit func(a, b int)) {
	for i := range t.nodes {
		at := &t.nodes[i]
		if at.count == 0 {
			t.pairsAcross(&t.nodes[at.first], &t.nodes[at.first+1], visit)
			continue
		}
		items := t.items[at.first : at.first+at.count]
		for k, a := range items {
			for _, b := range items[:k] {
				visit(int(a), int(b))
			}
		}
	}
}

func (t *tree[F]) pairsAcross(p, q *node[F], visit func(a, b int)) {
	switch {
	case p.Min[0] > q.Max[0] || p.Max[0] < q.Min[0] || p.Min[2] > q.Max[2] || p.Max[2] < q.Min[2] || p.Min[1] > q.Max[1] || p.Max[1] < q.Min[1]:
	case p.count == 0:
		t.pairsAcross(q, &t.nodes[p.first], visit)
		t.pairsAcross(q, &t.nodes[p.first+1], visit)
	case q.count == 0:
		t.pairsAcross(p, &t.nodes[q.first], visit)
		t.pairsAcross(p, &t.nodes[q.first+1], visit)
	default:
		for _, a := range t.items[p.first : p.first+p.count] {
			for _, b := range t.items[q.first : q.first+q.count] {
				visit(int(a), int(b))
			}
		}
	}
}

// Ray is the points Origin + t·Direction, for t from 0 to Max.
type Ray struct {
	Origin, Direction mgl64.Vec3
	Max               float64 // may be +Inf
	// Radius and Spread make the ray a cone, with a radius of Radius + Spread·t.
	Radius, Spread float64
}

// slabs is a ray that is ready to be tested against boxes.
type slabs struct {
	Ray
	inverse mgl64.Vec3
	thick   bool
}

func (r *Ray) slabs() slabs {
	d := &r.Direction
	return slabs{*r, mgl64.Vec3{1 / d[0], 1 / d[1], 1 / d[2]}, r.Radius > 0 || r.Spread > 0}
}

// entry returns the least t at which the ray is in b, or +Inf.
func (b *bounds[F]) entry(r *slabs) float64 {
	pad := 0.0
	if r.thick {
		box := b.box()
		center, half := box.Center(), box.Half()
		pad = r.Radius + r.Spread*(center.Sub(r.Origin).Len()+half.Len())/r.Direction.Len()
	}
	enter, leave := 0.0, r.Max
	for i := range 3 {
		near, far := (float64(b.Min[i])-pad-r.Origin[i])*r.inverse[i], (float64(b.Max[i])+pad-r.Origin[i])*r.inverse[i]
		if r.inverse[i] < 0 {
			near, far = far, near
		}
		// A ray that lies in a face gives NaN, which these ignore.
		if near > enter {
			enter = near
		}
		if far < leave {
			leave = far
		}
	}
	if enter > leave*(1+0x1p-48) { // wider than the rounding, so that a flat box is not missed
		return math.Inf(1)
	}
	return enter
}

// Cast returns the item that a ray meets first, and its t. It calls hit for the
// items that could be the first, which returns the t of one, or +Inf.
func (t *tree[F]) Cast(ray Ray, hit func(item int) float64) (item int, at float64, found bool) {
	if len(t.nodes) == 0 {
		return 0, 0, false
	}
	r := ray.slabs()
	var stack [maxDepth + 1]struct {
		node  uint32
		entry float64
	}
	stack[0].entry = t.nodes[0].entry(&r)
	for n := 1; n > 0; {
		n--
		here := &t.nodes[stack[n].node]
		if stack[n].entry > r.Max*(1+0x1p-48) || math.IsInf(stack[n].entry, 1) {
			continue
		}
		if here.count > 0 {
			for _, i := range t.items[here.first : here.first+here.count] {
				if d := hit(int(i)); d < r.Max || d == r.Max && !found && !math.IsInf(d, 1) {
					item, r.Max, found = int(i), d, true
				}
			}
			continue
		}
		near, far := here.first, here.first+1
		nearEntry, farEntry := t.nodes[near].entry(&r), t.nodes[far].entry(&r)
		if farEntry < nearEntry {
			near, far, nearEntry, farEntry = far, near, farEntry, nearEntry
		}
		stack[n].node, stack[n].entry = far, farEntry
		stack[n+1].node, stack[n+1].entry = near, nearEntry
		n += 2
	}
	return item, r.Max, found
}
