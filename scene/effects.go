package scene

import (
	"cmp"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/effects"
)

// Smoke is puffs that an object leaves behind. Each keeps its place in float64,
// so a rebase does nothing to it. Zero fields take the defaults given.
type Smoke struct {
	Space      hp.Transform // the node that the puffs drift in; zero for the world
	Rate       float64      // puffs a second: 12
	Life       float64      // seconds: 4
	Size, Grow float64      // a puff's width in metres at first, 0.3, and what it gains in its life
	Velocity   mgl64.Vec3   // metres a second at first, along the axes of Space
	Wind       mgl64.Vec3   // an acceleration, likewise
	Spread     float64      // metres a second, in a direction that differs for each puff
	Color      color.NRGBA  // sRGB; alpha is how dense it is: half-dense white
	Glow       bool         // it adds light, as sparks and flames do
}

// Trail is a fading band along the path of an object. Zero fields take the defaults given.
type Trail struct {
	Space hp.Transform // the node that the band stays still in; zero for the world
	Life  float64      // seconds: 3
	Width float64      // metres: 0.1
	Color color.NRGBA  // sRGB, with alpha: white
	Glow  bool         // it adds light
}

// AddSmoke has an object give off smoke from its origin.
func (w *World) AddSmoke(object hp.Transform, s Smoke) error {
	return w.addSmoke(object, s.Space, seededSmoke{s, uint64(w.extensions.named[new(effects.SmokeSystem).SaveName()])})
}

// seededSmoke is a smoke with its number among the world's smokes, which makes it scatter in its own way.
type seededSmoke struct {
	Smoke Smoke  `json:"smoke"`
	Seed  uint64 `json:"seed"`
}

func (w *World) addSmoke(object, space hp.Transform, s seededSmoke) error {
	if s.Smoke.Space = cmp.Or(space, w.stage); !w.store.Owns(object) || !w.store.Owns(s.Smoke.Space) {
		return hp.ErrStale
	}
	system, err := effects.NewSmoke(w, object, effects.Smoke(s.Smoke), s.Seed)
	if err != nil {
		return err
	}
	return w.addBuiltIn(Following, system, recipe{"smoke", object, space, s})
}

// AddTrail has an object leave a trail from its origin.
func (w *World) AddTrail(object hp.Transform, t Trail) error { return w.addTrail(object, t.Space, t) }

func (w *World) addTrail(object, space hp.Transform, t Trail) error {
	if t.Space = cmp.Or(space, w.stage); !w.store.Owns(object) || !w.store.Owns(t.Space) {
		return hp.ErrStale
	}
	system, err := effects.NewTrail(w, object, effects.Trail(t))
	if err != nil {
		return err
	}
	return w.addBuiltIn(Following, system, recipe{"trail", object, space, t})
}
