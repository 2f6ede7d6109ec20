package effects

import (
	"cmp"
	"image/color"
	"math"
	"reflect"

	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/motion"
	"example.com/farplane/scene/internal/scenefile"
	"example.com/farplane/scene/internal/strict"
)

type objectKeys struct {
	Smoke *smokeKeys `key:"smoke" doc:"Puffs of smoke that it leaves behind, in its zone or else in the world."`
	Trail *trailKeys `key:"trail" doc:"A fading band along its path."`
}

// tintKeys is the keys that smoke and trails share.
type tintKeys struct {
	Life    scenefile.Seconds  `key:"life" above:"0" max:"600" doc:"How long it takes to fade. Default 4s for smoke, 3s for a trail."`
	Color   scenefile.HexColor `key:"color" doc:"Default: white."`
	Opacity float64            `key:"opacity" above:"0" max:"1" doc:"Default 0.5."`
	Glow    bool               `key:"glow" doc:"It adds light, as sparks and flames do."`
}

// tint returns the colour, with the opacity as its alpha.
func (k *tintKeys) tint() color.NRGBA {
	c := cmp.Or(color.NRGBA(k.Color), color.NRGBA{255, 255, 255, 255})
	c.A = uint8(math.Ceil(255 * cmp.Or(k.Opacity, 0.5)))
	return c
}

// smokeKeys is the value of the key smoke.
type smokeKeys struct {
	tintKeys
	Rate     float64          `key:"rate" above:"0" max:"10000" doc:"Puffs per second. Default 12."`
	Size     scenefile.Length `key:"size" above:"0" doc:"A puff's initial width. Default 0.3."`
	Grow     scenefile.Length `key:"grow" min:"0" doc:"The width that a puff gains in its life."`
	Velocity scenefile.Point  `key:"velocity" doc:"A puff's initial velocity, as a length per second."`
	Wind     scenefile.Point  `key:"wind" doc:"A puff's acceleration, as a length per second squared."`
	Spread   scenefile.Length `key:"spread" min:"0" doc:"An extra speed, in a different direction for each puff."`
}

// trailKeys is the value of the key trail.
type trailKeys struct {
	tintKeys
	Width scenefile.Length `key:"width" above:"0" doc:"Default 0.1."`
}

// longestWarmUp limits the seconds that are run before a scene starts, and so the time to load it.
const longestWarmUp = 20

// reader adds the effects of one scene file.
type reader struct {
	*scenefile.Builder
	effects, marks, work scenefile.Limit
	motions, longestLife float64
}

// Keys reads the keys smoke and trail.
func Keys(builder *scenefile.Builder) scenefile.Keys {
	b := &reader{
		Builder: builder,
		effects: scenefile.Limit{Most: 2_000, What: "smokes and trails", Remedy: "use fewer"},
		marks:   scenefile.Limit{Most: 2_000_000, What: "puffs and knots alive at once", Remedy: "lower the rates, or shorten the lives"},
		work:    scenefile.Limit{Most: 200_000, What: "motions times seconds of an effect's life", Remedy: "shorten the longest life, or use fewer motions"},
	}
	return scenefile.Keys{Object: reflect.TypeFor[objectKeys](), Admit: b.admit, Add: b.add, Finish: b.warmUp}
}

func (b *reader) admit(spec *scenefile.Object) (err error) {
	count := func(rate, life float64) {
		err, b.longestLife = cmp.Or(err, b.effects.Add(spec, 1), b.marks.Add(spec, rate*life)), max(b.longestLife, life)
	}
	keys := strict.Extra[objectKeys](spec.More)
	if keys != nil && keys.Smoke != nil {
		rate, life := cmp.Or(keys.Smoke.Rate, smokeRate), cmp.Or(float64(keys.Smoke.Life), smokeLife)
		if count(rate, life); rate*life > maxMarks {
			return spec.Errorf("this smoke has %.0f puffs alive at once, and may have %d; lower its rate, or shorten its life", rate*life, maxMarks)
		}
	}
	if keys != nil && keys.Trail != nil {
		count(trailRate, cmp.Or(float64(keys.Trail.Life), trailLife))
	}
	if motion.KeysOf(spec).Motion != nil {
		b.motions++
	}
	return cmp.Or(err, b.work.Add(spec, b.motions*b.warmUpSeconds()-b.work.Count))
}

func (b *reader) warmUpSeconds() float64 { return min(b.longestLife, longestWarmUp) }

func (b *reader) add(o *scenefile.Placed) error {
	keys := strict.Extra[objectKeys](o.More)
	if keys == nil {
		return nil
	}
	if s := keys.Smoke; s != nil {
		if err := AddSmoke(b.World, o.Node, Smoke{
			Space: o.Air, Rate: s.Rate, Life: float64(s.Life), Size: float64(s.Size), Grow: float64(s.Grow),
			Velocity: s.Velocity.Vec(), Wind: s.Wind.Vec(), Spread: float64(s.Spread), Color: s.tint(), Glow: s.Glow,
		}); err != nil {
			return err
		}
	}
	if t := keys.Trail; t != nil {
		return AddTrail(b.World, o.Node, Trail{Space: o.Air, Life: float64(t.Life), Width: float64(t.Width), Color: t.tint(), Glow: t.Glow})
	}
	return nil
}

// warmUp runs the scripted motion up to time 0, so that the first picture has its smoke.
func (b *reader) warmUp() error {
	w := b.World
	for step := int(b.warmUpSeconds() * trailRate); step >= 0; step-- {
		w.Time = float64(-step) / trailRate
		if err := w.RunPhase(core.Scripted, 0); err != nil {
			return err
		}
		for effect := range core.All[interface{ record(time float64) error }](w).Each {
			if err := effect.record(w.Time); err != nil {
				return err
			}
		}
	}
	return nil
}
