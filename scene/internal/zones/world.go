package zones

import (
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/motion"
	"example.com/farplane/scene/physics"
)

// Find returns the physics of a world, or nil if nothing has needed it yet.
func Find(w *core.World) *System { return core.Find[System](w) }

// start is Find, and adds the system if there is none.
func start(w *core.World) (*System, error) {
	if z, err := Find(w), w.Usable(); z != nil || err != nil {
		return z, err
	}
	z := &System{
		world: w, movers: motion.Of(w), camera: w.Camera, layout: newLayout(space{}), stale: true,
		solidOf: map[hp.Transform]*solid{}, owners: map[uint64]hp.Transform{}, meshes: meshCache{}, bodyOf: map[hp.Transform]*Body{},
	}
	w.Extend(core.Following, core.Script(z.carryCamera))
	w.Extend(core.Simulated, z)
	return z, nil
}

// withObject calls f if an object is one of the world's.
func withObject(w *core.World, object hp.Transform, f func(z *System) error) error {
	if !w.Owns(object) {
		return hp.ErrStale
	}
	z, err := start(w)
	if err != nil {
		return err
	}
	return f(z)
}

// AddZone makes an object a zone.
func AddZone(w *core.World, object hp.Transform, zone Zone) error {
	return withObject(w, object, func(z *System) error { return z.addZone(object, zone) })
}

// AddSolid has an object collide as the box around its mesh.
func AddSolid(w *core.World, object hp.Transform) error {
	return withObject(w, object, func(z *System) error { return z.addSolid(object) })
}

// AddMeshSolid has the triangles of an object or a source collide, and those of all that is below it.
func AddMeshSolid(w *core.World, object hp.Transform) error {
	return withObject(w, object, func(z *System) error { return z.addMeshSolid(object) })
}

// AddBody hands an object to physics, at rest in the zone that it is in.
func AddBody(w *core.World, object hp.Transform, shape physics.Body) (b *Body, err error) {
	err = withObject(w, object, func(z *System) error {
		b, err = z.addBody(object, shape)
		return err
	})
	return b, err
}

// AddPlayer puts a walker 1.8 m tall where the camera is.
func AddPlayer(w *core.World) (*Player, error) {
	z, err := start(w)
	if err != nil {
		return nil, err
	}
	return z.addPlayer()
}

// SetGravity sets the pull outside all zones.
func SetGravity(w *core.World, gravity mgl64.Vec3) error {
	if !geom.InRange(gravity) {
		return hp.ErrNotFinite
	}
	z, err := start(w)
	if err == nil {
		z.setGravity(gravity)
	}
	return err
}

// OnContact has f called for each contact, until cancel is called. A nil f, or a closed world, is ignored.
func OnContact(w *core.World, f func(Contact)) (cancel func()) {
	z, err := start(w)
	if f == nil || err != nil {
		return func() {}
	}
	return z.onContact(f)
}

// source reports whether a node stands for a source, and returns its ground if that is a grid.
func (z *System) source(node hp.Transform) (grid *physics.HeightField, found bool) {
	s := z.world.Sources.At(node)
	if provider, is := s.(interface{ HeightField() physics.HeightField }); is {
		return new(provider.HeightField()), true
	}
	return nil, s != nil
}
