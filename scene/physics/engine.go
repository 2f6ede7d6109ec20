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
		b.dv, b.dw, b.support = vector{}, vector{}, mgl64.Vec3{}
		if !b.grounded {
			b.dv = vectorOf(e.zones.list[b.Zone].Gravity).times(dt)
		}
	}
	e.contacts = e.contacts[:0]
	for i, b := range bodies {
		e.gather(b, bodies[i+1:])
		b.resting = b.resting[:0]
	}
	e.solve()
	for _, b := range bodies {
		moved := Kinematics{b.Position, b.Rotation, b.Velocity.Add(b.dv.vec3()), b.Spin.Add(b.dw.vec3())}.coast(dt)
		b.Position, b.Rotation = moved.Position, moved.Rotation
	}

	e.contacts = slices.DeleteFunc(e.contacts, func(c contact) bool { return c.load == 0 })
	for i := range e.contacts {
		e.contacts[i].rebound()
		e.noteSupport(&e.contacts[i])
	}
	e.solve()
	for i := range e.contacts {
		e.contacts[i].remember()
	}
	e.setTime(timeOf(tick + 1))
	for _, b := range bodies {
		b.Velocity, b.Spin, b.Time = b.Velocity.Add(b.dv.vec3()), b.Spin.Add(b.dw.vec3()), e.time
		if b.Cube {
			b.settle()
		}
		e.cross(b)
	}
}

// noteSupport records what the bodies of a loaded contact lie on. Another body counts as level.
func (e *engine) noteSupport(c *contact) {
	if c.b == nil {
		if normal := c.normal.vec3(); normal.Dot(e.up(c.a)) > walkable {
			c.a.support = normal
		}
		return
	}
	for _, b := range [...]*body{c.a, c.b} {
		if b.support == (mgl64.Vec3{}) {
			b.support = e.up(b)
		}
	}
}

// up points against the gravity that b feels, and is zero if it feels none.
func (e *engine) up(b *body) mgl64.Vec3 { return direction(e.zones.list[b.Zone].Gravity).Mul(-1) }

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
		change := 0.0
		for i := range e.contacts {
			change = max(change, e.contacts[i].solve())
		}
		if change <= converged*converged {
			return
		}
	}
}

// cross moves b, with its standing order, to the zone that now holds it.
func (e *engine) cross(b *body) {
	to := e.zones.innermost(b.Zone, b.Position, instant{e.zones, e.time, e.frames})
	if to != b.Zone {
		b.walk = e.zones.rotation(b.Zone, to, e.time).Rotate(b.walk)
		b.State, b.resting = e.zones.Convert(b.State, to), b.resting[:0]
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
				e.touch(b, nil, view, &solids[i])
			}
		}
	}
	for _, other := range others {
		view := &e.views[other.Zone]
		velocity := vectorOf(view.Velocity).sub(vectorOf(other.Velocity))
		apart := vectorOf(view.Position).sub(vectorOf(other.Position))
		reach := size + max(other.Radius, other.Height/2) + math.Sqrt(velocity.dot(velocity))*dt
		if apart.dot(apart) > reach*reach {
			continue
		}
		middle, half := other.core(e.zones)
		core := solid{
			center:   other.Position.Add(other.Rotation.Rotate(mgl64.Vec3{0, middle, 0})),
			half:     mgl64.Vec3{0, half, 0},
			rotation: other.Rotation,
			key:      int64(other.id),
		}
		e.touch(b, other, view, &core)
	}
}

// touch adds a contact if a may reach s, which is a fixed solid or the core of b.
// View is a in the zone of s.
func (e *engine) touch(a, b *body, view *Kinematics, s *solid) {
	radius, velocity := a.Radius, view.Velocity
	var spin mgl64.Vec3
	if b != nil {
		radius, velocity, spin = radius+b.Radius, velocity.Sub(b.Velocity), b.Spin
	}
	middle, half := a.core(e.zones)
	axis, move := view.Rotation.Rotate(mgl64.Vec3{0, 1, 0}), velocity.Mul(dt)
	gap, normal := s.barrier(view.Position.Add(axis.Mul(middle)), axis.Mul(half), radius, move)
	if gap > move.Len()+lookAhead {
		return
	}
	aFromB := unit(a.Rotation.Mul(view.Rotation.Conjugate()))
	normal = aFromB.Rotate(normal)
	if a.grounded {
		gap, normal = wall(gap, normal, e.up(a))
	} else if b != nil && b.grounded {
		gap, normal = wall(gap, normal, aFromB.Rotate(e.up(b)).Mul(-1))
	}
	c := contact{
		a: a, b: b, with: s.key, aFromB: aFromB, normal: vectorOf(normal), velocity: vectorOf(aFromB.Rotate(velocity)),
		spinA: vectorOf(aFromB.Rotate(view.Spin)), spinB: vectorOf(aFromB.Rotate(spin)),
	}
	c.aim(gap)
	c.resume()
	e.contacts = append(e.contacts, c)
}
