package scene

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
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

// Site is a named point of view.
type Site struct {
	Name   string
	Camera Camera
}

// Root returns the camera's place and axes. Its From method gives viewFromNode.
func (c Camera) Root() hp.Root {
	return hp.Root{Anchor: c.Parent, Position: c.Position, Rotation: c.Rotation}
}

// UniversePosition returns where the camera is in the universe.
func (c Camera) UniversePosition() (mgl64.Vec3, error) {
	universeFromParent, err := hp.Between(hp.Transform{}, c.Parent)
	return universeFromParent.Point(c.Position), err
}

// LookAt turns the camera toward a point. Both vectors are in the parent's space.
func (c *Camera) LookAt(target, up mgl64.Vec3) {
	toward := target.Sub(c.Position)
	c.Rotation, c.Focus = hp.LookAlong(toward, up), toward.Len()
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

// filled returns c with its defaults written out.
func (c Camera) filled() Camera {
	c.Rotation = cmp.Or(c.Rotation, mgl64.QuatIdent())
	c.FOV, c.Near, c.Focus = cmp.Or(c.FOV, 60), cmp.Or(c.Near, 0.005), cmp.Or(c.Focus, 10)
	return c
}

func (c Camera) forward() mgl64.Vec3 { return c.filled().Rotation.Rotate(mgl64.Vec3{0, 0, -1}) }

// lens is the shape of a camera's view for one size of picture.
type lens struct {
	tan       mgl64.Vec2 // of half the field of view, across and up
	focal     float64    // pixels for each unit of tangent
	near, far float64    // far is 0 if there is no limit
}

func (c Camera) lens(width, height int) (lens, error) {
	c = c.filled()
	switch {
	case width < 1 || height < 1:
		return lens{}, fmt.Errorf("scene: a picture of %dx%d pixels; use at least 1x1", width, height)
	case !(c.FOV > 0 && c.FOV < 180):
		return lens{}, fmt.Errorf("scene: a field of view of %v degrees; use more than 0 and less than 180", c.FOV)
	case !(c.Near > 0 && c.Near < maxLength) || !(c.Far == 0 || c.Far > c.Near && c.Far <= maxLength):
		return lens{}, fmt.Errorf("scene: near is %v m and far is %v m; make near positive, and far greater or 0", c.Near, c.Far)
	case !inRange(c.Position):
		return lens{}, errOutOfRange
	}
	tan := math.Tan(mgl64.DegToRad(c.FOV) / 2)
	return lens{mgl64.Vec2{tan * float64(width) / float64(height), tan}, float64(height) / 2 / tan, c.Near, c.Far}, nil
}

// Teleport puts the camera somewhere else, and tells every view's strategy that it jumped.
func (w *World) Teleport(to Camera) {
	w.Camera = to
	w.jumps++
}

// Site returns the site with the given name.
func (w *World) Site(name string) (Site, error) {
	for _, site := range w.Sites {
		if site.Name == name {
			return site, nil
		}
	}
	if len(w.Sites) == 0 {
		return Site{}, fmt.Errorf("there is no site %q: this scene has none; list some under sites: in its file", name)
	}
	names := make([]string, len(w.Sites))
	for i, site := range w.Sites {
		names[i] = site.Name
	}
	return Site{}, fmt.Errorf("there is no site %q; use one of %s", name, strings.Join(names, ", "))
}
