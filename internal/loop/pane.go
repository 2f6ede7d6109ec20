package loop

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/origin"
	"example.com/farplane/scene"
)

// Rightmost returns the last of the main panes, which is the only one unless the screen is split.
func (l *Loop) Rightmost() *Pane {
	main := l.Main()
	return main[len(main)-1]
}

// PaneAt returns the topmost pane that holds a pixel of the picture and has been drawn, or nil.
func (l *Loop) PaneAt(at mgl64.Vec2) *Pane {
	for _, pane := range slices.Backward(l.Panes) {
		if pane.List != nil && image.Pt(int(at[0]), int(at[1])).In(pane.Area) {
			return pane
		}
	}
	return nil
}

// Middle returns the centre of the pane, in pixels of the picture.
func (p *Pane) Middle() mgl64.Vec2 {
	return mgl64.Vec2{float64(p.Area.Min.X+p.Area.Max.X) / 2, float64(p.Area.Min.Y+p.Area.Max.Y) / 2}
}

// Focal returns the focal length of the last Advance, in pixels.
func (p *Pane) Focal() float64 { return float64(p.List.Camera.Focal[1]) * float64(p.Area.Dy()) / 2 }

// Ray returns the unit vector of view space through a pixel of the picture.
func (p *Pane) Ray(at mgl64.Vec2) mgl64.Vec3 {
	from := at.Sub(p.Middle())
	return mgl64.Vec3{from[0], -from[1], -p.Focal()}.Normalize()
}

// Project returns the pixel of the picture that a point of view space falls on, and whether that is in the pane.
func (p *Pane) Project(inView mgl64.Vec3) (at mgl64.Vec2, visible bool) {
	from := mgl64.Vec2{inView[0], -inView[1]}.Mul(p.Focal() / -inView[2])
	width, height := float64(p.Area.Dx()), float64(p.Area.Dy())
	return p.Middle().Add(from), inView[2] < 0 && 2*max(from[0], -from[0]) < width && 2*max(from[1], -from[1]) < height
}

// Pick returns what the pane shows at a pixel of the picture.
func (p *Pane) Pick(at mgl64.Vec2) (scene.Hit, bool) {
	return p.View.Pick(at[0]-float64(p.Area.Min.X), at[1]-float64(p.Area.Min.Y))
}

// Strategies returns the strategy of each main pane.
func (l *Loop) Strategies() (all []origin.Strategy) {
	for _, pane := range l.Main() {
		all = append(all, pane.View.Frame().Strategy())
	}
	return all
}
