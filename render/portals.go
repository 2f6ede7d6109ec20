package render

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/scene/drawlist"
)

// clearPass makes a view's area ready for its list: it clears all but what has been
// drawn through the list's portals.
//
// Portals need no stencil. What is seen through one is drawn first, with the depth set
// nearest all around it. The depth is then cleared and the portal's own written, so that
// the outer list draws only what is beside the portal or in front of it. At high quality, the inner
// list has been tone-mapped into the picture by then, and is copied back as an exact colour.
type clearPass struct {
	outlineArray, outlineData uint32
	wholePicture              []mgl32.Vec3
}

func (c *clearPass) draw(r *Renderer, v view) {
	gl.Enable(gl.SCISSOR_TEST) // the viewport does not limit a clear
	hasPortals := v.opening != nil || len(v.Portals) > 0
	switch {
	case r.highQuality:
		gl.ClearColor(0, 0, 0, 0)
		gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	case !hasPortals && !v.isClear:
		clearFor(&v.Environment)
	}
	if background := !v.Environment.Sky; hasPortals || r.highQuality && background {
		c.drawOutlines(r, v, background)
	}
	enable(gl.SCISSOR_TEST, v.area != v.viewport)
}

// drawOutlines draws the list's opening and its portals, and then its background around them.
func (c *clearPass) drawOutlines(r *Renderer, v view, background bool) {
	p := r.use(programKey{vertex: "portal.vert", fragment: "portal.frag", features: v.features & logDepth})
	if p == nil {
		return
	}
	if c.outlineArray == 0 {
		c.init()
	}
	gl.ColorMask(false, false, false, false)
	c.clearOpening(r, p, v.opening)
	gl.ColorMask(r.highQuality, r.highQuality, r.highQuality, r.highQuality)
	for _, portal := range v.Portals {
		c.drawOutline(r, p, portal.Outline, false)
	}
	gl.ColorMask(true, true, true, true)
	if background {
		color := unitColor(v.Environment.Background)
		gl.Uniform3f(p.uniform("background"), color[0], color[1], color[2])
		setBool(p, "starry", slices.ContainsFunc(v.Globes, func(g drawlist.Globe) bool { return g.Kind == drawlist.CelestialSphere && g.Opacity > 0 }))
		gl.DepthMask(false)
		c.drawOutline(r, p, c.wholePicture, true)
		gl.DepthMask(true)
	}
}

// clearOpening makes the depth farthest where the list may draw, and nearest elsewhere.
func (c *clearPass) clearOpening(r *Renderer, p *program, opening []mgl32.Vec3) {
	if opening == nil {
		gl.Clear(gl.DEPTH_BUFFER_BIT)
		return
	}
	gl.ClearDepth(1)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	gl.ClearDepth(0)
	gl.DepthFunc(gl.ALWAYS)
	c.drawOutline(r, p, opening, true)
	gl.DepthFunc(gl.GEQUAL)
}

func (c *clearPass) drawOutline(r *Renderer, p *program, outline []mgl32.Vec3, farthest bool) {
	setBool(p, "farthest", farthest)
	gl.BindVertexArray(c.outlineArray)
	store(gl.ARRAY_BUFFER, c.outlineData, outline, gl.STREAM_DRAW)
	gl.DrawArrays(gl.TRIANGLE_FAN, 0, int32(len(outline)))
	r.stats.DrawCalls++
}

// outlineBounds returns the window pixels that an outline touches.
func outlineBounds(outline []mgl32.Vec3, viewport image.Rectangle) (bounds image.Rectangle) {
	pixel := func(v float32, size int) int {
		return int(math.Floor(float64(mgl32.Clamp(v, -1, 1)+1) / 2 * float64(size)))
	}
	for _, corner := range outline {
		x, y := pixel(corner[0], viewport.Dx()), pixel(corner[1], viewport.Dy())
		bounds = bounds.Union(image.Rect(x-1, y-1, x+2, y+2))
	}
	return bounds.Add(viewport.Min)
}

func (c *clearPass) init() {
	c.wholePicture = []mgl32.Vec3{{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}}
	gl.GenVertexArrays(1, &c.outlineArray)
	gl.GenBuffers(1, &c.outlineData)
	gl.BindVertexArray(c.outlineArray)
	gl.BindBuffer(gl.ARRAY_BUFFER, c.outlineData)
	gl.VertexAttribPointerWithOffset(0, 3, gl.FLOAT, false, 0, 0)
	gl.EnableVertexAttribArray(0)
}

func (c *clearPass) free() {
	gl.DeleteVertexArrays(1, &c.outlineArray)
	gl.DeleteBuffers(1, &c.outlineData)
}
