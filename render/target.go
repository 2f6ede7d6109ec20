package render

import (
	"fmt"
	"image"
	"image/color"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/farplane/scene/drawlist"
)

// maxPixels is 16K by 8K. Drivers accept more, and then run out of memory.
const maxPixels = 1 << 27

// target is where pictures are drawn. At low quality the world is drawn straight into the picture. At high
// quality it is drawn as light, with several samples to a pixel, and toneMapPass turns each list's into pixels.
type target struct {
	size                image.Point
	samples             int32  // 0 at low quality
	world               uint32 // the framebuffer that the camera draws in
	color, depth, layer texture
	picture             renderTexture
	drawn               image.Rectangle // holds all that has been drawn in this picture
	cleared             color.NRGBA     // the colour of the rest, or zero if it has none yet
}

func (t *target) begin(width, height int, samples, largest int32) error {
	if width < 1 || height < 1 || max(width, height) > int(largest) || width*height > maxPixels {
		return fmt.Errorf("render: cannot draw %dx%d pixels; use from 1 to %d each way, and at most %d in all", width, height, largest, maxPixels)
	}
	t.drawn = image.Rectangle{}
	if size := image.Pt(width, height); size != t.size {
		t.free()
		t.size, t.samples = size, samples
		if err := t.allocate(); err != nil {
			t.free()
			return err
		}
	}
	return nil
}

// claim marks an area as drawn, and reports whether it is clear for a list with this light.
// The first claim clears the whole target, which any driver does far faster than a part of it.
func (t *target) claim(area image.Rectangle, light *drawlist.Environment) (isClear bool) {
	if t.drawn.Empty() {
		t.bindPicture()
		clearFor(light)
		t.cleared = light.Background
	}
	isClear = !area.Overlaps(t.drawn) && (light.Sky || light.Background == t.cleared)
	t.drawn = t.drawn.Union(area)
	return isClear
}

// clearFor clears the depth, and the colour unless a sky will cover it.
func clearFor(light *drawlist.Environment) {
	if light.Sky {
		gl.Clear(gl.DEPTH_BUFFER_BIT)
		return
	}
	c := unitColor(light.Background)
	gl.ClearColor(c[0], c[1], c[2], 1)
	gl.Clear(gl.DEPTH_BUFFER_BIT | gl.COLOR_BUFFER_BIT)
}

func (t *target) allocate() error {
	resetTransfers()
	gl.ActiveTexture(gl.TEXTURE0 + pictureUnit)
	t.picture.bindFramebuffer(t.size, gl.RGBA8)
	if t.world = t.picture.framebuffer; t.samples > 0 {
		gl.GenFramebuffers(1, &t.world)
		gl.BindFramebuffer(gl.FRAMEBUFFER, t.world)
		t.color = t.attach(gl.COLOR_ATTACHMENT0, gl.RGBA16F)
		t.layer = t.attach(gl.COLOR_ATTACHMENT1, gl.RGBA8)
	}
	t.depth = t.attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT32F)
	status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER)
	if err := glError("making a framebuffer"); err != nil {
		return err
	}
	if status != gl.FRAMEBUFFER_COMPLETE {
		return fmt.Errorf("render: the driver cannot make a framebuffer of %dx%d pixels; try a smaller size or a lower quality", t.size.X, t.size.Y)
	}
	// New storage holds whatever was there before, and the lists may not cover it all.
	t.bindPicture()
	gl.ColorMask(true, true, true, true)
	gl.ClearColor(0, 0, 0, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	return nil
}

// attach gives the bound framebuffer a new texture.
func (t *target) attach(attachment, format uint32) texture {
	var id uint32
	kind, width, height := uint32(gl.TEXTURE_2D), int32(t.size.X), int32(t.size.Y)
	gl.GenTextures(1, &id)
	if t.samples > 0 {
		kind = gl.TEXTURE_2D_MULTISAMPLE
		gl.BindTexture(kind, id)
		gl.TexImage2DMultisample(kind, t.samples, format, width, height, true)
	} else {
		gl.BindTexture(kind, id)
		gl.TexImage2D(kind, 0, int32(format), width, height, 0, gl.DEPTH_COMPONENT, gl.FLOAT, nil) // the colour is the picture's
	}
	gl.BindTexture(kind, 0)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, attachment, kind, id, 0)
	return texture(id)
}

