package track

import (
	"image"
	"math"
)

// Edges describes the edges of a patch that cross one axis, and so how truly it can move along it. An edge with no antialiasing that runs along
// a column moves a whole pixel or not at all, and matches perfectly either way, so only its shape can warn of that.
type Edges struct {
	// Share is the part of the patch that snaps as one, from 0 to 1.
	Share float64
	// Softness is the correlation of neighbouring differences across its edges: 0 or less for a
	// hard step, about a quarter on average with antialiasing, and near 1 for a blur.
	Softness float64
	// Contrast is the slope of its main edges, in 8-bit steps a pixel.
	Contrast float64
}

// Snap returns how far the patch may jump, in pixels. Average the fields over some frames first, since an
// antialiased edge is hard whenever it lies between two pixels.
func (a Edges) Snap() float64 {
	const hard, antialiased, blurred = 0.1, 0.18, 0.7
	between := func(from, to float64) float64 { return min(max((a.Softness-from)/(to-from), 0), 1) }
	return a.Share * (1 - 0.65*between(hard, antialiased) - 0.25*between(0.4, blurred))
}

// Lag returns the standard deviation, in pixels, of how far the patch may fall behind. A video moves its blocks by
// quarters of a pixel, and leaves a faint one where it was until the difference is worth sending.
func (a Edges) Lag(lossy bool) float64 {
	contrast := max(a.Contrast, 1)
	if lossy {
		return 0.09 + 1/contrast
	}
	return 0.15 / contrast
}

func (p *Picture) edges(box image.Rectangle) (a [2]Edges) {
	const (
		slant     = 0.12 // an edge within this slope of a row, a column or a diagonal runs along it
		byChance  = 0.2  // the share of a patch with no main direction that does so
		leastEdge = 3
	)
	smooth := p.levels[0]
	var all, steep, straight, squares, fourths, products [2]float32
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			at := y*smooth.w + x
			gx, gy := smooth.gradient(at)
			gx, gy = gx*gx, gy*gy
			if gx+gy < leastEdge {
				continue
			}
			for axis, stride := range [...]int{1, smooth.w} {
				steep[axis] += gx * gx
				if all[axis] += gx; gy < slant*slant*gx {
					straight[axis] += gx
				} else if gy > (1-2*slant)*gx && gy < (1+2*slant)*gx {
					straight[axis] += gx / 2
				}
				here := float32(p.raw.Pix[at])
				before, after := here-float32(p.raw.Pix[at-stride]), float32(p.raw.Pix[at+stride])-here
				squares[axis] += after * after
				fourths[axis] += after * after * after * after
				products[axis] += before * after
				gx, gy = gy, gx
			}
		}
	}
	for axis := range a {
		if squares[axis] > 0 && all[axis] > 0 {
			along := max(float64(straight[axis]/all[axis])-byChance, 0) / (0.9 - byChance)
			crossings := float64(squares[axis]) * float64(squares[axis]) / float64(fourths[axis]) // which otherwise snap one by one
			a[axis] = Edges{min(math.Sqrt(along*along+2/crossings), 1), float64(products[axis] / squares[axis]), math.Sqrt(float64(steep[axis] / all[axis]))}
		}
	}
	return a
}
