package hud

import (
	"image"
	"math"

	"example.com/farplane/internal/units"
)

// Compass is a north arrow and a scale bar.
type Compass struct {
	North          [2]float64 // on the screen, right and down, of any length; zero hides the card
	MetresPerPixel float64    // in the middle of the picture; 0 hides the bar
}

// Layer is one line of the list of layers.
type Layer struct {
	Name     string
	Visible  bool
	Heights  string // what they are measured from
	Warnings string // how many it has
}

// Timeline is the bar that plays and scrubs tracks.
type Timeline struct {
	Time, Rate       []byte  // the timeline is shown while Time is set
	Progress         float64 // 0 to 1
	Playing, Chasing bool
}

// Action is what a part of the HUD does when it is clicked.
type Action uint8

// The actions.
const (
	NoAction Action = iota // a card's background, which only keeps a click from the picture
	FaceNorth
	ToggleLayer
	GoToLayer
	Play
	Scrub
	Chase
	ShowWarnings    // of a layer
	DismissWarnings // the first Index of them
)

// Control is a part of the HUD that takes the mouse.
type Control struct {
	Rect   image.Rectangle
	Action Action
	Index  int // of the layer
}

// ControlAt returns the control that the last Layout put at a pixel.
func (s *State) ControlAt(at image.Point) (Control, bool) {
	for _, c := range s.Controls {
		if at.In(c.Rect) {
			return c, true
		}
	}
	return Control{}, false
}

// showControls shows a panel near an anchor, and moves the controls from first on to where it went.
func (h *HUD) showControls(s *State, first, slot int, size image.Point, a anchor) bool {
	s.Controls = append(s.Controls, Control{Rect: image.Rectangle{Max: size}})
	if !h.showNear(slot, size, a) {
		s.Controls = s.Controls[:first]
		return false
	}
	for i := first; i < len(s.Controls); i++ {
		s.Controls[i].Rect = s.Controls[i].Rect.Add(h.panels[slot].At)
	}
	return true
}

// compass shows the north arrow and the scale bar, at the top right.
func (h *HUD) compass(s *State) {
	length := math.Hypot(s.Compass.North[0], s.Compass.North[1])
	if !(length > 0) {
		return
	}
	c, first := h.card(slotCompass), len(s.Controls)
	r := c.next(h.px(44))
	dial := rect(r.Max.X-r.Dy(), r.Min.Y, r.Dy(), r.Dy())
	middle, radius := middleOf(dial), float64(r.Dy())/2
	north := point{s.Compass.North[0] / length, s.Compass.North[1] / length}
	c.disc(middle, radius, hairline)
	c.triangle(middle, north, 0.52*radius, 0.2*radius, errorMark)
	c.triangle(middle, point{-north.x, -north.y}, 0.52*radius, 0.2*radius, bright)
	letter := rect(round(middle.x+0.76*radius*north.x), round(middle.y+0.76*radius*north.y), 0, 0).Inset(-h.px(8))
	write(c.canvas, h.tiny, "N", letter, center, bright)
	s.Controls = append(s.Controls, Control{Rect: dial, Action: FaceNorth})

	if perPixel := s.Compass.MetresPerPixel; perPixel > 0 && !math.IsInf(perPixel, 1) {
		metres := roundDown(perPixel * float64(dial.Min.X-r.Min.X-h.px(10)))
		bar := rect(r.Min.X, r.Min.Y+h.px(30), round(metres/perPixel), h.px(2))
		c.box(bar, 0, bright)
		c.box(rect(bar.Min.X, bar.Min.Y-h.px(5), h.px(2), h.px(5)), 0, bright)
		c.box(rect(bar.Max.X-h.px(2), bar.Min.Y-h.px(5), h.px(2), h.px(5)), 0, bright)
		h.figure = appendRoundLength(h.figure[:0], metres)
		write(c.canvas, h.value, h.figure, rect(r.Min.X, r.Min.Y+h.px(6), dial.Min.X-r.Min.X, h.line), left, bright)
	}
	h.showControls(s, first, slotCompass, c.size(), anchor{across: right})
}

