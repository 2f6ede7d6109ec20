package render

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/farplane/scene/drawlist"
)

const (
	starCount    = 9000
	bandSegments = 64 // as in stars_band.vert
	// Between these distances from the Sun, in light years, the Milky Way turns from a band into a spiral.
	insideGalaxy, outsideGalaxy = 200, 7000
)

// heavens are textures, painted when first needed.
type heavens struct{ milkyWay, galaxy uint32 }

func (h heavens) free() {
	gl.DeleteTextures(1, &h.milkyWay)
	gl.DeleteTextures(1, &h.galaxy)
}

// drawHeavens draws what is behind all else: the dark of space, the galaxy and the stars.
func (r *Renderer) drawHeavens(g *drawlist.Globe, viewport image.Rectangle, f features) {
	gl.DepthMask(false)
	defer gl.DepthMask(true)
	if g.Space > 0 && g.Space < 1 {
		r.drawGlobe(g, "stars_dark.frag", f)
	}
	if g.Opacity == 0 {
		return
	}
	distance := g.Centre.Len()
	outside := min(max((distance-insideGalaxy)/(outsideGalaxy-insideGalaxy), 0), 1)
	use := func(vertex, fragment string, strength float32) bool {
		p := r.use(programKey{vertex: vertex, fragment: fragment, features: f})
		if p != nil {
			placeGlobe(p, g)
			gl.Uniform1f(p.uniform("strength"), strength*g.Opacity)
		}
		return p != nil
	}
	if outside < 1 {
		r.bindPainted(&r.heavens.milkyWay, "stars_band_paint.frag", image.Pt(2048, 384), viewport)
		if use("stars_band.vert", "stars_band.frag", (1-outside)*(1-outside)) {
			r.drawStrip(2*bandSegments + 2)
		}
	}
	if outside > 0 {
		r.bindPainted(&r.heavens.galaxy, "stars_galaxy_paint.frag", image.Pt(1536, 1536), viewport)
		if use("globe.vert", "stars_galaxy.frag", outside*(2-outside)) {
			r.drawStrip(4)
		}
	}
	if use("stars.vert", "stars.frag", 1) {
		gl.BindVertexArray(r.noInputs)
		gl.DrawArrays(gl.TRIANGLES, 0, 3*starCount)
		r.stats.DrawCalls++
	}
}

// bindPainted binds a texture, which a fragment shader paints the first time.
func (r *Renderer) bindPainted(texture *uint32, fragment string, size image.Point, viewport image.Rectangle) {
	gl.ActiveTexture(gl.TEXTURE0 + surfaceUnit)
	if *texture != 0 {
		gl.BindTexture(gl.TEXTURE_2D, *texture)
		return
	}
	var id, framebuffer uint32
	gl.GenTextures(1, &id)
	gl.BindTexture(gl.TEXTURE_2D, id)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST)
	gl.GenFramebuffers(1, &framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, id, 0)
	gl.BindTexture(gl.TEXTURE_2D, 0)
	scissored := gl.IsEnabled(gl.SCISSOR_TEST)
	gl.Disable(gl.SCISSOR_TEST)
	gl.Disable(gl.BLEND)
	setViewport(image.Rectangle{Max: size})
	if p := r.use(programKey{vertex: "screen.vert", fragment: fragment}); p != nil {
		gl.Uniform2f(p.uniform("size"), float32(size.X), float32(size.Y))
		r.drawTriangle()
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, r.target.world)
	gl.DeleteFramebuffers(1, &framebuffer)
	setViewport(viewport)
	enable(gl.SCISSOR_TEST, scissored)
	gl.Enable(gl.BLEND)
	gl.BindTexture(gl.TEXTURE_2D, id)
	gl.GenerateMipmap(gl.TEXTURE_2D)
	*texture = id
}
