package scene

import (
	"cmp"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/effects"
)

type (
	// Smoke is puffs that an object leaves behind: see [World.AddSmoke]. Each keeps its
	// place in float64, so a rebase does nothing to it.
	Smoke = effects.Smoke
	// Trail is a fading band along the path of an object: see [World.AddTrail].
	Trail = effects.Trail
)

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
	system, err := effects.NewSmoke(w, object, s.Smoke, s.Seed)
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
	system, err := effects.NewTrail(w, object, t)
	if err != nil {
		return err
	}
	return w.addBuiltIn(Following, system, recipe{"trail", object, space, t})
}
