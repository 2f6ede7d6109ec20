package camerapath

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// Axes says whose axes and units a file has.
type Axes uint8

// The engines.
const (
	Godot  Axes = iota // metres; +Y is up and -Z ahead, as here
	Unity              // metres; +Y is up and +Z ahead
	Unreal             // centimetres; +Z is up and +X ahead
)

// UnmarshalText reads "godot", "unity" or "unreal".
func (a *Axes) UnmarshalText(text []byte) error {
	index := slices.Index([]string{Godot: "godot", Unity: "unity", Unreal: "unreal"}, strings.ToLower(string(text)))
	if index < 0 {
		return fmt.Errorf("there are no axes %q; use godot, unity or unreal", text)
	}
	*a = Axes(index)
	return nil
}

// ours converts a sample. Unity and Unreal are left-handed, so a rotation's axis is reversed as well.
func (a Axes) ours(s Sample) Sample {
	p, q := s.Position, s.Rotation.V
	switch a {
	case Unity:
		s.Position, s.Rotation.V = mgl64.Vec3{p[0], p[1], -p[2]}, mgl64.Vec3{-q[0], -q[1], q[2]}
	case Unreal:
		s.Position, s.Rotation.V = mgl64.Vec3{p[1] / 100, p[2] / 100, -p[0] / 100}, mgl64.Vec3{-q[1], -q[2], q[0]}
	case Godot:
	}
	return s
}

// perMeter returns how many of a file's units make a metre.
func (a Axes) perMeter() float64 {
	if a == Unreal {
		return 100
	}
	return 1
}
