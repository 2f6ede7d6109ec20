package material

import (
	"image"
	"testing"
)

func TestATextureMustHaveAllItsPixels(t *testing.T) {
	whole := image.NewNRGBA(image.Rect(0, 0, 4, 4))
	corner := whole.SubImage(image.Rect(2, 2, 4, 4)).(*image.NRGBA)
	threeBytesEach := &image.NRGBA{Pix: make([]byte, 48), Stride: 12, Rect: whole.Rect}
	for picture, good := range map[*image.NRGBA]bool{whole: true, corner: true, threeBytesEach: false, {Rect: whole.Rect}: false} {
		texture := &Texture{Image: picture}
		shader := Shader{Source: "uniform sampler2D map; void surface(inout Surface s) {}", Textures: map[string]*Texture{"map": texture}}
		for _, err := range []error{(&Material{Texture: texture}).Check(), shader.Check()} {
			if (err == nil) != good {
				t.Errorf("%d bytes for %v: %v", len(picture.Pix), picture.Rect, err)
			}
		}
	}
}
