package scene

import "example.com/farplane/scene/internal/optics"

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

// cameraControl says who has the camera, and whether it has jumped.
type cameraControl struct {
	driver     Driver
	tether     optics.Tether
	teleported bool   // since the last step ended
	teleports  uint64 // so far; each view keeps the count that it last saw
}

// hold leaves a camera where it was, if the object that carried it or its scope has been removed.
func (w *World) hold(c *Camera, tether *optics.Tether) {
	if tether.Hold((*optics.Camera)(c)); w.scopeRemoved(c.Scope) {
		c.Scope = ""
	}
}

func (w *World) holdCamera() {
	w.hold(&w.Camera, &w.control.tether)
	if d, keepsOwn := w.Driver().(interface{ holdCameras() }); keepsOwn {
		d.holdCameras()
	}
}

// SetDriver hands the camera to a driver, or with nil to none. The one before is no longer called.
func (w *World) SetDriver(d Driver) { w.control.driver = d }

// Driver returns what has the camera, or nil.
func (w *World) Driver() Driver { return w.control.driver }

// cameraFree reports whether a change to the camera will last.
func (w *World) cameraFree() bool {
	free, says := w.Driver().(interface{ Free() bool })
	return w.Driver() == nil || says && free.Free()
}

// Teleport puts the camera somewhere else, and tells every view's strategy that it jumped.
func (w *World) Teleport(to Camera) {
	w.Camera, w.control.teleported = to, true
	w.control.teleports++
	w.holdCamera()
}

// Teleported reports whether the camera has jumped since the last Step ended, for a system that follows it.
func (w *World) Teleported() bool { return w.control.teleported }
