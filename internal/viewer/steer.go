package viewer

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/window"
	"example.com/farplane/scene"
)

const (
	lookRate  = 0.0025 // radians for each window unit that the mouse moves, at a field of view of 60 degrees
	walkSpeed = 3      // metres a second
	runSpeed  = 6
)

// point acts on the pointer. It comes before the keys, since a click is on the picture last drawn.
func (s *Session) point(in *window.Input) {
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
			s.captured = !s.captured
		case click.Button != window.ButtonLeft:
		case in.Captured:
			s.pick(middle(s.rightmost().Area))
		default:
			s.pick(click.At)
		}
	}
}

// steer hands the controls to the walker or the pilot. Steering takes the camera from a flight.
func (s *Session) steer(in *window.Input, dt float64) {
	w, c := s.Loop.World, &s.hands
	c.Look = in.Look.Mul(-lookRate * min(cmp.Or(w.Camera.FOV, 60)/60, 1) / math.Max(s.scale, 1))
	if in.Wheel != 0 {
		s.changeSpeed(in.Wheel)
	}
	if w.Flight() != "" {
		if !c.Steering() {
			return
		}
		s.takeCamera()
	}
	walker := s.walker()
	if walker == nil {
		s.handover.before(&w.Camera)
		s.pilot.Fly(w, c, dt)
		return
	}
	wish, swing := c.Move.Mul(walkSpeed/max(c.Move.Len(), 1)), c.Swing(dt)
	if c.Boost {
		wish = wish.Mul(runSpeed / walkSpeed)
	}
	walker.Move(wish[0], wish[1], wish[2], in.Pressed(window.KeySpace) && !s.state.Paused)
	walker.Look(swing[0], swing[1])
	s.pilot.Velocity = mgl64.Vec3{}
}

// walker returns the player, if there is one and it has the camera.
func (s *Session) walker() *scene.Player {
	if player := s.Loop.World.Player(); player != nil && player.Walking() {
		return player
	}
	return nil
}

// takeCamera ends any flight, and leaves the camera at rest where it is.
func (s *Session) takeCamera() {
	w := s.Loop.World
	s.opening, s.handover = false, handover{}
	s.report(w.Fly(""))
	s.pilot.Take(w)
}
