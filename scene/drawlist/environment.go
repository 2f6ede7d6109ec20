package drawlist

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
)

// Environment is the sun, the sky and the air. Colours are linear, and directions are
// unit vectors along the root's axes.
type Environment struct {
	Sun, Up         mgl32.Vec3
	SunColor        mgl32.Vec3
	Above, Below    mgl32.Vec3 // the ambient light on surfaces that face up and down
	Zenith, Horizon mgl32.Vec3 // the sky as it is seen
	Haze            float32    // optical depth for each metre
	Fade            float32    // 1 / the metres at which all has faded into the sky; 0 for never
	Sky             bool       // draw the sky; if not, Background
	Background      color.NRGBA
}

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
