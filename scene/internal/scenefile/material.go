package scenefile

import (
	"cmp"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/assets/material"
)

type materialKeys struct {
	Metallic float64 `key:"metallic" min:"0" max:"1" doc:"1 is a metal, which mirrors the sun and the sky in its own colour. Gloss says how sharply."`
	Opacity  float64 `key:"opacity" min:"0.01" max:"1" doc:"Below 1, what lies behind shows through. Default 1."`
	Light    *Light  `key:"light" doc:"A light at its origin. It casts no shadows."`
}

// Light is the value of the key light.
type Light struct {
	Type      string   `key:"type" enum:"point|spot|directional" doc:"Spot and directional lights shine along the object's -Z. Default point."`
	Color     HexColor `key:"color" doc:"Default: white."`
	Intensity float64  `key:"intensity" required:"" min:"0" max:"1e30" doc:"In candelas, or in lux if directional. 683 candelas at 1 m are about as bright as the sun."`
	Range     Length   `key:"range" min:"1e-6" doc:"Where it has faded to nothing. Default: where it is too faint to see."`
	Angle     float64  `key:"angle" min:"0.01" max:"90" doc:"Degrees from a spot's axis to its edge. Default 45."`
	Softness  float64  `key:"softness" min:"0.001" max:"1" doc:"The share of that angle over which it fades. Default 0.3."`
}

// Light returns the light that the keys describe.
func (l *Light) Light() material.Light {
	out := material.Light{Intensity: l.Intensity, Range: float64(l.Range)}
	if out.Color = (mgl32.Vec3{linear(l.Color.R), linear(l.Color.G), linear(l.Color.B)}); l.Color.A > 0 && out.Color == (mgl32.Vec3{}) {
		out.Intensity = 0 // it is black, which to a Light would mean white
	}
	switch l.Type {
	case "spot":
		out.Kind, out.OuterAngle = material.SpotLight, cmp.Or(l.Angle, 45)
		out.InnerAngle = out.OuterAngle * (1 - cmp.Or(l.Softness, 0.3))
	case "directional":
		out.Kind = material.DirectionalLight
	}
	return out
}

// WithOpacity gives a colour the object's opacity.
func (k *materialKeys) WithOpacity(c color.NRGBA) color.NRGBA {
	c.A = uint8(math.Round(255 * cmp.Or(k.Opacity, 1)))
	return c
}
