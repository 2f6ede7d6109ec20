package hud

import (
	"bytes"
	"image"
	"math"
	"slices"
)

type shape uint8

const (
	shapeBox shape = iota
	shapeText
	shapeDisc
	shapeTriangle
)

// mark is one thing to paint. It touches no pixel outside bounds.
type mark struct {
	shape  shape
	rgba   rgba
	bounds image.Rectangle
	radius float64 // of a disc, or of a box's corners
	at     point   // a disc's centre, or where text starts on its baseline
	facing point   // if not zero, a unit vector: the disc is only a fading wedge that way
	half   float64 // of the width of a triangle's base
	face   *face
}

type point struct{ x, y float64 }

// around returns the pixels that a disc centred on p may touch.
func (p point) around(radius float64) image.Rectangle {
	return rect(int(p.x), int(p.y), 0, 0).Inset(-int(math.Ceil(radius)) - 2)
}

// displayList is a list of marks on a rounded card.
type displayList struct {
	background rgba
	radius     int
	marks      []mark
	ends       []int // for each mark, where its text ends in chars
	chars      []byte
}

func (s *displayList) add(m mark) {
	s.marks, s.ends = append(s.marks, m), append(s.ends, len(s.chars))
}

func (s *displayList) text(i int) []byte {
	if i == 0 {
		return s.chars[:s.ends[0]]
	}
	return s.chars[s.ends[i-1]:s.ends[i]]
}

// difference returns a rectangle around every mark that two display lists do not share.
func (s *displayList) difference(old *displayList) (r image.Rectangle) {
	for i := range max(len(s.marks), len(old.marks)) {
		switch {
		case i >= len(s.marks):
			r = r.Union(old.marks[i].bounds)
		case i >= len(old.marks):
			r = r.Union(s.marks[i].bounds)
		case s.marks[i] != old.marks[i] || !bytes.Equal(s.text(i), old.text(i)):
			r = r.Union(s.marks[i].bounds).Union(old.marks[i].bounds)
		}
	}
	return r
}

// canvas is a panel's picture, the display list it shows and the next one.
type canvas struct {
	displayList
	painted displayList
	image   image.RGBA
	version uint64
	shown   bool
}

func (c *canvas) begin(background rgba, radius int) {
	c.displayList = displayList{background, radius, c.marks[:0], c.ends[:0], c.chars[:0]}
}

func (c *canvas) box(r image.Rectangle, radius int, col rgba) {
	c.add(mark{shape: shapeBox, rgba: col, bounds: r, radius: float64(radius)})
}

// outline draws a border of the given width inside r.
func (c *canvas) outline(r image.Rectangle, width int, col rgba) {
	in := r.Inset(width)
	c.box(image.Rect(r.Min.X, r.Min.Y, r.Max.X, in.Min.Y), 0, col)
	c.box(image.Rect(r.Min.X, in.Max.Y, r.Max.X, r.Max.Y), 0, col)
	c.box(image.Rect(r.Min.X, in.Min.Y, in.Min.X, in.Max.Y), 0, col)
	c.box(image.Rect(in.Max.X, in.Min.Y, r.Max.X, in.Max.Y), 0, col)
}

// bar draws a track with the part between from and to, each 0 to 1, filled.
func (c *canvas) bar(r image.Rectangle, from, to float64) {
	c.box(r, r.Dy()/2, hairline)
	width := float64(r.Dx())
	r.Min.X, r.Max.X = r.Min.X+round(saturate(from)*width), r.Min.X+round(saturate(to)*width)
	c.box(r, r.Dy()/2, accent)
}

func (c *canvas) disc(at point, radius float64, col rgba) {
	c.add(mark{shape: shapeDisc, rgba: col, bounds: at.around(radius), radius: radius, at: at})
}

// wedge draws what lies within clip of a beam from at.
func (c *canvas) wedge(at, facing point, radius float64, clip image.Rectangle, col rgba) {
	c.add(mark{shape: shapeDisc, rgba: col, bounds: at.around(radius).Intersect(clip), radius: radius, at: at, facing: facing})
}

// triangle draws one whose base has its middle at a point, and whose tip lies a length from there along a unit vector.
func (c *canvas) triangle(at, facing point, length, halfWidth float64, col rgba) {
	c.add(mark{shape: shapeTriangle, rgba: col, bounds: at.around(max(length, halfWidth)), radius: length, half: halfWidth, at: at, facing: facing})
}

// align is the share, in halves, of spare width that goes before a text.
type align int

const (
	left align = iota
	center
	right
)

// write sets one line of text in r, centred in its height and cut short with
// an ellipsis if need be. It returns the width used.
func write[T text](c *canvas, f *face, s T, r image.Rectangle, a align, col rgba) int {
	n, width := fitting(f, s, r.Dx())
	tail := ""
	if n < len(s) {
		tail = "…"
		n, width = fitting(f, s, r.Dx()-widthOf(f, tail))
		width += widthOf(f, tail)
	}
	if n == 0 {
		return 0
	}
	c.chars = append(append(c.chars, s[:n]...), tail...)
	x, y := r.Min.X+(r.Dx()-width)*int(a)/2, r.Min.Y+(r.Dy()+f.caps)/2
	bounds := image.Rect(x-f.size/4, y-f.size, x+width+f.size/4, y+f.size/3)
	c.add(mark{shape: shapeText, rgba: col, bounds: bounds, at: point{float64(x), float64(y)}, face: f})
	return width
}

// finish brings the picture up to date with the display list.
func (c *canvas) finish(size image.Point, scratch *[]byte) {
	c.shown = true
	if c.image.Rect.Max != size {
		n := 4 * size.X * size.Y
		pix := slices.Grow(c.image.Pix[:0], n)[:n]
		c.image = image.RGBA{Pix: pix, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
		*scratch = slices.Grow((*scratch)[:0], n)
		c.paint(&c.image, c.image.Rect)
		c.version++
	} else if c.background != c.painted.background || c.radius != c.painted.radius {
		c.repaint(c.image.Rect, *scratch)
	} else if dirty := c.difference(&c.painted).Intersect(c.image.Rect); !dirty.Empty() {
		c.repaint(dirty, *scratch)
	}
	c.displayList, c.painted = c.painted, c.displayList
}

// repaint paints a region again, and counts a new version if it looks different.
func (c *canvas) repaint(r image.Rectangle, scratch []byte) {
	before := scratch[:0]
	for y := r.Min.Y; y < r.Max.Y; y++ {
		before = append(before, span(&c.image, r.Min.X, r.Max.X, y)...)
	}
	c.paint(&c.image, r)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		var same bool
		if before, same = bytes.CutPrefix(before, span(&c.image, r.Min.X, r.Max.X, y)); !same {
			c.version++
			return
		}
	}
}

func (c *canvas) hide() {
	if !c.image.Rect.Empty() {
		c.image = image.RGBA{Pix: c.image.Pix[:0]}
		c.version++
	}
}

// rect returns the rectangle of a given size whose top left corner is (x, y).
// It is empty if the size is negative.
func rect(x, y, width, height int) image.Rectangle {
	return image.Rect(x, y, x+max(width, 0), y+max(height, 0))
}
