package render

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/scene/drawlist"
)

const eclipseBinding = 2

// eclipseBlock is the Eclipse block of eclipse.glsl.
type eclipseBlock struct {
	values *[5]mgl32.Vec4 // apart from the renderer, whose pointers cgo would object to
	buffer uint32
}

func eclipseFeatures(e *drawlist.Eclipse) features {
	return eclipsed.when(e.Occluders[0].Scale > 0) | eclipsedTwice.when(e.Occluders[1].Scale > 0)
}

// set does nothing if there is no eclipse.
func (b *eclipseBlock) set(e *drawlist.Eclipse) {
	if eclipseFeatures(e) == 0 {
		return
	}
	if b.values == nil {
		b.values = new([5]mgl32.Vec4)
		gl.GenBuffers(1, &b.buffer)
	}
	for i, o := range e.Occluders {
		b.values[2*i], b.values[2*i+1] = o.Center.Vec4(o.Power), o.Axis.Vec4(o.Scale)
	}
	b.values[4][0] = e.SunRadius
	gl.BindBufferBase(gl.UNIFORM_BUFFER, eclipseBinding, b.buffer)
	gl.BufferData(gl.UNIFORM_BUFFER, int(unsafe.Sizeof(*b.values)), unsafe.Pointer(b.values), gl.STREAM_DRAW)
}

func (b *eclipseBlock) free() { gl.DeleteBuffers(1, &b.buffer) }
