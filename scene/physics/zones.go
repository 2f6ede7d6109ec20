package physics

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// ZoneID is the index of a zone in the list given to [NewZones].
type ZoneID int

// World is the outermost zone. It holds every point, and its space is the universe.
const World ZoneID = 0

// Zone describes a volume with its own space and gravity. The volume is a box or
// a sphere. A zone with neither holds nothing, and only carries its Boxes: that is
// how to make a moving platform or a door.
type Zone struct {
	Name    string     // for messages
	Parent  ZoneID     // an earlier zone
	Motion  Motion     // in the parent's space
	Center  mgl64.Vec3 // of the volume
	Size    mgl64.Vec3 // the edges of a box volume
	Radius  float64    // of a sphere volume
	Margin  float64    // how far outside the volume a body must be to leave; 0 means 0.25 m
	Gravity mgl64.Vec3 // metres a second squared, in its own axes; the parent's is not added
	Boxes   []Box      // solid to bodies of every zone
	Ground  bool       // for the world only: everything below GroundY is solid
	GroundY float64
}

// Box is a solid that is fixed in a zone.
type Box struct {
	Center   mgl64.Vec3
	Size     mgl64.Vec3 // its edges; one may be zero
	Rotation mgl64.Quat // zero means no rotation
}

// State is a body's kinematics in the space of one zone at one time.
// Tick k of a [Sim] is at time k/Rate.
type State struct {
	Zone ZoneID  `json:"Zone"`
	Time float64 `json:"Time"` // seconds
	Kinematics
}

// Zones is a checked nest of zones. It never changes, so any goroutine may use it.
// Its methods panic on a ZoneID that it does not have, as a slice would.
type Zones struct{ list []zone }

type zone struct {
	Zone
	depth    int // the volumes among it and its ancestors
	children []ZoneID
	solids   []solid
}

// NewZones checks and copies a list of zones. The first is the world, which has
// no motion and no volume; an empty list gives an empty world.
func NewZones(list []Zone) (*Zones, error) {
	if len(list) == 0 {
		list = []Zone{{}}
	}
	z := &Zones{list: make([]zone, len(list))}
	var key int64
	for i, given := range list {
		if err := given.check(ZoneID(i)); err != nil {
			return nil, fmt.Errorf("physics: zone %d %q: %w", i, given.Name, err)
		}
		given.Boxes = slices.Clone(given.Boxes)
		given.Margin = cmp.Or(given.Margin, 0.25)
		z.list[i] = zone{Zone: given, solids: solidsOf(given)}
		for j := range z.list[i].solids {
			key--
			z.list[i].solids[j].key = key
		}
		if i > 0 {
			parent := &z.list[given.Parent]
			parent.children = append(parent.children, ZoneID(i))
			if z.list[i].depth = parent.depth; given.Radius > 0 || given.Size[0] > 0 {
				z.list[i].depth++
			}
		}
	}
	return z, nil
}

func (z Zone) check(id ZoneID) error {
	var zero mgl64.Vec3
	switch {
	case !hp.Finite(z.Center) || !hp.Finite(z.Gravity) || !finite(z.GroundY):
		return hp.ErrNotFinite
	case !sizes(z.Size[0], z.Size[1], z.Size[2], z.Radius, z.Margin):
		return errors.New("size, radius and margin must be finite and not negative")
	case z.Size != zero && z.Radius > 0:
		return errors.New("it has both a size and a radius; give one")
	case z.Size != zero && min(z.Size[0], z.Size[1], z.Size[2]) == 0:
		return errors.New("its volume is flat; give it a size above 0 on every axis")
	case id == World && (z.Parent != World || z.Size != zero || z.Radius > 0 || z.Motion != Motion{}):
		return errors.New("the first zone is the world, which has no parent, volume or motion; put this one after it")
	case id != World && (z.Parent < 0 || z.Parent >= id):
		return fmt.Errorf("its parent is %d; use an earlier zone, from 0 to %d", z.Parent, id-1)
	case id != World && z.Ground:
		return errors.New("only the world has a ground; use a box as a floor")
	}
	for i, b := range z.Boxes {
		if !hp.Finite(b.Center) || !finiteQuat(b.Rotation) || !sizes(b.Size[0], b.Size[1], b.Size[2]) {
			return fmt.Errorf("box %d: its numbers must be finite and its size not negative", i)
		}
	}
	return z.Motion.Check()
}

