package render

import (
	"image"
	"math/bits"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// buffers is a set of the images that passes hand to one another.
type buffers uint16

const (
	sceneColor buffers = 1 << iota
	sceneDepth
	colorLayer // at high quality, the blended sRGB colours that lie over sceneColor
	shadowMaps
	occluders
	ambientOcclusion
	bloom
	picture // the finished pixels. At low quality, sceneColor is that already

	// sceneBuffers are attached to the framebuffer that the camera draws in.
	sceneBuffers = sceneColor | sceneDepth | colorLayer
)

func (b buffers) when(condition bool) buffers {
	if condition {
		return b
	}
	return 0
}

// sampledBuffer says how shaders read a buffer.
type sampledBuffer struct {
	unit, kind uint32 // such as shadowUnit and gl.TEXTURE_2D
	texture    texture
}

// bufferStorage holds the texture of each buffer that has one, by the number of its bit.
type bufferStorage [16]sampledBuffer

// provide names the texture that holds one buffer. Its maker still owns it.
func (s *bufferStorage) provide(b buffers, t sampledBuffer) { s[bits.TrailingZeros16(uint16(b))] = t }

// bind binds the textures that a pass reads, and unbinds those that it writes.
func (s *bufferStorage) bind(reads, writes buffers) {
	for i := range s {
		if b, t := buffers(1)<<i, &s[i]; (reads|writes)&b != 0 && t.texture != 0 {
			gl.ActiveTexture(gl.TEXTURE0 + t.unit)
			if writes&b != 0 {
				gl.BindTexture(t.kind, 0)
			} else {
				gl.BindTexture(t.kind, uint32(t.texture))
			}
		}
	}
}

// postUnits are the texture units of the buffers that only the passes after the scene write.
var postUnits = map[buffers]uint32{occluders: occluderUnit, ambientOcclusion: ambientOcclusionUnit, bloom: bloomUnit}

// drawInto binds a texture for drawing, and makes it the one that holds a buffer. It leaves the buffer's unit active, and empty.
func (r *Renderer) drawInto(b buffers, t *renderTexture, size image.Point, format int32) {
	gl.ActiveTexture(gl.TEXTURE0 + postUnits[b])
	gl.BindTexture(gl.TEXTURE_2D, 0)
	t.bindFramebuffer(size, format)
	r.buffers.provide(b, sampledBuffer{postUnits[b], gl.TEXTURE_2D, t.texture})
}
