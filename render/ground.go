package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/farplane/scene/drawlist"
)

// groundPass draws the flat ground, as one triangle in which each pixel finds its own point.
type groundPass struct{ stateless }

func (groundPass) draw(r *Renderer, v view) {
	g := &v.Ground
	if !g.Visible {
		return
	}
	f := v.features.sliced() | r.lights.chooseForGround(v.List)
	if f&flatAir == 0 { // a globe's air does not reach the plane
		f &^= hazy
	}
	p := r.use(programKey{vertex: "ground.vert", fragment: "ground.frag", features: f})
	if p == nil {
		return
	}
	setGroundUniforms(p, g)
	r.lights.set(p, f)
	gl.Uniform4f(p.uniform("groundPhases"), g.FinePhase[0], g.FinePhase[1], g.CoarsePhase[0], g.CoarsePhase[1])
	c := unitColor(g.Color)
	gl.Uniform3f(p.uniform("groundColor"), c[0], c[1], c[2])
	gl.Enable(gl.CLIP_DISTANCE0)
	if f&depthSliced != 0 {
		farthest := 2 * (g.HalfWidth + sumOfMagnitudes(g.Root) + sumOfMagnitudes(v.Camera.Eye.M))
		eachSlice(p, &v.Camera, slicesBetween(&v.Camera, 0, farthest), func(sliceSet) { r.drawTriangle() })
	} else {
		r.drawTriangle()
	}
	gl.Disable(gl.CLIP_DISTANCE0)
}

// setGroundUniforms sets the uniforms of ground.glsl.
func setGroundUniforms(p *program, g *drawlist.Ground) {
	gl.UniformMatrix3fv(p.uniform("groundFromRoot"), 1, false, &g.GroundFromRoot[0])
	gl.Uniform4f(p.uniform("groundRoot"), g.Root[0], g.Root[1], g.Root[2], g.HalfWidth)
}
