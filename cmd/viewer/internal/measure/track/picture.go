// Package track follows patches of a picture from frame to frame, to a small fraction of a pixel,
// and says how far each result can be trusted. It is a pyramidal Lucas-Kanade tracker.
package track

import (
	"image"
	"image/draw"
)

// Picture is the brightness of a frame, prepared for tracking.
type Picture struct {
	raw *image.Gray
	// levels are blurred by a pixel, and each is half the size of the one before.
	levels []plane
}

// plane is brightness in 256ths of an 8-bit step.
type plane struct {
	w, h int
	pix  []uint16
}

// NewPicture prepares a frame. Alpha is ignored, as on a screen.
func NewPicture(frame image.Image) *Picture {
	const smallestLevel = 20
	raw := brightness(frame)
	level := blur(raw.Pix, raw.Rect.Dx(), raw.Rect.Dy(), 0)
	p := &Picture{raw: raw, levels: []plane{level}}
	for min(level.w, level.h)/2 >= smallestLevel {
		level = level.halved()
		p.levels = append(p.levels, level)
	}
	return p
}

// Size returns the width and the height in pixels.
func (p *Picture) Size() image.Point { return p.raw.Rect.Size() }

func brightness(frame image.Image) *image.Gray {
	size := frame.Bounds().Size()
	gray := image.NewGray(image.Rectangle{Max: size})
	fromRGB := func(pix []uint8, stride int) {
		for y := range size.Y {
			from, to := pix[y*stride:], gray.Pix[y*size.X:][:size.X]
			for x := range to {
				c := from[4*x : 4*x+3]
				to[x] = uint8((77*uint32(c[0]) + 150*uint32(c[1]) + 29*uint32(c[2]) + 128) >> 8)
			}
		}
	}
	switch m := frame.(type) {
	case *image.RGBA:
		fromRGB(m.Pix, m.Stride)
	case *image.NRGBA:
		fromRGB(m.Pix, m.Stride)
	case *image.YCbCr:
		for y := range size.Y {
			copy(gray.Pix[y*size.X:][:size.X], m.Y[y*m.YStride:])
		}
	default:
		draw.Draw(gray, gray.Rect, frame, frame.Bounds().Min, draw.Src)
	}
	return gray
}

// blur applies the kernel 1 4 6 4 1 both ways, which multiplies by 256, and then shifts right.
func blur[T uint8 | uint16](pix []T, w, h int, shift uint8) plane {
	out, sums := plane{w, h, make([]uint16, w*h)}, make([]uint32, w+4)
	row := func(y int) []T { return pix[min(max(y, 0), h-1)*w:][:w] }
	for y := range h {
		inner := sums[2:][:w]
		a, b, c, d, e := row(y - 2)[:w], row(y - 1)[:w], row(y)[:w], row(y + 1)[:w], row(y + 2)[:w]
		for x := range inner {
			inner[x] = uint32(a[x]) + uint32(e[x]) + 4*(uint32(b[x])+uint32(d[x])) + 6*uint32(c[x])
		}
		sums[0], sums[1], sums[w+2], sums[w+3] = inner[0], inner[0], inner[w-1], inner[w-1]
		s0, s1, s2, s3, to := sums[0], sums[1], sums[2], sums[3], out.pix[y*w:][:w]
		for x, s4 := range sums[4:][:w] {
			to[x] = uint16((s0 + s4 + 4*(s1+s3) + 6*s2) >> (shift & 31))
			s0, s1, s2, s3 = s1, s2, s3, s4
		}
	}
	return out
}

func (p plane) halved() plane {
	w, h := p.w/2, p.h/2
	pix := make([]uint16, w*h)
	for y := range h {
		from, to := p.pix[2*y*p.w:], pix[y*w:][:w]
		for x := range to {
			to[x] = from[2*x]
		}
	}
	return blur(pix, w, h, 8)
}

// gradient is in 8-bit steps a pixel. The pixel must not be on the border.
func (p plane) gradient(at int) (x, y float32) {
	return float32(int32(p.pix[at+1])-int32(p.pix[at-1])) / 512, float32(int32(p.pix[at+p.w])-int32(p.pix[at-p.w])) / 512
}

// inner is the part whose blur is not bent by the border.
func (p plane) inner() image.Rectangle { return image.Rect(0, 0, p.w, p.h).Inset(3) }

// Thumbnail is a picture some tens of pixels high.
type Thumbnail []uint16

// Thumbnail returns the smallest level.
func (p *Picture) Thumbnail() Thumbnail { return p.levels[len(p.levels)-1].pix }

// Difference is the mean square of the difference from a thumbnail of the same size.
func (t Thumbnail) Difference(other Thumbnail) float64 {
	sum := 0.0
	for i := range t {
		d := float64(t[i]) - float64(other[i])
		sum += d * d
	}
	return sum / float64(len(t))
}
