package scene

import (
	"cmp"
	"image/color"
	"math"

	"example.com/farplane/hp"
)

type effectKeys struct {
	Smoke *smokeSpec `key:"smoke" doc:"Puffs that it leaves behind, in its zone or else in the world."`
	Trail *trailSpec `key:"trail" doc:"A fading band along its path."`
}

type tintKeys struct {
	Life    seconds  `key:"life" above:"0" max:"600" doc:"How long it takes to fade. Default 4s for smoke, 3s for a trail."`
	Color   hexColor `key:"color" doc:"Default: white."`
	Opacity float64  `key:"opacity" above:"0" max:"1" doc:"Default 0.5."`
	Glow    bool     `key:"glow" doc:"It adds light, as sparks and flames do."`
}

func (k *tintKeys) color() color.NRGBA {
	c := cmp.Or(color.NRGBA(k.Color), color.NRGBA{255, 255, 255, 255})
	c.A = uint8(math.Ceil(255 * cmp.Or(k.Opacity, 0.5)))
	return c
}

type smokeSpec struct {
	tintKeys
	Rate     float64 `key:"rate" above:"0" max:"10000" doc:"Puffs each second. Default 12."`
	Size     length  `key:"size" above:"0" doc:"A puff's width at first. Default 0.3."`
	Grow     length  `key:"grow" min:"0" doc:"The width that a puff gains in its life."`
	Velocity point   `key:"velocity" doc:"A puff's speed at first, as a length each second."`
	Wind     point   `key:"wind" doc:"What its velocity gains each second."`
	Spread   length  `key:"spread" min:"0" doc:"A speed in a direction that differs for each puff."`
}

type trailSpec struct {
	tintKeys
	Width length `key:"width" above:"0" doc:"Default 0.1."`
}

// longestWarmUp limits the seconds that are run before a scene starts, and so the time to load it.
const longestWarmUp = 20

func (b *builder) addEffects(spec *objectSpec, node hp.Transform, in placement) error {
	if s := spec.Smoke; s != nil {
		b.warmUp = max(b.warmUp, cmp.Or(float64(s.Life), 4))
		if err := b.world.AddSmoke(node, Smoke{
			Space: in.air, Rate: s.Rate, Life: float64(s.Life), Size: float64(s.Size), Grow: float64(s.Grow),
			Velocity: s.Velocity.vec(), Wind: s.Wind.vec(), Spread: float64(s.Spread), Color: s.color(), Glow: s.Glow,
		}); err != nil {
			return err
		}
	}
	if t := spec.Trail; t != nil {
		b.warmUp = max(b.warmUp, cmp.Or(float64(t.Life), 3))
		return b.world.AddTrail(node, Trail{Space: in.air, Life: float64(t.Life), Width: float64(t.Width), Color: t.color(), Glow: t.Glow})
	}
	return nil
}

// warmEffects runs the scripted motion up to time 0, so that the first picture has its smoke.
func (b *builder) warmEffects() error {
	w := b.world
	for step := int(min(b.warmUp, longestWarmUp) * trailRate); step >= 0; step-- {
		w.time = float64(-step) / trailRate
		if err := w.poseAtStart(); err != nil {
			return err
		}
		for _, s := range w.systems {
			if _, effect := s.(painter); effect && s.phase() == following {
				if err := s.step(w, 0); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
