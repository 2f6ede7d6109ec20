package hud

import (
	"image"
	"math"

	"example.com/farplane/internal/units"
)

// minimap shows the map, at the bottom right. A camera beyond the ground is held
// at the map's edge, in the warning colour.
func (h *HUD) minimap(s *State) {
	m := &s.Map
	if !(m.Size > 0) {
		return
	}
	c, side := h.begin(slotMap, translucent), h.px(104)
	if h.compact {
		side = h.px(56)
	}
	ground := rect(h.pad, h.pad, side, side)
	size := ground.Max.Add(ground.Min)
	c.box(ground, 0, hairline.faded(0.4))
	for i := 1; i < 4; i++ {
		col := hairline.faded(1 - 0.5*float64(i%2))
		c.box(rect(h.pad+side*i/4, h.pad, h.px(0.6), side), 0, col)
		c.box(rect(h.pad, h.pad+side*i/4, side, h.px(0.6)), 0, col)
	}
	c.outline(ground, h.px(0.6), hairline)
	if !h.compact {
		h.figure = units.AppendLength(h.figure[:0], m.Size)
		write(c, h.tiny, h.figure, rect(0, ground.Max.Y+h.px(3), size.X, h.line), center, dim)
		size.Y += h.px(11)
	}
	for _, site := range m.Sites {
		if at, inside := m.project(site, ground); inside {
			c.disc(at, 1.9*h.scale, dim)
		}
	}
	at, inside := m.project([2]float64{s.Position[0], s.Position[2]}, ground)
	col := warnIf(!inside, accent)
	if length := math.Hypot(m.Forward[0], m.Forward[1]); length > 0 && !math.IsInf(length, 0) {
		c.wedge(at, point{m.Forward[0] / length, m.Forward[1] / length}, 0.3*float64(side), ground.Inset(-h.pad*2/3), col)
	}
	c.disc(at, 4*h.scale, solid)
	c.disc(at, 2.8*h.scale, col)
	h.showNear(slotMap, size, anchor{across: right, bottom: true})
}

// project returns where universe X and Z lie on a map drawn in r.
func (m *Map) project(xz [2]float64, r image.Rectangle) (at point, inside bool) {
	x, z := (xz[0]-m.Center[0])/m.Size, (xz[1]-m.Center[1])/m.Size
	at = point{float64(r.Min.X) + saturate(x+0.5)*float64(r.Dx()), float64(r.Min.Y) + saturate(z+0.5)*float64(r.Dy())}
	return at, max(math.Abs(x), math.Abs(z)) <= 0.505
}
