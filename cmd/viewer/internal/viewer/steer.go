package viewer

import (
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene"
	"example.com/farplane/scene/pilot"
)

// chooseDriver gives the camera to the user if the controls steer it, or if nothing has it.
// It returns the controls that are left for the driver.
func (s *Session) chooseDriver(c pilot.Controls) pilot.Controls {
	w := s.Loop.World
	if c.Notches != 0 && !s.usesMapCamera() {
		s.changeSpeed(c.Notches)
		c.Notches = 0
	}
	c.Jump = c.Jump && !s.app.Paused
	switch w.Driver().(type) {
	case nil:
		w.SetDriver(s.userCamera())
	case *pilot.FlyCamera, *pilot.MapCamera:
	case *scene.Player:
		s.pilot.Velocity = mgl64.Vec3{}
	default:
		if c.Steering() {
			s.takeCamera()
		}
	}
	return c
}

// takeCamera gives the camera to the user, at rest, unless the player has it.
func (s *Session) takeCamera() {
	s.drifting = false
	if s.walker() == nil {
		s.Loop.World.SetDriver(s.userCamera())
	}
	s.pilot.Stop()
	s.mapCamera.Stop()
	s.timeline.chased = -1
}

// userCamera returns the driver that the user steers when not on foot.
func (s *Session) userCamera() scene.Driver {
	if s.mapMode {
		return s.mapCamera
	}
	return s.pilot
}

// goTo teleports the camera, and hands it to the user.
func (s *Session) goTo(camera scene.Camera) {
	s.Loop.World.Teleport(camera)
	s.takeCamera()
	s.pilot.FitSpeed()
}

func (s *Session) goHome(command) error {
	s.goTo(s.home)
	return nil
}
