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

// target is the framebuffer that pictures are drawn in. With multisampling, the
// world is drawn in one and then resolved into a second, which takes the overlays.
type target struct {
	size            image.Point
	samples         int32
	world, resolved uint32    // framebuffers; the same one without multisampling
	buffers         [3]uint32 // the world's colour and depth, and the resolved colour
	unresolved      bool
	drawn           image.Rectangle // holds all that has been drawn in this picture
	cleared         color.NRGBA     // the colour of the rest, or zero if it has none yet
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
		gl.BindFramebuffer(gl.FRAMEBUFFER, t.world)
		gl.Disable(gl.SCISSOR_TEST)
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
	gl.GenRenderbuffers(int32(len(t.buffers)), &t.buffers[0])
	attach := func(buffer, attachment, format uint32, samples int32) {
		gl.BindRenderbuffer(gl.RENDERBUFFER, buffer)
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, int32(t.size.X), int32(t.size.Y))
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer)
	}
	gl.GenFramebuffers(1, &t.world)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.world)
	attach(t.buffers[0], gl.COLOR_ATTACHMENT0, gl.RGBA8, t.samples)
	attach(t.buffers[1], gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT32F, t.samples)
	status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER)
	if t.resolved = t.world; t.samples > 0 {
		gl.GenFramebuffers(1, &t.resolved)
		gl.BindFramebuffer(gl.FRAMEBUFFER, t.resolved)
		attach(t.buffers[2], gl.COLOR_ATTACHMENT0, gl.RGBA8, 0)
	}
	if err := glError("making a framebuffer"); err != nil {
		return err
	}
	if status != gl.FRAMEBUFFER_COMPLETE {
		return fmt.Errorf("render: the driver cannot make a framebuffer of %dx%d pixels; try a smaller size or a lower quality", t.size.X, t.size.Y)
	}
	// New storage holds whatever was there before, and the lists may not cover it all.
	resetTransfers()
	gl.ColorMask(true, true, true, true)
	gl.ClearColor(0, 0, 0, 1)
	for _, framebuffer := range [...]uint32{t.world, t.resolved} {
		gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}
	return nil
}

func (t *target) free() {
	gl.DeleteFramebuffers(1, &t.world)
	gl.DeleteFramebuffers(1, &t.resolved)
	gl.DeleteRenderbuffers(int32(len(t.buffers)), &t.buffers[0])
	*t = target{}
}

// inWindow turns a rectangle of the picture, whose y runs down, into window pixels, whose y runs up.
func (t *target) inWindow(r image.Rectangle) image.Rectangle {
	return image.Rect(r.Min.X, t.size.Y-r.Max.Y, r.Max.X, t.size.Y-r.Min.Y)
}

// resolve leaves the finished picture bound for reading and drawing.
func (t *target) resolve() {
	resetTransfers()
	if t.unresolved && t.world != t.resolved {
		whole := image.Rectangle{Max: t.size}
		blit(t.world, whole, t.resolved, whole)
	}
	t.unresolved = false
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.resolved)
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
	r.target.resolve()
	blit(r.target.resolved, image.Rectangle{Max: r.target.size}, 0, image.Rect(0, 0, width, height))
	return glError("presenting")
}

// Picture reads the picture back.
func (r *Renderer) Picture() (*image.RGBA, error) {
	if err := r.enter(); err != nil {
		return nil, err
	}
	r.target.resolve()
	size := r.target.size
	picture := image.NewRGBA(image.Rectangle{Max: size})
	gl.ReadPixels(0, 0, int32(size.X), int32(size.Y), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&picture.Pix[0]))
	row := func(y int) []byte { return picture.Pix[y*picture.Stride:][:picture.Stride] }
	spare := make([]byte, picture.Stride)
	for top, bottom := 0, size.Y-1; top < bottom; top, bottom = top+1, bottom-1 {
		copy(spare, row(top))
		copy(row(top), row(bottom))
		copy(row(bottom), spare)
	}
	return picture, glError("reading the picture")
}

// Magnify copies one part of the picture over another that it does not overlap,
// with each pixel a sharp square. Call it after the last Draw.
func (r *Renderer) Magnify(from, to image.Rectangle) {
	if t := &r.target; t.world != 0 && !from.Overlaps(to) {
		t.resolve()
		blit(t.resolved, t.inWindow(from), t.resolved, t.inWindow(to))
	}
}
