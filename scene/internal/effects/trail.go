package effects

import (
	"cmp"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/paint"
)

// Trail is a fading band along the path of an object. Zero fields take the defaults given.
type Trail struct {
	Space hp.Transform `json:"-"`     // the node that the band stays still in; zero for the world
	Life  float64      `json:"Life"`  // seconds: 3
	Width float64      `json:"Width"` // metres: 0.1
	Color color.NRGBA  `json:"Color"` // sRGB, with alpha: white
	Glow  bool         `json:"Glow"`  // it adds light
}

// trailRate is the knots that a trail gains each second.
const trailRate = 30

// trailLife is the default, in seconds.
const trailLife = 3

// AddTrail has an object leave a trail from its origin.
func AddTrail(w *core.World, object hp.Transform, t Trail) error {
	t.Life, t.Width, t.Color = cmp.Or(t.Life, trailLife), cmp.Or(t.Width, 0.1), cmp.Or(t.Color, color.NRGBA{255, 255, 255, 255})
	h, err := newHistory(w, object, t.Space, trailRate, t.Life, mgl64.Vec3{t.Width})
	if err == nil {
		w.Extend(core.Following, &trailSystem{h, t})
	}
	return err
}

// trailSystem paints one Trail.
type trailSystem struct {
	history
	style Trail
}

// SaveName returns the name that saves know a trail by.
func (*trailSystem) SaveName() string { return "trail" }

// Paint paints the band.
func (t *trailSystem) Paint(c *paint.Canvas) {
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

func (t *trailSystem) knot(serial int64, now float64) paint.Knot {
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
