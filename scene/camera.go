package scene

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/optics"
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

// Label is text that belongs at an object's origin.
type Label struct {
	Text   string
	Object hp.Transform
}

// Site is a named point of view.
type Site struct {
	Name   string
	Camera Camera
}

// Root returns the camera's place and axes. Its From method gives viewFromNode.
func (c Camera) Root() hp.Root { return optics.Camera(c).Root() }

// LookAt turns the camera toward a point. Both vectors are in the parent's space.
func (c *Camera) LookAt(target, up mgl64.Vec3) { (*optics.Camera)(c).LookAt(target, up) }

// filled returns c with its defaults written out.
func (c Camera) filled() Camera { return Camera(optics.Camera(c).Filled()) }

func (c Camera) lens(width, height int) (geom.Lens, error) {
	return optics.Camera(c).Lens(width, height)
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
