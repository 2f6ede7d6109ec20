package scene

import (
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/zones"
	"example.com/farplane/scene/physics"
)

// Body is an object that physics moves. Its parent is always the zone that holds it. Its field ID is its
// [physics.BodyID], and Shown is its [physics.State] as it is drawn.
type Body zones.Body

// AddBody hands an object to physics, at rest in the zone that it is in. It stays a body until the object is removed.
// It meets the plane, solids and other bodies. If it is moved by hand, it goes on from there at the same velocity.
func (w *World) AddBody(object hp.Transform, shape physics.Body) (*Body, error) {
	z, err := w.physicsFor(object)
	if err != nil {
		return nil, err
	}
	b, err := z.AddBody(object, shape)
	return (*Body)(b), err
}

// Body returns an object's body, such as one from a scene file or a save, or nil if it has none.
func (w *World) Body(object hp.Transform) *Body { return (*Body)(w.zones().BodyOf(object)) }

// Launch sets a body's velocity, in metres a second, and its spin, in radians a
// second. Both are along the axes of the zone that it is in.
func (b *Body) Launch(velocity, spin mgl64.Vec3) error {
	return (*zones.Body)(b).Launch(velocity, spin)
}

// Velocity returns how fast a body moves in its zone and in the universe, in metres a second.
func (b *Body) Velocity() (inZone, inUniverse mgl64.Vec3) { return (*zones.Body)(b).Velocity() }

// Contact says that a body or the player has begun to touch something, or has ceased to.
type Contact struct {
	Began bool
	// Body is a body's object, or zero for the player. Other is another body's, or what was
	// given to AddSolid or AddMeshSolid, or zero for the plane. Removing either ends the touch.
	Body, Other hp.Transform
	Player      bool
	Time        float64 // on the world's clock, to a tick of physics

	// The rest are zero for an end.
	Point, Normal mgl64.Vec3 // in the universe; the normal points to Body
	Speed         float64    // at which the two closed along the normal, in metres a second
}

// OnContact has f called for each contact until cancel is called. That happens in [World.Step], after
// the bodies have moved, and f may change the world. A nil f, or a closed world, is ignored.
func (w *World) OnContact(f func(Contact)) (cancel func()) {
	z, err := w.physics()
	if f == nil || err != nil {
		return func() {}
	}
	return z.OnContact(func(c zones.Contact) { f(Contact(c)) })
}
