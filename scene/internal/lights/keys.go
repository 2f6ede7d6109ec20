package lights

import (
	"cmp"
	"reflect"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/assets/material"
	"example.com/farplane/scene/internal/scenefile"
	"example.com/farplane/scene/internal/strict"
)

type objectKeys struct {
	Light *lightKeys `key:"light" doc:"A light at its origin. It casts no shadows."`
}

// lightKeys is the value of the key light.
type lightKeys struct {
	Type      string             `key:"type" enum:"point|spot|directional" doc:"Spot and directional lights shine along the object's -Z. Default point."`
	Color     scenefile.HexColor `key:"color" doc:"Default: white."`
	Intensity float64            `key:"intensity" required:"" min:"0" max:"1e30" doc:"In candelas, or in lux if directional. 683 candelas at 1 m are about as bright as the sun."`
	Range     scenefile.Length   `key:"range" min:"1e-6" doc:"Where it has faded to nothing. Default: where it is too faint to see."`
	Angle     float64            `key:"angle" min:"0.01" max:"90" doc:"Degrees from a spot's axis to its edge. Default 45."`
	Softness  float64            `key:"softness" min:"0.001" max:"1" doc:"The share of that angle over which it fades. Default 0.3."`
}

// read returns the light that the keys describe.
func (l *lightKeys) read() material.Light {
	out := material.Light{Intensity: l.Intensity, Range: float64(l.Range)}
	if out.Color = l.Color.Linear(); l.Color.A > 0 && out.Color == (mgl32.Vec3{}) {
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

// Keys reads the key light.
func Keys(b *scenefile.Builder) scenefile.Keys {
	return scenefile.Keys{Object: reflect.TypeFor[objectKeys](), Add: func(o *scenefile.Placed) error {
		if keys := strict.Extra[objectKeys](o.More); keys != nil {
			return Set(b.World, o.Node, keys.Light.read())
		}
		return nil
	}}
}
