package hud

import (
	"math"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
)

// rgba is 0xRRGGBBAA, not premultiplied.
type rgba uint32

const (
	transparent rgba = 0
	translucent rgba = 0x0d121bd0
	solid       rgba = 0x0d121bf4
	shadow      rgba = 0x00000070
	bright      rgba = 0xf3f6faff
	dim         rgba = 0xaab6c6ff
	hairline    rgba = 0xffffff22
	accent      rgba = 0x7cc4ffff
	good        rgba = 0x5fe0b7ff
	warning     rgba = 0xffb454ff
	errorMark   rgba = 0xff9a8cff
	errorCard   rgba = 0x3a1214f0
)

// faded multiplies the opacity by part, from 0 to 1.
func (c rgba) faded(part float64) rgba { return c&^0xff | rgba(float64(c&0xff)*part) }

// theme holds the type and measures for one scale. Measures are in pixels;
// px converts from points, of which a 1280x720 picture has one to a pixel.
type theme struct {
	scale   float64
	small   bool // the window is small, so cards are narrow and give way to a caption
	compact bool // the window is too small for every detail

	tiny, label, value, note, large, title *face

	margin, pad, line, cardWidth int
}

func (t *theme) px(points float64) int { return max(1, round(points*t.scale)) }

// Scale returns the HUD's pixels for each point, for a framebuffer and its display's pixels per window unit.
func Scale(width, height int, display float64) float64 {
	w, h := float64(max(width, 1)), float64(max(height, 1))
	scale := max(1, math.Pow(min(w/1280, h/720), 0.85))
	if display > scale {
		scale = min(display, max(1, min(w/480, h/270)))
	}
	return math.Floor(min(scale, 8)*4) / 4 // in steps, so that a resize seldom makes new glyphs
}

// fit chooses the scale and the level of detail for a framebuffer.
func (t *theme) fit(width, height int, display float64) {
	w, h, scale := float64(width), float64(height), Scale(width, height, display)
	if scale != t.scale {
		t.scale = scale
		t.tiny = newFace(goregular.TTF, 10*scale)
		t.label = newFace(goregular.TTF, 12*scale)
		t.value = newFace(gomedium.TTF, 12*scale)
		t.note = newFace(gomedium.TTF, 14*scale)
		t.large = newFace(gomedium.TTF, 16*scale)
		t.title = newFace(gobold.TTF, 17*scale)
	}
	t.small = w < 1200*scale || h < 675*scale
	t.compact = w < 860*scale || h < 480*scale
	t.margin, t.pad, t.line, t.cardWidth = t.px(12), t.px(11), t.px(17), t.px(224)
	if t.small {
		t.margin, t.pad, t.cardWidth = t.px(8), t.px(9), t.px(176)
	}
	if t.compact {
		t.margin, t.pad, t.line, t.cardWidth = t.px(6), t.px(7), t.px(15), t.px(150)
	}
}
