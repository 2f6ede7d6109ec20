package render

import (
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/scene/drawlist"
)

// gridLevels is the uniform of that name in ground.frag.
type gridLevels [drawlist.GridLevels]mgl32.Vec3

func (r *Renderer) drawGround(list *drawlist.List, shared features) {
	g := &list.Ground
	if !g.Visible {
		return
	}
	p := r.use(programKey{vertex: "ground.vert", fragment: "ground.frag", features: shared})
	if p == nil {
		return
	}
	placeGround(p, g)
	for level := range r.grid {
		density := math.Pow10(-level) / drawlist.GridFinest
		r.grid[level] = g.Phases[min(level+2, drawlist.GridLevels-1)].Vec3(float32(density))
	}
	gl.Uniform3fv(p.uniform("gridLevels"), drawlist.GridLevels, &r.grid[0][0])
	c := unitColor(g.Color)
	gl.Uniform3f(p.uniform("groundColor"), c[0], c[1], c[2])
	gl.Enable(gl.CLIP_DISTANCE0)
	r.drawTriangle()
}

// placeGround sets the uniforms of ground.glsl.
func placeGround(p *program, g *drawlist.Ground) {
	gl.UniformMatrix3fv(p.uniform("groundFromRoot"), 1, false, &g.GroundFromRoot[0])
	gl.Uniform4f(p.uniform("groundRoot"), g.Root[0], g.Root[1], g.Root[2], g.HalfWidth)
}
