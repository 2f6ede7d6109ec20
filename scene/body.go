package scene

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/physics"
)

// Body is an object that physics moves. Its parent is always the zone that holds it.
type Body struct {
	world *World
	node  hp.Transform
	bodyState
}

type bodyState struct {
	ID    physics.BodyID `json:"id"`
	Shown physics.State  `json:"shown"` // as it is drawn
}

// AddBody hands an object to physics, at rest in the zone that it is in. It stays a
// body until the object is removed. It meets the plane, solids and other bodies.
func (w *World) AddBody(object hp.Transform, shape physics.Body) (*Body, error) {
	if !w.store.Owns(object) {
		return nil, hp.ErrStale
	}
	z := w.zoned()
	if _, carries := z.ids[object]; carries || z.carriesSolid(object) || z.checkFixed(w, object) != nil {
		return nil, errors.New("scene: a body cannot be a zone or a solid, carry one, or ride on another body; make it an object of its own")
	}
	if err := z.refresh(w); err != nil {
		return nil, err
	}
	at, err := z.stateOf(w, hp.Root{Anchor: object})
	if err != nil {
		return nil, err
	}
	at = z.nest.Locate(at)
	at.Velocity, at.Spin = zero, zero
	b := &Body{w, object, bodyState{Shown: at}}
	if b.ID, err = z.sim.Add(shape, at); err != nil {
		return nil, err
	}
	if err := object.SetParent(z.spaces[at.Zone].node, hp.KeepUniverse); err != nil {
		return nil, errors.Join(err, z.sim.Remove(b.ID))
	}
	z.bodies = append(z.bodies, b)
	return b, nil
}

func (z *zoneSystem) carriesSolid(object hp.Transform) bool {
	return slices.ContainsFunc(z.solids, func(n hp.Transform) bool {
		for n != object && n != (hp.Transform{}) {
			n = n.Parent()
		}
		return n == object
	})
}

// Launch sets a body's velocity, in metres a second, and its spin, in radians a
// second. Both are along the axes of the zone that it is in.
func (b *Body) Launch(velocity, spin mgl64.Vec3) error {
	at := b.Shown
	at.Velocity, at.Spin = velocity, spin
	return b.place(at)
}

// Velocity returns how fast a body moves in its zone and in the universe, in metres a second.
func (b *Body) Velocity() (inZone, inUniverse mgl64.Vec3) {
	return b.Shown.Velocity, b.world.zones().nest.Convert(b.Shown, physics.World).Velocity
}

func (b *Body) place(at physics.State) error {
	if err := b.world.zones().sim.Place(b.ID, at); err != nil {
		return err
	}
	b.Shown = at
	return b.pose()
}

// advance brings the drawn state to the present.
func (b *bodyState) advance(w *World) {
	if b.Shown.Time == w.time {
		return
	}
	if now, exists := w.zones().sim.At(b.ID, w.time); exists {
		b.Shown = now
	}
}

// pose puts the object where the drawn state says.
func (b *Body) pose() error {
	w := b.world
	place, pose := w.zones().placeOf(w, b.Shown), poseOf(b.node)
	if place.Anchor != b.node.Parent() {
		if err := b.node.SetParent(place.Anchor, hp.KeepLocal); err != nil {
			return err
		}
	} else if pose.Position == place.Position && pose.Rotation == place.Rotation {
		return nil
	}
	pose.Position, pose.Rotation = place.Position, place.Rotation
	return b.node.SetLocal(pose)
}

func (z *zoneSystem) showBodies(w *World) error {
	z.bodies = slices.DeleteFunc(z.bodies, func(b *Body) bool {
		return !b.node.Alive() && z.sim.Remove(b.ID) == nil
	})
	for _, b := range z.bodies {
		b.advance(w)
		b.Shown = z.surviving(b.Shown)
		if err := b.pose(); err != nil {
			return err
		}
	}
	return nil
}

// surviving takes a state out of a zone whose object was removed, as physics soon will.
func (z *zoneSystem) surviving(s physics.State) physics.State {
	if s.Zone != physics.World && !z.spaces[s.Zone].holds() {
		return z.nest.Locate(s)
	}
	return s
}