// Len returns the number of zones, the world included.
func (z *Zones) Len() int { return len(z.list) }

// Zone returns the description of a zone. The caller must not change its Boxes.
func (z *Zones) Zone(id ZoneID) Zone { return z.list[id].Zone }

// Convert returns the same state in the space of another zone. It goes through the
// nearest common ancestor of the two, so where that lies costs no precision.
func (z *Zones) Convert(s State, to ZoneID) State {
	s.Rotation = unit(s.Rotation)
	s.Kinematics = z.convert(s.Kinematics, s.Zone, to, s.Time)
	s.Zone, s.Rotation = to, unit(s.Rotation)
	return s
}

func (z *Zones) convert(k Kinematics, from, to ZoneID, t float64) Kinematics {
	for from > to { // a parent's index is below its child's, so from is no ancestor of to
		frame := z.list[from].Motion.At(t)
		k, from = frame.toParent(k), z.list[from].Parent
	}
	if from == to {
		return k
	}
	frame := z.list[to].Motion.At(t)
	return frame.fromParent(z.convert(k, from, z.list[to].Parent, t))
}

// Locate returns the same state in the innermost zone that holds its position.
// The zone it is in now, and that zone's ancestors, hold it until it is their
// Margin outside them. Of equally deep zones it stays in its own.
func (z *Zones) Locate(s State) State {
	if to := z.innermost(s.Zone, s.Position, instant{z, s.Time, nil}); to != s.Zone {
		return z.Convert(s, to)
	}
	return s
}

// Reach returns the distance from a state's position to the first box or ground
// along a direction of its zone, or +Inf if there is none.
func (z *Zones) Reach(from State, along mgl64.Vec3) float64 {
	nearest := math.Inf(1)
	if along == (mgl64.Vec3{}) {
		return nearest
	}
	from.Rotation = mgl64.QuatIdent()
	for id := range z.list {
		view := z.Convert(from, ZoneID(id))
		for i := range z.list[id].solids {
			distance, _ := z.list[id].solids[i].ray(view.Position, view.Rotation.Rotate(direction(along)))
			nearest = min(nearest, distance)
		}
	}
	return nearest
}

// instant gives the place of each zone in its parent at one time.
type instant struct {
	zones  *Zones
	time   float64
	frames []Kinematics // nil to compute each when it is asked for
}

func (at instant) frame(id ZoneID) Kinematics {
	if at.frames != nil {
		return at.frames[id]
	}
	return at.zones.list[id].Motion.At(at.time)
}

// innermost searches outwards from the zone that p is given in. It looks into every
// zone, because a child, such as a shuttle leaving its hangar, may lie outside its parent.
func (z *Zones) innermost(id ZoneID, p mgl64.Vec3, at instant) ZoneID {
	best := World
	for cameFrom := World; ; {
		here, frame := &z.list[id], at.frame(id)
		// Far out, the parent's coordinates are coarser than the margin, and
		// rounding to them must not put a body that has left back inside.
		margin := max(here.Margin, frame.Position.Len()*0x1p-50)
		if here.depth >= z.list[best].depth && here.outside(p) <= margin {
			best = id
		}
		best = z.descend(id, cameFrom, p, at, best)
		if id == World {
			return best
		}
		p = frame.Position.Add(frame.Rotation.Rotate(p))
		cameFrom, id = id, here.Parent
	}
}

// descend returns the deepest zone below id that holds p, if that is deeper than best.
func (z *Zones) descend(id, skip ZoneID, p mgl64.Vec3, at instant, best ZoneID) ZoneID {
	for _, child := range z.list[id].children {
		if child == skip {
			continue
		}
		frame := at.frame(child)
		inner := frame.Rotation.Conjugate().Rotate(p.Sub(frame.Position))
		if c := &z.list[child]; c.depth > z.list[best].depth && c.outside(inner) <= 0 {
			best = child
		}
		best = z.descend(child, World, inner, at, best)
	}
	return best
}

// outside returns how far p is outside the volume; it is negative inside.
func (z *zone) outside(p mgl64.Vec3) float64 {
	p = p.Sub(z.Center)
	switch {
	case z.Radius > 0:
		return p.Len() - z.Radius
	case z.Size[0] > 0:
		distance, _ := boxDistance(p, z.Size.Mul(0.5))
		return distance
	}
	return math.Inf(1)
}
