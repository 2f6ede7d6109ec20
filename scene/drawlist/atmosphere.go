package drawlist

import "github.com/go-gl/mathgl/mgl32"

// Atmosphere is the air of a globe or of the plane, as one camera sees it. Its local space has +Z up at the
// camera, and is that of its [Globe], if it has one. Lengths are in radii. shaders/atmosphere.glsl shows how to read the tables.
type Atmosphere struct {
	// Light has a column for each angle of the sun, and two blocks with a row for each height: the
	// share of sunlight that gets there, and the light of the sky on level ground.
	Light *Table
	// View has a column for each heading from the sun's, and three blocks with a row for each angle from the horizon:
	// the colour of the haze below it and above it, and then the light of the sky, with its opacity.
	View *Table

	Flat          bool       // its layers are planes
	LocalFromRoot mgl32.Mat3 // for directions
	Radius        float32    // metres
	Height, Top   float32    // of the camera, and of the air
	Sun           mgl32.Vec3
	Sunward       mgl32.Vec2 // the sun's heading, of unit length
	Limb          mgl32.Vec2 // the sine and cosine of the angle from straight down to the horizon
	Rows          mgl32.Vec3 // how View's rows are spaced

	// The extinction at the ground, in front of surfaces, and the heights in which each part thins by a factor of e.
	Rayleigh     mgl32.Vec3
	Aerosol      float32
	ScaleHeights mgl32.Vec2

	Exposure    float32    // scales the sun's light in this air
	Glow        float32    // scales what the air scatters, beside Exposure
	SkyStrength float32    // scales the sky as it is seen
	Ambient     float32    // scales the sky's light on surfaces
	Night       mgl32.Vec3 // the light on surfaces when there is no other
	SunAtCamera mgl32.Vec3 // the share of sunlight that reaches the camera, times Exposure
}

// Table is a picture of numbers, row by row. Its Version rises whenever they change.
type Table struct {
	Width   int
	Texels  []mgl32.Vec4
	Version uint64
}
