package physics

import "github.com/go-gl/mathgl/mgl64"

const (
	iterations = 12   // the most passes over the contacts in one solve
	converged  = 1e-8 // m/s; a pass that changes no velocity by more is the last
	slop       = 1e-4 // metres of overlap that are left alone
	maxPushOut = 2.0  // m/s at which an overlap is undone, at most
	minBounce  = 0.5  // m/s; a slower impact does not bounce, so that bodies settle
)

// contact keeps body a off a solid, or off body b. It is in the axes of a's zone,
// whichever zone the other is in.
type contact struct {
	a, b     *body   // b is nil for a solid
	turned   bool    // b is in another zone
	normal   vector  // towards a
	velocity vector  // of a's centre relative to the other's, before this step's changes
	target   float64 // the least speed at which the two may part

	// The impulses given so far.
	load           float64
	sliding, twist vector

	spinA, spinB vector // before this step's changes, both relative to the other's zone

	// From prepare. Each mass is the impulse that makes a unit change of velocity.
	normalMass, slidingMass, twistMass float64
	mobility, friction, rolling        float64

	aFromB mgl64.Quat // turns the axes of the other's zone into those of a's
	with   int64      // the other's BodyID, or a key below zero for a solid
	tag    uint64     // the solid's
	gap    float64    // metres, before the step
}

// aim lets a gap close within the step, but no more.
func (c *contact) aim(gap float64) {
	c.gap, c.target = gap, -max(gap, 0)/dt
	if gap < -slop {
		c.target = min(0.2*(-gap-slop)/dt, maxPushOut)
	}
}

// resume starts from the impulses that the same contact ended the last step with.
// Without that head start, the solver would leave a heap creeping.
func (c *contact) resume() {
	for i := range c.a.resting {
		if last := &c.a.resting[i]; last.With == c.with {
			c.load, c.sliding, c.twist = last.Load, vectorOf(last.Sliding), vectorOf(last.Twist)
			c.sliding = c.sliding.sub(c.normal.times(c.sliding.dot(c.normal)))
			c.apply(c.normal.times(c.load).add(c.sliding), c.twist)
			return
		}
	}
}

// remember keeps the impulses for resume, unless they are those of an impact.
func (c *contact) remember() {
	if c.load > 0 && -c.velocity.dot(c.normal) <= minBounce {
		c.a.resting = append(c.a.resting, savedContact{c.with, c.load, c.sliding.vec3(), c.twist.vec3()})
	}
}

// rebound sets the speed at which bodies that have now met are to part. The speed
// that closed the gap or undid an overlap is thereby taken out again.
func (c *contact) rebound() {
	c.target = 0
	if impact := -c.velocity.dot(c.normal); impact > minBounce {
		c.target = impact * c.a.Bounce
		if c.b != nil {
			c.target = impact * min(c.a.Bounce, c.b.Bounce)
		}
	}
}

// prepare works out what the solver needs in every pass.
func (c *contact) prepare() {
	a, b := c.a, c.b
	mobility, agility := a.inverseMass, a.inverseInertia
	give := agility * a.Radius * a.Radius // what spinning adds to mobility at the rim
	c.friction, c.rolling = a.Friction, a.Rolling*a.Radius
	if b != nil {
		mobility, agility = mobility+b.inverseMass, agility+b.inverseInertia
		give += b.inverseInertia * b.Radius * b.Radius
		c.friction, c.rolling = min(c.friction, b.Friction), min(c.rolling, b.Rolling*b.Radius)
		c.turned = a.Zone != b.Zone
	}
	c.mobility, c.normalMass, c.slidingMass = mobility, 1/mobility, 1/(mobility+give)
	if c.rolling > 0 {
		c.twistMass = 1 / agility
	}
}

// solve improves the impulses of one contact, given those of all the others. Fixed stands in
// for a solid. It returns the square of the largest change of velocity that it made.
func (c *contact) solve(fixed *body) float64 {
	a, b := c.a, c.b
	if b == nil {
		b = fixed
	}
	dvB, dwB := b.dv, b.dw
	if c.turned {
		dvB, dwB = dvB.rotated(&c.aFromB), dwB.rotated(&c.aFromB)
	}
	parting := c.velocity.add(a.dv).sub(dvB)
	load := c.load + (c.target-parting.dot(c.normal))*c.normalMass
	if load <= 0 {
		if c.load == 0 {
			return 0
		}
		load = 0
	}
	pressed := load - c.load
	c.load = load

	var twisted, slid vector
	spinA, spinB := c.spinA.add(a.dw), c.spinB.add(dwB)
	if c.rolling > 0 {
		twist := c.twist.sub(spinA.sub(spinB).times(c.twistMass)).atMost(c.rolling * load)
		c.twist, twisted = twist, twist.sub(c.twist)
		spinA, spinB = spinA.add(twisted.times(a.inverseInertia)), spinB.sub(twisted.times(b.inverseInertia))
	}
	if c.friction > 0 {
		slip := parting.sub(spinA.times(a.Radius).add(spinB.times(b.Radius)).cross(c.normal))
		slip = slip.sub(c.normal.times(slip.dot(c.normal)))
		sliding := c.sliding.sub(slip.times(c.slidingMass)).atMost(c.friction * load)
		c.sliding, slid = sliding, sliding.sub(c.sliding)
	}
	impulse := c.normal.times(pressed).add(slid)
	c.apply(impulse, twisted)
	return impulse.dot(impulse) * c.mobility * c.mobility
}

// apply gives a an impulse at the point of contact and an angular one, and b the opposite.
func (c *contact) apply(impulse, angular vector) {
	a, b, lever := c.a, c.b, impulse.cross(c.normal)
	a.dv, a.dw = a.dv.add(impulse.times(a.inverseMass)), a.dw.add(lever.times(a.Radius).add(angular).times(a.inverseInertia))
	if b == nil {
		return
	}
	angular = lever.times(b.Radius).sub(angular)
	if c.turned {
		bFromA := c.aFromB.Conjugate()
		impulse, angular = impulse.rotated(&bFromA), angular.rotated(&bFromA)
	}
	b.dv, b.dw = b.dv.sub(impulse.times(b.inverseMass)), b.dw.add(angular.times(b.inverseInertia))
}
