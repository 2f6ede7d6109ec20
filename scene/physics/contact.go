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
	a, b     *body      // b is nil for a solid
	with     int64      // the other's solid.key
	aFromB   mgl64.Quat // turns the axes of the other's zone into those of a's
	normal   vector     // towards a
	velocity vector     // of a's centre relative to the other's, before this step's changes
	spinA    vector     // likewise, both relative to the other's zone
	spinB    vector
	target   float64 // the least speed at which the two may part

	// The impulses given so far.
	load           float64
	sliding, twist vector
}

// aim lets a gap close within the step, but no more.
func (c *contact) aim(gap float64) {
	c.target = -max(gap, 0) / dt
	if gap < -slop {
		c.target = min(0.2*(-gap-slop)/dt, maxPushOut)
	}
}

// resume starts from the impulses that the same contact ended the last step with.
// Without that head start, the solver would leave a heap creeping.
func (c *contact) resume() {
	for _, last := range c.a.resting {
		if last.With == c.with {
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
		c.a.resting = append(c.a.resting, SavedContact{c.with, c.load, c.sliding.vec3(), c.twist.vec3()})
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

// solve improves the impulses of one contact, given those of all the others.
// It returns the square of the largest change of velocity that it made.
func (c *contact) solve() float64 {
	short := c.target - c.parting().dot(c.normal)
	if short <= 0 && c.load == 0 {
		return 0
	}
	a, b := c.a, c.b
	mobility, agility := a.inverseMass, a.inverseInertia
	give := agility * a.Radius * a.Radius // what spinning adds to mobility at the rim
	friction, rolling := a.Friction, a.Rolling*a.Radius
	if b != nil {
		mobility, agility = mobility+b.inverseMass, agility+b.inverseInertia
		give += b.inverseInertia * b.Radius * b.Radius
		friction, rolling = min(friction, b.Friction), min(rolling, b.Rolling*b.Radius)
	}

	load, twist := max(c.load+short/mobility, 0), c.twist
	if rolling > 0 {
		spinA, spinB := c.spins()
		twist = twist.sub(spinA.sub(spinB).times(1 / agility)).atMost(rolling * load)
	}
	change := c.apply(c.normal.times(load-c.load), twist.sub(c.twist))
	c.load, c.twist = load, twist

	if friction > 0 {
		spinA, spinB := c.spins()
		rim := spinA.times(a.Radius)
		if b != nil {
			rim = rim.add(spinB.times(b.Radius))
		}
		slip := c.parting().sub(rim.cross(c.normal))
		slip = slip.sub(c.normal.times(slip.dot(c.normal)))
		sliding := c.sliding.sub(slip.times(1 / (mobility + give))).atMost(friction * load)
		change = max(change, c.apply(sliding.sub(c.sliding), vector{}))
		c.sliding = sliding
	}
	return change * mobility * mobility
}

// parting returns the present velocity of a's centre relative to the other's.
func (c *contact) parting() vector {
	v := c.velocity.add(c.a.dv)
	if c.b != nil {
		v = v.sub(c.fromB(c.b.dv))
	}
	return v
}

func (c *contact) spins() (a, b vector) {
	if c.b != nil {
		b = c.spinB.add(c.fromB(c.b.dw))
	}
	return c.spinA.add(c.a.dw), b
}

// apply gives a an impulse at the point of contact and an angular one, and b the
// opposite. It returns the square of the first.
func (c *contact) apply(impulse, angular vector) float64 {
	lever := impulse.cross(c.normal)
	c.a.push(impulse, lever.times(c.a.Radius).add(angular))
	if c.b != nil {
		c.b.push(c.toB(impulse.times(-1)), c.toB(lever.times(c.b.Radius).sub(angular)))
	}
	return impulse.dot(impulse)
}

func (c *contact) fromB(v vector) vector {
	if c.a.Zone == c.b.Zone {
		return v
	}
	return vectorOf(c.aFromB.Rotate(v.vec3()))
}

func (c *contact) toB(v vector) vector {
	if c.a.Zone == c.b.Zone {
		return v
	}
	return vectorOf(c.aFromB.Conjugate().Rotate(v.vec3()))
}
