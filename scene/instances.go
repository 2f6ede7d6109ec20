package scene

import (
	"image/color"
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
	// positions are the float64 ones that the instances were narrowed from. They lie
	// in order, so a rebase reads them several times faster than it could the nodes'.
	positions []mgl64.Vec3
	// standing is the generation whose instances still lie where they were put, or 0.
	standing uint64
}

type cachedLeaf struct {
	generation, stamp, version uint64
	first                      int32
	plain                      bool  // no entry is turned or scaled
	largest                    girth // of its entries, or zero until that is asked for
}

type cachedSpace struct {
	baseFromSpace hp.Affine
	split         bool // into whole metres and a fraction
	stamp         uint64
}

func (c *instanceCache) stampFor(inside *space, baseFromSpace *hp.Affine, split bool) uint64 {
	cached := &c.spaces[inside.number]
	if cached.baseFromSpace != *baseFromSpace || cached.split != split {
		c.stamps++
		*cached = cachedSpace{*baseFromSpace, split, c.stamps}
	}
	return cached.stamp
}

// demand is what the visits of a frame need of the cache, in instances.
type demand struct {
	total  int
	stale  int // those that must be computed
	placed int // those whose entries are unchanged, so that they can keep their place
}

func (l *lister) demand(passes []pass) (d demand) {
	for p := range passes {
		for i := range passes[p].visits {
			v := &passes[p].visits[i]
			cached, count := &l.cache.leaves[v.cell.number], l.count(v)
			d.total += count
			if !l.fresh(v) {
				d.stale += count
			}
			if cached.generation == l.list.Generation && cached.version == v.cell.version {
				d.placed += count
			}
		}
	}
	return d
}

func (l *lister) count(v *visit) int {
	if v.cell.octree == nil {
		return len(l.places[v.place].space.parts.matrices)
	}
	return len(v.cell.entries)
}

// fresh reports whether a visit's instances are good as they are. No rebase touches those of parts.
func (l *lister) fresh(v *visit) bool {
	cached := &l.cache.leaves[v.cell.number]
	return cached.generation == l.list.Generation && cached.version == v.cell.version &&
		(v.cell.octree == nil || cached.stamp == l.places[v.place].stamp)
}

// narrow makes sure that every visit of the passes has its instances.
func (l *lister) narrow(passes []pass) {
	list, d := &l.list, l.demand(passes)
	l.cache.standing, list.Rebuilt = 0, 0
	switch held := len(list.Instances); {
	case d.stale == 0:
		return
	case d.stale < d.total && held+d.stale <= cap(list.Instances):
		// The few that are stale go at the end.
	case d.placed > 0 && held+d.total-d.placed <= min(cap(list.Instances), d.total+d.total/8):
		// A rebase, and the list holds little else: rewrite it where it lies.
		l.cache.standing = list.Generation
		list.Generation++
	default:
		if cap(list.Instances) < d.total+d.total/2 {
			list.Instances = make([]drawlist.Instance, 0, max(2*d.total, 1024))
			l.cache.positions = make([]mgl64.Vec3, cap(list.Instances))
		}
		list.Instances = list.Instances[:0]
		list.Generation++
	}
	for p := range passes {
		// Batch by batch, so that leaves with one look lie together and their runs join.
		for _, b := range passes[p].batches {
			for i := b.first; i >= 0; i = passes[p].visits[i].next {
				if v := &passes[p].visits[i]; !l.fresh(v) {
					l.narrowVisit(v)
				}
			}
		}
	}
}

func (l *lister) narrowVisit(v *visit) {
	list, cached, at, count := &l.list, &l.cache.leaves[v.cell.number], &l.places[v.place], l.count(v)
	standing := cached.generation == l.cache.standing && cached.version == v.cell.version
	if !standing {
		*cached = cachedLeaf{version: v.cell.version, first: int32(len(list.Instances))}
		list.Instances = list.Instances[:len(list.Instances)+count]
	}
	cached.generation, cached.stamp = list.Generation, at.stamp
	out, positions := list.Instances[cached.first:][:count], l.cache.positions[cached.first:][:count]
	if v.cell.octree == nil {
		if !standing {
			copyParts(out, at.space.parts.matrices, l.world.record(at.space.node).color)
			list.Rebuilt += count
		}
		return
	}
	spaceMatrix := hp.Narrow(at.baseFromSpace)
	if plain := instanceOf(&spaceMatrix); !cached.plain || out[0].Axes != plain.Axes {
		cached.plain = l.fetch(out, positions, v.cell.entries, &at.baseFromSpace, &plain.Axes)
		cached.largest = girth{}
	}
	l.place(out, positions, &at.baseFromSpace)
	list.Rebuilt += count
}

func copyParts(out []drawlist.Instance, matrices []mgl32.Mat4, c color.NRGBA) {
	for i := range out {
		out[i] = instanceOf(&matrices[i])
		out[i].Color = c
	}
}

// fetch reads the entries of a leaf, fills in all but their translations, and reports whether all are plain.
func (l *lister) fetch(out []drawlist.Instance, positions []mgl64.Vec3, entries []uint32, baseFromSpace *hp.Affine, plainAxes *[3]drawlist.Axis) bool {
	w, allPlain := l.world, true
	for i, node := range entries {
		x, y, z, plain := w.nodes.Peek(node)
		positions[i] = mgl64.Vec3{x, y, z}
		if plain {
			out[i].Axes = *plainAxes
		} else {
			matrix := hp.Narrow(baseFromSpace.Child(w.pose(node)))
			out[i], allPlain = instanceOf(&matrix), false
		}
		out[i].Color = w.record(node).color
	}
	return allPlain
}

// place fills in the translations.
func (l *lister) place(out []drawlist.Instance, positions []mgl64.Vec3, baseFromSpace *hp.Affine) {
	for i := range out {
		instance := &out[i]
		if l.onGPU {
			var cell [3]int32
			cell, instance.Offset = splitMetres(baseFromSpace.Point(positions[i]))
			instance.Axes[0].Cell, instance.Axes[1].Cell, instance.Axes[2].Cell = cell[0], cell[1], cell[2]
		} else {
			narrowed := hp.NarrowPoint(baseFromSpace, positions[i])
			instance.Offset[0], instance.Offset[1], instance.Offset[2] = narrowed.M[0], narrowed.M[1], narrowed.M[2]
			instance.Axes[0].Cell, instance.Axes[1].Cell, instance.Axes[2].Cell = 0, 0, 0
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
