package flight

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene/internal/optics"
)

// walkSpeed is that of the walk flight, in metres a second.
const walkSpeed = 1.4

const (
	walkRadius  = 1.5  // metres
	sprintSpeed = 1000 // metres a second
	orbitPeriod = 30   // seconds
	hopPeriod   = 0.5  // seconds
	borderCell  = 1024 // metres; an edge of this cell is one of any smaller power of two
	borderPace  = 2    // metres to either side
)

// flown returns the camera t seconds into a flight from start.
func (p *Plan) flown(name string, start optics.Camera, t float64) (c optics.Camera, leg int) {
	c = optics.Filled(start)
	up := p.world.Up(c)
	right := c.Rotation.Rotate(mgl64.Vec3{1, 0, 0})
	ahead := up.Cross(right)
	target := optics.Forward(c).Mul(c.Focus)
	// circle moves the camera about its focus, and keeps it facing that.
	circle := func(angle float64) {
		turn := mgl64.QuatRotate(angle, up)
		c.Position, c.Rotation = c.Position.Add(target.Sub(turn.Rotate(target))), turn.Mul(c.Rotation)
	}
	switch name {
	case "drift":
		circle(0.035 * math.Sin(t/2.5))
		c.Position = c.Position.Add(optics.Forward(c).Mul(0.02 * c.Focus * (1 - math.Cos(t/3.7))))
	case "walk":
		sin, cos := math.Sincos(t * walkSpeed / walkRadius)
		c.Position = c.Position.Add(right.Mul(walkRadius * sin).Add(ahead.Mul(walkRadius * (cos - 1))))
	case "orbit":
		circle(2 * math.Pi * t / orbitPeriod)
	case "sprint":
		c.Position = c.Position.Add(ahead.Mul(sprintSpeed * t))
	case "border":
		c.Position[0] = borderCell*math.Round(c.Position[0]/borderCell) + borderPace*math.Sin(t*2*math.Pi)
		c.LookAt(start.Position.Add(target), up)
	case "hop":
		return p.hop(c, t)
	case "track":
		return p.AlongRoute(c, t), 0
	case "tour":
		return p.toured(c, t)
	}
	return c, 0
}

// hop teleports to each site in turn, or without sites to points around the start, and walks a little at each.
func (p *Plan) hop(start optics.Camera, t float64) (optics.Camera, int) {
	leg := int(t / hopPeriod)
	sites := *p.world.Sites
	switch stop := leg % (len(sites) + 1); {
	case len(sites) == 0:
		start, _ = p.flown("orbit", start, float64(leg)*orbitPeriod*0.382)
	case stop > 0:
		if site := sites[stop-1].Camera; !site.Parent.Stale() {
			start = site
		}
	}
	c, _ := p.flown("walk", start, t-float64(leg)*hopPeriod)
	return c, leg
}
