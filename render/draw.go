package render

import (
	"image"
	"image/color"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/farplane/scene/drawlist"
)

// Draw draws a list with its top left corner at a pixel of the picture.
func (r *Renderer) Draw(list *drawlist.List, at image.Point) error {
	if r.target.world == 0 {
		return errNotBegun
	}
	viewport := r.target.inWindow(image.Rect(0, 0, list.Width, list.Height).Add(at))
	r.target.unresolved = true
	r.resetState()
	r.drawList(list, viewport, viewport)
	gl.Disable(gl.SCISSOR_TEST)
	if r.err != nil {
		return r.err
	}
	return glError("drawing")
}

// drawList draws the part of a list that falls within area. Rectangles are in window pixels.
func (r *Renderer) drawList(list *drawlist.List, viewport, area image.Rectangle) {
	shared := r.featuresOf(list)
	if !r.target.claim(area, &list.Light) || len(list.Portals) > 0 || r.portals.opening != nil {
		r.bindTarget(viewport, area)
		gl.Enable(gl.SCISSOR_TEST)
		r.drawPortals(list, viewport, area) // which clears what they do not cover
	}
	r.bindInstances(list)
	if shared&shadowed != 0 {
		r.drawShadows(list)
	}
	r.bindTarget(viewport, area)
	r.setFrame(list, viewport)

	// Near things first: a pixel that they cover costs the ground and the sky nothing.
	enable(gl.CLIP_DISTANCE0, shared&clipped != 0)
	r.drawObjects(list.Draws, shared|fading.when(list.Light.Sky && list.Light.Fade > 0))
	r.drawGround(list, shared)
	gl.Disable(gl.CLIP_DISTANCE0)
	if list.Light.Sky {
		r.fillScreen("sky.frag", shared&(logDepth|fine))
	}
	r.drawGlobes(list, viewport, shared)
	r.drawQuads(list, shared)
}

func (r *Renderer) featuresOf(list *drawlist.List) features {
	return logDepth.when(!r.driver.ReversedZ) | fine.when(r.fine) | hazy.when(list.Light.Sky) |
		shadowed.when(len(list.Shadows) > 0) | clipped.when(list.Clip != [4]float32{})
}

func (r *Renderer) bindTarget(viewport, area image.Rectangle) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, r.target.world)
	setViewport(viewport)
	enable(gl.SCISSOR_TEST, area != viewport)
	gl.Scissor(int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy()))
}

// clearFor clears the depth, and the colour unless a sky will cover it.
func clearFor(light *drawlist.Light) {
	if light.Sky {
		gl.Clear(gl.DEPTH_BUFFER_BIT)
		return
	}
	c := unitColor(light.Background)
	gl.ClearColor(c[0], c[1], c[2], 1)
	gl.Clear(gl.DEPTH_BUFFER_BIT | gl.COLOR_BUFFER_BIT)
}

// fillScreen runs a fragment shader on each pixel of the viewport that nothing covers yet.
func (r *Renderer) fillScreen(fragment string, f features) {
	if r.use(programKey{vertex: "screen.vert", fragment: fragment, features: f}) != nil {
		r.drawTriangle()
	}
}

func (r *Renderer) drawTriangle() {
	gl.BindVertexArray(r.noInputs)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
	r.stats.DrawCalls++
}

func unitColor(c color.NRGBA) [3]float32 {
	return [3]float32{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255}
}
