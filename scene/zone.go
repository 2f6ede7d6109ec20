package scene

import (
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/zones"
)

// Zone is a volume with its own gravity, which carries whatever is inside it:
// bodies, the player and the free camera. All of it is in its object's space.
type Zone struct {
	Center  mgl64.Vec3
	Size    mgl64.Vec3 // the edges of a box, or
	Radius  float64    // the radius of a sphere
	Gravity mgl64.Vec3 // metres a second squared; that of the zone around it is not added
	// Centrifugal adds the centrifugal and Coriolis forces of its turning, and of its
	// ancestors', so that a spinning station has gravity.
	Centrifugal bool
}

// AddZone makes an object a zone. Zones nest as their objects do. Neither the object nor its
// ancestors may be scaled. Move them with [World.Animate], so that physics knows their
// velocity; one that is moved by hand jumps there, with all that it holds.
func (w *World) AddZone(object hp.Transform, zone Zone) error {
	z, err := w.physicsFor(object)
	if err != nil {
		return err
	}
	return z.AddZone(object, zones.Zone(zone))
}

// SetGravity sets the pull outside all zones, in metres a second squared. Until it
// is called, that is 9.81 downward over the plane, and nothing elsewhere.
func (w *World) SetGravity(gravity mgl64.Vec3) error {
	if !geom.InRange(gravity) {
		return hp.ErrNotFinite
	}
	z, err := w.physics()
	if err == nil {
		z.SetGravity(gravity)
	}
	return err
}

// AddSolid makes an object, or each of its parts, an obstacle to bodies and to the player. It collides as
// the box around its shape or mesh, and follows the object. Only a solid that is moved by
// [World.Animate] has a velocity, and so carries what lies on it.
func (w *World) AddSolid(object hp.Transform) error {
	z, err := w.physicsFor(object)
	if err != nil {
		return err
	}
	return z.AddSolid(object)
}

// AddMeshSolid is [World.AddSolid] with the triangles themselves, from both sides: those of the object
// and of all that hangs from it now, such as a model. Given the node of a [Source], or an object that holds one, it makes
// that solid in full detail wherever a body goes, whatever is drawn. Physics waits for tiles that are missing.
func (w *World) AddMeshSolid(object hp.Transform) error {
	z, err := w.physicsFor(object)
	if err != nil {
		return err
	}
	return z.AddMeshSolid(object)
}

// Whereabouts says which zones hold the camera, and how fast it goes.
type Whereabouts struct {
	Zones         []string // their names, outermost first; empty outside all zones
	ZoneSpeed     float64  // metres a second, in the innermost
	UniverseSpeed float64  // metres a second
}

// Whereabouts fills in where the camera was at the last Step, using the slice that
// is there already. It returns false if the world has no zones.
func (w *World) Whereabouts(into *Whereabouts) bool {
	names, inZone, inUniverse, found := w.zones().Whereabouts(into.Zones[:0])
	if found {
		*into = Whereabouts{names, inZone, inUniverse}
	}
	return found
}
