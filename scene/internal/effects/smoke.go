package effects

import (
	"cmp"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/paint"
)

// Smoke is puffs that an object leaves behind. Each keeps its place in float64,
// so a rebase does nothing to it. Zero fields take the defaults given.
type Smoke struct {
	Space    hp.Transform `json:"-"`        // the node that the puffs drift in; zero for the world
	Rate     float64      `json:"Rate"`     // puffs a second: 12
	Life     float64      `json:"Life"`     // seconds: 4
	Size     float64      `json:"Size"`     // a puff's width in metres at first: 0.3
	Grow     float64      `json:"Grow"`     // the width that it gains in its life
	Velocity mgl64.Vec3   `json:"Velocity"` // metres a second at first, along the axes of Space
	Wind     mgl64.Vec3   `json:"Wind"`     // an acceleration, likewise
	Spread   float64      `json:"Spread"`   // metres a second, in a direction that differs for each puff
	Color    color.NRGBA  `json:"Color"`    // sRGB; alpha is how dense it is: half-dense white
	Glow     bool         `json:"Glow"`     // it adds light, as sparks and flames do
}

// The defaults of a smoke.
const smokeRate, smokeLife = 12, 4

// AddSmoke has an object give off smoke from its origin.
func AddSmoke(w *core.World, object hp.Transform, s Smoke) error {
	return addSmoke(w, object, s, uint64(w.Named()[new(smokeSystem).SaveName()]))
}

// addSmoke takes a seed, which makes a smoke scatter in its own way.
func addSmoke(w *core.World, object hp.Transform, s Smoke, seed uint64) error {
	s.Rate, s.Life, s.Size = cmp.Or(s.Rate, smokeRate), cmp.Or(s.Life, smokeLife), cmp.Or(s.Size, 0.3)
	s.Color = cmp.Or(s.Color, color.NRGBA{255, 255, 255, 128})
	h, err := newHistory(w, object, s.Space, s.Rate, s.Life, mgl64.Vec3{s.Size, s.Grow, s.Spread}, s.Velocity, s.Wind)
	if err == nil {
		w.Extend(core.Following, &smokeSystem{h, s, seed})
	}
	return err
}

// smokeSystem paints one Smoke.
type smokeSystem struct {
	history
	style Smoke
	seed  uint64
}

// SaveName returns the name that saves know smoke by.
func (*smokeSystem) SaveName() string { return "smoke" }

// Paint paints the puffs.
func (s *smokeSystem) Paint(c *paint.Canvas) {
	b, visible := s.brush(c)
	if !visible {
		return
	}
	style := &s.style
	for serial := s.oldest(); serial < s.Next; serial++ {
		age := s.age(serial, c.Time)
		spent := age / style.Life
		if spent >= 1 {
			continue
		}
		chance := Scatter(s.seed<<40 + uint64(serial))
		velocity := style.Velocity.Add(chance.Vec3().Mul(style.Spread)).Add(style.Wind.Mul(age / 2))
		radius := (style.Size + style.Grow*math.Sqrt(spent)) * (0.5 + 0.15*chance[3])
		tint := paint.Fade(paint.Premultiply(style.Color), min(spent*12, 1)*(1-spent)*(1-spent/2))
		if style.Glow {
			tint.A = 0
		} else { // the puffs on the sunny side are lighter
			alpha := tint.A
			tint = paint.Fade(tint, (0.86+0.14*chance.Vec3().Dot(b.Sun))*float64(1-c.List.Environment.Darkness))
			tint.A = alpha
		}
		b.Disc(s.mark(serial).Add(velocity.Mul(age)), radius, tint)
	}
}

// Scatter returns four numbers in [-1, 1) that look random, and depend on n alone.
func Scatter(n uint64) (v mgl64.Vec4) {
	for range 2 {
		n = (n ^ n>>31 + 1) * 0x9e3779b97f4a7c15
		n ^= n >> 29
	}
	n *= 0xd6e8feb86659fd93
	n ^= n >> 32
	for i := range v {
		v[i] = float64(int16(n>>(16*i))) / (1 << 15)
	}
	return v
}
