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
