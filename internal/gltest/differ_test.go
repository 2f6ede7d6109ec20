package gltest

import (
	"image"
	"image/color"
	"image/draw"
	"testing"
)

func TestDiffer(t *testing.T) {
	grey := color.RGBA{100, 100, 100, 255}
	fill := func(m draw.Image, corner color.RGBA) image.Image {
		draw.Draw(m, m.Bounds(), image.NewUniform(grey), image.Point{}, draw.Src)
		m.Set(m.Bounds().Max.X-1, m.Bounds().Max.Y-1, corner)
		return m
	}
	r := image.Rect(0, 0, 4, 2)
	plain := fill(image.NewRGBA(r), grey)
	for name, c := range map[string]struct {
		other image.Image
		want  float64
	}{
		"16 in each channel":  {fill(image.NewRGBA(r), color.RGBA{116, 84, 116, 239}), 0},
		"17 in red":           {fill(image.NewRGBA(r), color.RGBA{117, 100, 100, 255}), 0.125},
		"17 in green":         {fill(image.NewRGBA(r), color.RGBA{100, 83, 100, 255}), 0.125},
		"17 in alpha":         {fill(image.NewRGBA(r), color.RGBA{100, 100, 100, 238}), 0.125},
		"another type, moved": {fill(image.NewNRGBA(r.Add(image.Pt(9, -7))), color.RGBA{100, 100, 117, 255}), 0.125},
		"another size":        {fill(image.NewRGBA(image.Rect(0, 0, 2, 4)), grey), 1},
	} {
		if ab, ba := Differ(plain, c.other), Differ(c.other, plain); ab != c.want || ba != c.want {
			t.Errorf("%s: got %v, and %v the other way; want %v", name, ab, ba, c.want)
		}
	}
	if got := Differ(&image.RGBA{}, &image.RGBA{}); got != 1 {
		t.Errorf("empty pictures: got %v, want 1", got)
	}
}
