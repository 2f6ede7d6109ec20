package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/physics"
)

// cameraState is what the zones know of the camera.
type cameraState struct {
	Seen    physics.State `json:"seen"`   // where it was at the last step, in the zone that held it
	Local   mgl64.Vec3    `json:"local"`  // its position in its parent then
	Facing  mgl64.Quat    `json:"facing"` // its rotation then
	Easing  float64       `json:"easing"` // seconds for which it is still being rolled upright
	parent  hp.Transform  // its parent then
	watched bool          // there was a last step
}

const (
	easeConstant = 0.25 // seconds in which the camera's roll falls by a factor of e
	easeTime     = 4    // seconds after which none is left to see
)

// Whereabouts says which zones hold the camera, and how fast it goes.
type Whereabouts struct {
	Zones         []string // their names, outermost first; empty outside all zones
	ZoneSpeed     float64  // metres a second, in the innermost
	UniverseSpeed float64  // metres a second
}

// Whereabouts fills in where the camera was at the last Step, using the slice that
// is there already. It returns false if the world has no zones.
func (w *World) Whereabouts(into *Whereabouts) bool {
	z := w.zones()
	if z == nil || z.nest == nil || !slices.ContainsFunc(z.spaces, func(s zoneSpace) bool { return s.holds() }) {
		return false
	}
	into.Zones = into.Zones[:0]
	for id := z.Seen.Zone; id != physics.World; id = z.spaces[id].parent {
		if z.spaces[id].holds() {
			into.Zones = append(into.Zones, cmp.Or(w.Name(z.spaces[id].node), "zone"))
		}
	}
	slices.Reverse(into.Zones)
	into.ZoneSpeed, into.UniverseSpeed = z.Seen.Velocity.Len(), z.nest.Convert(z.Seen, physics.World).Velocity.Len()
	return true
}

// followCamera hands the free camera to the innermost zone that holds it. Any other driver keeps its camera.
func (z *zoneSystem) followCamera(dt float64) error {
	w := z.world
	if z.nest == nil || z.player != nil && z.player.Walking() {
		return nil
	}
	c := &w.Camera
	if !c.Parent.Alive() && c.Parent != (hp.Transform{}) || !geom.InRange(c.Position) {
		return nil // a view says what is wrong
	}
	now, err := z.stateOf(w, c.Root())
	if err != nil {
		return err
	}
	home, steady := now.Zone, z.watched && !w.Teleported()
	switch now = z.nest.Locate(now); {
	case steady && dt > 0:
		now.Velocity = now.Position.Sub(z.nest.Convert(z.Seen, now.Zone).Position).Mul(1 / dt)
	case steady:
		now.Velocity = z.nest.Convert(z.Seen, now.Zone).Velocity
	default:
		now.Velocity, z.Easing = zero, 0
	}
	// A camera that rides on some other object stays on it until it is flown across a border.
	free := c.Parent == z.spaces[home].node || steady && c.Position != z.Local
	if w.cameraFree() && now.Zone != home && free && (now.Zone == physics.World || w.ScopeOf(z.spaces[now.Zone].node) == c.Scope) {
		if err := c.Attach(z.parentFor(home, now.Zone)); err != nil {
			return err
		}
		z.Easing = easeTime
	}
	if z.Easing > 0 && dt > 0 && w.cameraFree() {
		c.Rotation, z.Easing = levelled(c.filled().Rotation, w.Up(*c), dt), z.Easing-dt
	}
	z.watch(w, now)
	return nil
}

func (z *zoneSystem) watch(w *World, now physics.State) {
	z.Seen, z.watched = now, true
	z.parent, z.Local, z.Facing = w.Camera.Parent, w.Camera.Position, w.Camera.Rotation
}

// parentFor returns the parent for a camera that goes from one space to a zone. That is
// the zone, unless the camera has come out of something that cruises through it at a
// steady velocity. Then it keeps pace, as a body would, and is not left far behind.
func (z *zoneSystem) parentFor(from, to physics.ZoneID) hp.Transform {
	for ; from != physics.World; from = z.spaces[from].parent {
		if s, m := &z.spaces[from], z.nest.Zone(from).Motion; s.parent == to && !s.holds() && s.node.Alive() &&
			m.Velocity != zero && m == (physics.Motion{Position: m.Position, Rotation: m.Rotation, Velocity: m.Velocity}) {
			return s.node
		}
	}
	return z.spaces[to].node
}

// UpIn returns the upward direction in a node's space, if the node is a zone with gravity.
func (z *zoneSystem) UpIn(node hp.Transform) (up mgl64.Vec3, pulled bool) {
	if gravity := z.spaces[z.ids[node]].Gravity; gravity != zero {
		return gravity.Mul(-1 / gravity.Len()), true
	}
	return zero, false
}

// levelled rolls a camera toward upright, by as much as suits dt seconds. It goes on looking the same way.
func levelled(rotation mgl64.Quat, up mgl64.Vec3, dt float64) mgl64.Quat {
	inView := rotation.Conjugate().Rotate(up)
	sure := min(4*inView.Vec2().Len(), 1) // one that looks straight up has no roll to speak of
	roll := math.Atan2(inView[0], inView[1]) * sure * math.Expm1(-dt/easeConstant)
	return rotation.Mul(mgl64.QuatRotate(roll, mgl64.Vec3{0, 0, 1}))
}
