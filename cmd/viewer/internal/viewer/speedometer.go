package viewer

import (
	"example.com/farplane/scene"
)

// speedometer measures how fast a camera moves through its parent's space.
type speedometer struct {
	last   scene.Camera
	seen   bool
	speeds [2]float64 // of the last two frames
}

func (s *speedometer) watch(c scene.Camera, dt float64) {
	if s.seen && dt > 0 && c.Parent == s.last.Parent {
		s.speeds = [2]float64{s.speeds[1], c.Position.Sub(s.last.Position).Len() / dt}
	}
	s.last, s.seen = c, true
}

// speed is the lesser of the last two, since a teleport is no speed.
func (s *speedometer) speed() float64 { return min(s.speeds[0], s.speeds[1]) }
