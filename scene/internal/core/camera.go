package core

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene/internal/optics"
)

// EyeHeight is that of someone who stands, in metres.
const EyeHeight = 1.7

// Standing returns the eye of someone at the origin.
func Standing() mgl64.Vec3 { return mgl64.Vec3{0, EyeHeight, 0} }

// MaxSites limits the sites of a scene file and of a save.
const MaxSites = 100_000

// Site is a named point of view.
type Site struct {
	Name   string
	Camera optics.Camera
}

// Site returns the site with the given name.
func (w *World) Site(name string) (Site, error) {
	if w.Owner == nil {
		return Site{}, ErrZero
	}
	for _, site := range *w.Sites {
		if site.Name == name {
			return site, nil
		}
	}
	var names []string
	for _, site := range *w.Sites {
		names = append(names, site.Name)
	}
	if names == nil {
		return Site{}, fmt.Errorf("there is no site %q: this scene has none; list some under sites: in its file", name)
	}
	return Site{}, fmt.Errorf("there is no site %q; use one of %s", name, strings.Join(names, ", "))
}

// cameraControl says who has the camera, and whether it has jumped.
type cameraControl struct {
	// Driver is what has the camera, or nil. If it keeps cameras of its own, it is a CameraKeeper.
	Driver interface {
		Drive(c *optics.Camera, dt float64) error
	}
	// Teleports counts the camera's jumps. Each view keeps the count that it last saw.
	Teleports uint64

	tether     optics.Tether
	teleported bool // since the last step ended
}

// A CameraKeeper is a driver that has cameras of its own.
type CameraKeeper interface {
	// HoldCameras calls [World.Hold] for each.
	HoldCameras()
}

// Hold leaves a camera where it was, if the object that carried it or its scope has been removed.
func (w *World) Hold(c *optics.Camera, tether *optics.Tether) {
	if tether.Hold(c); w.ScopeRemoved(c.Scope) {
		c.Scope = ""
	}
}

// HoldCamera is Hold for the world's own camera and its driver's.
func (w *World) HoldCamera() {
	w.Hold(w.Camera, &w.tether)
	if keeper, is := w.Driver.(CameraKeeper); is {
		keeper.HoldCameras()
	}
}

// CameraFree reports whether a change to the camera will last.
func (w *World) CameraFree() bool {
	free, says := w.Driver.(interface{ Free() bool })
	return w.Driver == nil || says && free.Free()
}

// Teleport puts the camera somewhere else, and tells every view's strategy that it jumped.
func (w *World) Teleport(to optics.Camera) {
	if w.Owner == nil {
		return
	}
	*w.Camera, w.teleported = to, true
	w.Teleports++
	w.HoldCamera()
}

// Teleported reports whether the camera has jumped since the last step ended.
func (w *World) Teleported() bool { return w.teleported }
