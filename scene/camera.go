package scene

import (
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/optics"
)

// Camera is a point of view. It looks along its own -Z, with +Y up.
//
//	Parent     the object that carries it, and that the root is attached to; zero for the universe
//	Position   in the parent's space
//	Rotation   likewise; zero means no rotation
//	FOV        vertical, in degrees; 0 means 60
//	Near, Far  metres; 0 means 5 mm, and no limit
//	Focus      the distance to what it is looking at, which flights circle; 0 means 10 m
//	Scope      the key of the scope that it is in; "" for the public one
//
// Its methods are:
//
//	LookAt(target, up)  turns it toward a point, both in the parent's space, and sets Focus
//	Attach(parent)      gives it another parent, and leaves it where it is
//	UniversePosition()  returns where it is in the universe
//	Root()              returns its place and axes, whose From method gives viewFromNode
type Camera = optics.Camera

// Site is a Camera with a Name.
type Site = core.Site

// Site returns the site with the given name.
func (w *World) Site(name string) (Site, error) { return w.core.Site(name) }

// A Driver moves the camera. A world has at most one at a time, such as a flight, the
// player or a chase camera. With none, the camera is the program's to set.
//
// A driver that moves the camera on from wherever it is, as free flight does, should
// also have a method Free() bool that returns true. Zones then carry the camera as they
// do one with no driver, and the player may take it over.
type Driver interface {
	// Drive is called in each Step, after physics and before effects. dt may be 0.
	Drive(c *Camera, dt float64) error
}

// SetDriver hands the camera to a driver, or with nil to none. The one before is no longer called.
func (w *World) SetDriver(d Driver) { w.core.Driver = d }

// Driver returns what has the camera, or nil.
func (w *World) Driver() Driver { return w.core.Driver }

// Teleport puts the camera somewhere else, and tells every view's strategy that it jumped.
func (w *World) Teleport(to Camera) { w.core.Teleport(to) }

// Teleported reports whether the camera has jumped since the last Step ended, for a system that follows it.
func (w *World) Teleported() bool { return w.core.Teleported() }
