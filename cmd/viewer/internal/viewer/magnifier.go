package viewer

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/hud"
	"example.com/farplane/internal/loop"
)

const (
	zoom      = 4
	zoomLabel = "4×"
)

// aimMagnifier points it at a pixel, and at the same place in the other half.
func (p *Presenter) aimMagnifier(at mgl64.Vec2) {
	if pane := p.Loop.PaneAt(at); pane != nil && !pane.Inset() {
		p.aim = at.Sub(pane.Middle()).Mul(1 / float64(pane.Area.Dy()))
	}
}

// magnify enlarges the same part of each main pane.
func (p *Presenter) magnify() {
	main := p.Loop.Main()
	var insets [2]hud.Inset
	wanted := p.aim
	if p.tour.aids&Magnifier != 0 {
		wanted = mgl64.Vec2{} // a tour looks at what it speaks of
	}
	// What lies under a magnifier cannot be shown in it, so the middle is shown instead.
	for _, aim := range [...]mgl64.Vec2{wanted, {}} {
		apart := true
		for i := range main {
			insets[i] = magnified(hud.MagnifierRect(i, len(main), p.Loop.Size.X, p.Loop.Size.Y), main[i], aim)
			apart = apart && !insets[i].Source.Empty() && !insets[i].Source.Overlaps(insets[i].Rect)
		}
		if apart {
			for _, inset := range insets[:len(main)] {
				p.Renderer.Magnify(inset.Source, inset.Rect)
				p.State.Insets = append(p.State.Insets, inset)
			}
			return
		}
	}
}

// magnified returns the inset for a place, cut so that each pixel becomes a whole square.
func magnified(place image.Rectangle, pane *loop.Pane, aim mgl64.Vec2) hud.Inset {
	area := pane.Area
	side := min(place.Dx()/zoom, area.Dx(), area.Dy())
	center := pane.Middle().Add(aim.Mul(float64(area.Dy())))
	corner := image.Pt(
		min(max(int(center[0])-side/2, area.Min.X), area.Max.X-side),
		min(max(int(center[1])-side/2, area.Min.Y), area.Max.Y-side))
	square := image.Rect(0, 0, side, side)
	spare := image.Pt(1, 1).Mul((place.Dx() - side*zoom) / 2)
	return hud.Inset{Source: square.Add(corner), Rect: image.Rect(0, 0, side*zoom, side*zoom).Add(place.Min.Add(spare)), Label: zoomLabel}
}
