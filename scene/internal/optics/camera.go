// Package optics holds the camera, and its arithmetic.
package optics

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
)

// Camera is a point of view. It looks along its own -Z, with +Y up.
type Camera struct {
	// Parent is the object that carries the camera; zero for the universe. The
	// root is attached to it too, so what is near stays exact wherever it goes.
	Parent   hp.Transform
	Position mgl64.Vec3 // in the parent's space
	Rotation mgl64.Quat // in the parent's space; zero means no rotation
	FOV      float64    // vertical, in degrees; 0 means 60
	Near     float64    // metres; 0 means 5 mm
	Far      float64    // metres; 0 means no limit
	// Focus is the distance to what the camera is looking at, which flights circle
	// and take their scale from. 0 means 10 m.
	Focus float64
	Scope string // the key of the scope that it is in; "" for the public one
}

// Root returns the camera's place and axes. Its From method gives viewFromNode.
func (c Camera) Root() hp.Root {
	return hp.Root{Anchor: c.Parent, Position: c.Position, Rotation: c.Rotation}
}

// LookAt turns the camera toward a point. Both vectors are in the parent's space.
func (c *Camera) LookAt(target, up mgl64.Vec3) {
	toward := target.Sub(c.Position)
	c.Rotation, c.Focus = hp.LookAlong(toward, up), toward.Len()
}

// UniversePosition returns where the camera is in the universe.
func (c Camera) UniversePosition() (mgl64.Vec3, error) {
	universeFromParent, err := hp.Between(hp.Transform{}, c.Parent)
	return universeFromParent.Point(c.Position), err
}

// Attach gives the camera another parent, and leaves it where it is.
func (c *Camera) Attach(parent hp.Transform) error {
	root, err := c.Root().Attach(parent)
	if err != nil {
		return err
	}
	c.Parent, c.Position, c.Rotation = root.Anchor, root.Position, root.Rotation
	return nil
}

// Filled returns c with its defaults written out.
func Filled(c Camera) Camera {
	c.Rotation = cmp.Or(c.Rotation, mgl64.QuatIdent())
	c.FOV, c.Near, c.Focus = cmp.Or(c.FOV, 60), cmp.Or(c.Near, 0.005), cmp.Or(c.Focus, 10)
	return c
}

// Forward returns the direction that a camera looks in.
func Forward(c Camera) mgl64.Vec3 { return Filled(c).Rotation.Rotate(mgl64.Vec3{0, 0, -1}) }

// Lens returns the shape of the view for a picture of some size, or says what is wrong with the camera.
func Lens(c Camera, width, height int) (geom.Lens, error) {
	c = Filled(c)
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
