package render

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/scene/drawlist"
)

const frameBinding = 0

// frameUniforms is the Frame block of frame.glsl, in std140 layout.
type frameUniforms struct {
	viewFromRoot, clipFromView, lightFromRoot mgl32.Mat4

	eye, clipPlane   mgl32.Vec4
	rootCell         [3]int32
	pixelAngle       float32
	rootOffset       mgl32.Vec3
	near             float32
	sun              mgl32.Vec3
	fade             float32
	up               mgl32.Vec3
	shadowTexel      float32
	sunColor         mgl32.Vec3
	shadowScale      float32
	skyAmbient       mgl32.Vec3
	shadowDepthScale float32
	groundAmbient    mgl32.Vec3
	nearShadowScale  float32

	farShadowOffset, viewport mgl32.Vec4

	air airUniforms
}

type frameBlock struct {
	*frameUniforms // apart from the renderer, whose pointers cgo would object to
	buffer         uint32
}

func (f *frameBlock) init() {
	f.frameUniforms = new(frameUniforms)
	gl.GenBuffers(1, &f.buffer)
}

func (f *frameBlock) free() { gl.DeleteBuffers(1, &f.buffer) }

// upload gives the block new storage each time, so that it never waits for a pass that is still drawing.
func (f *frameBlock) upload() {
	gl.BindBufferBase(gl.UNIFORM_BUFFER, frameBinding, f.buffer)
	gl.BufferData(gl.UNIFORM_BUFFER, int(unsafe.Sizeof(*f.frameUniforms)), unsafe.Pointer(f.frameUniforms), gl.STREAM_DRAW)
}

// setFrame sets the block for drawing a list from its camera. The viewport is in window pixels.
func (r *Renderer) setFrame(list *drawlist.List, viewport image.Rectangle) {
	camera, light := &list.Camera, &list.Environment
	width, height := float32(viewport.Dx()), float32(viewport.Dy())
	pixel := mgl32.Vec2{2 / (camera.Focal[0] * width), 2 / (camera.Focal[1] * height)}
	*r.frame.frameUniforms = frameUniforms{
		viewFromRoot: camera.ViewFromRoot, clipFromView: r.perspective(camera),
		eye: camera.Eye.M.Vec4(1), clipPlane: list.Clip, near: camera.Near, pixelAngle: pixel[1],
		rootCell: list.RootCell, rootOffset: list.RootOffset,
		sun: light.Sun, up: light.Up, sunColor: light.SunColor, skyAmbient: light.Above, groundAmbient: light.Below,
		fade:     light.Fade,
		viewport: mgl32.Vec4{float32(viewport.Min.X) + width/2, float32(viewport.Min.Y) + height/2, pixel[0], pixel[1]},
	}
	if len(list.Shadows) > 1 {
		r.frame.setShadows(list.Shadows, r.shadowTexels())
	}
	r.eclipse.set(&list.Eclipse)
	r.setAir(light.Air)
	r.frame.upload()
}

// perspective puts the near plane at a depth of 1, and the far one, which may be at infinity, at the least depth.
func (r *Renderer) perspective(c *drawlist.Camera) mgl32.Mat4 {
	var bias float32 // depth is (1+bias)·near/distance - bias
	if c.Far > 0 {
		bias = c.Near / (c.Far - c.Near)
		if !r.driver.ReversedZ {
			bias = 2*bias + 1
		}
	}
	return mgl32.Mat4{0: c.Focal[0], 5: c.Focal[1], 10: bias, 11: -1, 14: (1 + bias) * c.Near}
}
