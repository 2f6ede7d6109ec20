package render

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

type overlay struct {
	texture
	version uint64
	size    image.Point
}

// Overlay blends an image over the picture, with its top left corner at a pixel.
// Call it after the last Draw. The image is uploaded again only when version changes.
func (r *Renderer) Overlay(img *image.RGBA, at image.Point, version uint64) error {
	if err := r.enter(); err != nil {
		return err
	}
	if img == nil || img.Rect.Empty() {
		return nil
	}
	r.target.bindPicture()
	r.resetState()
	r.bindOverlay(img, version)
	p := r.use(programKey{vertex: "screen.vert", fragment: "overlay.frag"})
	if p == nil {
		return r.err
	}
	area := r.target.inWindow(image.Rectangle{Max: img.Rect.Size()}.Add(at))
	setViewport(area)
	gl.Uniform2i(p.uniform("topLeft"), int32(area.Min.X), int32(area.Max.Y-1))
	gl.Disable(gl.DEPTH_TEST)
	gl.Enable(gl.BLEND)
	blendKeepingAlpha()
	r.drawTriangle()
	return glError("drawing an overlay")
}

func (r *Renderer) bindOverlay(img *image.RGBA, version uint64) {
	gl.ActiveTexture(gl.TEXTURE0 + surfaceUnit)
	o := r.overlays.get(img, r.frames, func() *overlay { return &overlay{texture: newTexture()} })
	o.bind()
	if size := img.Rect.Size(); o.version != version || o.size != size {
		o.version, o.size = version, size
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
		storeImage(img.Pix, img.Stride, size)
	}
}
