package scenefile

import (
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/physics"
)

// Motion is the value of the key motion.
type Motion struct {
	Velocity Point  `key:"velocity" doc:"A length per second, along the parent's axes."`
	Spin     Angles `key:"spin" doc:"Degrees per second, about the parent's axes."`
	Swing    *Swing `key:"swing" doc:"A sine wave about its place: a lift or a pendulum."`
	Orbit    *Orbit `key:"orbit" doc:"A circle that starts at its place."`
}

// Swing is a part of a Motion.
type Swing struct {
	Offset Point   `key:"offset" doc:"The furthest that it moves to either side."`
	Angle  Angles  `key:"angle" doc:"The furthest that it turns to either side, in degrees about the parent's axes."`
	Period Seconds `key:"period" required:"" above:"0" doc:"The time for a whole cycle."`
	Phase  float64 `key:"phase" doc:"The fraction of a cycle that has passed at time 0."`
}

// Orbit is a part of a Motion.
type Orbit struct {
	Center Point      `key:"center" required:"" doc:"The centre, measured from the object's position."`
	Axis   [3]float64 `key:"axis" doc:"The axis of the orbit. Seen from its tip, the object goes anticlockwise. Default [0, 1, 0]."`
	Period Seconds    `key:"period" required:"" above:"0" doc:"The time for a lap."`
	Turn   bool       `key:"turn" doc:"It keeps the same side toward the centre."`
}

// From returns how an object moves from its starting pose. A nil spec rests.
func (s *Motion) From(start hp.Pose) physics.Motion {
	m := physics.Motion{Position: start.Position, Rotation: start.Rotation}
	if s == nil {
		return m
	}
	m.Velocity, m.Spin = s.Velocity.Vec(), s.Spin.Radians()
	if swing := s.Swing; swing != nil {
		m.Swing = physics.Swing{Offset: swing.Offset.Vec(), Angle: swing.Angle.Radians(), Period: float64(swing.Period), Phase: swing.Phase}
	}
	if orbit := s.Orbit; orbit != nil {
		m.Orbit = physics.Orbit{Center: orbit.Center.Vec(), Axis: mgl64.Vec3(orbit.Axis), Period: float64(orbit.Period), Turn: orbit.Turn}
	}
	return m
}
