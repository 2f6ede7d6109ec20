package scene

import (
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/effects"
)

// Smoke is puffs that an object leaves behind. Each keeps its place in float64, so a rebase does nothing to it.
//
//	Space     the node that the puffs drift in; zero for the world
//	Rate      puffs a second; 0 means 12
//	Life      seconds; 0 means 4
//	Size      a puff's width at first, in metres; 0 means 0.3
//	Grow      the width that it gains in its life
//	Velocity  metres a second at first, along the axes of Space
//	Wind      an acceleration, likewise
//	Spread    metres a second, in a direction that differs for each puff
//	Color     sRGB, and alpha is how dense it is; zero means half-dense white
//	Glow      it adds light, as sparks and flames do
type Smoke = effects.Smoke

// Trail is a fading band along the path of an object.
//
//	Space  the node that the band stays still in; zero for the world
//	Life   seconds; 0 means 3
//	Width  metres; 0 means 0.1
//	Color  sRGB, with alpha; zero means white
//	Glow   it adds light
type Trail = effects.Trail

// AddSmoke has an object give off smoke from its origin.
func (w *World) AddSmoke(object hp.Transform, s Smoke) error {
	return effects.AddSmoke(&w.core, object, s)
}

// AddTrail has an object leave a trail from its origin.
func (w *World) AddTrail(object hp.Transform, t Trail) error {
	return effects.AddTrail(&w.core, object, t)
}
