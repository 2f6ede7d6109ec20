package draft

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/gif" // this and the next imports are the formats of textures
	_ "image/jpeg"
	_ "image/png"

	_ "golang.org/x/image/bmp" // so are these
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"
)

// imageKey tells one run of bytes in memory from another.
type imageKey struct {
	first  *byte
	length int
}

// Image decodes an image, once for the same bytes in memory.
func (j *Job) Image(data []byte) (*image.NRGBA, error) {
	if len(data) == 0 {
		return nil, errors.New("it is empty")
	}
	key := imageKey{&data[0], len(data)}
	decoded, ok := j.images[key]
	if !ok {
		decoded.image, decoded.err = j.decode(data)
		if j.images == nil {
			j.images = map[imageKey]decodedImage{}
		}
		j.images[key] = decoded
	}
	return decoded.image, decoded.err
}

// SpendPixels counts an image of the given size against the limits.
func (j *Job) SpendPixels(width, height int) error {
	if max(width, height) > MaxImageSide {
		return LimitError(fmt.Sprintf("it is %d by %d pixels, past the limit of %d a side; scale it down", width, height, MaxImageSide))
	}
	pixels := j.pixels + int64(width)*int64(height)
	if pixels > MaxPixels {
		return LimitError(fmt.Sprintf("the textures together pass the limit of %d pixels; scale them down", MaxPixels))
	}
	if limit := freePixels + pixelsPerByte*j.Bytes; pixels > limit {
		return fmt.Errorf("at %d by %d it passes the %d pixels that a model of %d bytes may unpack to; scale it down", width, height, limit, j.Bytes)
	}
	j.pixels = pixels
	return nil
}

func (j *Job) decode(data []byte) (*image.NRGBA, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		return nil, errors.New("it is not a PNG, JPEG, WebP, GIF, BMP or TIFF image")
	} else if err != nil {
		return nil, fmt.Errorf("it is damaged (%w)", err)
	}
	if err := j.SpendPixels(config.Width, config.Height); err != nil {
		return nil, err
	}
	// Deflate packs at most 8,256 one-bit pixels into a byte.
	if pixels := int64(config.Width) * int64(config.Height); pixels <= 0 || pixels > 1<<22+10_000*int64(len(data)) {
		return nil, fmt.Errorf("it is damaged (%d bytes cannot hold %d by %d pixels)", len(data), config.Width, config.Height)
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is damaged (%w)", err)
	}
	if decoded.Bounds().Empty() {
		return nil, errors.New("it has no pixels")
	}
	return toNRGBA(decoded), nil
}

func toNRGBA(source image.Image) *image.NRGBA {
	bounds := source.Bounds()
	if same, ok := source.(*image.NRGBA); ok && bounds.Min == (image.Point{}) {
		return same
	}
	out := image.NewNRGBA(bounds.Sub(bounds.Min))
	var dest draw.Image = out
	if o, ok := source.(interface{ Opaque() bool }); ok && o.Opaque() {
		// The bytes are the same, and package draw is much faster into RGBA.
		dest = &image.RGBA{Pix: out.Pix, Stride: out.Stride, Rect: out.Rect}
	}
	draw.Draw(dest, out.Rect, source, bounds.Min, draw.Src)
	return out
}

// SkipTexture turns the failure to read a texture into a warning, and returns
// nil, unless a limit was passed.
func (j *Job) SkipTexture(name string, err error) error {
	if _, limit := errors.AsType[LimitError](err); limit {
		return fmt.Errorf("texture %s: %w", name, err)
	}
	j.Warnf("Texture %s is left out: %v.", name, err)
	return nil
}
