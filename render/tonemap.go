package render

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// toneMapPass turns the light of one list into its part of the picture.
type toneMapPass struct{ stateless }

func (toneMapPass) draw(r *Renderer, v view) {
	p := r.usePost("tone_map.frag", v, layered.when(v.unused&colorLayer == 0))
	if p == nil {
		return
	}
	setBool(p, "throughPortal", v.opening != nil)
	gl.BindFramebuffer(gl.FRAMEBUFFER, r.target.picture.framebuffer)
	r.drawOver(v.area)
}

// usePost makes current a program that includes post.glsl, and sets the uniforms of that.
func (r *Renderer) usePost(fragment string, v view, f features) *program {
	p := r.use(programKey{vertex: "screen.vert", fragment: fragment, features: v.features&logDepth | f})
	if p != nil {
		gl.Uniform4i(p.uniform("area"), int32(v.area.Min.X), int32(v.area.Min.Y), int32(v.area.Max.X-1), int32(v.area.Max.Y-1))
		corner := r.target.within(v.viewport).Min
		gl.Uniform2i(p.uniform("corner"), int32(corner.X), int32(corner.Y))
		gl.Uniform1i(p.uniform("samples"), r.target.samples)
	}
	return p
}

// drawOver runs the current program for each pixel of a rectangle, in a framebuffer that has no depth.
func (r *Renderer) drawOver(area image.Rectangle) {
	gl.Disable(gl.SCISSOR_TEST)
	setViewport(area)
	r.drawTriangle()
}
