package scenefile

import (
	"cmp"
	"image/color"
	"math"
)

type effectKeys struct {
	Smoke *Smoke `key:"smoke" doc:"Puffs of smoke that it leaves behind, in its zone or else in the world."`
	Trail *Trail `key:"trail" doc:"A fading band along its path."`
}

// Tint is the keys that smoke and trails share.
type Tint struct {
	Life    Seconds  `key:"life" above:"0" max:"600" doc:"How long it takes to fade. Default 4s for smoke, 3s for a trail."`
	Color   HexColor `key:"color" doc:"Default: white."`
	Opacity float64  `key:"opacity" above:"0" max:"1" doc:"Default 0.5."`
	Glow    bool     `key:"glow" doc:"It adds light, as sparks and flames do."`
}

// NRGBA returns the colour, with the opacity as its alpha.
func (k *Tint) NRGBA() color.NRGBA {
	c := cmp.Or(color.NRGBA(k.Color), color.NRGBA{255, 255, 255, 255})
	c.A = uint8(math.Ceil(255 * cmp.Or(k.Opacity, 0.5)))
	return c
}

// Smoke is the value of the key smoke.
type Smoke struct {
	Tint
	Rate     float64 `key:"rate" above:"0" max:"10000" doc:"Puffs per second. Default 12."`
	Size     Length  `key:"size" above:"0" doc:"A puff's initial width. Default 0.3."`
	Grow     Length  `key:"grow" min:"0" doc:"The width that a puff gains in its life."`
	Velocity Point   `key:"velocity" doc:"A puff's initial velocity, as a length per second."`
	Wind     Point   `key:"wind" doc:"A puff's acceleration, as a length per second squared."`
	Spread   Length  `key:"spread" min:"0" doc:"An extra speed, in a different direction for each puff."`
}

// Trail is the value of the key trail.
type Trail struct {
	Tint
	Width Length `key:"width" above:"0" doc:"Default 0.1."`
}

// LongestWarmUp limits the seconds that are run before a scene starts, and so the time to load it.
const LongestWarmUp = 20
