package hud

import (
	"image"
	"strings"

	"example.com/farplane/internal/units"
)

// divider draws the line between two views. It stops at the messages that straddle it, through
// which it would show.
func (h *HUD) divider() {
	half := h.px(1)
	r := rect(h.size.X/2-half, 0, 2*half, h.size.Y)
	if !h.onScreen(r) {
		return
	}
	c := h.begin(slotDivider, transparent)
	for y := 0; y < h.size.Y; {
		gap := rect(0, h.size.Y, 0, 0)
		for slot := slotHint; slot < slotCount; slot++ {
			message := h.canvases[slot].image.Rect.Add(h.panels[slot].At)
			if h.canvases[slot].shown && message.Min.Y >= y && message.Min.Y < gap.Min.Y {
				gap = message
			}
		}
		c.box(image.Rect(0, y, r.Dx(), gap.Min.Y), 0, solid)
		y = gap.Max.Y
	}
	h.show(slotDivider, r)
}

// crosshairs marks the middle of each view, light on dark so that it shows on any ground.
func (h *HUD) crosshairs() {
	arm, gap, half := h.px(9), h.px(4), h.px(1)
	reach := arm + half
	for i := range h.middles {
		width := h.size.X / len(h.middles)
		r := rect(i*width+width/2-reach, h.size.Y/2-reach, 2*reach, 2*reach)
		if !h.onScreen(r) {
			continue
		}
		c := h.begin(slotCrosshair+i, transparent)
		for _, stroke := range [...]image.Rectangle{
			image.Rect(-arm, -half, -gap, half), image.Rect(gap, -half, arm, half),
			image.Rect(-half, -arm, half, -gap), image.Rect(-half, gap, half, arm),
		} {
			stroke = stroke.Add(image.Pt(reach, reach))
			c.box(stroke.Inset(-half), half, shadow)
			c.box(stroke, 0, bright)
		}
		h.show(slotCrosshair+i, r)
	}
}

func (h *HUD) insets(insets []Inset) {
	for i, in := range insets[:min(len(insets), maxInsets)] {
		h.figure = append(h.figure[:0], in.Label...)
		h.frame(slotInset+i, in.Rect, h.figure)
		if r := in.Source.Inset(-h.px(2)); !in.Source.Empty() && h.onScreen(r) {
			h.border(h.begin(slotSource+i, transparent), r.Size())
			h.show(slotSource+i, r)
		}
	}
}

// picture frames a picture in picture, with as many of its figures as fit.
func (h *HUD) picture(v *View) {
	if v == nil {
		return
	}
	h.figure = append(h.figure[:0], v.Note...)
	if strings.TrimSpace(v.Note) != "" {
		h.figure = append(h.figure, " · "...)
	}
	h.figure = append(h.figure, v.Strategy...)
	short := len(h.figure)
	h.figure = units.AppendLength(append(h.figure, " · float32 step "...), v.Step)
	if widthOf(h.value, h.figure) > v.Picture.Dx()-h.px(16) {
		h.figure = h.figure[:short]
	}
	h.frame(slotPicture, v.Picture, h.figure)
}

// frame draws a border just inside r, and a label in its bottom left corner.
func (h *HUD) frame(slot int, r image.Rectangle, label []byte) {
	r = r.Intersect(image.Rectangle{Max: h.size})
	c, pad, height := h.begin(slot, transparent), h.px(7), h.line+h.px(4)
	if len(label) > 0 && r.Dy() > 2*height {
		tab := rect(0, r.Dy()-height, min(widthOf(h.value, label)+2*pad, r.Dx()), height)
		c.box(tab, 0, translucent)
		write(c, h.value, label, rect(pad, tab.Min.Y, tab.Dx()-2*pad, height-h.px(2)), left, bright)
	}
	h.border(c, r.Size())
	h.showAt(slot, r)
}

func (h *HUD) border(c *canvas, size image.Point) {
	r := image.Rectangle{Max: size}
	c.outline(r, h.px(2), shadow)
	c.outline(r, h.px(1), bright)
}

// labels shows each name on a short stem above its point.
func (h *HUD) labels(labels []Label) {
	for _, l := range labels {
		pad, stem, dot, radius, ink := h.px(6), h.px(9), h.px(4), 2*h.scale, bright
		if l.Marker {
			stem, dot, radius, ink = h.px(13), h.px(8), 5.5*h.scale, warning
		}
		if l.Text == "" || !l.At.In(image.Rectangle{Max: h.size}) {
			continue
		}
		tag := rect(0, 0, min(widthOf(h.value, l.Text), h.px(280))+2*pad, h.line+h.px(2))
		foot := image.Pt(tag.Dx()/2, tag.Dy()+stem)
		place := rect(l.At.X-foot.X, l.At.Y-foot.Y, tag.Dx(), foot.Y+dot)
		if !h.free(place) {
			continue
		}
		slot := h.spareSlot()
		c := h.begin(slot, transparent)
		c.box(tag, h.px(4), translucent)
		c.box(rect(foot.X-h.px(1), tag.Max.Y, 2*h.px(1), stem), 0, translucent)
		c.disc(point{float64(foot.X), float64(foot.Y)}, radius+1.2*h.scale, solid)
		c.disc(point{float64(foot.X), float64(foot.Y)}, radius, ink)
		write(c, h.value, l.Text, rect(pad, 0, tag.Dx()-2*pad, tag.Dy()), center, ink)
		h.show(slot, place)
	}
}
