package scene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/motion"
	"example.com/farplane/scene/physics"
)

// Zone is a volume with its own gravity, which carries whatever is inside it:
// bodies, the player and the free camera. All of it is in its object's space.
type Zone struct {
	Center  mgl64.Vec3
	Size    mgl64.Vec3 // the edges of a box, or
	Radius  float64    // the radius of a sphere
	Gravity mgl64.Vec3 // metres a second squared; that of the zone around it is not added
}

// zoneSystem ties a physics simulation to the nodes of a world. The simulation's
// world zone is the space of the stage, so MoveTo changes nothing in it.
type zoneSystem struct {
	world *World
	// spaces is indexed by physics.ZoneID. It only grows, so states outlive a rebuild.
	spaces  []zoneSpace
	ids     map[hp.Transform]physics.ZoneID
	solids  []hp.Transform
	gravity *mgl64.Vec3 // the world's, if it was set
	stale   bool        // the nest lacks something that was added

	nest   *physics.Zones
	sim    *physics.Sim
	bodies []*Body
	player *Player
	cameraState
}

// zoneSpace is a node whose space physics knows: a zone, an ancestor of one, or a carrier of solids.
type zoneSpace struct {
	node   hp.Transform
	parent physics.ZoneID
	added  bool // it became a zone after the world was loaded
	Zone
}

func (s *zoneSpace) holds() bool { return s.Radius > 0 || s.Size != zero }

func (w *World) zoned() *zoneSystem {
	z := w.zones()
	if z == nil {
		z = &zoneSystem{world: w, spaces: make([]zoneSpace, 1), ids: map[hp.Transform]physics.ZoneID{}, stale: true}
		w.extend(z, Simulated, hp.Transform{})
		w.extend(script(z.followCamera), Following, hp.Transform{})
	}
	return z
}

// zones returns nil until something needs physics.
func (w *World) zones() *zoneSystem { return find[zoneSystem](w) }

// AddZone makes an object a zone. Zones nest as their objects do. Neither the object
// nor its ancestors may be scaled, and they must move only by [World.Animate],
// called before the next Step: physics has to know where they will be.
func (w *World) AddZone(object hp.Transform, zone Zone) error {
	if !w.store.Owns(object) {
		return hp.ErrStale
	}
	if (zone.Radius == 0) == (zone.Size == zero) {
		return errors.New("scene: a zone needs either a size or a radius; give one of them")
	}
	if _, err := physics.NewZones([]physics.Zone{{}, {Name: w.Name(object), Center: zone.Center, Size: zone.Size, Radius: zone.Radius, Gravity: zone.Gravity}}); err != nil {
		return err
	}
	z := w.zoned()
	if err := errors.Join(w.checkUnscaled(object), z.checkFixed(w, object)); err != nil {
		return err
	}
	id := z.idOf(object)
	s := &z.spaces[id]
	s.Zone, s.added, z.stale = zone, s.added || w.baseline != nil && !s.holds(), true
	return nil
}

// SetGravity sets the pull outside all zones, in metres a second squared. Until it
// is called, that is 9.81 downward over the plane, and nothing elsewhere.
func (w *World) SetGravity(gravity mgl64.Vec3) error {
	if !geom.InRange(gravity) {
		return hp.ErrNotFinite
	}
	z := w.zoned()
	z.gravity, z.stale = &gravity, true
	return nil
}

func (w *World) checkUnscaled(node hp.Transform) error {
	for ; node != (hp.Transform{}); node = node.Parent() {
		if poseOf(node).Scale != (mgl64.Vec3{1, 1, 1}) {
			return errors.New("scene: a zone, or a moving solid's parent, is scaled or lies under a scaled object; take the scale off, and put the scaled shape in a child")
		}
	}
	return nil
}

// checkFixed refuses a zone or a solid that a body would carry about.
func (z *zoneSystem) checkFixed(w *World, object hp.Transform) error {
	for n := object; n != (hp.Transform{}); n = n.Parent() {
		if slices.ContainsFunc(z.bodies, func(b *Body) bool { return b.node == n }) ||
			shared[motion.Movers](w).IsAgent(n) {
			return errors.New("scene: a zone or a solid cannot be, or ride on, a body or an agent; move it with a motion")
		}
	}
	return nil
}

// idOf returns a node's number in physics, and gives it and its ancestors one if need be.
func (z *zoneSystem) idOf(node hp.Transform) physics.ZoneID {
	id, known := z.ids[node]
	if !known && node != (hp.Transform{}) {
		parent := z.idOf(node.Parent())
		id = physics.ZoneID(len(z.spaces))
		z.spaces, z.ids[node], z.stale = append(z.spaces, zoneSpace{node: node, parent: parent}), id, true
	}
	return id
}

