// Package motion holds the systems that move an object as a function of time: along
// a scripted motion, or along an agent's route.
package motion

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/physics"
)

// World is what these systems need of their world.
type World interface {
	Datum() mgl64.Vec3
	ScopeOf(node hp.Transform) string
}

// Movers knows which objects these systems move, for physics to ask. The zero Movers is ready.
type Movers struct {
	animations map[hp.Transform]*Animation
	agents     map[hp.Transform]bool
}

// Motion returns the motion that an object follows, if it has one.
func (m *Movers) Motion(object hp.Transform) (motion physics.Motion, moves bool) {
	if a := m.animations[object]; a != nil {
		return a.motion, true
	}
	return physics.Motion{}, false
}

// IsAgent reports whether an object walks as an agent.
func (m *Movers) IsAgent(object hp.Transform) bool { return m.agents[object] }

// mover is an object that a system moves until it is removed.
type mover struct {
	world  World
	movers *Movers
	object hp.Transform
}

// Expired reports whether the object was removed.
func (m *mover) Expired() bool { return !m.object.Alive() }

// Close forgets the object.
func (m *mover) Close() error {
	delete(m.movers.animations, m.object)
	delete(m.movers.agents, m.object)
	return nil
}

// place moves the object in its parent's space, or at the top level from the world's datum.
func (m *mover) place(position mgl64.Vec3, rotation mgl64.Quat) error {
	if m.Expired() {
		return nil
	}
	pose, err := m.object.Local()
	if pose.Position, pose.Rotation = position, rotation; m.object.Parent() == (hp.Transform{}) {
		pose.Position = position.Add(m.world.Datum())
	}
	return cmp.Or(err, m.object.SetLocal(pose))
}

// Animation is the system that has an object follow a motion.
type Animation struct {
	mover
	motion physics.Motion
}

// Animate returns a new Animation.
func (m *Movers) Animate(w World, object hp.Transform, motion physics.Motion) *Animation {
	if m.animations == nil {
		m.animations = map[hp.Transform]*Animation{}
	}
	m.animations[object] = &Animation{mover{w, m, object}, motion}
	return m.animations[object]
}

// Step puts the object where the motion is at a time.
func (a *Animation) Step(time, _ float64) error {
	now := a.motion.At(time)
	return a.place(now.Position, now.Rotation)
}
