package render

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/scene/drawlist"
)

// shadowPass draws the near and the far shadow map, side by side in one depth texture.
type shadowPass struct{ framebuffer, texture uint32 }

func (r *Renderer) shadowTexels() int {
	if r.highQuality {
		return 4 * drawlist.ShadowTexels
	}
	return drawlist.ShadowTexels
}

func (s *shadowPass) init(texels int32) {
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

func (s *shadowPass) free() {
	gl.DeleteFramebuffers(1, &s.framebuffer)
	gl.DeleteTextures(1, &s.texture)
}

func (s *shadowPass) draw(r *Renderer, v view) {
	r.bindInstances(v.List)
	texels := r.shadowTexels()
	gl.ActiveTexture(gl.TEXTURE0 + shadowUnit)
	if s.texture == 0 {
		s.init(int32(texels))
		gl.BindTexture(gl.TEXTURE_2D, 0)
		r.buffers.provide(shadowMaps, sampledBuffer{shadowUnit, gl.TEXTURE_2D, texture(s.texture)})
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.framebuffer)
	gl.Disable(gl.SCISSOR_TEST)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	for i := range v.Shadows {
		cascade := &v.Shadows[i]
		clipFromLight := mgl32.Scale3D(1/cascade.HalfWidth, 1/cascade.HalfWidth, 1/cascade.HalfDepth)
		if r.driver.ReversedZ {
			clipFromLight[10], clipFromLight[14] = 0.5/cascade.HalfDepth, 0.5
		}
		*r.frame.frameUniforms = frameUniforms{
			viewFromRoot: cascade.LightFromRoot, clipFromView: clipFromLight, eye: v.Environment.Sun.Vec4(0),
			rootCell: v.RootCell, rootOffset: v.RootOffset,
		}
		r.frame.upload()
		setViewport(image.Rect(i*texels, 0, (i+1)*texels, texels))
		r.drawObjects(v.List, cascade.Draws, shadowCaster)
	}
}
