package render

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// renderTexture is a texture, and a framebuffer that draws in it.
type renderTexture struct {
	texture     texture
	framebuffer uint32
	size        image.Point
}

// bindFramebuffer binds the framebuffer, and first makes it if the size is new. That changes the
// texture of the active unit. A filtered lookup is linear, and finds zero outside the texture.
func (t *renderTexture) bindFramebuffer(size image.Point, format int32) {
	if t.size == size {
		gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
		return
	}
	t.free()
	t.size, t.texture = size, newTexture()
	attachment, channels := uint32(gl.COLOR_ATTACHMENT0), uint32(gl.RGBA)
	if format == gl.DEPTH_COMPONENT32F {
		attachment, channels = gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT
	}
	gl.TexImage2D(gl.TEXTURE_2D, 0, format, int32(size.X), int32(size.Y), 0, channels, gl.FLOAT, nil)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_BORDER)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_BORDER)
	gl.BindTexture(gl.TEXTURE_2D, 0)
	gl.GenFramebuffers(1, &t.framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, uint32(t.texture), 0)
	if attachment == gl.DEPTH_ATTACHMENT {
		gl.DrawBuffer(gl.NONE)
		gl.ReadBuffer(gl.NONE)
	}
}

func (t *renderTexture) free() {
	t.texture.free()
	gl.DeleteFramebuffers(1, &t.framebuffer)
	*t = renderTexture{}
}
