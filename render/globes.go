package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/scene/drawlist"
)

// globeShaders names the fragment shader of each look.
var globeShaders = [...]string{
	drawlist.RockLook: "globe_rock.frag", drawlist.IceLook: "globe_ice.frag", drawlist.LivingLook: "globe_living.frag",
	drawlist.BandedLook: "globe_banded.frag", drawlist.StarLook: "globe_star.frag", drawlist.MapLook: "globe_map.frag",
}

// globePass blends each globe over what lies behind it, so that its edge and its air are soft.
type globePass struct{ stars starField }

func (p *globePass) free() { p.stars.free() }

func (p *globePass) draw(r *Renderer, v view) {
	shared := v.features
	gl.Enable(gl.BLEND)
	for i := range v.Globes {
		g := &v.Globes[i]
		if g.Look == drawlist.StarsLook {
			p.stars.draw(r, v, g)
			continue
		}
		if g.Opacity > 0 && int(g.Look) < len(globeShaders) {
			r.drawGlobe(g, globeShaders[g.Look], globeFeatures(g, shared))
		}
		if g.Glint != (mgl32.Vec3{}) {
			gl.DepthMask(false)
			r.drawGlobe(g, "globe_glint.frag", shared&logDepth)
			gl.DepthMask(true)
		}
	}
	gl.Disable(gl.BLEND)
}

// globeFeatures picks a variant. For the Earth, haze is the list's own; for others it is their air.
func globeFeatures(g *drawlist.Globe, shared features) features {
	if g.Look != drawlist.MapLook {
		shared = shared&^hazy | hazy.when(g.Air != mgl32.Vec3{})
	}
	return shared
}

func (r *Renderer) drawGlobe(g *drawlist.Globe, fragment string, f features) {
	if p := r.use(programKey{vertex: "globe.vert", fragment: fragment, features: f}); p != nil {
		setGlobeUniforms(p, g)
		r.drawGenerated(gl.TRIANGLE_STRIP, 4)
	}
}

// setGlobeUniforms sets the uniforms of globe.glsl.
func setGlobeUniforms(p *program, g *drawlist.Globe) {
	vec4 := func(name string, v mgl32.Vec3, w float32) { gl.Uniform4f(p.uniform(name), v[0], v[1], v[2], w) }
	vec4("globeBounds", g.Bounds.Vec3(), g.Bounds[3])
	vec4("globeShape", mgl32.Vec3{g.Radius, g.Height, g.Stretch}, g.Opacity)
	vec4("globePole", g.Pole, 0)
	vec4("globeSun", g.Sun, g.Space)
	vec4("globeColor", g.Color, 0)
	vec4("globeAccent", g.Accent, 0)
	vec4("globeAir", g.Air, g.AirHeight)
	vec4("globeCentre", g.Centre, 0)
	vec4("globeGlint", g.Glint, g.Glare)
	gl.UniformMatrix3fv(p.uniform("localFromView"), 1, false, &g.LocalFromView[0])
	gl.UniformMatrix3fv(p.uniform("patternFromLocal"), 2, false, &g.PatternFromLocal[0][0])
	gl.Uniform4fv(p.uniform("phases"), drawlist.GlobeLevels, &g.Phases[0][0])
}
