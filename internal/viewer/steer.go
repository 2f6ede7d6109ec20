package viewer

import (
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/render/window"
	"example.com/farplane/scene"
	"example.com/farplane/scene/pilot"
)

// handlePointer acts on the mouse. It comes before the keys, since a click is on the picture last drawn.
func (s *Session) handlePointer(in *window.Input) {
	switch {
	case in.Captured:
		s.aim = mgl64.Vec2{}
	case in.Cursor != s.cursor && in.Buttons == 0 && s.state.Now > 0:
		s.aimMagnifier(in.Cursor)
	}
	s.cursor = in.Cursor
	for _, click := range in.Clicks {
		switch {
		case click.Button == window.ButtonRight:
			s.captured = !s.captured && !s.readsMap()
		case click.Button != window.ButtonLeft:
		case in.Captured:
			s.pick(s.Loop.Rightmost().Middle())
		case !s.clickControl(click.At):
			s.pickOrMeasure(click.At)
		}
	}
}

// steer gives the controls to the player or the pilot. Steering takes the camera from any other driver.
func (s *Session) steer(c pilot.Controls) {
	w := s.Loop.World
	if c.Notches != 0 && !s.readsMap() {
		s.changeSpeed(c.Notches)
		c.Notches = 0
	}
	c.Jump = c.Jump && !s.state.Paused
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
	pilot.Steer(w, c)
}

// walker returns the player, if that has the camera.
func (s *Session) walker() *scene.Player {
	player, _ := s.Loop.World.Driver().(*scene.Player)
	return player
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
	if s.mapping {
		return s.mapCamera
	}
	return s.pilot
}
