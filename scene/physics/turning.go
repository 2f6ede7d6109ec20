package physics

import "github.com/go-gl/mathgl/mgl64"

// turning is how a zone turns in the universe, in its own axes.
type turning struct {
	spin, spinRate mgl64.Vec3
	acceleration   mgl64.Vec3 // of its origin, from the turning of its ancestors
}

// turning adds up the turning of a zone and its ancestors. It leaves out the acceleration of each
// along its own swing or orbit, so a station that orbits a planet is in free fall.
func (z *Zones) turning(id ZoneID, t float64) turning {
	if id == World {
		return turning{}
	}
	motion, parent := &z.list[id].Motion, z.turning(z.list[id].Parent, t)
	frame := motion.At(t)
	ownRate := motion.At(t + dt/2).Spin.Sub(motion.At(t - dt/2).Spin).Mul(Rate)
	back := frame.Rotation.Conjugate()
	return turning{
		spin:         back.Rotate(parent.spin.Add(frame.Spin)),
		spinRate:     back.Rotate(parent.spinRate.Add(parent.spin.Cross(frame.Spin)).Add(ownRate)),
		acceleration: back.Rotate(parent.spin.Cross(frame.Velocity).Mul(2).Sub(parent.pull(frame.Position))),
	}
}

// pull returns the centrifugal and Euler accelerations at a point.
func (t *turning) pull(p mgl64.Vec3) mgl64.Vec3 {
	return t.spin.Cross(p).Cross(t.spin).Sub(t.spinRate.Cross(p)).Sub(t.acceleration)
}

// deflect adds one step of the Coriolis force to a body, as a rotation so that it adds no energy.
// It also keeps a sphere's spin steady in the universe.
func (t *turning) deflect(b *body) {
	middle := b.Velocity.Add(b.dv.vec3().Mul(0.5))
	b.dv = b.dv.add(vectorOf(turn(t.spin.Mul(-2 * dt)).Rotate(middle).Sub(middle)))
	if !b.walker() {
		b.dw = vectorOf(turn(t.spin.Mul(-dt)).Rotate(b.Spin).Sub(b.Spin).Sub(t.spinRate.Mul(dt)))
	}
}

// Gravity returns the acceleration of a body at rest at a state's place and time, in the
// axes of its zone: that zone's Gravity, and its centrifugal force if it has one.
func (z *Zones) Gravity(at State) mgl64.Vec3 {
	zone := &z.list[at.Zone]
	if !zone.Centrifugal {
		return zone.Gravity
	}
	turning := z.turning(at.Zone, at.Time)
	return zone.Gravity.Add(turning.pull(at.Position))
}
