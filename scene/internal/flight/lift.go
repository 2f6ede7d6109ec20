package flight

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/optics"
)

// These lengths are parts of the height of the peaks.
const (
	sprintClearance = 0.08 // above the ground
	sprintForesight = 4    // how far ahead of the highest peak a climb begins
	sprintStride    = 0.04 // between the points of the ground that a sprint looks at
	flightClearance = 0.002
)

// lift keeps a camera out of the ground, some seconds into a flight. It follows from the
// flight's own time and place, so a run still repeats.
func (p *Plan) lift(c *optics.Camera, name string, flown float64) {
	peak := p.world.Relief()
	if peak == 0 || name == "still" || c.Parent != (hp.Transform{}) || c.Scope != "" {
		return
	}
	if name == "tour" {
		var leg Leg
		leg, flown, _ = p.legAt(flown)
		name = leg.Flight
	}
	eye := c.Position.Sub(p.world.Datum())
	lift := 0.0
	if name == "sprint" {
		ahead := yUp.Cross(optics.Filled(*c).Rotation.Rotate(mgl64.Vec3{1, 0, 0}))
		lift = (p.safeHeight(eye, ahead, sprintSpeed*flown) - eye[1]) * geom.Smoothstep(0, 0.5, flown)
	}
	c.Position[1] += max(lift, p.groundAt(eye)+flightClearance*peak-eye[1], 0)
}

// safeHeight returns the height of a smooth path that has come some metres in a straight
// line to eye, and is never lower than that. It is a soft maximum of arcs, one over
// each point of the ground along the line.
func (p *Plan) safeHeight(eye, ahead mgl64.Vec3, metres float64) float64 {
	const softness, reach = 0.02, int(sprintForesight / sprintStride)
	peak := p.world.Relief()
	past := geom.Modulo(metres/peak, sprintStride)
	sum := 1.0 // the eye's own height counts as one arc
	for k := -reach; k <= reach; k++ {
		gap := float64(k)*sprintStride - past
		ground := p.groundAt(eye.Add(ahead.Mul(gap * peak)))
		arc := (ground-eye[1])/peak + sprintClearance - 1.3*gap*gap/(sprintForesight*sprintForesight)
		sum += math.Exp(min(arc/softness, 600))
	}
	return eye[1] + math.Log(sum)*softness*peak
}

// groundAt returns the height of the ground or water, over the datum, under a point that is measured from the datum.
func (p *Plan) groundAt(point mgl64.Vec3) float64 { return point[1] - p.world.AboveTerrain(point) }
