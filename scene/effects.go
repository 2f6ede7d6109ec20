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
	if s.Space = cmp.Or(s.Space, w.stage); !w.store.Owns(object) || !w.store.Owns(s.Space) {
		return hp.ErrStale
	}
	system, err := effects.NewSmoke(w, object, s, uint64(w.extensions.named[new(effects.SmokeSystem).SaveName()]))
	if err == nil {
		_, err = w.AddSystem(Following, system)
	}
	return err
}

// AddTrail has an object leave a trail from its origin.
func (w *World) AddTrail(object hp.Transform, t Trail) error {
	if t.Space = cmp.Or(t.Space, w.stage); !w.store.Owns(object) || !w.store.Owns(t.Space) {
		return hp.ErrStale
	}
	system, err := effects.NewTrail(w, object, t)
	if err == nil {
		_, err = w.AddSystem(Following, system)
	}
	return err
}
