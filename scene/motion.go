package scene

import (
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/physics"
)

// Animate has an object follow a motion in its parent's space, until it is removed.
// At the top level, the motion is measured from [World.Datum].
func (w *World) Animate(object hp.Transform, m physics.Motion) error {
	if !w.owns(object) {
		return hp.ErrStale
	}
	if err := m.Check(); err != nil {
		return err
	}
	w.systems = append(w.systems, &animation{object, m})
	return nil
}

type animation struct {
	object hp.Transform
	motion physics.Motion
}

func (*animation) phase() phase { return scripted }

func (a *animation) spent(*World) bool { return !a.object.Alive() }

func (a *animation) step(w *World, _ float64) error {
	if !a.object.Alive() {
		return nil
	}
	pose, now := w.pose(a.object.Index()), a.motion.At(w.time)
	pose.Position, pose.Rotation = now.Position, now.Rotation
	if a.object.Parent() == (hp.Transform{}) {
		pose.Position = pose.Position.Add(w.Datum())
	}
	return a.object.SetLocal(pose)
}

type motionSpec struct {
	Velocity point      `key:"velocity" doc:"A length each second, along the parent's axes."`
	Spin     angles     `key:"spin" doc:"Degrees each second, about the parent's axes."`
	Swing    *swingSpec `key:"swing" doc:"A sine wave about its place: a lift or a pendulum."`
	Orbit    *orbitSpec `key:"orbit" doc:"A circle that starts at its place."`
}

type swingSpec struct {
	Offset point   `key:"offset" doc:"The furthest that it moves to either side."`
	Angle  angles  `key:"angle" doc:"The furthest that it turns to either side, in degrees about the parent's axes."`
	Period seconds `key:"period" required:"" above:"0" doc:"The time for a whole cycle."`
	Phase  float64 `key:"phase" doc:"The part of a cycle that has passed at time 0."`
}

type orbitSpec struct {
	Center point      `key:"center" required:"" doc:"The centre, measured from the object's position."`
	Axis   [3]float64 `key:"axis" doc:"It goes anticlockwise seen from the tip of this. Default [0, 1, 0]."`
	Period seconds    `key:"period" required:"" above:"0" doc:"The time for a lap."`
	Turn   bool       `key:"turn" doc:"It keeps the same side toward the centre."`
}

// motion returns how an object moves from its starting pose. A nil spec rests.
func (s *motionSpec) motion(start hp.Pose) physics.Motion {
	m := physics.Motion{Position: start.Position, Rotation: start.Rotation}
	if s == nil {
		return m
	}
	m.Velocity, m.Spin = s.Velocity.vec(), s.Spin.radians()
	if swing := s.Swing; swing != nil {
		m.Swing = physics.Swing{Offset: swing.Offset.vec(), Angle: swing.Angle.radians(), Period: float64(swing.Period), Phase: swing.Phase}
	}
	if orbit := s.Orbit; orbit != nil {
		m.Orbit = physics.Orbit{Center: orbit.Center.vec(), Axis: mgl64.Vec3(orbit.Axis), Period: float64(orbit.Period), Turn: orbit.Turn}
	}
	return m
}

func (b *builder) addMotion(spec *objectSpec, node hp.Transform) error {
	if spec.Motion == nil {
		return nil
	}
	return b.world.Animate(node, spec.Motion.motion(b.world.pose(node.Index())))
}
