package scene

import (
	"cmp"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// Trail is a fading band along the path of an object. Zero fields take the defaults given.
type Trail struct {
	Space hp.Transform // the node that the band stays still in; zero for the world
	Life  float64      // seconds: 3
	Width float64      // metres: 0.1
	Color color.NRGBA  // sRGB, with alpha: white
	Glow  bool         // it adds light
}

const trailRate = 30 // knots a second

// AddTrail has an object leave a trail from its origin.
func (w *World) AddTrail(object hp.Transform, t Trail) error {
	t.Life, t.Width, t.Color = cmp.Or(t.Life, 3), cmp.Or(t.Width, 0.1), cmp.Or(t.Color, color.NRGBA{255, 255, 255, 255})
	wake, err := w.newWake(object, t.Space, trailRate, t.Life, mgl64.Vec3{t.Width})
	if err != nil {
		return err
	}
	w.systems = append(w.systems, &trail{wake, t})
	return nil
}

type trail struct {
	wake
	style Trail
}

func (t *trail) paint(l *lister) {
	c, visible := t.canvas(l)
	if !visible || t.oldest() == t.Next {
		return
	}
	previous := t.knot(t.oldest(), l.world.time)
	for serial := t.oldest() + 1; serial <= t.Next; serial++ {
		if next := t.knot(serial, l.world.time); next.at != previous.at {
			c.band(previous, next)
			previous = next
		}
	}
}

func (t *trail) knot(serial int64, now float64) knot {
	left := 1 - mgl64.Clamp(t.age(serial, now)/t.style.Life, 0, 1)
	k := knot{
		at: t.mark(serial), heading: t.mark(serial + 1).Sub(t.mark(max(serial-1, t.oldest()))),
		width: t.style.Width * (0.4 + 0.6*left), color: faded(premultiplied(t.style.Color), left),
	}
	if t.style.Glow {
		k.color.A = 0
	}
	return k
}
