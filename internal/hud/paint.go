package hud

import (
	"encoding/binary"
	"image"
	"math"

	"golang.org/x/image/math/fixed"
)

// paint draws the part of the display list that lies in clip, from nothing.
func (s *displayList) paint(dst *image.RGBA, clip image.Rectangle) {
	for y := clip.Min.Y; y < clip.Max.Y; y++ {
		clear(span(dst, clip.Min.X, clip.Max.X, y))
	}
	if s.background != transparent {
		paintBox(dst, clip, &mark{rgba: s.background, bounds: dst.Rect, radius: float64(s.radius)})
	}
	for i := range s.marks {
		m := &s.marks[i]
		r := m.bounds.Intersect(clip)
		switch {
		case r.Empty():
		case m.shape == shapeBox:
			paintBox(dst, r, m)
		case m.shape == shapeText:
			paintText(dst, r, m, s.text(i))
		case m.shape == shapeTriangle:
			paintTriangle(dst, r, m)
		default:
			paintDisc(dst, r, m)
		}
	}
}

func paintBox(dst *image.RGBA, clip image.Rectangle, m *mark) {
	src, b := m.rgba.pixel(), m.bounds
	radius := min(int(m.radius), b.Dx()/2, b.Dy()/2)
	inner := b.Inset(radius)
	for y := clip.Min.Y; y < clip.Max.Y; y++ {
		from, to := clip.Min.X, clip.Max.X
		if dy := max(inner.Min.Y-y, y+1-inner.Max.Y); dy > 0 {
			corner := func(x, dx int) {
				outside := math.Hypot(float64(dx)-0.5, float64(dy)-0.5) - float64(radius)
				blend(span(dst, x, x+1, y), scaled(src, uint32(256*saturate(0.5-outside))))
			}
			for ; from < min(to, inner.Min.X); from++ {
				corner(from, inner.Min.X-from)
			}
			for ; to > max(from, inner.Max.X); to-- {
				corner(to-1, to-inner.Max.X)
			}
		}
		blendSpan(span(dst, from, to, y), src)
	}
}

func paintText(dst *image.RGBA, clip image.Rectangle, m *mark, text []byte) {
	src, pen := m.rgba.pixel(), fixed.I(int(m.at.x))
	for len(text) > 0 {
		r, size := firstRune(text)
		text = text[size:]
		g := m.face.glyph(r)
		pen = g.start(pen)
		mask, at := g.masks[int(pen&63)*phases/64], image.Pt(pen.Floor(), int(m.at.y))
		pen += g.advance
		b := mask.Rect.Add(at).Intersect(clip)
		for y := b.Min.Y; y < b.Max.Y; y++ {
			row := span(dst, b.Min.X, b.Max.X, y)
			for i, cover := range mask.Pix[mask.PixOffset(b.Min.X-at.X, y-at.Y):][:b.Dx()] {
				if cover != 0 {
					blend(row[4*i:], scaled(src, uint32(cover)+1))
				}
			}
		}
	}
}

func paintDisc(dst *image.RGBA, clip image.Rectangle, m *mark) {
	const sin, cos = 0.5736, 0.8192 // of half a wedge, 35 degrees
	src := m.rgba.pixel()
	for y := clip.Min.Y; y < clip.Max.Y; y++ {
		for x := clip.Min.X; x < clip.Max.X; x++ {
			dx, dy := float64(x)+0.5-m.at.x, float64(y)+0.5-m.at.y
			distance := math.Sqrt(dx*dx + dy*dy)
			cover := saturate(m.radius + 0.5 - distance)
			if m.facing != (point{}) {
				along, across := dx*m.facing.x+dy*m.facing.y, math.Abs(dx*m.facing.y-dy*m.facing.x)
				cover = saturate(0.5+along*sin-across*cos) * saturate(1-distance/m.radius)
			}
			blend(span(dst, x, x+1, y), scaled(src, uint32(256*cover)))
		}
	}
}

func paintTriangle(dst *image.RGBA, clip image.Rectangle, m *mark) {
	src, side := m.rgba.pixel(), math.Hypot(m.radius, m.half)
	for y := clip.Min.Y; y < clip.Max.Y; y++ {
		for x := clip.Min.X; x < clip.Max.X; x++ {
			dx, dy := float64(x)+0.5-m.at.x, float64(y)+0.5-m.at.y
			along, across := dx*m.facing.x+dy*m.facing.y, math.Abs(dx*m.facing.y-dy*m.facing.x)
			inside := min(along, ((m.radius-along)*m.half-across*m.radius)/side)
			blend(span(dst, x, x+1, y), scaled(src, uint32(256*saturate(0.5+inside))))
		}
	}
}

func span(dst *image.RGBA, from, to, y int) []byte {
	return dst.Pix[y*dst.Stride+4*from : y*dst.Stride+4*to]
}

// pixel returns the colour premultiplied, with red in the lowest byte.
func (c rgba) pixel() uint32 {
	a := uint32(c & 0xff)
	return uint32(c>>24)*a/255 | uint32(c>>16&0xff)*a/255<<8 | uint32(c>>8&0xff)*a/255<<16 | a<<24
}

// scaled multiplies a pixel by part/256, two channels at a time.
func scaled(pixel, part uint32) uint32 {
	const even = 0x00ff00ff
	return (pixel&even)*part>>8&even | (pixel>>8&even)*part&^even
}

func over(src, dst uint32) uint32 { return src + scaled(dst, 256-src>>24) }

// blend lays src over the first pixel of row.
func blend(row []byte, src uint32) {
	binary.LittleEndian.PutUint32(row, over(src, binary.LittleEndian.Uint32(row)))
}

// blendSpan lays src over a row. Most rows are of one colour, so it reuses
// the last result and takes two pixels at a time.
func blendSpan(row []byte, src uint32) {
	under, result := uint64(0), uint64(src)<<32|uint64(src)
	for ; len(row) >= 8; row = row[8:] {
		if pair := binary.LittleEndian.Uint64(row); pair != under {
			under, result = pair, uint64(over(src, uint32(pair>>32)))<<32|uint64(over(src, uint32(pair)))
		}
		binary.LittleEndian.PutUint64(row, result)
	}
	if len(row) > 0 {
		blend(row, src)
	}
}
