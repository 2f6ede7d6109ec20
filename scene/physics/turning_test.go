package physics_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene/physics"
)

// With every force of a turning zone, a free body goes straight in the universe.
func TestAFreeBodyInATurningZoneIsInertial(t *testing.T) {
	hub := physics.Motion{Position: vec{5e7, 0, 0}, Velocity: vec{2000, 0, 0}, Spin: vec{0, 0, 0.3}}
	pod := physics.Motion{
		Position: vec{20, 0, 3}, Velocity: vec{0, 0.5, 0}, Rotation: mgl64.QuatRotate(1, vec{1, 0, 0}),
		Spin: vec{0.2, 0, 0}, Swing: physics.Swing{Angle: vec{0, 0.3, 0}, Period: 7},
	}
	for _, centrifugal := range []bool{true, false} {
		list := []physics.Zone{{}, {Motion: hub}, {Parent: 1, Motion: pod, Radius: 500, Centrifugal: centrifugal}}
		zones := must(physics.NewZones(list))
		sim, start := must(physics.New(zones, 0)), state(2, 0, vec{3, 4, 5}, vec{1, -2, 0.5})
		start.Spin = vec{1, 0, 0}
		id := must(sim.Add(crate(), start))
		was, now := zones.Convert(start, physics.World), zones.Convert(run(sim, id, 4), physics.World)
		miss := now.Position.Sub(was.Position.Add(was.Velocity.Mul(4))).Len()
		if centrifugal != (miss < 0.15) || centrifugal != (now.Spin.Sub(was.Spin).Len() < 0.01) {
			t.Errorf("centrifugal %v: it is %v m off its line, and its spin went from %v to %v", centrifugal, miss, was.Spin, now.Spin)
		}
	}
}

func TestASpinningStationHasGravity(t *testing.T) {
	const radius, plates = 100, 180
	spin := math.Sqrt(g / radius)
	ring := physics.Zone{Radius: 110, Centrifugal: true, Motion: physics.Motion{Position: vec{5e7, 0, 0}, Spin: vec{0, 0, spin}}}
	for i := range plates {
		turn := mgl64.QuatRotate(2*math.Pi*float64(i)/plates, vec{0, 0, 1})
		ring.Boxes = append(ring.Boxes, physics.Box{Center: turn.Rotate(vec{0, -radius, 0}), Size: vec{4, 0, 20}, Rotation: turn})
	}
	zones := must(physics.NewZones([]physics.Zone{{}, ring}))
	near(t, "gravity at the rim", zones.Gravity(state(1, 3, vec{0, -radius, 5}, vec{})), vec{0, -g, 0}, 1e-9)
	sim := must(physics.New(zones, 0))
	sim.WatchContacts(true)

	// Dropped from a height, a body goes straight in the universe, and the floor turns further than it does.
	ball := must(sim.Add(physics.Body{Radius: 0.01}, state(1, 0, vec{0, -90, 5}, vec{})))
	sim.Step(2)
	flown := math.Sqrt(radius*radius-90*90) / 90
	behind := flown - math.Atan(flown)
	near(t, "where it lands", sim.Contacts(nil, 2)[0].Point, vec{-math.Sin(behind), -math.Cos(behind), 0.05}.Mul(radius), 0.06)
	_ = sim.Remove(ball)

	walker := must(sim.Add(person(), state(1, 2, vec{0, 0.9 - radius, 0}, vec{})))
	for now := 2.0; now < 2+radius*math.Pi/2/5; now += 0.1 {
		steer(sim, physics.Order{Body: walker, Zone: 1, Time: now, Walk: run(sim, walker, now).Rotation.Rotate(vec{5, 0, 0})})
	}
	got := at(sim, walker, sim.Time())
	near(t, "the walker, a quarter of the way round,", got.Position, vec{radius - 0.9, 0, 0}, 2)
	near(t, "its up", got.Rotation.Rotate(vec{0, 1, 0}), got.Position.Normalize().Mul(-1), 0.02)
}
