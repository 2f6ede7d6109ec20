package render

import (
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/scene/drawlist"
)

// lampsPerDraw is the most lamps that light one draw, as in lamps.glsl.
const lampsPerDraw = 16

// lampSet is the lamps chosen for the next draw, in the layout of lamps.glsl.
type lampSet struct {
	uniforms []mgl32.Vec4
	spheres  []drawlist.Sphere // scratch: the draw's instances in root space
}

// chooseForDraw picks the first of a list's lamps that reach any instance of a draw.
func (s *lampSet) chooseForDraw(list *drawlist.List, d *drawlist.Draw) features {
	s.uniforms, s.spheres = s.uniforms[:0], s.spheres[:0]
	if len(list.Lamps) == 0 {
		return 0
	}
	inf := float32(math.Inf(1))
	low, high := mgl32.Vec3{inf, inf, inf}, mgl32.Vec3{-inf, -inf, -inf}
	for _, run := range d.Runs {
		for i := range run.Count {
			b := list.Bounds(d, run.First+i)
			for axis, x := range b.Centre {
				low[axis], high[axis] = min(low[axis], x-b.Radius), max(high[axis], x+b.Radius)
			}
			s.spheres = append(s.spheres, b)
		}
	}
	all := drawlist.Sphere{Centre: low.Add(high).Mul(0.5), Radius: high.Sub(low).Len() / 2}
	for i := range list.Lamps {
		lamp := &list.Lamps[i]
		if !lamp.Reaches(all) {
			continue
		}
		for _, b := range s.spheres {
			if lamp.Reaches(b) {
				s.add(list, lamp)
				break
			}
		}
	}
	return lamplit.when(len(s.uniforms) > 0)
}

// chooseForGround picks the first of a list's lamps that reach the flat ground.
func (s *lampSet) chooseForGround(list *drawlist.List) features {
	s.uniforms = s.uniforms[:0]
	for i := range list.Lamps {
		lamp, g := &list.Lamps[i], &list.Ground
		if height := g.GroundFromRoot.Mul3x1(lamp.Position)[1] + g.Root[1]; lamp.Range == 0 || height > 0 && height < lamp.Range {
			s.add(list, lamp)
		}
	}
	return lamplit.when(len(s.uniforms) > 0)
}

func (s *lampSet) add(list *drawlist.List, lamp *drawlist.Lamp) {
	if len(s.uniforms) == 3*lampsPerDraw {
		return
	}
	place, color, cone := lamp.Direction.Mul(-1).Vec4(0), lamp.Color.Vec4(0), mgl32.Vec4{3: 1}
	if lamp.Range > 0 {
		place, color[3] = lamp.Position.Sub(list.Camera.Eye.M).Vec4(1), 1/(lamp.Range*lamp.Range)
	}
	if lamp.CosOuter > -1 {
		scale := 1 / max(lamp.CosInner-lamp.CosOuter, 1e-4)
		cone = lamp.Direction.Mul(-scale).Vec4(-scale * lamp.CosOuter)
	}
	s.uniforms = append(s.uniforms, place, color, cone)
}

// set sets the uniforms of lamps.glsl, if a variant has them.
func (s *lampSet) set(p *program, f features) {
	if f&lamplit != 0 {
		gl.Uniform1i(p.uniform("lampCount"), int32(len(s.uniforms)/3))
		gl.Uniform4fv(p.uniform("lamps"), int32(len(s.uniforms)), &s.uniforms[0][0])
	}
}
