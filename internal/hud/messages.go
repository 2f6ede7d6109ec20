package hud

import (
	"image"
	"strings"
	"time"

	"example.com/farplane/internal/units"
)

const maxToasts = 3

// messageWidth is the widest a message in the middle column may be: up to
// limit, and between the cards where that leaves room to read.
func (h *HUD) messageWidth(limit int) int {
	if h.compact {
		return min(limit, h.size.X-2*h.margin)
	}
	return min(limit, h.size.X-2*(h.cardWidth+2*h.margin))
}

// paragraph writes wrapped text on a card that just holds it, and returns the
// card's size.
func (h *HUD) paragraph(c *canvas, f *face, s string, width, limit int, a align) image.Point {
	side, top, line := f.size, f.size/2, f.size*7/5
	room := width - 2*side
	h.lines = wrap(h.lines, f, s, room, limit)
	if n := len(h.lines); a == center && n > 1 && n < limit { // even out the lines, so that no word is left alone
		if h.lines = wrap(h.lines, f, s, min(room, widthOf(f, s)/n+3*f.size), limit); len(h.lines) > n {
			h.lines = wrap(h.lines, f, s, room, limit)
		}
	}
	widest := 0
	for _, l := range h.lines {
		widest = max(widest, min(room, widthOf(f, l)))
	}
	for i, l := range h.lines {
		write(c, f, l, rect(side, top+i*line, widest, line), a, bright)
	}
	return image.Pt(widest+2*side, len(h.lines)*line+2*top)
}

// banner shows an error at the top. It must be seen, so it covers an inset if
// there is no room below.
func (h *HUD) banner(message string) {
	if message == "" {
		return
	}
	c := h.begin(slotError, errorCard)
	lines := min(12, h.size.Y/(3*h.line))
	size := h.paragraph(c, h.value, message, h.messageWidth(h.px(720)), lines, left)
	c.box(rect(h.px(4), h.px(6), h.px(2), size.Y-2*h.px(6)), h.px(1), errorMark)
	if h.showNear(slotError, size, anchor{across: center, urgent: true}) {
		return
	}
	if r := rect((h.size.X-size.X)/2, h.margin, size.X, size.Y); h.onScreen(r) {
		h.show(slotError, r)
	}
}

// warnings shows as many of the warnings as fit, at the bottom between the cards.
func (h *HUD) warnings(s *State) {
	const maxShown, maxLines = 4, 4
	width := min(h.size.X-2*(h.margin+h.cardWidth+h.gap), h.px(640))
	if width < h.px(200) {
		width = h.size.X - 2*h.margin
	}
	for n := min(len(s.Warnings), maxShown); n > 0; n-- {
		c, first := h.begin(slotWarnings, solid), len(s.Controls)
		r := rect(h.pad+h.px(4), h.px(6), width-2*h.pad-h.px(4), h.line)
		for _, text := range s.Warnings[:n] {
			h.lines = wrap(h.lines, h.label, text, r.Dx(), maxLines)
			for _, line := range h.lines {
				write(c, h.label, line, r, left, bright)
				r = r.Add(image.Pt(0, h.line))
			}
			r = r.Add(image.Pt(0, h.px(4)))
		}
		if h.figure = h.figure[:0]; n < len(s.Warnings) {
			h.figure = append(units.AppendCount(h.figure, int64(len(s.Warnings)-n)), " more · click for the next"...)
		} else {
			h.figure = append(h.figure, "click to dismiss"...)
		}
		write(c, h.label, h.figure, r, right, warning)
		size := image.Pt(width, r.Max.Y+h.px(6))
		c.box(rect(h.px(4), h.px(6), h.px(2), size.Y-2*h.px(6)), h.px(1), warning)
		s.Controls = append(s.Controls, Control{image.Rectangle{Max: size}, DismissWarnings, n})
		if h.showControls(s, first, slotWarnings, size, anchor{across: center, bottom: true, urgent: n == 1}) {
			return
		}
	}
}

func (h *HUD) caption(s string) {
	if s == "" {
		return
	}
	f, width := h.large, h.messageWidth(h.px(680))
	if h.small {
		f, width = h.note, h.size.X-2*h.margin
	}
	if h.compact {
		f = h.value
	}
	size := h.paragraph(h.begin(slotCaption, translucent), f, s, width, 5, center)
	h.showNear(slotCaption, size, anchor{across: center, bottom: true, urgent: true})
}

// hint shows the line of keys at the bottom, between the cards.
func (h *HUD) hint(s string) {
	if s == "" {
		return
	}
	room := h.size.X - 2*(h.cardWidth+2*h.margin+h.pad)
	for widthOf(h.label, s) > room {
		end := strings.LastIndex(s, " · ")
		if end < 0 {
			return
		}
		s = s[:end]
	}
	size := image.Pt(widthOf(h.label, s)+2*h.pad, h.line+h.px(6))
	write(h.begin(slotHint, translucent), h.label, s, image.Rectangle{Max: size}, center, dim)
	h.showNear(slotHint, size, anchor{across: center, bottom: true})
}

// toasts shows the fresh toasts at the top, the newest first.
func (h *HUD) toasts(s *State) {
	slot := slotToast
	for i := len(s.Toasts) - 1; i >= 0 && slot < slotToast+maxToasts; i-- {
		t := s.Toasts[i]
		if t.Text == "" || s.Now < t.At || s.Now-t.At >= toastTime {
			continue
		}
		size := h.paragraph(h.begin(slot, solid), h.value, t.Text, h.messageWidth(h.px(560)), 3, center)
		h.showNear(slot, size, anchor{across: center, urgent: slot == slotToast})
		slot++
	}
}

// loading shows a progress bar in the middle of the screen.
func (h *HUD) loading(l Loading, now time.Duration) {
	if l.Text == "" {
		return
	}
	c, pad := h.begin(slotLoading, solid), h.px(14)
	size := image.Pt(min(h.px(340), h.size.X-2*h.margin), h.px(54))
	r := rect(pad, h.px(10), size.X-2*pad, h.px(18))
	track := rect(pad, h.px(35), r.Dx(), h.px(5))
	if l.Progress < 0 {
		const period = 1500 * time.Millisecond
		end := 1.3 * float64(now%period) / float64(period)
		c.bar(track, end-0.3, end)
	} else {
		c.bar(track, 0, l.Progress)
		h.figure = append(units.AppendCount(h.figure[:0], int64(100*saturate(l.Progress))), '%')
		write(c, h.label, h.figure, r, right, dim)
		r.Max.X -= h.px(40)
	}
	write(c, h.value, l.Text, r, left, bright)
	if !h.showAt(slotLoading, h.centered(size)) {
		h.showNear(slotLoading, size, anchor{across: center, bottom: true, urgent: true})
	}
}
