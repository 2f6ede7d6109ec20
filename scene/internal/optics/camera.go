// Package optics holds the arithmetic of a camera, for package scene and for the features below it.
package optics

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
)

// Camera has the fields of scene.Camera, which describes them, so each converts to the other.
type Camera struct {
	Parent                hp.Transform
	Position              mgl64.Vec3
	Rotation              mgl64.Quat
	FOV, Near, Far, Focus float64
	Scope                 string
}

// Root returns the camera's place and axes.
func (c Camera) Root() hp.Root {
	return hp.Root{Anchor: c.Parent, Position: c.Position, Rotation: c.Rotation}
}

// LookAt turns the camera toward a point. Both vectors are in the parent's space.
func (c *Camera) LookAt(target, up mgl64.Vec3) {
	toward := target.Sub(c.Position)
	c.Rotation, c.Focus = hp.LookAlong(toward, up), toward.Len()
}

// Filled returns c with its defaults written out.
func (c Camera) Filled() Camera {
	c.Rotation = cmp.Or(c.Rotation, mgl64.QuatIdent())
	c.FOV, c.Near, c.Focus = cmp.Or(c.FOV, 60), cmp.Or(c.Near, 0.005), cmp.Or(c.Focus, 10)
	return c
}

// Forward returns the direction that the camera looks in.
func (c Camera) Forward() mgl64.Vec3 { return c.Filled().Rotation.Rotate(mgl64.Vec3{0, 0, -1}) }

// Lens returns the shape of the view for a picture of some size, or says what is wrong with the camera.
func (c Camera) Lens(width, height int) (geom.Lens, error) {
	c = c.Filled()
	switch {
	case width < 1 || height < 1:
		return geom.Lens{}, fmt.Errorf("scene: a picture of %dx%d pixels; use at least 1x1", width, height)
	case !(c.FOV > 0 && c.FOV < 180):
		return geom.Lens{}, fmt.Errorf("scene: a field of view of %v degrees; use more than 0 and less than 180", c.FOV)
	case !(c.Near > 0 && c.Near < geom.MaxLength) || !(c.Far == 0 || c.Far > c.Near && c.Far <= geom.MaxLength):
		return geom.Lens{}, fmt.Errorf("scene: near is %v m and far is %v m; make near positive, and far greater or 0", c.Near, c.Far)
	case !geom.InRange(c.Position):
		return geom.Lens{}, geom.ErrOutOfRange
	}
	tan := math.Tan(mgl64.DegToRad(c.FOV) / 2)
	return geom.Lens{Tan: mgl64.Vec2{tan * float64(width) / float64(height), tan}, Focal: float64(height) / 2 / tan, Near: c.Near, Far: c.Far}, nil
}
