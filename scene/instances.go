package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/drawlist"
)

// instanceCache remembers which leaves already have instances in a draw list.
// A leaf's instances hold until an entry changes or its space moves against the
// base, so a rebase costs only the leaves in view, and only when they are next seen.
type instanceCache struct {
	leaves []cachedLeaf  // by cell number
	spaces []cachedSpace // by space number
	stamps uint64
}

type cachedLeaf struct {
	generation, stamp uint64
	version           uint32
	first             int32
}

type cachedSpace struct {
	baseFromSpace hp.Affine
	stamp         uint64
}

func (c *instanceCache) stampFor(inside *space, baseFromSpace *hp.Affine) uint64 {
	cached := &c.spaces[inside.number]
	if cached.baseFromSpace != *baseFromSpace {
		c.stamps++
		*cached = cachedSpace{*baseFromSpace, c.stamps}
	}
	return cached.stamp
}

// wanted returns what the cache must say of a visit for its instances to be good, and their count.
func (l *lister) wanted(v *visit) (want cachedLeaf, count int) {
	want = cachedLeaf{generation: l.list.Generation, version: v.cell.version, first: l.cache.leaves[v.cell.number].first}
	at := &l.places[v.place]
	if v.cell.octree == nil { // parts, which no rebase touches
		return want, len(at.space.parts.matrices)
	}
	want.stamp = at.stamp
	return want, len(v.cell.entries)
}

// narrow makes sure that every visit of the passes has its instances.
func (l *lister) narrow(passes []pass) {
	total, stale := 0, 0
	for p := range passes {
		for i := range passes[p].visits {
			v := &passes[p].visits[i]
			want, count := l.wanted(v)
			if total += count; l.cache.leaves[v.cell.number] != want {
				stale += count
			}
		}
	}
	list := &l.list
	if stale > 0 && (stale == total || len(list.Instances)+stale > cap(list.Instances)) {
		if cap(list.Instances) < 2*total {
			list.Instances = make([]drawlist.Instance, 0, max(3*total, 1024))
		}
		list.Instances = list.Instances[:0]
		list.Generation++
	}
	before := len(list.Instances)
	for p := range passes {
		// Batch by batch, so that leaves with one look lie together and their runs join.
		for _, b := range passes[p].batches {
			for i := b.first; i >= 0; i = passes[p].visits[i].next {
				l.narrowVisit(&passes[p].visits[i])
			}
		}
	}
	list.Rebuilt = len(list.Instances) - before
}

func (l *lister) narrowVisit(v *visit) {
	want, count := l.wanted(v)
	if l.cache.leaves[v.cell.number] == want {
		return
	}
	first := len(l.list.Instances)
	want.first = int32(first)
	l.cache.leaves[v.cell.number] = want
	l.list.Instances = l.list.Instances[:first+count]
	out, at := l.list.Instances[first:], &l.places[v.place]
	if v.cell.octree != nil {
		l.narrowEntries(out, v.cell.entries, at)
		return
	}
	color := l.world.record(at.space.node).color
	for i := range out {
		out[i] = instanceOf(&at.space.parts.matrices[i])
		out[i].Color = color
	}
}

func (l *lister) narrowEntries(out []drawlist.Instance, entries []uint32, at *place) {
	w := l.world
	spaceMatrix := hp.Narrow(at.baseFromSpace)
	plainAxes := instanceOf(&spaceMatrix).Axes
	var baseFromNode hp.Affine
	for i, node := range entries {
		instance, toBase := &out[i], &at.baseFromSpace
		position, plain := w.nodes.Peek(node)
		if plain {
			instance.Axes = plainAxes
		} else {
			baseFromNode = toBase.Child(w.pose(node))
			matrix := hp.Narrow(baseFromNode)
			*instance, toBase, position = instanceOf(&matrix), &baseFromNode, mgl64.Vec3{}
		}
		instance.Color = w.record(node).color
		if l.onGPU {
			var cell [3]int32
			cell, instance.Offset = splitMetres(toBase.Point(position))
			instance.Axes[0].Cell, instance.Axes[1].Cell, instance.Axes[2].Cell = cell[0], cell[1], cell[2]
		} else {
			instance.Offset = hp.NarrowPoint(toBase, position).M
		}
	}
}

func instanceOf(m *mgl32.Mat4) drawlist.Instance {
	return drawlist.Instance{
		Offset: mgl32.Vec3{m[12], m[13], m[14]},
		Axes: [3]drawlist.Axis{
			{Column: mgl32.Vec3{m[0], m[1], m[2]}},
			{Column: mgl32.Vec3{m[4], m[5], m[6]}},
			{Column: mgl32.Vec3{m[8], m[9], m[10]}},
		},
	}
}

// baseReach is how far the root may stray from the base when the GPU subtracts it.
// A coordinate within twice this is split into whole metres and a fraction, and
// the difference of two such fits an int32. One further out is left whole: it is
// then at least baseReach from the camera, where a float32 step is 1e-7 radians.
const baseReach = 1 << 29

// splitMetres splits a position into whole metres and a remainder, which float32 holds to 30 nm.
func splitMetres(p mgl64.Vec3) (cell [3]int32, offset mgl32.Vec3) {
	for axis, v := range p {
		if math.Abs(v) < 2*baseReach {
			cell[axis] = int32(v)
		}
		offset[axis] = float32(v - float64(cell[axis]))
	}
	return cell, offset
}
