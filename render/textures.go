package render

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
	"golang.org/x/image/draw"

	"example.com/farplane/assets"
	"example.com/farplane/scene/drawlist"
)

type textureKey = *assets.Texture

type texture struct {
	lastLook
	id uint32
}

func (t *texture) free() { gl.DeleteTextures(1, &t.id) }

const textureMaxAnisotropy = 0x84FE

func (r *Renderer) bindTexture(look *drawlist.Look) {
	source := look.Material.Texture
	gl.ActiveTexture(gl.TEXTURE0 + surfaceUnit)
	t := r.textures.byKey[source]
	if t == nil {
		t = r.textures.put(source, new(texture))
		gl.GenTextures(1, &t.id)
		gl.BindTexture(gl.TEXTURE_2D, t.id)
		r.uploadTexture(source)
	}
	t.look = look
	gl.BindTexture(gl.TEXTURE_2D, t.id)
}

func (r *Renderer) uploadTexture(source *assets.Texture) {
	pixels, largest := source.Image, int(r.limits.size)
	if size := pixels.Rect.Size(); max(size.X, size.Y) > largest {
		pixels = image.NewNRGBA(image.Rect(0, 0, min(size.X, largest), min(size.Y, largest)))
		draw.ApproxBiLinear.Scale(pixels, pixels.Rect, source.Image, source.Image.Rect, draw.Src, nil)
	}
	storeImage(pixels.Pix, pixels.Stride, pixels.Rect.Size())
	r.stats.UploadBytes += int64(len(pixels.Pix))
	gl.GenerateMipmap(gl.TEXTURE_2D)

	minify, magnify := int32(gl.LINEAR_MIPMAP_NEAREST), int32(gl.LINEAR)
	if r.fine {
		minify = gl.LINEAR_MIPMAP_LINEAR
	}
	if source.Nearest {
		magnify = gl.NEAREST
	}
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, minify)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, magnify)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrapMode(source.WrapU))
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrapMode(source.WrapV))
	if r.fine && r.limits.anisotropy {
		gl.TexParameterf(gl.TEXTURE_2D, textureMaxAnisotropy, 8)
	}
}

// storeImage fills the bound texture from rows of RGBA bytes.
func storeImage(pix []byte, stride int, size image.Point) {
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(stride/4))
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&pix[0]))
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
}

func wrapMode(w assets.Wrap) int32 {
	switch w {
	case assets.Clamp:
		return gl.CLAMP_TO_EDGE
	case assets.Mirror:
		return gl.MIRRORED_REPEAT
	default:
		return gl.REPEAT
	}
}
