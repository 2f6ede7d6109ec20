package hud

import (
	"image"
)

// Timeline is the bar that plays and scrubs tracks.
type Timeline struct {
	Time, Rate       []byte  // the timeline is shown while Time is set
	Progress         float64 // 0 to 1
	Playing, Chasing bool
}

// timeline shows the clock of the tracks, at the bottom between the cards.
func (h *HUD) timeline(s *State) {
	t := &s.Timeline
	width := min(h.size.X-2*(h.margin+h.cardWidth+h.gap), h.px(640))
	if len(t.Time) == 0 || width < h.px(200) {
		return
	}
	c, first, height := h.begin(slotTimeline, translucent), len(s.Controls), 2*h.line+h.px(8)
	play := rect(0, 0, height, height)
	if middle, arm := middleOf(play), h.px(7); t.Playing {
		c.box(rect(int(middle.x)-h.px(6), int(middle.y)-arm, h.px(4), 2*arm), 0, bright)
		c.box(rect(int(middle.x)+h.px(2), int(middle.y)-arm, h.px(4), 2*arm), 0, bright)
	} else {
		c.triangle(point{middle.x - 5*h.scale, middle.y}, point{1, 0}, 13*h.scale, 8*h.scale, bright)
	}
	chase := rect(width-h.pad-h.px(50), h.px(9), h.px(50), height-2*h.px(9))
	if t.Chasing {
		c.box(chase, h.px(4), accent)
		write(c, h.value, "chase", chase, center, solid)
	} else {
		c.box(chase, h.px(4), hairline)
		write(c, h.value, "chase", chase, center, bright)
	}
	text := image.Rect(play.Max.X, h.px(4), chase.Min.X-h.px(14), h.px(4)+h.line)
	bar := rect(text.Min.X, text.Max.Y+h.px(6), text.Dx(), h.px(4))
	text.Min.X += write(c, h.value, t.Time, text, left, bright) + h.px(6)
	write(c, h.label, t.Rate, text, right, dim)
	c.bar(bar, 0, t.Progress)
	c.disc(point{float64(bar.Min.X) + saturate(t.Progress)*float64(bar.Dx()), middleOf(bar).y}, 5*h.scale, bright)
	s.Controls = append(s.Controls, Control{Rect: image.Rect(bar.Min.X, 0, bar.Max.X, height), Action: Scrub},
		Control{Rect: play, Action: Play}, Control{Rect: chase, Action: Chase})
	h.showControls(s, first, slotTimeline, image.Pt(width, height), anchor{across: center, bottom: true})
}
