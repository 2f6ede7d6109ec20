package render

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/scene/drawlist"
)

// shadowPass draws a list's cascades into one depth texture, two to a row.
type shadowPass struct {
	pair, full shadowAtlas // for two cascades, and for more
	cascades   uint32      // the buffer of the Cascades block
	block      *[drawlist.MaxCascades]cascadeUniforms
}

// cascadeUniforms is a Cascade of shadow.glsl.
type cascadeUniforms struct{ offset, scale mgl32.Vec4 }

type shadowAtlas struct{ framebuffer, texture uint32 }

const cascadesBinding = 1

func (r *Renderer) shadowTexels() int {
	if r.highQuality {
		return 4 * drawlist.ShadowTexels
	}
	return drawlist.ShadowTexels
}

func (s *shadowAtlas) init(texels, rows int32) {
	gl.GenTextures(1, &s.texture)
	gl.BindTexture(gl.TEXTURE_2D, s.texture)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT32F, 2*texels, rows*texels, 0, gl.DEPTH_COMPONENT, gl.FLOAT, nil)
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
	for _, atlas := range [...]*shadowAtlas{&s.pair, &s.full} {
		gl.DeleteFramebuffers(1, &atlas.framebuffer)
		gl.DeleteTextures(1, &atlas.texture)
	}
	gl.DeleteBuffers(1, &s.cascades)
}

// shadowFeatures returns those that a list's shadows need.
func shadowFeatures(list *drawlist.List) features {
	return shadowed.when(len(list.Shadows) > 1) | cascaded.when(len(list.Shadows) > 2) | eclipseFeatures(&list.Eclipse)
}

// setShadows sets the Frame block's part of shadow.glsl.
func (f *frameUniforms) setShadows(shadows []drawlist.Shadow, texels int) {
	near, far := &shadows[0], &shadows[len(shadows)-1]
	f.lightFromRoot, f.farShadowOffset = near.LightFromRoot, far.LightFromRoot.Col(3).Sub(near.LightFromRoot.Col(3))
	f.shadowScale, f.nearShadowScale, f.shadowDepthScale = 1/far.HalfWidth, 1/near.HalfWidth, 1/far.HalfDepth
	f.shadowTexel = 1 / float32(texels)
}

// uploadCascades sets the Cascades block. Places past the last cascade repeat it.
func (s *shadowPass) uploadCascades(shadows []drawlist.Shadow) {
	if s.cascades == 0 {
		gl.GenBuffers(1, &s.cascades)
		s.block = new([drawlist.MaxCascades]cascadeUniforms)
	}
	block := s.block
	for i := range block {
		used := min(i, len(shadows)-1)
		c := &shadows[used]
		block[i].offset = c.LightFromRoot.Col(3).Sub(shadows[0].LightFromRoot.Col(3))
		block[i].scale = mgl32.Vec4{1 / c.HalfWidth, 1 / c.HalfDepth, float32(used % 2), float32(used / 2)}
	}
	gl.BindBufferBase(gl.UNIFORM_BUFFER, cascadesBinding, s.cascades)
	gl.BufferData(gl.UNIFORM_BUFFER, int(unsafe.Sizeof(*block)), unsafe.Pointer(block), gl.STREAM_DRAW)
}

func (s *shadowPass) draw(r *Renderer, v view) {
	r.bindInstances(v.List)
	texels := r.shadowTexels()
	gl.ActiveTexture(gl.TEXTURE0 + shadowUnit)
	atlas, rows := &s.pair, 1
	if v.features&cascaded != 0 {
		atlas, rows = &s.full, drawlist.MaxCascades/2
		s.uploadCascades(v.Shadows)
	}
	if atlas.texture == 0 {
		atlas.init(int32(texels), int32(rows))
	}
	gl.BindTexture(gl.TEXTURE_2D, 0)
	gl.BindFramebuffer(gl.FRAMEBUFFER, atlas.framebuffer)
	gl.Disable(gl.SCISSOR_TEST)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	enable(gl.DEPTH_CLAMP, v.features&cascaded != 0) // only then is a box shallower than what casts into it
	for i := range min(len(v.Shadows), drawlist.MaxCascades) {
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
		setViewport(image.Rect(0, 0, texels, texels).Add(image.Pt(i%2, i/2).Mul(texels)))
		r.drawObjects(v.List, cascade.Draws, shadowCaster)
	}
	gl.Disable(gl.DEPTH_CLAMP)
	r.buffers.provide(shadowMaps, sampledBuffer{shadowUnit, gl.TEXTURE_2D, texture(atlas.texture)})
}
