package motion

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/physics"
)

// animation is the system that has an object follow a motion.
type animation struct {
	mover
	motion  physics.Motion
	left    placement // where it last saw the object
	time    float64   // and when
	changed bool      // the motion is no longer the one that it was given
}

// placement is where an object is in its parent.
type placement struct {
	parent   hp.Transform
	position mgl64.Vec3
	rotation mgl64.Quat
}

func placementOf(object hp.Transform) placement {
	pose := core.PoseOf(object)
	return placement{object.Parent(), pose.Position, pose.Rotation}
}

// inMotion returns the position as a motion measures it.
func (p placement) inMotion(w *core.World) mgl64.Vec3 {
	if p.parent == (hp.Transform{}) {
		return p.position.Sub(w.Datum())
	}
	return p.position
}

// Animate has an object follow a motion from now on, and from where it is unless the motion says where. The zero motion stops it.
func Animate(w *core.World, object hp.Transform, m physics.Motion) error {
	if !w.Owns(object) {
		return hp.ErrStale
	}
	if m == (physics.Motion{}) {
		return cmp.Or(w.Usable(), Of(w).stop(object))
	}
	at := placementOf(object)
	m.Position, m.Rotation, m.Start = cmp.Or(m.Position, at.inMotion(w)), cmp.Or(m.Rotation, at.rotation), m.Start+w.Time
	return follow(w, object, m)
}

// follow has an object follow a motion exactly as it is.
func follow(w *core.World, object hp.Transform, m physics.Motion) error {
	if err := cmp.Or(w.Usable(), m.Check()); err != nil {
		return err
	}
	movers := Of(w)
	if err := movers.stop(object); err != nil {
		return err
	}
	a := &animation{mover: mover{world: w, object: object, movers: movers}, motion: m}
	a.extension, movers.animations[object] = w.Extend(core.Scripted, a), a
	a.note(w.Time)
	return nil
}

func (a *animation) note(time float64) { a.left, a.time = placementOf(a.object), time }

// Step puts the object where the motion is at a time.
func (a *animation) Step(time, _ float64) error {
	a.followHand()
	now := a.motion.At(time)
	err := a.place(now.Position, now.Rotation)
	a.note(time)
	return err
}

// followHand shifts the motion so that it goes on from wherever the program has put the object.
func (a *animation) followHand() {
	now := placementOf(a.object)
	if now == a.left || a.Expired() {
		return
	}
	was := a.motion.At(a.time)
	if now.position != a.left.position || now.parent != a.left.parent {
		a.motion.Position = a.motion.Position.Add(now.inMotion(a.world).Sub(was.Position))
	}
	if now.rotation != a.left.rotation { // a motion turns its first rotation from the left
		a.motion.Rotation = cmp.Or(a.motion.Rotation, mgl64.QuatIdent()).Mul(was.Rotation.Conjugate()).Mul(now.rotation).Normalize()
	}
	a.left, a.changed = now, true
}

// FollowMove tells a move of the whole world from one by hand.
func (a *animation) FollowMove(m core.Move) {
	if a.followHand(); a.left.parent == (hp.Transform{}) {
		a.left.position = m.Of(a.left.position)
	}
}
