package hud

import "image"

// sheet is one way to set the help in columns. Measures are in pixels.
type sheet struct {
	name, does *face
	line, gap  int
	nameWidth  int // with the space after it
	width      int // of a column
	columns    int
	rows       int  // in a column
	split      bool // a group may run over into the next column
}

// help shows the help sheet in the largest type that fits, and tells whether any did.
func (h *HUD) help(groups []KeyGroup) bool {
	s, pad := sheet{name: h.value, does: h.label, line: h.px(20), gap: h.px(28)}, h.px(22)
	if !s.fit(groups, h.inner(pad)) {
		s, pad = sheet{name: h.value, does: h.label, line: h.px(15), gap: h.px(14)}, h.px(10)
	}
	if !s.fit(groups, h.inner(pad)) {
		s, pad = sheet{name: h.tiny, does: h.tiny, line: h.px(12), gap: h.px(8)}, h.px(6)
	}
	if !s.fit(groups, h.inner(pad)) {
		s.squeeze(groups, h.inner(pad))
	}
	c := h.begin(slotHelp, solid)
	columns := s.flow(groups, func(column, row int, title string, key Key) {
		r := rect(pad+column*(s.width+s.gap), pad+row*s.line, s.width, s.line)
		if used := write(c, s.name, title, r, left, accent); used > 0 {
			c.box(rect(r.Min.X+used+s.gap/3, r.Min.Y+s.line/2, s.width-used-s.gap/3, h.px(0.6)), 0, hairline)
		}
		write(c, s.name, key.Name, rect(r.Min.X, r.Min.Y, s.nameWidth-s.gap/2, s.line), left, bright)
		write(c, s.does, key.Does, rect(r.Min.X+s.nameWidth, r.Min.Y, s.width-s.nameWidth, s.line), left, dim)
	})
	size := image.Pt(2*pad+columns*(s.width+s.gap)-s.gap, 2*pad+s.rows*s.line)
	return s.width > h.px(40) && h.showAt(slotHelp, h.centered(size))
}

// inner is the room within a sheet that fills the screen.
func (h *HUD) inner(pad int) image.Point {
	return h.size.Sub(image.Pt(1, 1).Mul(2 * (h.margin + pad)))
}

// fit balances whole groups over up to three columns of uncut text, and tells
// whether they fit in room.
func (s *sheet) fit(groups []KeyGroup, room image.Point) bool {
	names, descriptions, titles, longest := 0, 0, 0, 0
	for _, g := range groups {
		titles, longest = max(titles, widthOf(s.name, g.Title)), max(longest, 1+len(g.Keys))
		for _, k := range g.Keys {
			names, descriptions = max(names, widthOf(s.name, k.Name)), max(descriptions, widthOf(s.does, k.Does))
		}
	}
	s.nameWidth = names + s.gap/2
	s.width = max(s.nameWidth+descriptions, titles)
	s.columns = min(3, (room.X+s.gap)/(s.width+s.gap))
	for s.rows = longest; s.rows*s.line <= room.Y; s.rows++ {
		if s.flow(groups, nil) <= s.columns {
			return true
		}
	}
	return false
}

// squeeze keeps every line, by filling each column and cutting the text short.
func (s *sheet) squeeze(groups []KeyGroup, room image.Point) {
	s.split, s.rows = true, max(1, room.Y/s.line)
	s.columns = s.flow(groups, nil)
	s.width = min(s.width, (room.X+s.gap)/s.columns-s.gap)
	s.nameWidth = min(s.nameWidth, s.width/2)
}

// flow gives each title and key its place, and returns how many columns they take.
func (s *sheet) flow(groups []KeyGroup, put func(column, row int, title string, key Key)) int {
	column, row := 0, 0
	place := func(needed int, title string, key Key) {
		if row > 0 && row+needed > s.rows {
			column, row = column+1, 0
		}
		if put != nil {
			put(column, row, title, key)
		}
		row++
	}
	for _, g := range groups {
		needed := 2
		if !s.split {
			needed = 1 + len(g.Keys)
			row += min(row, 1) // a blank line between groups
		}
		place(needed, g.Title, Key{})
		for _, k := range g.Keys {
			place(1, "", k)
		}
	}
	return column + 1
}
