package scene

import (
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/effects"
)

// Smoke is puffs that an object leaves behind. Each keeps its place in float64,
// so a rebase does nothing to it. Its fields are those of the key smoke, and zero ones take the defaults.
type Smoke = effects.Smoke

// Trail is a fading band along the path of an object. Its fields are those of the key trail, and zero ones take the defaults.
type Trail = effects.Trail

// AddSmoke has an object give off smoke from its origin.
func (w *World) AddSmoke(object hp.Transform, s Smoke) error {
	return effects.AddSmoke(&w.core, object, s)
}

// AddTrail has an object leave a trail from its origin.
func (w *World) AddTrail(object hp.Transform, t Trail) error {
	return effects.AddTrail(&w.core, object, t)
}
