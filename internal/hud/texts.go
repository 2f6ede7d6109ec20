package hud

import (
	"bytes"
	"image"
	"image/color"
	"slices"

	"golang.org/x/image/font/gofont/gobold"
)

// Card is a program's own lines of text, on a card at the edge or in the middle of an area.
// A line with a tab is a label at the left and a value at the right.
type Card struct {
	Text []byte
	Area image.Rectangle
	// Column and Row say where in the area: 0 at the left or top, 1 in the middle, 2 at the right or bottom.
	Column, Row int
}

// Text is a program's own line of text, with no card behind it.
type Text struct {
	Text   []byte
	At     image.Point // its centre
	Points float64     // its size, at a scale of 1
	Color  color.NRGBA
}

// The range of a Text's size, in pixels.
const minText, maxText = 6, 256

// cards shows each card where it wants to be, or else as near as there is room.
func (h *HUD) cards(cards []Card) {
	for i := range cards {
		slot := h.spareSlot()
		size := h.writeCard(h.begin(slot, translucent), &cards[i])
		if r, found := h.placeCard(size, &cards[i]); found {
			h.show(slot, r)
		}
	}
}

// writeCard sets the lines that fit in the card's area, and returns the card's size.
func (h *HUD) writeCard(c *canvas, card *Card) image.Point {
	f := h.large
	if h.small {
		f = h.note
	}
	if h.compact {
		f = h.value
	}
	line, gap, top := f.size*7/5, 2*f.size, f.size/2
	room := card.Area.Size().Sub(image.Pt(2*(h.margin+h.pad), 2*(h.margin+top)))
	width, lines, table := 0, 0, bytes.IndexByte(card.Text, '\t') >= 0
	for rest := card.Text; len(rest) > 0 && (lines+1)*line <= room.Y; lines++ {
		var label, value []byte
		label, value, rest = cutLine(rest)
		if len(value) > 0 {
			width = max(width, widthOf(f, label)+gap+widthOf(f, value))
		} else {
			width = max(width, widthOf(f, label))
		}
	}
	if width == 0 {
		return image.Point{}
	}
	if table { // in steps, so that the card holds still while its figures change
		width += gap - width%gap
	}
	width = min(width, room.X)
	rest := card.Text
	for i := range lines {
		var label, value []byte
		label, value, rest = cutLine(rest)
		r := rect(h.pad, top+i*line, width, line)
		switch {
		case len(value) > 0:
			r.Max.X -= write(c, f, value, r, right, bright) + h.px(6)
			write(c, f, label, r, left, dim)
		case card.Column == 1:
			write(c, f, label, r, center, bright)
		default:
			write(c, f, label, r, left, bright)
		}
	}
	return image.Pt(width+2*h.pad, lines*line+2*top)
}

// cutLine returns what is before and after the tab of the first line, and the other lines.
func cutLine(text []byte) (label, value, rest []byte) {
	line, rest, _ := bytes.Cut(text, []byte("\n"))
	label, value, _ = bytes.Cut(line, []byte("\t"))
	return label, value, rest
}

// placeCard moves a card up from the bottom, or else down, until it covers no other.
func (h *HUD) placeCard(size image.Point, card *Card) (r image.Rectangle, found bool) {
	spare := card.Area.Size().Sub(size).Sub(image.Pt(2*h.margin, 2*h.margin))
	r = rect(h.margin+spare.X*card.Column/2, h.margin+spare.Y*card.Row/2, size.X, size.Y).Add(card.Area.Min)
	for h.onScreen(r) {
		i := slices.IndexFunc(h.taken, r.Overlaps)
		switch {
		case i < 0:
			return r, true
		case card.Row == 2:
			r = r.Add(image.Pt(0, h.taken[i].Min.Y-h.gap-r.Max.Y))
		default:
			r = r.Add(image.Pt(0, h.taken[i].Max.Y+h.gap-r.Min.Y))
		}
	}
	return r, false
}

// texts shows each text exactly where it is, over a shadow so that it can be read on any ground.
// One that would touch a card is left out.
func (h *HUD) texts(texts []Text) {
	for _, t := range texts {
		f := h.textFace(round(max(minText, saturate(t.Points*h.scale/maxText)*maxText)))
		drop, width := max(1, f.size/16), min(widthOf(f, t.Text), 2*h.size.X)
		line := rect(f.size/4, 0, width, f.size*3/2)
		size := image.Pt(width+f.size/2+drop, line.Dy()+drop)
		place := rect(t.At.X-f.size/4-width/2, t.At.Y-line.Dy()/2, size.X, size.Y)
		if width == 0 || !place.Overlaps(image.Rectangle{Max: h.size}) || slices.ContainsFunc(h.taken, place.Overlaps) {
			continue
		}
		slot := h.spareSlot()
		c := h.begin(slot, transparent)
		write(c, f, t.Text, line.Add(image.Pt(drop, drop)), left, shadow.faded(float64(t.Color.A)/255))
		write(c, f, t.Text, line, left, rgba(t.Color.R)<<24|rgba(t.Color.G)<<16|rgba(t.Color.B)<<8|rgba(t.Color.A))
		c.finish(size, &h.pixels)
		h.panels[slot].At = place.Min
	}
}

func (h *HUD) textFace(pixels int) *face {
	const kept = 16 // so that text that grows and shrinks does not keep glyphs of every size
	if h.faces[pixels] == nil {
		if h.faces == nil || len(h.faces) >= kept {
			h.faces = map[int]*face{}
		}
		h.faces[pixels] = newFace(gobold.TTF, float64(pixels))
	}
	return h.faces[pixels]
}
