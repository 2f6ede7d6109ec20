package physics

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/bvh"
)

// Locate returns the same state in the innermost zone that holds its position.
// The zone it is in now, and that zone's ancestors, hold it until it is their
// Margin outside them. Of equally deep zones it stays in its own.
func (z *Zones) Locate(s State) State {
	if to := z.innermost(s.Zone, s.Position, instant{z, s.Time, nil}); to != s.Zone {
		return z.Convert(s, to)
	}
	return s
}

// instant gives the place of each zone in its parent at one time.
type instant struct {
	zones  *Zones
	time   float64
	states []zoneState // nil to compute each place when it is asked for
}

func (at instant) frame(id ZoneID) Kinematics {
	if at.states != nil {
		return at.states[id].frame
	}
	return at.zones.list[id].Motion.At(at.time)
}

// children returns a tree of a zone's children, and how far they may be from their boxes in it.
func (at instant) children(id ZoneID) (tree *bvh.Tree, slack float64) {
	if at.states != nil {
		return &at.states[id].children, 0
	}
	zone := &at.zones.list[id]
	return &zone.volumes, zone.drift * math.Abs(at.time) * (1 + 0x1p-40)
}

// innermost searches outwards from the zone that p is given in. It looks into zones that do
// not hold p too, because a child, such as a shuttle leaving its hangar, may lie outside its parent.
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
		if below := z.deepestBelow(id, cameFrom, p, at); z.list[below].depth > z.list[best].depth {
			best = below
		}
		if id == World {
			return best
		}
		p = frame.Position.Add(frame.Rotation.Rotate(p))
		cameFrom, id = id, here.Parent
	}
}

// deepestBelow returns the deepest zone below id that holds p, the earliest of equals; or else World.
func (z *Zones) deepestBelow(id, skip ZoneID, p mgl64.Vec3, at instant) ZoneID {
	best, children := World, z.list[id].children
	if len(children) == 0 {
		return best
	}
	tree, slack := at.children(id)
	tree.Overlapping(hp.SphereBox(p, slack), func(i int) {
		child := children[i]
		if child == skip {
			return
		}
		frame := at.frame(child)
		inner := frame.Rotation.Conjugate().Rotate(p.Sub(frame.Position))
		found := z.deepestBelow(child, World, inner, at)
		if found == World && z.list[child].outside(inner) <= 0 {
			found = child
		}
		if deeper := z.list[found].depth - z.list[best].depth; deeper > 0 || deeper == 0 && found < best {
			best = found
		}
	})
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

// volume returns the box around the volume.
func (z *zone) volume() hp.Box {
	switch {
	case z.Radius > 0:
		return hp.SphereBox(z.Center, z.Radius)
	case z.Size[0] > 0:
		return hp.BoxAround(z.Center, z.Size.Mul(0.5))
	}
	return hp.EmptyBox()
}

// indexVolumes builds the trees that Locate uses, innermost first.
func (z *Zones) indexVolumes() {
	inParent := make([]hp.Box, len(z.list))
	for id := range slices.Backward(z.list) {
		zone := &z.list[id]
		zone.volumes.Build(len(zone.children), func(i int) hp.Box { return inParent[zone.children[i]] })
		all, own := zone.volumes.Bounds(), zone.volume()
		all.Include(own)
		if inParent[id] = zone.Motion.envelope(all); id > 0 {
			parent := &z.list[zone.Parent]
			parent.drift = max(parent.drift, zone.drift+zone.Motion.Velocity.Len())
		}
	}
}

// envelope returns a box that holds b wherever m takes it, but for m's steady velocity.
func (m *Motion) envelope(b hp.Box) hp.Box {
	if b.Empty() {
		return b
	}
	var zero mgl64.Vec3
	if m.Spin != zero || m.Swing.Angle != zero || m.Orbit.Turn {
		b = hp.SphereBox(zero, farthest(&b))
	}
	return placed(b.Padded(m.Swing.Offset.Len()+2*m.Orbit.Center.Len()), m.Position, unit(m.Rotation))
}
