package physics

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Rate is the number of ticks in a second.
const Rate = 120

const (
	dt = 1.0 / Rate

	// lookAhead is how far past its own path a body looks for contacts, in metres.
	// It covers being knocked to 30 m/s by another body within one step.
	lookAhead = 30 * dt
)

// timeOf returns the time of a tick.
func timeOf(tick int64) float64 { return float64(tick) / Rate }

// tickOf returns the first tick that is not before time t. A time that was summed
// from frame lengths, and is a hair past a tick, counts as that tick.
func tickOf(t float64) int64 { return int64(math.Ceil(t*Rate - 1e-4)) }

// engine takes bodies from one tick to the next. It holds only scratch space.
type engine struct {
	zones    *Zones
	frames   []Kinematics // each zone in its parent, at time
	time     float64
	views    []Kinematics // one body in each zone
	seen     []bool
	contacts []contact
}

func newEngine(zones *Zones) engine {
	n := zones.Len()
	return engine{
		zones: zones, time: math.NaN(),
		frames: make([]Kinematics, n), views: make([]Kinematics, n), seen: make([]bool, n),
	}
}

// step moves bodies that are all at the given tick to the next.
func (e *engine) step(bodies []*body, tick int64) {
	e.setTime(timeOf(tick))
	for _, b := range bodies {
		if b.walker() {
			e.drive(b)
		}
		b.dv, b.dw = mgl64.Vec3{}, mgl64.Vec3{}
		if !b.grounded {
			b.dv = e.zones.list[b.Zone].Gravity.Mul(dt)
		}
	}
	e.contacts = e.contacts[:0]
	for i, b := range bodies {
		e.gather(b, bodies[i+1:])
	}
	e.solve()
	for _, b := range bodies {
		moved := Kinematics{b.Position, b.Rotation, b.Velocity.Add(b.dv), b.Spin.Add(b.dw)}.coast(dt)
		b.Position, b.Rotation = moved.Position, moved.Rotation
	}

	e.contacts = slices.DeleteFunc(e.contacts, func(c contact) bool { return c.load == 0 })
	for i := range e.contacts {
		e.contacts[i].rebound()
	}
	e.solve()
	e.setTime(timeOf(tick + 1))
	for _, b := range bodies {
		b.Velocity, b.Spin, b.Time = b.Velocity.Add(b.dv), b.Spin.Add(b.dw), e.time
		e.cross(b)
	}
}

func (e *engine) setTime(t float64) {
	if t == e.time {
		return
	}
	e.time = t
	for i := range e.frames {
		e.frames[i] = e.zones.list[i].Motion.At(t)
	}
}

func (e *engine) solve() {
	for range iterations {
		for i := range e.contacts {
			e.contacts[i].solve()
		}
	}
}

// cross moves b, with its standing order, to the zone that now holds it.
func (e *engine) cross(b *body) {
	to := e.zones.innermost(b.Zone, b.Position, instant{e.zones, e.time, e.frames})
	if to != b.Zone {
		b.walk = e.zones.rotation(b.Zone, to, e.time).Rotate(b.walk)
		b.State = e.zones.Convert(b.State, to)
	}
}

// rotation returns toFromFrom, which turns directions of one zone into another's.
func (z *Zones) rotation(from, to ZoneID, t float64) mgl64.Quat {
	return z.Convert(State{Zone: from, Time: t}, to).Rotation
}

// see fills views with b as each zone sees it, each through the nearest common ancestor.
func (e *engine) see(b *body) {
	clear(e.seen)
	id := b.Zone
	e.views[id], e.seen[id] = b.Kinematics, true
	for id != World {
		parent := e.zones.list[id].Parent
		e.views[parent], e.seen[parent] = e.frames[id].toParent(e.views[id]), true
		id = parent
	}
	for i, seen := range e.seen {
		if !seen {
			e.views[i] = e.frames[i].fromParent(e.views[e.zones.list[i].Parent])
		}
	}
}

// gather adds the contacts that b may have during the step with any solid and with others.
func (e *engine) gather(b *body, others []*body) {
	e.see(b)
	size := max(b.Radius, b.Height/2) + lookAhead
	for id := range e.zones.list {
		view, solids := &e.views[id], e.zones.list[id].solids
		reach := size + view.Velocity.Len()*dt
		for i := range solids {
			if solids[i].near(view.Position, reach) {
				e.touch(contact{a: b, velocity: view.Velocity}, view, &solids[i], 0)
			}
		}
	}
	for _, other := range others {
		view := &e.views[other.Zone]
		velocity, apart := view.Velocity.Sub(other.Velocity), view.Position.Sub(other.Position)
		reach := size + max(other.Radius, other.Height/2) + math.Sqrt(velocity.Dot(velocity))*dt
		if apart.Dot(apart) > reach*reach {
			continue
		}
		middle, half := other.core(e.zones)
		core := solid{
			center:   other.Position.Add(other.Rotation.Rotate(mgl64.Vec3{0, middle, 0})),
			half:     mgl64.Vec3{0, half, 0},
			rotation: other.Rotation,
		}
		e.touch(contact{a: b, b: other, velocity: velocity}, view, &core, other.Radius)
	}
}

// touch completes and keeps c if its body, seen as view, may come within skin of s.
func (e *engine) touch(c contact, view *Kinematics, s *solid, skin float64) {
	middle, half := c.a.core(e.zones)
	axis, move := view.Rotation.Rotate(mgl64.Vec3{0, 1, 0}), c.velocity.Mul(dt)
	c.gap, c.normal = s.barrier(view.Position.Add(axis.Mul(middle)), axis.Mul(half), c.a.Radius+skin, move)
	if c.gap > move.Len()+lookAhead {
		return
	}
	c.zoneFromA, c.spinA = unit(view.Rotation.Mul(c.a.Rotation.Conjugate())), view.Spin
	if c.a.grounded {
		c.wall(c.zoneFromA.Rotate(direction(e.zones.list[c.a.Zone].Gravity).Mul(-1)))
	} else if c.b != nil && c.b.grounded {
		c.wall(direction(e.zones.list[c.b.Zone].Gravity))
	}
	c.aim()
	e.contacts = append(e.contacts, c)
}
