package drawlist

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
)

// Environment is the sun, the sky and the air. Colours are linear, and directions are
// unit vectors along the root's axes.
type Environment struct {
	Sun, Up  mgl32.Vec3
	SunColor mgl32.Vec3 // outside any air
	// Above and Below are the ambient light on surfaces that face up and down. A globe's air puts its own in their place.
	Above, Below mgl32.Vec3
	Air          *Atmosphere // that which lights and veils the objects, if any
	Sky          bool        // Air fills the picture; if not, Background does
	Background   color.NRGBA

	SunDisc   bool       // the sky has the sun in it, since no globe is
	Clouds    mgl32.Vec4 // the light of the sky's high clouds, and how much of them shows
	Darkness  float32    // from 0 by day toward 1: how much darker a matt colour near the camera is shown, for a painter of smoke
	Starlight float32    // how much of the stars shows through Air
	Fade      float32    // 1 / the metres at which all has faded into the sky; 0 for never
}

// SunStrength is the share of [Environment.SunColor] that a white matt surface gives back, when it faces the sun.
const SunStrength = 0.62

// The lines of the ground's grid are a power of ten apart, from 1 cm to 10,000 km.
// The finer ones are drawn from the root's place within these periods, in metres.
const (
	FinePeriod   = 100
	CoarsePeriod = 100e3
)

// Ground is the flat ground, which is drawn for each pixel and has no mesh.
type Ground struct {
	Visible        bool
	GroundFromRoot mgl32.Mat3 // turns the root's axes so that the ground is level
	Root           mgl32.Vec3 // the root, from the centre of the ground
	HalfWidth      float32
	// The phases are the root's X and Z modulo each period, taken in float64.
	// Adding one to a root-relative point keeps the grid fixed to the world.
	FinePhase, CoarsePhase mgl32.Vec2
	Color                  color.NRGBA
}
