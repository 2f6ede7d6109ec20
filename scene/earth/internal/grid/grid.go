// Package grid samples and shrinks heights and pictures that are held in memory. Positions
// are in cells from the top left corner, so the middle of the first cell is (0.5, 0.5).
package grid

import (
	"image"
	"image/color"
	"math"
)

// Heights is a grid of metres, row by row. A missing one is NaN.
type Heights struct {
	Size   image.Point
	Values []float32
}

// NewHeights returns a grid in which all are missing.
func NewHeights(size image.Point) *Heights {
	h := &Heights{size, make([]float32, size.X*size.Y)}
	for i := range h.Values {
		h.Values[i] = float32(math.NaN())
	}
	return h
}

func missing(v float32) bool { return math.IsNaN(float64(v)) }

// neighbours returns the two cells of a row or column around a position, and the weight of the second.
func neighbours(position float64, cells int) (first, second int, weight float64) {
	position = min(max(position-0.5, 0), float64(cells-1))
	first = int(position)
	return first, min(first+1, cells-1), position - float64(first)
}

// At interpolates between the cells around a position that have a value. It is NaN if the cell under it has none.
func (h *Heights) At(x, y float64) float64 {
	x0, x1, wx := neighbours(x, h.Size.X)
	y0, y1, wy := neighbours(y, h.Size.Y)
	var sum, weights float64
	for _, corner := range [4]struct {
		x, y   int
		weight float64
		under  bool
	}{
		{x0, y0, (1 - wx) * (1 - wy), wx < 0.5 && wy < 0.5}, {x1, y0, wx * (1 - wy), wx >= 0.5 && wy < 0.5},
		{x0, y1, (1 - wx) * wy, wx < 0.5 && wy >= 0.5}, {x1, y1, wx * wy, wx >= 0.5 && wy >= 0.5},
	} {
		if v := h.Values[corner.y*h.Size.X+corner.x]; !missing(v) {
			sum, weights = sum+float64(v)*corner.weight, weights+corner.weight
		} else if corner.under {
			return math.NaN()
		}
	}
	return sum / weights
}

// AtSide is At for one side of a wall: it leaves out the cells that are more than a step above or below the one under the position.
func (h *Heights) AtSide(x, y, step float64) float64 {
	x0, x1, wx := neighbours(x, h.Size.X)
	y0, y1, wy := neighbours(y, h.Size.Y)
	four := []float32{h.Values[y0*h.Size.X+x0], h.Values[y0*h.Size.X+x1], h.Values[y1*h.Size.X+x0], h.Values[y1*h.Size.X+x1]}
	under := four[2*int(math.Round(wy))+int(math.Round(wx))]
	for i, v := range four {
		if math.Abs(float64(v-under)) > step {
			four[i] = float32(math.NaN())
		}
	}
	return (&Heights{image.Pt(2, 2), four}).At(wx+0.5, wy+0.5)
}

// Extremes returns the lowest and the highest cell of a part of the grid, if any there has a height.
func (h *Heights) Extremes(part image.Rectangle) (lowest, highest image.Point, found bool) {
	low, high := float32(math.Inf(1)), float32(math.Inf(-1))
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			v := h.Values[y*h.Size.X+x]
			if v < low {
				low, lowest = v, image.Pt(x, y)
			}
			if v > high {
				high, highest = v, image.Pt(x, y)
			}
		}
	}
	return lowest, highest, low <= high
}

func halfOf(size image.Point) image.Point { return size.Add(image.Pt(1, 1)).Div(2) }

// Half returns the grid at half the size, rounded up. A cell is the mean of those of its four that have a value.
func (h *Heights) Half() *Heights {
	half := &Heights{Size: halfOf(h.Size)}
	half.Values = make([]float32, half.Size.X*half.Size.Y)
	counts := make([]uint8, len(half.Values))
	for y := range h.Size.Y {
		for x, v := range h.Values[y*h.Size.X:][:h.Size.X] {
			if i := y/2*half.Size.X + x/2; !missing(v) {
				half.Values[i] += v
				counts[i]++
			}
		}
	}
	for i, count := range counts {
		half.Values[i] /= float32(count)
	}
	return half
}

