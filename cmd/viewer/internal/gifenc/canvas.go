package gifenc

import "image"

type rgb struct{ r, g, b uint8 }

// gap returns the largest difference in any channel.
func gap(p, q rgb) int16 {
	r, g, b := int16(p.r)-int16(q.r), int16(p.g)-int16(q.g), int16(p.b)-int16(q.b)
	return max(r, -r, g, -g, b, -b)
}

// pixel is what the compressor may do with one pixel of a frame, and what it did.
type pixel struct {
	want  rgb
	index uint8 // the outcome: a colour, or the transparent index
	limit int16 // the largest gap allowed to a new colour; negative allows none
	kept  int16 // the gap that is left if the pixel stays as it is
}

// unpainted is the gap of a pixel that has no colour yet: more than any limit.
const unpainted = 256

// stale reports whether the pixel has to be painted.
func (p *pixel) stale() bool { return p.limit >= 0 && p.kept > p.limit }

// canvas tracks what a player shows, beside what it was asked to show.
type canvas struct {
	size   image.Point
	cells  []cell
	pixels []pixel
}

type cell struct {
	shown, want rgb
	tolerance   uint8 // the tightest that want has been held to
}

func (c *canvas) blank() bool { return c.cells == nil }

// plan takes in a frame, and returns the least area that must be drawn with its
// pixels in rows.
func (c *canvas) plan(frame *image.RGBA, tolerance uint8) (image.Rectangle, []pixel) {
	first := c.blank()
	if first {
		c.size = frame.Rect.Size()
		c.cells, c.pixels = make([]cell, c.size.X*c.size.Y), make([]pixel, c.size.X*c.size.Y)
	}
	var area image.Rectangle
	for y := range c.size.Y {
		left, right := c.size.X, 0
		above, row, below := line(frame, max(y-1, 0)), line(frame, y), line(frame, min(y+1, c.size.Y-1))
		for x := range c.size.X {
			want := at(row, x)
			contrast := max(gap(want, at(above, x)), gap(want, at(below, x)),
				gap(want, at(row, max(x-1, 0))), gap(want, at(row, min(x+1, c.size.X-1))))
			i := y*c.size.X + x
			c.pixels[i] = c.cells[i].ask(want, masked(tolerance, contrast), first)
			if c.pixels[i].stale() {
				left, right = min(left, x), x+1
			}
		}
		if left < right {
			area = area.Union(image.Rect(left, y, right, y+1))
		}
	}
	if area.Empty() {
		area, c.pixels[0].limit = image.Rect(0, 0, 1, 1), -1 // a frame cannot be empty
	}
	for y := range area.Dy() {
		start := (area.Min.Y+y)*c.size.X + area.Min.X
		copy(c.pixels[y*area.Dx():], c.pixels[start:start+area.Dx()])
	}
	return area, c.pixels[:area.Dx()*area.Dy()]
}

// masked returns the error that hides beside a step of contrast in the picture.
func masked(tolerance uint8, contrast int16) uint8 {
	return uint8(min(int(tolerance), int(tolerance)*(int(contrast)+4)/32))
}

// ask sets the colour that the cell should have. While that stays the same the
// cell is left alone, unless detail that hid its error has moved away.
func (c *cell) ask(want rgb, tolerance uint8, first bool) pixel {
	p := pixel{want: want, limit: int16(tolerance), kept: gap(want, c.shown)}
	switch {
	case first:
		p.kept = unpainted
	case want == c.want && (tolerance >= c.tolerance || !p.stale()):
		p.limit, tolerance = -1, min(tolerance, c.tolerance)
	}
	c.want, c.tolerance = want, tolerance
	return p
}

// paint does what a player will do with the frame.
func (c *canvas) paint(area image.Rectangle, pixels []pixel, colors []rgb) {
	for y := range area.Dy() {
		cells := c.cells[(area.Min.Y+y)*c.size.X+area.Min.X:]
		for x, p := range pixels[y*area.Dx():][:area.Dx()] {
			if int(p.index) < len(colors) {
				cells[x].shown = colors[p.index]
			}
		}
	}
}

func line(m *image.RGBA, y int) []uint8 { return m.Pix[y*m.Stride:] }

func at(row []uint8, x int) rgb {
	p := row[4*x : 4*x+3]
	return rgb{p[0], p[1], p[2]}
}
