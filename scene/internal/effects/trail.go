package effects

import (
	"cmp"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/paint"
)

// Trail is scene.Trail, which describes its fields.
type Trail struct {
	Space hp.Transform
	Life  float64
	Width float64
	Color color.NRGBA
	Glow  bool
}

// TrailRate is the knots that a trail gains each second.
const TrailRate = 30

// NewTrail returns the system for an object's trail.
func NewTrail(w World, object hp.Transform, t Trail) (*TrailSystem, error) {
	t.Life, t.Width, t.Color = cmp.Or(t.Life, 3), cmp.Or(t.Width, 0.1), cmp.Or(t.Color, color.NRGBA{255, 255, 255, 255})
	h, err := newHistory(w, object, t.Space, TrailRate, t.Life, mgl64.Vec3{t.Width})
	return &TrailSystem{h, t}, err
}

// TrailSystem paints one Trail.
type TrailSystem struct {
	history
	style Trail
}

// SaveName returns the name that saves know a trail by.
func (*TrailSystem) SaveName() string { return "trail" }

// Paint paints the band.
func (t *TrailSystem) Paint(c *paint.Canvas) {
	b, visible := t.brush(c)
	if !visible || t.oldest() == t.Next {
		return
	}
	previous := t.knot(t.oldest(), c.Time)
	for serial := t.oldest() + 1; serial <= t.Next; serial++ {
		if next := t.knot(serial, c.Time); next.At != previous.At {
			b.Band(previous, next)
			previous = next
		}
	}
}

func (t *TrailSystem) knot(serial int64, now float64) paint.Knot {
	left := 1 - mgl64.Clamp(t.age(serial, now)/t.style.Life, 0, 1)
	k := paint.Knot{
		At: t.mark(serial), Heading: t.mark(serial + 1).Sub(t.mark(max(serial-1, t.oldest()))),
		Width: t.style.Width * (0.4 + 0.6*left), Color: paint.Fade(paint.Premultiply(t.style.Color), left),
	}
	if t.style.Glow {
		k.Color.A = 0
	}
	return k
}
