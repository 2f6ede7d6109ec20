package render

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// occlusionRadius is how far ambient occlusion reaches, as a part of the height of the view.
const occlusionRadius = 0.16

// occluderPass copies out the depth of what can occlude ambient light.
type occluderPass struct{ renderTexture }

func (o *occluderPass) draw(r *Renderer, v view) {
	if r.usePost("occluders.frag", v, 0) != nil {
		r.drawInto(occluders, &o.renderTexture, r.target.size, gl.R32F)
		r.drawOver(v.area)
	}
}

// occlusionPass finds how much of each pixel's ambient light is hidden by what is near it.
type occlusionPass struct{ result, halfBlurred renderTexture }

func (o *occlusionPass) draw(r *Renderer, v view) {
	p := r.usePost("occlusion.frag", v, 0)
	if p == nil {
		return
	}
	gl.Uniform1f(p.uniform("radius"), occlusionRadius*float32(v.viewport.Dy()))
	r.drawInto(ambientOcclusion, &o.result, r.target.size, gl.R8)
	r.drawOver(v.area)
	if p = r.usePost("occlusion_blur.frag", v, 0); p != nil {
		o.blur(r, p, v, &o.result, &o.halfBlurred, image.Pt(1, 0))
		o.blur(r, p, v, &o.halfBlurred, &o.result, image.Pt(0, 1))
	}
}

func (o *occlusionPass) blur(r *Renderer, p *program, v view, from, to *renderTexture, along image.Point) {
	r.drawInto(ambientOcclusion, to, r.target.size, gl.R8)
	from.texture.bind()
	gl.Uniform2i(p.uniform("along"), int32(along.X), int32(along.Y))
	r.drawOver(v.area)
}

func (o *occlusionPass) free() {
	o.result.free()
	o.halfBlurred.free()
}
