package physics

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	footGrip   = 40.0 // m/s²: how hard a walker speeds up and stops on a floor
	airControl = 4.0  // m/s²: how hard it steers in a jump
	thrust     = 0.5  // without gravity, m/s² for each m/s that is asked for
	legRate    = 20.0 // 1/s: how fast its legs return to their length after a step
	walkable   = 0.64 // the cosine of the steepest floor, 50 degrees
)

// floor is what a walker's feet find, in the axes of the walker's zone.
type floor struct {
	gap      float64 // from the feet down to it
	normal   mgl64.Vec3
	velocity mgl64.Vec3 // the walker's, relative to it
}

// drive sets a walker's velocity for the coming step from its orders and its footing.
func (e *engine) drive(b *body) {
	gravity, jump := e.zones.list[b.Zone].Gravity, b.jump
	b.jump = 0
	if gravity == (mgl64.Vec3{}) {
		b.grounded = false
		b.Velocity = b.Velocity.Add(b.walk.Mul(thrust * dt))
		return
	}
	b.Rotation = upright(b.Rotation, gravity, dt)
	b.Spin = b.Spin.Mul(1 - 4*dt)

	up := e.up(b)
	wish := across(b.walk, up)
	f := e.probe(b, up)
	rise := f.velocity.Dot(f.normal) / f.normal.Dot(up) // how fast the gap opens
	landing := !b.grounded && rise <= 0 && f.gap <= -rise*dt+1e-3
	b.grounded = landing || b.grounded && f.gap <= b.Step
	if !b.grounded {
		along := direction(wish)
		gain := min(max(wish.Len()-b.Velocity.Dot(along), 0), airControl*dt)
		b.Velocity = b.Velocity.Add(along.Mul(gain))
		return
	}

	level := across(f.velocity, up)
	level = level.Add(vectorOf(wish.Sub(level)).atMost(footGrip * dt).vec3())
	climb := -level.Dot(f.normal) / f.normal.Dot(up) // follow the slope
	switch {
	case jump > 0:
		climb, b.grounded = max(climb, 0)+jump, false
	case landing && f.gap > 0:
		climb -= f.gap / dt
	default:
		climb -= f.gap * legRate
	}
	b.Velocity = b.Velocity.Sub(f.velocity).Add(level).Add(up.Mul(climb))
}

// probe finds the highest floor under a walker, in any zone. It looks down from the
// centre and from four points around it, so that a crack does not swallow the feet.
func (e *engine) probe(b *body, up mgl64.Vec3) floor {
	const stance = 0.02 // metres from the centre
	best := floor{gap: math.Inf(1), normal: up}
	e.see(b)
	for id := range e.zones.list {
		view := &e.views[id]
		zoneFromHome := view.Rotation.Mul(b.Rotation.Conjugate())
		down := zoneFromHome.Rotate(up.Mul(-1))
		reach := b.Height/2 + b.Step + stance + view.Velocity.Len()*dt
		for i := range e.zones.list[id].solids {
			s := &e.zones.list[id].solids[i]
			if !s.near(view.Position, reach) {
				continue
			}
			for _, foot := range [...]mgl64.Vec3{{}, {1, 0, 1}, {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1}} {
				offset := view.Rotation.Rotate(foot.Mul(stance))
				d, normal := s.ray(view.Position.Add(offset), down)
				slope := -normal.Dot(down)
				if d > reach || slope < walkable {
					continue
				}
				gap := d - offset.Dot(normal)/slope - b.Height/2 // as if measured at the centre
				if gap < best.gap && gap >= -b.Step-stance {
					back := zoneFromHome.Conjugate()
					best = floor{gap, back.Rotate(normal), back.Rotate(view.Velocity)}
				}
			}
		}
	}
	return best
}

// wall stands a contact upright for a walker on a floor, so that the round end of
// its capsule does not ride up a ledge or a slope that is too high for its legs.
func wall(gap float64, normal, up mgl64.Vec3) (float64, mgl64.Vec3) {
	if tilt := normal.Dot(up); tilt > 0 && tilt < 0.98 {
		level := across(normal, up)
		return gap / level.Len(), direction(level)
	}
	return gap, normal
}
