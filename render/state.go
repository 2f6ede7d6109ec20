package render

import "github.com/go-gl/gl/v4.1-core/gl"

// resetState sets the state that every pass expects to find, and leaves as it found.
// The program may have drawn with the context since the last call, and left anything set.
func (r *Renderer) resetState() {
	if r.limits.clipControl {
		depth := uint32(gl.NEGATIVE_ONE_TO_ONE)
		if r.driver.ReversedZ {
			depth = gl.ZERO_TO_ONE
		}
		gl.ClipControl(gl.LOWER_LEFT, depth)
	}
	r.program = nil
	for _, capability := range [...]uint32{
		gl.BLEND, gl.CULL_FACE, gl.DEPTH_CLAMP, gl.POLYGON_OFFSET_FILL, gl.POLYGON_SMOOTH, gl.LINE_SMOOTH, gl.PRIMITIVE_RESTART,
		gl.COLOR_LOGIC_OP, gl.SAMPLE_ALPHA_TO_COVERAGE, gl.SAMPLE_COVERAGE, gl.SAMPLE_MASK, gl.SAMPLE_SHADING,
	} {
		gl.Disable(capability)
	}
	for plane := range uint32(8) { // every driver has at least as many
		gl.Disable(gl.CLIP_DISTANCE0 + plane)
	}
	for unit := range uint32(textureUnits) {
		gl.BindSampler(unit, 0)
	}
	gl.Enable(gl.MULTISAMPLE)
	gl.Enable(gl.PROGRAM_POINT_SIZE)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.GEQUAL)
	gl.DepthMask(true)
	gl.DepthRange(0, 1)
	gl.ClearDepth(0)
	gl.ColorMask(true, true, true, true)
	gl.BlendEquation(gl.FUNC_ADD)
	if r.highQuality {
		gl.BlendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE_MINUS_SRC_ALPHA) // see output.glsl
	} else {
		blendKeepingAlpha()
	}
	gl.CullFace(gl.BACK)
	gl.LineWidth(1)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	gl.ProvokingVertex(gl.LAST_VERTEX_CONVENTION)
	resetTransfers()
}

// blendKeepingAlpha blends premultiplied colours into the picture, which stays opaque.
func blendKeepingAlpha() { gl.BlendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE) }

// blendColors says whether the next draws blend exact colours, which add to the alpha of colorLayer. Light only takes from it.
func (r *Renderer) blendColors(exact bool) {
	source := uint32(gl.ZERO)
	if exact {
		source = gl.ONE
	}
	if r.highQuality {
		gl.BlendFuncSeparatei(1, gl.ONE, gl.ONE_MINUS_SRC_ALPHA, source, gl.ONE_MINUS_SRC_ALPHA)
	}
}

// resetTransfers sets the state that clearing, copying, uploading and reading pixels depend on.
func resetTransfers() {
	gl.Disable(gl.SCISSOR_TEST)
	gl.Disable(gl.RASTERIZER_DISCARD)
	gl.Disable(gl.FRAMEBUFFER_SRGB)
	gl.BindBuffer(gl.PIXEL_PACK_BUFFER, 0)
	gl.BindBuffer(gl.PIXEL_UNPACK_BUFFER, 0)
	gl.PixelStorei(gl.PACK_ALIGNMENT, 4)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 4)
	for _, name := range [...]uint32{gl.PACK_ROW_LENGTH, gl.PACK_SKIP_ROWS, gl.PACK_SKIP_PIXELS, gl.UNPACK_SKIP_ROWS, gl.UNPACK_SKIP_PIXELS} {
		gl.PixelStorei(name, 0)
	}
}

func enable(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}
