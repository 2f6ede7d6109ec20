package platform

import (
	"image"
	"testing"
)

func TestAPictureFitsTheRenderer(t *testing.T) {
	for framebuffer, want := range map[image.Point]image.Point{
		{}:             {},
		{1280, 0}:      {1280, 0},
		{1280, 720}:    {1280, 720},
		{16384, 8192}:  {16384, 8192},
		{32768, 100}:   {16384, 50},
		{1, 32768}:     {1, 16384},
		{16384, 16384}: {11585, 11585}, // 11,586 squared is more than 2^27
	} {
		if got, _ := FitPicture(framebuffer); got != want {
			t.Errorf("a framebuffer of %v gets a picture of %v, want %v", framebuffer, got, want)
		}
	}
	for width := 16385; width < 32768; width += 7 {
		framebuffer := image.Pt(width, 1+width*width%32767)
		if size, _ := FitPicture(framebuffer); CheckSize(size.X, size.Y) != nil {
			t.Fatalf("a framebuffer of %v gets a picture of %v", framebuffer, size)
		}
	}
}
