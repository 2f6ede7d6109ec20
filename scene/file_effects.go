package scene

import (
	"cmp"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/effects"
	"example.com/farplane/scene/internal/scenefile"
)

func (b *builder) addEffects(spec *scenefile.Object, node hp.Transform, in placement) error {
	if s := spec.Smoke; s != nil {
		b.warmUp = max(b.warmUp, cmp.Or(float64(s.Life), 4))
		if err := b.world.AddSmoke(node, Smoke{
			Space: in.air, Rate: s.Rate, Life: float64(s.Life), Size: float64(s.Size), Grow: float64(s.Grow),
			Velocity: s.Velocity.Vec(), Wind: s.Wind.Vec(), Spread: float64(s.Spread), Color: s.NRGBA(), Glow: s.Glow,
		}); err != nil {
			return err
		}
	}
	if t := spec.Trail; t != nil {
		b.warmUp = max(b.warmUp, cmp.Or(float64(t.Life), 3))
		return b.world.AddTrail(node, Trail{Space: in.air, Life: float64(t.Life), Width: float64(t.Width), Color: t.NRGBA(), Glow: t.Glow})
	}
	return nil
}

// warmEffects runs the scripted motion up to time 0, so that the first picture has its smoke.
func (b *builder) warmEffects() error {
	w := b.world
	for step := int(min(b.warmUp, scenefile.LongestWarmUp) * effects.TrailRate); step >= 0; step-- {
		w.time = float64(-step) / effects.TrailRate
		if err := w.poseAtStart(); err != nil {
			return err
		}
		for s := range w.extensions.systems[Following].all {
			if _, paints := s.(Painter); paints {
				if err := s.Step(w.time, 0); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
