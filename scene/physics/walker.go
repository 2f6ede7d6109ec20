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
	tag      uint64
}

// drive sets a walker's velocity for the coming step from its orders and its footing.
func (e *engine) drive(b *body) {
	gravity, jump := b.gravity, b.jump
	b.jump = 0
	if gravity == (mgl64.Vec3{}) {
		b.grounded = false
		b.Velocity = b.Velocity.Add(b.walk.Mul(thrust * dt))
		return
	}
	b.Rotation = upright(b.Rotation, gravity, dt)
	b.Spin = b.Spin.Mul(1 - 4*dt)

	up := b.up()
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

	if e.watching {
		e.touches = append(e.touches, Contact{
			Touch: Touch{Body: b.id, Tag: f.tag}, Began: true, Zone: b.Zone, Time: b.Time,
			Point: b.Position.Sub(up.Mul(b.Height/2 + f.gap)), Normal: f.normal, Speed: max(-f.velocity.Dot(f.normal), 0),
		})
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
	for _, near := range e.zonesNear(b, b.Height/2+b.Step+stance) {
		view := &near.view
		zoneFromHome := view.Rotation.Mul(b.Rotation.Conjugate())
		down := zoneFromHome.Rotate(up.Mul(-1))
		reach := b.Height/2 + b.Step + stance + view.Velocity.Len()*dt
		for _, foot := range [...]mgl64.Vec3{{}, {1, 0, 1}, {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1}} {
			offset := view.Rotation.Rotate(foot.Mul(stance))
			knee := b.Height/2 - b.Step - stance // a floor that is higher than this is no step
			hit := e.zones.list[near.zone].cast(view.Position.Add(offset).Add(down.Mul(knee)), down, reach-knee, walkable)
			if math.IsInf(hit.distance, 1) {
				continue
			}
			// The gap is as if it were measured at the centre.
			if gap := knee + hit.distance + offset.Dot(hit.normal)/hit.normal.Dot(down) - b.Height/2; gap < best.gap {
				back := zoneFromHome.Conjugate()
				best = floor{gap, back.Rotate(hit.normal), back.Rotate(view.Velocity), hit.tag}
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
