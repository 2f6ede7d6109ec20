package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/drawlist"
)

// detailLimits are the radii in pixels up to which each level of detail keeps an
// outline within half a pixel of a true circle.
var detailLimits = [assets.Details - 1]float64{6, 24, 100}

// appendDraws turns a pass's visits into draws, and returns the count of objects in them.
func (l *lister) appendDraws(draws []drawlist.Draw, p *pass) (_ []drawlist.Draw, drawn int) {
	start := len(draws)
	for _, b := range p.batches {
		look := l.world.looks.all[b.look]
		draw := drawlist.Draw{Look: &look.Look, RootFromGroup: mgl32.Ident4()}
		if b.mirrored {
			draw.Front = drawlist.Clockwise
		}
		if look.Material.Triplanar > 0 {
			draw.TextureFromRoot = l.textureFromRoot(look)
		}
		for i := b.first; i >= 0; i = p.visits[i].next {
			if v := &p.visits[i]; v.cell.octree == nil {
				draws = append(draws, l.partsDraw(p, draw, look, v))
			} else {
				l.gather(p, look, v)
			}
		}
		for detail, runs := range l.byDetail {
			if len(runs) > 0 {
				draw.Mesh, draw.Runs = look.meshes[detail], l.keep(runs...)
				draws = append(draws, draw)
				l.byDetail[detail] = runs[:0]
			}
		}
	}
	for i := range draws[start:] {
		for _, run := range draws[start+i].Runs {
			drawn += int(run.Count)
		}
	}
	return draws, drawn
}

// gather adds the visible entries of a leaf to the runs of their levels of detail.
// Each entry is judged alone, so the picture does not depend on how leaves were cut.
func (l *lister) gather(p *pass, look *look, v *visit) {
	first := l.cache.leaves[v.cell.number].first
	varied := look.round() && !l.allCoarsest(p, v)
	if v.cutting == 0 && p.hole.used == 0 && !varied {
		l.extendRun(0, first, int32(len(v.cell.entries)))
		return
	}
	at := &l.places[v.place]
	var inSpace, hole volume
	var b box
	inSpace.setSeenFrom(&p.volume, v.cutting, &at.viewFromSpace)
	hole.setSeenFrom(&p.hole, p.hole.used, &at.viewFromSpace)
	for i, node := range v.cell.entries {
		if v.cutting|hole.used != 0 {
			l.world.boundsOf(&b, v.cell.octree, node)
			if _, inside := inSpace.test(&b, v.cutting); !inside || hole.holds(&b) {
				continue
			}
		}
		detail := 0
		if varied {
			x, y, z, _ := l.world.nodes.Peek(node)
			detail = l.detail(p, girthOf(&l.list.Instances[first+int32(i)], 1), at.viewFromSpace.Point(mgl64.Vec3{x, y, z}).Len())
		}
		l.extendRun(detail, first+int32(i), 1)
	}
}

// girth is the size of a round shape: across its axis, and from its centre along it.
type girth struct{ radius, reach float64 }

func girthOf(instance *drawlist.Instance, scale float64) girth {
	size := func(axis int) float64 { return scale * float64(instance.Axes[axis].Column.Len()) }
	return girth{max(size(0), size(2)) / 2, size(1) / 2}
}

// allCoarsest reports whether a leaf is so far off that even its largest entry, at its
// nearest point, would get the least detail. Most leaves are, and need no closer look.
func (l *lister) allCoarsest(p *pass, v *visit) bool {
	cached := &l.cache.leaves[v.cell.number]
	if cached.largest == (girth{}) {
		for i := range v.cell.entries {
			g := girthOf(&l.list.Instances[cached.first+int32(i)], 1)
			cached.largest = girth{max(cached.largest.radius, g.radius), max(cached.largest.reach, g.reach)}
		}
	}
	inView := v.cell.bounds.mapped(&l.places[v.place].viewFromSpace)
	return l.detail(p, cached.largest, inView.nearest(zero).Len()) == 0
}

// detail picks the level for a round shape whose centre is at a distance.
func (l *lister) detail(p *pass, g girth, distance float64) int {
	pixels := g.radius * l.lens.focal / max(distance-g.reach, g.radius)
	if p.texel > 0 { // a shadow's edge is soft, so its outline may be out by a texel or so
		pixels = min(pixels, g.radius/p.texel/3)
	}
	for detail, limit := range detailLimits {
		if pixels < limit {
			return detail
		}
	}
	return assets.Details - 1
}

func (l *lister) extendRun(detail int, first, count int32) {
	runs := l.byDetail[detail]
	if last := len(runs) - 1; last >= 0 && runs[last].First+runs[last].Count == first {
		runs[last].Count += count
		return
	}
	l.byDetail[detail] = append(runs, drawlist.Run{First: first, Count: count})
}

// keep copies runs to where they stay for the rest of the frame.
func (l *lister) keep(runs ...drawlist.Run) []drawlist.Run {
	l.runs = append(l.runs, runs...)
	return l.runs[len(l.runs)-len(runs):]
}

// partsDraw draws a container's parts whole, at the detail that the nearest could need.
func (l *lister) partsDraw(p *pass, draw drawlist.Draw, look *look, v *visit) drawlist.Draw {
	at, first := &l.places[v.place], l.cache.leaves[v.cell.number].first
	parts := at.space.parts
	rootFromSpace := at.baseFromSpace
	rootFromSpace.Offset = rootFromSpace.Offset.Sub(l.rootInBase)
	draw.Grouped, draw.RootFromGroup = true, hp.Narrow(rootFromSpace)
	if parts.mirrored {
		draw.Front = drawlist.EitherWay
	}
	detail := 0
	if look.round() {
		scale := math.Cbrt(math.Abs(at.viewFromSpace.Linear.Det()))
		detail = l.detail(p, girthOf(&l.list.Instances[first], scale), distanceTo(&v.cell.bounds, &at.viewFromSpace))
	}
	draw.Mesh, draw.Runs = look.meshes[detail], l.keep(drawlist.Run{First: first, Count: int32(len(parts.matrices))})
	return draw
}

// textureFromRoot fixes a triplanar texture to its space. The root's place in that
// space is reduced by whole repeats in float64, so only a fraction is narrowed.
func (l *lister) textureFromRoot(look *look) mgl32.Mat4 {
	fixedTo := look.key.textureSpace
	if !l.world.owns(fixedTo) {
		fixedTo = l.world.stage
	}
	spaceFromRoot, _ := hp.Root{Anchor: fixedTo}.FromRoot(l.root) // both are alive
	return hp.Narrow(repeating(spaceFromRoot, look.Material.Triplanar))
}

// repeating turns a map into metres into one that counts periods, less the whole ones up to the root.
func repeating(metresFromRoot hp.Affine, period float64) hp.Affine {
	phase := metresFromRoot.Point(zero)
	for axis, v := range phase {
		phase[axis] = modulo(v, period) / period
	}
	return hp.Affine{Linear: metresFromRoot.Linear.Mul(1 / period), Offset: phase}
}

// modulo returns the remainder of x in [0, period].
func modulo(x, period float64) float64 {
	remainder := math.Mod(x, period)
	if remainder < 0 {
		remainder += period
	}
	return remainder
}
