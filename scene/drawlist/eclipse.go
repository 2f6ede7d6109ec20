package drawlist

import "github.com/go-gl/mathgl/mgl32"

// Eclipse is the globes that may come between the sun and what is drawn. Night is an eclipse by the globe underfoot.
type Eclipse struct {
	Occluders [2]Occluder // those that are used come first
	SunRadius float32     // as an angle, in radians
}

// Occluder is a globe that casts a shadow. For a list it is seen from the camera, in metres along the
// root's axes. For a globe it is seen from that one's centre, in its radii along its local axes.
type Occluder struct {
	// Scale is 1 / its equatorial radius, or 0 if there is no occluder.
	Scale float32
	// Axis is along its poles. Adding Axis times its dot product with a vector stretches the globe to a sphere.
	Axis mgl32.Vec3
	// Center is in that stretched space, in its own radii.
	Center mgl32.Vec3
	// Power is the square of Center's length, less 1. It comes from float64, so it is exact just above the surface.
	Power float32
}