// home returns the nearest zone among a node and its ancestors.
func (z *zoneSystem) home(node hp.Transform) physics.ZoneID {
	for ; node != (hp.Transform{}); node = node.Parent() {
		if id, known := z.ids[node]; known && z.spaces[id].holds() {
			return id
		}
	}
	return physics.World
}

// stateOf returns a place in the world as a state at rest in the zone that its anchor belongs to.
func (z *zoneSystem) stateOf(w *World, place hp.Root) (physics.State, error) {
	id := z.home(place.Anchor)
	place, err := place.Attach(z.spaces[id].node)
	if id == physics.World {
		place.Position = place.Position.Sub(w.Datum())
	}
	return physics.State{Zone: id, Time: w.time, Kinematics: physics.Kinematics{Position: place.Position, Rotation: place.Rotation}}, err
}

// placeOf undoes stateOf.
func (z *zoneSystem) placeOf(w *World, s physics.State) hp.Root {
	if s.Zone == physics.World {
		s.Position = s.Position.Add(w.Datum())
	}
	return hp.Root{Anchor: z.spaces[s.Zone].node, Position: s.Position, Rotation: s.Rotation}
}

// longestLead limits how far physics is asked to run ahead of a window, in seconds.
const longestLead = 0.1

func (z *zoneSystem) Step(_, dt float64) error {
	w := z.world
	if err := z.refresh(w); err != nil {
		return err
	}
	if z.player != nil {
		if err := z.player.steer(dt); err != nil {
			return err
		}
	}
	if w.RealTime {
		z.sim.Follow(w.time + min(dt, longestLead)) // a frame ahead, so that the next finds its ticks ready
	} else {
		z.sim.Step(w.time)
	}
	return z.showBodies(w)
}

// refresh makes the nest and the simulation anew if a zone or a solid came or went.
func (z *zoneSystem) refresh(w *World) error {
	if w.closed {
		return errClosed
	}
	z.forgetRemoved()
	if !z.stale {
		return nil
	}
	list, err := z.describe(w)
	if err != nil {
		return err
	}
	nest, err := physics.NewZones(list)
	if err != nil {
		return fmt.Errorf("scene: %w", err)
	}
	sim, err := physics.New(nest, w.time)
	if err != nil {
		return err
	}
	if z.sim != nil {
		z.sim.Close()
		if err := sim.Restore(z.sim.Snapshot()); err != nil {
			return err
		}
	}
	z.nest, z.sim, z.stale = nest, sim, false
	return nil
}

func (z *zoneSystem) forgetRemoved() {
	count := len(z.solids)
	z.solids = slices.DeleteFunc(z.solids, func(n hp.Transform) bool { return !n.Alive() })
	z.stale = z.stale || len(z.solids) != count
	for i := range z.spaces {
		if s := &z.spaces[i]; s.holds() && !s.node.Alive() {
			s.Zone, z.stale = Zone{}, true
		}
	}
}

// describe lists the spaces, with their motions and their solids, for physics.
func (z *zoneSystem) describe(w *World) ([]physics.Zone, error) {
	movers := shared[motion.Movers](w)
	boxes, err := z.boxes(w, movers)
	if err != nil {
		return nil, err
	}
	list := make([]physics.Zone, len(z.spaces))
	for id, s := range z.spaces {
		motion, moves := movers.Motion(s.node)
		switch {
		case moves || id == 0:
		case s.node.Alive():
			pose := poseOf(s.node)
			if motion = (physics.Motion{Position: pose.Position, Rotation: pose.Rotation}); s.parent == physics.World {
				motion.Position = motion.Position.Sub(w.Datum())
			}
		case z.nest != nil && id < z.nest.Len(): // a walker may have to leave it yet
			motion = z.nest.Zone(physics.ZoneID(id)).Motion
		}
		list[id] = physics.Zone{
			Name: w.Name(s.node), Parent: s.parent, Motion: motion,
			Center: s.Center, Size: s.Size, Radius: s.Radius, Gravity: s.Gravity, Boxes: boxes[physics.ZoneID(id)],
		}
	}
	if list[0].Ground = w.Environment.Ground == Plane; z.gravity != nil {
		list[0].Gravity = *z.gravity
	} else if list[0].Ground {
		list[0].Gravity[1] = -9.81
	}
	return list, nil
}

// Close stops the simulation's goroutine.
func (z *zoneSystem) Close() error {
	if z.sim != nil {
		z.sim.Close()
	}
	return nil
}
