package physics

import "github.com/go-gl/mathgl/mgl64"

const (
	iterations = 12
	slop       = 1e-4 // metres of overlap that are left alone
	maxPushOut = 2.0  // m/s at which an overlap is undone, at most
	minBounce  = 0.5  // m/s; a slower impact does not bounce, so that bodies settle
)

// contact keeps body a off a solid, or off body b. It is in the axes of the zone of
// that solid or of b, whichever zone a is in.
type contact struct {
	a, b      *body // b is nil for a solid
	zoneFromA mgl64.Quat
	normal    mgl64.Vec3 // towards a
	gap       float64
	velocity  mgl64.Vec3 // of a's centre relative to the other's, before this step's changes
	spinA     mgl64.Vec3
	target    float64 // the least speed at which the two may part

	// The impulses given so far.
	load           float64
	sliding, twist mgl64.Vec3
}

// aim lets the gap close within the step, but no more.
func (c *contact) aim() {
	c.target = -max(c.gap, 0) / dt
	if c.gap < -slop {
		c.target = min(0.2*(-c.gap-slop)/dt, maxPushOut)
	}
}

// rebound sets the speed at which bodies that have now met are to part. The speed
// that closed the gap or undid an overlap is thereby taken out again.
func (c *contact) rebound() {
	c.target = 0
	if impact := -c.velocity.Dot(c.normal); impact > minBounce {
		c.target = impact * c.a.Bounce
		if c.b != nil {
			c.target = impact * min(c.a.Bounce, c.b.Bounce)
		}
	}
}

// solve improves the impulses of one contact, given those of all the others.
func (c *contact) solve() {
	a, b := c.a, c.b
	mobility, agility := 1/a.Mass, a.inverseInertia()
	slipperiness := agility * a.Radius * a.Radius
	friction, rolling := a.Friction, a.Rolling*a.Radius
	if b != nil {
		mobility, agility = mobility+1/b.Mass, agility+b.inverseInertia()
		slipperiness += b.inverseInertia() * b.Radius * b.Radius
		friction, rolling = min(friction, b.Friction), min(rolling, b.Rolling*b.Radius)
	}

	load := max(c.load+(c.target-c.parting().Dot(c.normal))/mobility, 0)
	if load == 0 && c.load == 0 {
		return
	}
	c.apply(c.normal.Mul(load-c.load), mgl64.Vec3{})
	c.load = load

	if rolling > 0 {
		spinA, spinB := c.spins()
		twist := atMost(c.twist.Sub(spinA.Sub(spinB).Mul(1/agility)), rolling*load)
		c.apply(mgl64.Vec3{}, twist.Sub(c.twist))
		c.twist = twist
	}
	if friction > 0 {
		spinA, spinB := c.spins()
		rim := spinA.Mul(a.Radius)
		if b != nil {
			rim = rim.Add(spinB.Mul(b.Radius))
		}
		slip := across(c.parting(), c.normal).Sub(rim.Cross(c.normal))
		sliding := atMost(c.sliding.Sub(slip.Mul(1/(mobility+slipperiness))), friction*load)
		c.apply(sliding.Sub(c.sliding), mgl64.Vec3{})
		c.sliding = sliding
	}
}

// parting returns the present velocity of a's centre relative to the other's.
func (c *contact) parting() mgl64.Vec3 {
	v := c.velocity.Add(c.zoneFromA.Rotate(c.a.dv))
	if c.b != nil {
		v = v.Sub(c.b.dv)
	}
	return v
}

func (c *contact) spins() (a, b mgl64.Vec3) {
	if c.b != nil {
		b = c.b.Spin.Add(c.b.dw)
	}
	return c.spinA.Add(c.zoneFromA.Rotate(c.a.dw)), b
}

// apply gives a an impulse at the point of contact and an angular one, and b the opposite.
func (c *contact) apply(impulse, angular mgl64.Vec3) {
	lever := impulse.Cross(c.normal)
	back := c.zoneFromA.Conjugate()
	c.a.push(back.Rotate(impulse), back.Rotate(lever.Mul(c.a.Radius).Add(angular)))
	if c.b != nil {
		c.b.push(impulse.Mul(-1), lever.Mul(c.b.Radius).Sub(angular))
	}
}