// Fill gives each missing cell a height from those around it, unless all are missing.
func (h *Heights) Fill() {
	var coarse *Heights
	for i, v := range h.Values {
		if !missing(v) || len(h.Values) == 1 {
			continue
		}
		if coarse == nil {
			coarse = h.Half()
			coarse.Fill()
		}
		h.Values[i] = float32(coarse.At((float64(i%h.Size.X)+0.5)/2, (float64(i/h.Size.X)+0.5)/2))
	}
}

// FillVoids is Fill for the missing cells that have data all around them. Those that reach the edge are outside the data.
// It returns how many it has filled.
func (h *Heights) FillVoids() (filled int) {
	for _, v := range h.Values {
		if missing(v) {
			filled++
		}
	}
	if filled == 0 {
		return 0
	}
	var outside []int32
	seen := make([]bool, len(h.Values))
	visit := func(x, y int) {
		if i := y*h.Size.X + x; image.Pt(x, y).In(image.Rectangle{Max: h.Size}) && !seen[i] && missing(h.Values[i]) {
			seen[i], outside = true, append(outside, int32(i))
		}
	}
	for x := range h.Size.X {
		visit(x, 0)
		visit(x, h.Size.Y-1)
	}
	for y := range h.Size.Y {
		visit(0, y)
		visit(h.Size.X-1, y)
	}
	for next := 0; next < len(outside); next++ { //nolint:intrange // it grows meanwhile
		x, y := int(outside[next])%h.Size.X, int(outside[next])/h.Size.X
		visit(x-1, y)
		visit(x+1, y)
		visit(x, y-1)
		visit(x, y+1)
	}
	if filled -= len(outside); filled > 0 {
		h.Fill()
		for _, i := range outside {
			h.Values[i] = float32(math.NaN())
		}
	}
	return filled
}

// ColorAt interpolates a picture whose bounds start at zero.
func ColorAt(p *image.RGBA, x, y float64) color.RGBA {
	x0, x1, fx := neighbours(x, p.Rect.Max.X)
	y0, y1, fy := neighbours(y, p.Rect.Max.Y)
	wx, wy := uint32(fx*256), uint32(fy*256)
	a, b := p.Pix[y0*p.Stride+4*x0:][:4], p.Pix[y0*p.Stride+4*x1:][:4]
	c, d := p.Pix[y1*p.Stride+4*x0:][:4], p.Pix[y1*p.Stride+4*x1:][:4]
	mix := func(k int) uint8 {
		return uint8(((uint32(a[k])*(256-wx)+uint32(b[k])*wx)*(256-wy) + (uint32(c[k])*(256-wx)+uint32(d[k])*wx)*wy + 1<<15) >> 16)
	}
	return color.RGBA{mix(0), mix(1), mix(2), mix(3)}
}

// HalfPicture returns such a picture at half the size, rounded up.
func HalfPicture(p *image.RGBA) *image.RGBA {
	half := image.NewRGBA(image.Rectangle{Max: halfOf(p.Rect.Max)})
	for y := range half.Rect.Max.Y {
		for x := range half.Rect.Max.X {
			half.SetRGBA(x, y, ColorAt(p, float64(2*x+1), float64(2*y+1)))
		}
	}
	return half
}

// Over lays a colour over a pixel of a picture.
func Over(p *image.RGBA, x, y int, c color.RGBA) {
	pixel, through := p.Pix[p.PixOffset(x, y):][:4], uint32(255-c.A)
	for k, v := range [4]uint8{c.R, c.G, c.B, c.A} {
		pixel[k] = v + uint8(uint32(pixel[k])*through/255)
	}
}
