package gltest

import (
	"image"
	"image/color"
)

// tolerance is the largest difference in a channel, of 255, that does not count.
const tolerance = 16

// Differ returns the fraction of pixels, from 0 to 1, at which some channel of
// a and b differs by more than 16 of 255. The pictures are laid corner on
// corner. Empty pictures, or ones of unequal size, differ everywhere.
func Differ(a, b image.Image) float64 {
	ra, rb := a.Bounds(), b.Bounds()
	if ra.Size() != rb.Size() || ra.Empty() {
		return 1
	}
	atA, atB := reader(a), reader(b)
	count := 0
	for y := range ra.Dy() {
		for x := range ra.Dx() {
			p, q := atA(ra.Min.X+x, ra.Min.Y+y), atB(rb.Min.X+x, rb.Min.Y+y)
			if max(gap(p.R, q.R), gap(p.G, q.G), gap(p.B, q.B), gap(p.A, q.A)) > tolerance {
				count++
			}
		}
	}
	return float64(count) / float64(ra.Dx()*ra.Dy())
}

func reader(m image.Image) func(x, y int) color.RGBA {
	if rgba, ok := m.(*image.RGBA); ok {
		return rgba.RGBAAt
	}
	return func(x, y int) color.RGBA {
		r, g, b, a := m.At(x, y).RGBA()
		return color.RGBA{R: uint8(r >> 8), G: uint8(g >> 8), B: uint8(b >> 8), A: uint8(a >> 8)}
	}
}

func gap(a, b uint8) uint8 { return max(a, b) - min(a, b) }
