package render

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/scene/drawlist"
)

// shadowMaps is one depth texture that holds the near and the far map, side by side.
type shadowMaps struct{ framebuffer, texture uint32 }

func (r *Renderer) shadowTexels() int {
	if r.fine {
		return 4 * drawlist.ShadowTexels
	}
	return drawlist.ShadowTexels
}

func (s *shadowMaps) init(texels int32) {
	gl.GenTextures(1, &s.texture)
	gl.BindTexture(gl.TEXTURE_2D, s.texture)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT32F, 2*texels, texels, 0, gl.DEPTH_COMPONENT, gl.FLOAT, nil)
	for _, p := range [...][2]int32{
		{gl.TEXTURE_MIN_FILTER, gl.LINEAR}, {gl.TEXTURE_MAG_FILTER, gl.LINEAR},
		{gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE}, {gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE},
		{gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE}, {gl.TEXTURE_COMPARE_FUNC, gl.GEQUAL},
	} {
		gl.TexParameteri(gl.TEXTURE_2D, uint32(p[0]), p[1])
	}
	gl.GenFramebuffers(1, &s.framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.framebuffer)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, s.texture, 0)
	gl.DrawBuffer(gl.NONE)
	gl.ReadBuffer(gl.NONE)
}

func (s *shadowMaps) free() {
	gl.DeleteFramebuffers(1, &s.framebuffer)
	gl.DeleteTextures(1, &s.texture)
}

// drawShadows draws a list's shadow maps, and leaves them bound for sampling.
func (r *Renderer) drawShadows(list *drawlist.List) {
	texels := r.shadowTexels()
	gl.ActiveTexture(gl.TEXTURE0 + shadowUnit)
	if r.shadows.texture == 0 {
		r.shadows.init(int32(texels))
	}
	gl.BindTexture(gl.TEXTURE_2D, 0)
	gl.BindFramebuffer(gl.FRAMEBUFFER, r.shadows.framebuffer)
	gl.Disable(gl.SCISSOR_TEST)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	for i := range list.Shadows {
		s := &list.Shadows[i]
		clipFromLight := mgl32.Scale3D(1/s.HalfWidth, 1/s.HalfWidth, 1/s.HalfDepth)
		if r.driver.ReversedZ {
			clipFromLight[10], clipFromLight[14] = 0.5/s.HalfDepth, 0.5
		}
		*r.frame.frameUniforms = frameUniforms{
			viewFromRoot: s.LightFromRoot, clipFromView: clipFromLight, eye: list.Light.Sun.Vec4(0),
			rootCell: list.RootCell, rootOffset: list.RootOffset,
		}
		r.frame.upload()
		setViewport(image.Rect(i*texels, 0, (i+1)*texels, texels))
		r.drawObjects(s.Draws, caster)
	}
	gl.ActiveTexture(gl.TEXTURE0 + shadowUnit)
	gl.BindTexture(gl.TEXTURE_2D, r.shadows.texture)
}