// provide names the textures that passes read. At low quality they read none.
func (t *target) provide(s *bufferStorage) {
	if t.samples > 0 {
		s.provide(sceneColor, sampledBuffer{sceneColorUnit, gl.TEXTURE_2D_MULTISAMPLE, t.color})
		s.provide(sceneDepth, sampledBuffer{sceneDepthUnit, gl.TEXTURE_2D_MULTISAMPLE, t.depth})
		s.provide(colorLayer, sampledBuffer{colorLayerUnit, gl.TEXTURE_2D_MULTISAMPLE, t.layer})
		s.provide(picture, sampledBuffer{pictureUnit, gl.TEXTURE_2D, t.picture.texture})
	}
}

var colorAttachments = [...]uint32{gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1}

func (t *target) bindWorld(withLayer bool) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.world)
	if withLayer {
		gl.DrawBuffers(2, &colorAttachments[0])
	} else {
		gl.DrawBuffers(1, &colorAttachments[0])
	}
}

func (t *target) free() {
	if t.samples > 0 {
		gl.DeleteFramebuffers(1, &t.world)
	}
	t.color.free()
	t.depth.free()
	t.layer.free()
	t.picture.free()
	*t = target{}
}

// within returns the part of a rectangle that is in the picture.
func (t *target) within(r image.Rectangle) image.Rectangle {
	return r.Intersect(image.Rectangle{Max: t.size})
}

// inWindow turns a rectangle of the picture, whose y runs down, into window pixels, whose y runs up.
func (t *target) inWindow(r image.Rectangle) image.Rectangle {
	return image.Rect(r.Min.X, t.size.Y-r.Max.Y, r.Max.X, t.size.Y-r.Min.Y)
}

// bindPicture binds the finished picture for reading and drawing.
func (t *target) bindPicture() {
	resetTransfers()
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.picture.framebuffer)
}

func blit(source uint32, from image.Rectangle, dest uint32, to image.Rectangle) {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, source)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, dest)
	gl.BlitFramebuffer(int32(from.Min.X), int32(from.Min.Y), int32(from.Max.X), int32(from.Max.Y),
		int32(to.Min.X), int32(to.Min.Y), int32(to.Max.X), int32(to.Max.Y), gl.COLOR_BUFFER_BIT, gl.NEAREST)
}

func setViewport(r image.Rectangle) {
	gl.Viewport(int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy()))
}

// Present copies the picture to the window's framebuffer, ready to be swapped.
func (r *Renderer) Present() error { return r.PresentStretched(r.target.size.X, r.target.size.Y) }

// PresentStretched is Present for a framebuffer of another size than the picture.
func (r *Renderer) PresentStretched(width, height int) error {
	if err := r.enter(); err != nil {
		return err
	}
	r.target.bindPicture()
	blit(r.target.picture.framebuffer, image.Rectangle{Max: r.target.size}, 0, image.Rect(0, 0, width, height))
	return glError("presenting")
}

// Picture reads the picture back.
func (r *Renderer) Picture() (*image.RGBA, error) {
	if err := r.enter(); err != nil {
		return nil, err
	}
	r.target.bindPicture()
	size := r.target.size
	pixels := image.NewRGBA(image.Rectangle{Max: size})
	gl.ReadPixels(0, 0, int32(size.X), int32(size.Y), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&pixels.Pix[0]))
	row := func(y int) []byte { return pixels.Pix[y*pixels.Stride:][:pixels.Stride] }
	spare := make([]byte, pixels.Stride)
	for top, bottom := 0, size.Y-1; top < bottom; top, bottom = top+1, bottom-1 {
		copy(spare, row(top))
		copy(row(top), row(bottom))
		copy(row(bottom), spare)
	}
	return pixels, glError("reading the picture")
}

// Magnify copies one part of the picture over another that it does not overlap,
// with each pixel a sharp square. Call it after the last Draw.
func (r *Renderer) Magnify(from, to image.Rectangle) {
	if t := &r.target; t.world != 0 && !from.Overlaps(to) {
		t.bindPicture()
		blit(t.picture.framebuffer, t.inWindow(from), t.picture.framebuffer, t.inWindow(to))
	}
}
