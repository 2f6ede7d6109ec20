package window

import (
	"cmp"
	"fmt"
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/internal/hud"
	"example.com/farplane/internal/loop"
	"example.com/farplane/scene"
)

// Canvas is what [App.Draw] writes on, over one view of the world. All on it lasts for one frame.
//
// Positions are pixels of the window, right and down from its top left corner, as in [Input].
// Sizes of text and widths of lines are points.
type Canvas struct {
	Min, Max mgl64.Vec2 // the corners of the view
	// Scale is the pixels for each point: 1 at 1280x720, and more in a larger window or on a HiDPI screen.
	Scale float64

	pane  *loop.Pane
	world *scene.World
	state *hud.State
	text  []byte // of all this frame's cards and texts
}

// Anchor is a place in a view.
type Anchor uint8

// The places that a card can have.
const (
	TopLeft Anchor = iota
	Top
	TopRight
	Left
	Middle
	Right
	BottomLeft
	Bottom
	BottomRight
)

func (c *Canvas) begin(pane *loop.Pane) {
	corner := func(p image.Point) mgl64.Vec2 { return mgl64.Vec2{float64(p.X), float64(p.Y)} }
	c.pane, c.Min, c.Max = pane, corner(pane.Area.Min), corner(pane.Area.Max)
}

// Center returns the middle of the view, where the camera looks.
func (c *Canvas) Center() mgl64.Vec2 {
	if c.pane == nil {
		return mgl64.Vec2{}
	}
	return c.pane.Middle()
}

// Printf writes lines of text on a card. A line with a tab is a label at the left and a
// value at the right. Cards at one anchor are stacked, and never cover one another.
func (c *Canvas) Printf(at Anchor, format string, args ...any) {
	if c.pane == nil {
		return
	}
	at = min(at, BottomRight)
	c.state.Cards = append(c.state.Cards, hud.Card{Text: c.format(format, args), Area: c.pane.Area, Column: int(at % 3), Row: int(at / 3)})
}

// Textf writes one line of bare text, centred on a pixel, unless a card is there. The zero colour means white.
func (c *Canvas) Textf(at mgl64.Vec2, points float64, col color.NRGBA, format string, args ...any) {
	if c.pane == nil {
		return
	}
	if c.holds(at) {
		c.state.Texts = append(c.state.Texts, hud.Text{Text: c.format(format, args), At: pixel(at), Points: points, Color: orWhite(col)})
	}
}

// Line draws a smooth line between two pixels, cut off at the edges of the view. The zero colour means white.
func (c *Canvas) Line(from, to mgl64.Vec2, points float64, col color.NRGBA) {
	if c.pane == nil {
		return
	}
	const pastNear = 2.5 // times the near distance: in front of all else, and clear of the near plane
	rootFromView, err := c.pane.View.Home().Frame.Root().FromRoot(c.world.Camera.Root())
	if err != nil {
		return
	}
	end := func(at mgl64.Vec2) mgl64.Vec3 {
		ray := c.pane.Ray(at)
		return rootFromView.Point(ray.Mul(pastNear * float64(c.pane.List.Camera.Near) / -ray[2]))
	}
	c.pane.View.Line(end(from), end(to), points*c.Scale, orWhite(col))
}

// Label pins a name to a point of an object's space, or of the universe if the object is zero.
// It shows through whatever is in front. Where labels would cover each other, the earlier is shown.
func (c *Canvas) Label(object hp.Transform, point mgl64.Vec3, text string) {
	if at, visible := c.Project(object, point); visible {
		c.state.Labels = append(c.state.Labels, hud.Label{Text: text, At: pixel(at)})
	}
}

// Project returns the pixel that shows a point of an object's space, or of the universe if the
// object is zero. It works in float64 from the camera, so it is as exact far out as at the origin.
// Visible is false if the point is outside the view or behind the camera, or the object was removed.
func (c *Canvas) Project(object hp.Transform, point mgl64.Vec3) (at mgl64.Vec2, visible bool) {
	if c.pane == nil {
		return mgl64.Vec2{}, false
	}
	viewFromObject, err := c.world.Camera.Root().From(object)
	if err != nil {
		return mgl64.Vec2{}, false
	}
	return c.pane.Project(viewFromObject.Point(point))
}

func (c *Canvas) format(format string, args []any) []byte {
	start := len(c.text)
	c.text = fmt.Appendf(c.text, format, args...)
	return c.text[start:]
}

func (c *Canvas) holds(at mgl64.Vec2) bool {
	return c.Min[0] <= at[0] && at[0] < c.Max[0] && c.Min[1] <= at[1] && at[1] < c.Max[1]
}

func pixel(at mgl64.Vec2) image.Point { return image.Pt(int(at[0]), int(at[1])) }

func orWhite(c color.NRGBA) color.NRGBA { return cmp.Or(c, color.NRGBA{255, 255, 255, 255}) }
