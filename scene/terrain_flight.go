package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// These lengths are parts of the height of the peaks.
const (
	sprintClearance = 0.08 // above the ground
	sprintForesight = 4    // how far ahead of the highest peak a climb begins
	sprintStride    = 0.04 // between the points of the ground that a sprint looks at
	flightClearance = 0.002
)

// liftFlight keeps a scripted camera out of the ground. The lift follows from the
// flight's own time and place, so a run still repeats.
func (l *land) liftFlight(w *World) {
	c := &w.Camera
	if w.flight.name == "" || w.flight.name == "still" || c.Parent != (hp.Transform{}) || c.Scope != "" {
		return
	}
	name, flown := w.flight.name, w.time-w.flight.began
	if name == "tour" {
		var leg Leg
		leg, flown, _ = w.legAt(flown)
		name = leg.Flight
	}
	eye := c.Position.Sub(w.Datum())
	lift := 0.0
	if name == "sprint" {
		ahead := yUp.Cross(c.filled().Rotation.Rotate(mgl64.Vec3{1, 0, 0}))
		lift = (l.glide(eye, ahead, sprintSpeed*flown) - eye[1]) * smoothstep(0, 0.5, flown)
	}
	c.Position[1] += max(lift, max(l.spotAt(eye).height, 0)+flightClearance*l.peak-eye[1], 0)
}

// glide returns the height of a smooth path that has come some metres in a straight
// line to eye, and is never lower than that. It is a soft maximum of arcs, one over
// each point of the ground along the line.
func (l *land) glide(eye, ahead mgl64.Vec3, metres float64) float64 {
	const softness, reach = 0.02, int(sprintForesight / sprintStride)
	past := modulo(metres/l.peak, sprintStride)
	sum := 1.0 // the eye's own height counts as one arc
	for k := -reach; k <= reach; k++ {
		gap := float64(k)*sprintStride - past
		ground := max(l.spotAt(eye.Add(ahead.Mul(gap*l.peak))).height, 0)
		arc := (ground-eye[1])/l.peak + sprintClearance - 1.3*gap*gap/(sprintForesight*sprintForesight)
		sum += math.Exp(min(arc/softness, 600))
	}
	return eye[1] + math.Log(sum)*softness*l.peak
}
