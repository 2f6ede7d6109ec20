package render

import (
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/scene/drawlist"
)

// Doorways need no stencil. What is seen through one is drawn first, with the depth
// set nearest all around the doorway. The depth is then cleared and the doorway's own
// written, so that the outer list draws only what is beside the doorway or before it.
type portals struct {
	opening                   []mgl32.Vec3 // the outline of the portal being drawn, if any
	outlineArray, outlineData uint32
	wholePicture              []mgl32.Vec3
}

// drawPortals draws what is seen through a list's doorways, and makes the rest of area ready for the list.
func (r *Renderer) drawPortals(list *drawlist.List, viewport, area image.Rectangle) {
	opening := r.portals.opening
	if opening == nil && len(list.Portals) == 0 {
		clearFor(&list.Light)
		return
	}
	for _, portal := range list.Portals {
		if inner := outlineBounds(portal.Outline, viewport).Intersect(area); !inner.Empty() {
			r.portals.opening = portal.Outline
			r.drawList(portal.List, viewport, inner)
		}
	}
	r.portals.opening = opening

	p := r.use(programKey{vertex: "portal.vert", fragment: "portal.frag", features: r.featuresOf(list) & logDepth})
	if p == nil {
		return
	}
	if r.portals.outlineArray == 0 {
		r.portals.init()
	}
	r.bindTarget(viewport, area)
	r.setFrame(list, viewport)
	gl.ColorMask(false, false, false, false)
	r.clearOpening(p)
	for _, portal := range list.Portals {
		r.drawOutline(p, portal.Outline, false)
	}
	gl.ColorMask(true, true, true, true)
	if !list.Light.Sky {
		c := unitColor(list.Light.Background)
		gl.Uniform3f(p.uniform("background"), c[0], c[1], c[2])
		r.drawOutline(p, r.portals.wholePicture, true)
	}
}

// clearOpening makes the depth farthest where the list may draw, and nearest elsewhere.
func (r *Renderer) clearOpening(p *program) {
	if r.portals.opening == nil {
		gl.Clear(gl.DEPTH_BUFFER_BIT)
		return
	}
	gl.ClearDepth(1)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	gl.ClearDepth(0)
	gl.DepthFunc(gl.ALWAYS)
	r.drawOutline(p, r.portals.opening, true)
	gl.DepthFunc(gl.GEQUAL)
}

func (r *Renderer) drawOutline(p *program, outline []mgl32.Vec3, farthest bool) {
	var flag int32
	if farthest {
		flag = 1
	}
	gl.Uniform1i(p.uniform("farthest"), flag)
	gl.BindVertexArray(r.portals.outlineArray)
	store(gl.ARRAY_BUFFER, r.portals.outlineData, outline, gl.STREAM_DRAW)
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

func (p *portals) init() {
	p.wholePicture = []mgl32.Vec3{{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}}
	gl.GenVertexArrays(1, &p.outlineArray)
	gl.GenBuffers(1, &p.outlineData)
	gl.BindVertexArray(p.outlineArray)
	gl.BindBuffer(gl.ARRAY_BUFFER, p.outlineData)
	gl.VertexAttribPointerWithOffset(0, 3, gl.FLOAT, false, 0, 0)
	gl.EnableVertexAttribArray(0)
}

func (p *portals) free() {
	gl.DeleteVertexArrays(1, &p.outlineArray)
	gl.DeleteBuffers(1, &p.outlineData)
}
