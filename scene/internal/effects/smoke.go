package effects

import (
	"cmp"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/paint"
)

// Smoke is scene.Smoke, which describes its fields.
type Smoke struct {
	Space      hp.Transform
	Rate       float64
	Life       float64
	Size, Grow float64
	Velocity   mgl64.Vec3
	Wind       mgl64.Vec3
	Spread     float64
	Color      color.NRGBA
	Glow       bool
}

// NewSmoke returns the system for an object's smoke. Smokes with different seeds scatter differently.
func NewSmoke(w World, object hp.Transform, s Smoke, seed uint64) (*SmokeSystem, error) {
	s.Rate, s.Life, s.Size = cmp.Or(s.Rate, 12), cmp.Or(s.Life, 4), cmp.Or(s.Size, 0.3)
	s.Color = cmp.Or(s.Color, color.NRGBA{255, 255, 255, 128})
	h, err := newHistory(w, object, s.Space, s.Rate, s.Life, mgl64.Vec3{s.Size, s.Grow, s.Spread}, s.Velocity, s.Wind)
	return &SmokeSystem{h, s, seed}, err
}

// SmokeSystem paints one Smoke.
type SmokeSystem struct {
	history
	style Smoke
	seed  uint64
}

// SaveName returns the name that saves know smoke by.
func (*SmokeSystem) SaveName() string { return "smoke" }

// Paint paints the puffs.
func (s *SmokeSystem) Paint(c *paint.Canvas) {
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
			tint = paint.Fade(tint, 0.86+0.14*chance.Vec3().Dot(b.Sun))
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
