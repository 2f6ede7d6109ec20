package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/render/internal/coast"
	"example.com/farplane/scene/drawlist"
)

// globeShaders names the fragment shader of each kind.
var globeShaders = [...]string{
	drawlist.RockGlobe: "globe_rock.frag", drawlist.IceGlobe: "globe_ice.frag", drawlist.LivingGlobe: "globe_living.frag",
	drawlist.BandedGlobe: "globe_banded.frag", drawlist.StarGlobe: "globe_star.frag", drawlist.MapGlobe: "globe_map.frag",
	drawlist.EarthGlobe: "globe_earth.frag",
}

// globePass blends each globe over what lies behind it, so that its edge and its air are soft.
type globePass struct {
	stars starField
	coast texture // made when first needed
}

func (p *globePass) free() {
	p.stars.free()
	p.coast.free()
}

func (p *globePass) draw(r *Renderer, v view) {
	shared := v.features
	gl.Enable(gl.BLEND)
	for i := range v.Globes {
		g := &v.Globes[i]
		if g.Kind == drawlist.CelestialSphere {
			p.stars.draw(r, v, g)
			continue
		}
		if g.Opacity > 0 && int(g.Kind) < len(globeShaders) {
			if g.Kind == drawlist.EarthGlobe || g.Kind == drawlist.MapGlobe && g.Accent != (mgl32.Vec3{}) {
				p.bindCoast()
			}
			r.eclipse.set(&g.Eclipse)
			r.drawHalo(g, shared&(logDepth|clipped))
			r.drawRing(g, programKey{vertex: "globe_disc.vert", fragment: globeShaders[g.Kind], features: globeFeatures(g, v)}, 1)
		}
		if g.Glint != (mgl32.Vec3{}) {
			gl.DepthMask(false)
			r.drawGlobe(g, "globe_glint.frag", shared&logDepth)
			gl.DepthMask(true)
		}
	}
	gl.Disable(gl.BLEND)
	r.eclipse.set(&v.Eclipse)
}

// bindCoast binds the Earth's land and sea for globe_coast.glsl, whose sampler is left on unit 0.
func (p *globePass) bindCoast() {
	gl.ActiveTexture(gl.TEXTURE0 + surfaceUnit)
	if p.coast != 0 {
		p.coast.bind()
		return
	}
	p.coast = newTexture()
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, coast.Width, coast.Height, 0, gl.RED, gl.UNSIGNED_BYTE, gl.Ptr(coast.Field()))
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	gl.GenerateMipmap(gl.TEXTURE_2D)
}

// globeFeatures picks a variant. For the Earth, haze is the list's own; for others it is their air.
func globeFeatures(g *drawlist.Globe, v view) features {
	shared := v.features&^(eclipsed|eclipsedTwice) | eclipseFeatures(&g.Eclipse)
	if !withinShadows(g, v.List) {
		shared &^= shadowed | cascaded
	}
	if g.Kind != drawlist.MapGlobe {
		shared = shared&^hazy | hazy.when(g.Air != mgl32.Vec3{})
	}
	return shared
}

// withinShadows reports whether a globe's surface may reach into the box that objects cast shadows in.
func withinShadows(g *drawlist.Globe, list *drawlist.List) bool {
	if len(list.Shadows) == 0 {
		return false
	}
	far := &list.Shadows[len(list.Shadows)-1]
	eye := far.LightFromRoot.Mul4x1(list.Camera.Eye.M.Vec4(1)).Vec3()
	reach := eye.Len() + mgl32.Vec3{far.HalfWidth, far.HalfWidth, far.HalfDepth}.Len()
	return g.Height*g.Radius/g.Stretch < 2*reach
}

// drawHalo draws the air around a globe's disc. The Earth's shows only as its sky gives way to space.
func (r *Renderer) drawHalo(g *drawlist.Globe, f features) {
	strength := float32(1)
	if g.Kind == drawlist.MapGlobe {
		strength = g.Space
	}
	if strength > 0 && g.Air != (mgl32.Vec3{}) {
		r.drawRing(g, programKey{vertex: "globe_halo.vert", fragment: "globe_halo.frag", features: f}, strength)
	}
}

// drawRing draws the triangles of globe_cone.glsl.
func (r *Renderer) drawRing(g *drawlist.Globe, key programKey, strength float32) {
	const segments = 32
	if p := r.use(key); p != nil {
		setGlobeUniforms(p, g)
		gl.Uniform1f(p.uniform("strength"), strength)
		r.drawGenerated(gl.TRIANGLE_STRIP, 2*segments+2)
	}
}

// drawGlobe runs a fragment shader over the rectangle of a globe's bounds.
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
	vec4("globeCenter", g.Center, 0)
	vec4("globeGlint", g.Glint, g.Glare)
	gl.Uniform1f(p.uniform("globeLongitude"), g.Longitude)
	gl.UniformMatrix3fv(p.uniform("localFromView"), 1, false, &g.LocalFromView[0])
	gl.UniformMatrix3fv(p.uniform("evenFromLocal"), 1, false, &g.PatternFromLocal[0][0])
	gl.UniformMatrix3fv(p.uniform("oddFromLocal"), 1, false, &g.PatternFromLocal[1][0])
	gl.UniformMatrix4fv(p.uniform("broadPhases"), 1, false, &g.Phases[0][0])
	gl.Uniform4fv(p.uniform("phases"), drawlist.GlobeLevels, &g.Phases[0][0])
}
