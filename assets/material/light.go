package material

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Light is a punctual light, as in glTF's KHR_lights_punctual. It lies at the
// origin of its node, and shines along the node's -Z. The node's scale does not change it.
type Light struct {
	Kind  LightKind  `json:"Kind"`
	Color mgl32.Vec3 `json:"Color"` // linear, from 0 to 1; zero means white
	// Intensity is in candelas, or in lux for a directional light. The exposure does not
	// scale it, and the scene's sun gives about SunLux by day.
	Intensity float64 `json:"Intensity"`
	// Range is the distance in metres at which the light has faded to nothing. 0
	// means where it becomes too faint to see.
	Range float64 `json:"Range"`
	// A spot light is at full strength within InnerAngle degrees of its axis, and
	// fades to nothing at OuterAngle, which is at most 90. An OuterAngle of 0 means 45.
	InnerAngle float64 `json:"InnerAngle"`
	OuterAngle float64 `json:"OuterAngle"`
}

// SunLux is the illuminance at which a light is about as bright as the scene's sun.
const SunLux = 683.0

// LightKind says how a light spreads.
type LightKind uint8

// The kinds of light.
const (
	PointLight LightKind = iota
	SpotLight
	DirectionalLight
)

// Check returns an error if a field is out of range.
func (l *Light) Check() error {
	const most = 1e30
	within := func(x, high float64) bool { return x >= 0 && x <= high }
	outer := l.OuterAngle
	if outer == 0 {
		outer = 45
	}
	switch {
	case l.Kind > DirectionalLight:
		return fmt.Errorf("light kind %d is unknown", l.Kind)
	case !within(l.Intensity, most):
		return fmt.Errorf("a light's intensity is %g; use a value from 0 to %g", l.Intensity, most)
	case !within(l.Range, most):
		return fmt.Errorf("a light's range is %g; use a length from 0 to %g m", l.Range, most)
	case !within(outer, 90) || !within(l.InnerAngle, outer):
		return fmt.Errorf("a light's cone is from %g to %g degrees; use angles from 0 to 90, the inner one no larger than the outer", l.InnerAngle, outer)
	}
	for _, c := range l.Color {
		if !within(float64(c), math.MaxFloat32) {
			return errors.New("a light's colour is negative or not finite; use values from 0 to 1")
		}
	}
	return nil
}