func middleOf(r image.Rectangle) point {
	return point{float64(r.Min.X+r.Max.X) / 2, float64(r.Min.Y+r.Max.Y) / 2}
}

// roundDown returns the greatest 1, 2 or 5 times a power of ten that is at most v.
func roundDown(v float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(v)))
	switch {
	case v >= 5*power:
		return 5 * power
	case v >= 2*power:
		return 2 * power
	}
	return power
}

// appendRoundLength writes a result of roundDown with no decimals to spare.
func appendRoundLength(dst []byte, metres float64) []byte {
	switch {
	case metres >= 1e15 || metres < 0.99e-3:
		return units.AppendLength(dst, metres)
	case metres >= 999:
		return append(units.AppendCount(dst, int64(math.Round(metres/1000))), " km"...)
	case metres >= 0.99:
		return append(units.AppendCount(dst, int64(round(metres))), " m"...)
	}
	return append(units.AppendCount(dst, int64(round(metres*1000))), " mm"...)
}

// layers lists as many layers as fit, from FirstLayer on, at the top left. Where room is short, their heights are left out.
func (h *HUD) layers(s *State) {
	const maxShown, leastWithHeights = 12, 6
	for n := min(len(s.Layers), maxShown); n > 0 && n >= min(len(s.Layers), leastWithHeights); n-- {
		if h.listLayers(s, n, true) {
			return
		}
	}
	for n := min(len(s.Layers), maxShown); n > 0; n-- {
		if h.listLayers(s, n, false) {
			return
		}
	}
}

// listLayers reports whether a card of n layers found room.
func (h *HUD) listLayers(s *State, n int, withHeights bool) bool {
	c, first := h.card(slotLayers), len(s.Controls)
	from := max(0, min(s.FirstLayer, len(s.Layers)-n))
	if h.figure = h.figure[:0]; n < len(s.Layers) {
		h.figure = append(units.AppendCount(h.figure, int64(from+1)), " to "...)
		h.figure = append(units.AppendCount(h.figure, int64(from+n)), " of "...)
		h.figure = units.AppendCount(h.figure, int64(len(s.Layers)))
	}
	row(&c, "layers", h.figure, dim)
	for i := from; i < from+n; i++ {
		layer, r, side, ink := &s.Layers[i], c.next(h.line+h.px(1)), h.px(11), dim.faded(0.7)
		tick := rect(r.Min.X, r.Min.Y+(r.Dy()-side)/2, side, side)
		if c.outline(tick, h.px(1), dim); layer.Visible {
			ink = bright
			c.box(tick.Inset(h.px(2)), 0, accent)
		}
		name := image.Rect(tick.Max.X+h.px(7), r.Min.Y, r.Max.X, r.Max.Y)
		if layer.Warnings != "" {
			name.Max.X -= write(c.canvas, h.tiny, layer.Warnings, name, right, warning) + h.px(4)
			s.Controls = append(s.Controls, Control{image.Rect(name.Max.X, r.Min.Y, r.Max.X, r.Max.Y), ShowWarnings, i})
		}
		write(c.canvas, h.value, layer.Name, name, left, ink)
		if withHeights && layer.Heights != "" {
			under := c.next(h.px(13))
			write(c.canvas, h.tiny, layer.Heights, image.Rect(name.Min.X, under.Min.Y-h.px(2), under.Max.X, under.Max.Y), left, dim)
			name.Max.Y = under.Max.Y
		}
		s.Controls = append(s.Controls, Control{name, GoToLayer, i}, Control{image.Rect(0, r.Min.Y, name.Min.X, name.Max.Y), ToggleLayer, i})
	}
	if !h.showControls(s, first, slotLayers, c.size(), anchor{across: left}) {
		return false
	}
	s.FirstLayer = from
	return true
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
