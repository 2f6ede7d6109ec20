package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/scene/drawlist"
)

const (
	// lampsPerInstance is the most lamps that light one instance, as in lamps.glsl.
	lampsPerInstance = 16
	// listedLamps is how many of a list's lamps are looked at.
	listedLamps = math.MaxUint8
)

// lampChoice is some of a list's lamps: their indices plus 1, in order, and then zeros.
type lampChoice [lampsPerInstance]uint8

// lamps chooses the lamps of each instance, so that one out of their reach is drawn as if there were none.
type lamps struct {
	uniforms []mgl32.Vec4 // of the next draw, in the layout of lamps.glsl

	// Scratch, for one draw.
	spheres []drawlist.Sphere
	near    []uint8 // the lamps that reach the draw as a whole
	runs    []litRun
	group   drawlist.Draw
}

type litRun struct {
	drawlist.Run
	lamps lampChoice
}

// drawLamplit is drawInstances for each group of a draw's instances that the same lamps reach.
func (r *Renderer) drawLamplit(list *drawlist.List, d *drawlist.Draw, shared features) {
	l := &r.lamps
	if l.findNear(list, d); len(l.near) == 0 {
		r.drawInstances(list, d, shared)
		return
	}
	if l.divide(list, d); shared&blended == 0 { // or else their order matters
		slices.SortFunc(l.runs, func(a, b litRun) int {
			return cmp.Or(slices.Compare(a.lamps[:], b.lamps[:]), cmp.Compare(a.First, b.First))
		})
	}
	runs := l.group.Runs
	for rest := l.runs; len(rest) > 0; {
		choice := &rest[0].lamps
		for runs = runs[:0]; len(rest) > 0 && rest[0].lamps == *choice; rest = rest[1:] {
			runs = append(runs, rest[0].Run)
		}
		l.group = *d
		l.group.Runs = runs
		r.drawInstances(list, &l.group, shared|l.use(list, choice))
	}
	l.group = drawlist.Draw{Runs: runs} // so as not to keep a mesh alive
}

// findNear sets spheres and near.
func (l *lamps) findNear(list *drawlist.List, d *drawlist.Draw) {
	l.spheres, l.near = l.spheres[:0], l.near[:0]
	inf := float32(math.Inf(1))
	low, high := mgl32.Vec3{inf, inf, inf}, mgl32.Vec3{-inf, -inf, -inf}
	for _, run := range d.Runs {
		for i := range run.Count {
			b := list.Bounds(d, run.First+i)
			for axis, x := range b.Centre {
				low[axis], high[axis] = min(low[axis], x-b.Radius), max(high[axis], x+b.Radius)
			}
			l.spheres = append(l.spheres, b)
		}
	}
	all := drawlist.Sphere{Centre: low.Add(high).Mul(0.5), Radius: high.Sub(low).Len() / 2}
	for i := range min(len(list.Lamps), listedLamps) {
		if list.Lamps[i].Reaches(all) {
			l.near = append(l.near, uint8(i))
		}
	}
}

// divide sets runs.
func (l *lamps) divide(list *drawlist.List, d *drawlist.Draw) {
	l.runs = l.runs[:0]
	spheres := l.spheres
	for _, run := range d.Runs {
		for i := range run.Count {
			var choice lampChoice
			count := 0
			for _, lamp := range l.near {
				if count < len(choice) && list.Lamps[lamp].Reaches(spheres[i]) {
					choice[count] = lamp + 1
					count++
				}
			}
			if last := len(l.runs) - 1; i > 0 && l.runs[last].lamps == choice {
				l.runs[last].Count++
			} else {
				l.runs = append(l.runs, litRun{drawlist.Run{First: run.First + i, Count: 1}, choice})
			}
		}
		spheres = spheres[run.Count:]
	}
}

// chooseForGround readies the first of a list's lamps that reach the flat ground.
func (l *lamps) chooseForGround(list *drawlist.List) features {
	var choice lampChoice
	count, g := 0, &list.Ground
	for i := 0; i < min(len(list.Lamps), listedLamps) && count < len(choice); i++ {
		lamp := &list.Lamps[i]
		if height := g.GroundFromRoot.Mul3x1(lamp.Position)[1] + g.Root[1]; lamp.Range == 0 || height > 0 && height < lamp.Range {
			choice[count] = uint8(i + 1)
			count++
		}
	}
	return l.use(list, &choice)
}

// use readies some lamps for the next draw, and returns the features that they need.
func (l *lamps) use(list *drawlist.List, choice *lampChoice) features {
	l.uniforms = l.uniforms[:0]
	for i := 0; i < len(choice) && choice[i] > 0; i++ {
		lamp := &list.Lamps[choice[i]-1]
		place, color, cone := lamp.Direction.Mul(-1).Vec4(0), lamp.Color.Vec4(0), mgl32.Vec4{3: 1}
		if lamp.Range > 0 {
			place, color[3] = lamp.Position.Sub(list.Camera.Eye.M).Vec4(1), 1/(lamp.Range*lamp.Range)
		}
		if lamp.CosOuter > -1 {
			scale := 1 / max(lamp.CosInner-lamp.CosOuter, 1e-4)
			cone = lamp.Direction.Mul(-scale).Vec4(-scale * lamp.CosOuter)
		}
		l.uniforms = append(l.uniforms, place, color, cone, mgl32.Vec4{})
	}
	return lamplit.when(choice[0] > 0) | secondLamp.when(choice[1] > 0) | moreLamps.when(choice[2] > 0)
}

// set sets those uniforms of lamps.glsl that a variant has.
func (l *lamps) set(p *program, f features) {
	if f&lamplit != 0 {
		gl.UniformMatrix4fv(p.uniform("firstLamp"), 1, false, &l.uniforms[0][0])
	}
	if f&secondLamp != 0 {
		gl.UniformMatrix4fv(p.uniform("secondLamp"), 1, false, &l.uniforms[4][0])
	}
	if f&moreLamps != 0 {
		count := int32(len(l.uniforms)/4 - 2)
		gl.Uniform1i(p.uniform("moreLampCount"), count)
		gl.UniformMatrix4fv(p.uniform("moreLamps"), count, false, &l.uniforms[8][0])
	}
}
