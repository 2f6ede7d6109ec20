package physics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/farplane/scene/physics"
)

// pit is a floor with four high walls, each half a width from the middle.
func pit(half float64) physics.Zone {
	return earth(
		physics.Box{Center: vec{half, 0, 0}, Size: vec{0, 400, 2 * half}}, physics.Box{Center: vec{-half, 0, 0}, Size: vec{0, 400, 2 * half}},
		physics.Box{Center: vec{0, 0, half}, Size: vec{2 * half, 400, 0}}, physics.Box{Center: vec{0, 0, -half}, Size: vec{2 * half, 400, 0}},
	)
}

// pour drops n bodies, which end up about the given number of layers deep.
func pour(n int, layers float64, shape physics.Body) *physics.Sim {
	r := rand.New(rand.NewPCG(7, 7))
	half := math.Sqrt(float64(n)/layers) / 4
	sim, side := newSim(pit(half)), int(2*half/0.7)
	for i := range n {
		at := vec{float64(i%side)*0.7 + 0.35 - half, 1 + float64(i/side/side)*0.7, float64(i/side%side)*0.7 + 0.35 - half}
		must(sim.Add(shape, state(0, 0, at.Add(randomVec(r, 0.09)), randomVec(r, 1))))
	}
	return sim
}

// Each benchmark is the first five seconds: the fall, the impacts and the settling. Under 1 s/s is real time.
func BenchmarkBodies(b *testing.B) {
	for _, n := range []int{200, 2000} {
		for _, layers := range []float64{0.25, 3, 10} {
			b.Run(fmt.Sprintf("%d/%g deep", n, layers), func(b *testing.B) {
				for b.Loop() {
					pour(n, layers, crate()).Step(5)
				}
				b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/5, "s/s")
			})
		}
	}
}

// fleet is n spinning, cruising rooms, 2 m apart, each with a floor.
func fleet(n int) []physics.Zone {
	list := []physics.Zone{{}}
	for i := range n {
		list = append(list, physics.Zone{
			Size: vec{1.5, 1.5, 1.5}, Gravity: vec{0, -9, 0}, Boxes: []physics.Box{{Center: vec{0, -0.5, 0}, Size: vec{1, 0.1, 1}}},
			Motion: physics.Motion{Position: vec{float64(2 * (i % 50)), 0, float64(2 * (i / 50))}, Velocity: vec{0, 30, 0}, Spin: vec{0, 0.1, 0}},
		})
	}
	return list
}

func BenchmarkTickOfZonesWithABodyEach(b *testing.B) {
	for _, n := range []int{100, 1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			sim := newSim(fleet(n)...)
			for i := range n {
				must(sim.Add(crate(), state(physics.ZoneID(i+1), 0, vec{}, vec{})))
			}
			sim.Step(0.5)
			for b.Loop() {
				sim.Step(sim.Time() + tick)
			}
		})
	}
}

// Whatever the broad phase missed would pass through another body.
func TestNoTwoOfACrowdOverlap(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	list := []physics.Zone{{}, {Motion: physics.Motion{Position: vec{5e7, 0, 0}, Velocity: vec{2000, 0, 0}}}}
	for range 30 {
		list = append(list, physics.Zone{Parent: 1, Radius: 1.5, Motion: physics.Motion{Position: randomVec(r, 5), Velocity: randomVec(r, 1), Spin: randomVec(r, 0.3)}})
	}
	zones := must(physics.NewZones(list))
	sim := must(physics.New(zones, 0))
	sim.WatchContacts(true)
	for i := range 216 {
		at := vec{float64(i%6) - 2.5, float64(i/6%6) - 2.5, float64(i/36) - 2.5}.Mul(2)
		must(sim.Add(physics.Body{Radius: 0.2 + 0.5*r.Float64(), Bounce: 0.8}, state(1, 0, at, randomVec(r, 2).Sub(at))))
	}
	for now := tick; now < 1.2; now += 4 * tick {
		sim.Step(now)
		bodies := sim.Snapshot().Bodies
		for i, a := range bodies {
			*a.State = zones.Convert(*a.State, 1)
			for _, b := range bodies[:i] {
				if gap := a.State.Position.Sub(b.State.Position).Len() - a.Body.Radius - b.Body.Radius; !(gap > -0.05) {
					t.Fatalf("at %.2f s, bodies %d and %d overlap by %.3f m", now, a.ID, b.ID, -gap)
				}
			}
		}
	}
	if n := len(sim.Contacts(nil, 2)); n < 500 {
		t.Errorf("only %d contacts", n)
	}
}

func TestLocateFindsEveryZoneOfAFleetAtAnyTime(t *testing.T) {
	list := fleet(200)
	for i := 1; i < len(list); i += 3 {
		list[i].Motion.Orbit = physics.Orbit{Center: vec{0, 40, 0}, Axis: vec{1, 0, 0}, Period: 9, Turn: true}
		list[i].Motion.Swing = physics.Swing{Offset: vec{0, 15, 0}, Period: 5}
		list[i].Motion.Position[1] = 1000 + 200*float64(i)
	}
	zones := must(physics.NewZones(list))
	for _, now := range []float64{0, 3.3, -7, 1e4} {
		for id := physics.ZoneID(1); int(id) < len(list); id++ {
			if got := zones.Locate(zones.Convert(state(id, now, vec{0.6, 0.7, -0.6}, vec{}), physics.World)); got.Zone != id {
				t.Fatalf("at %v s, a point of zone %d is in zone %d", now, id, got.Zone)
			}
		}
	}
}

func TestSetZonesKeepsBodiesWhereTheyAre(t *testing.T) {
	before := must(physics.NewZones([]physics.Zone{{}, carrier(vec{}), carrier(vec{0, 0, 100})}))
	sim := must(physics.New(before, 0))
	lost, kept := must(sim.Add(crate(), state(1, 0, vec{1, 0.25, 0}, vec{}))), must(sim.Add(person(), state(2, 0, vec{0, 0.9, 0}, vec{})))
	steer(sim, physics.Order{Body: kept, Zone: 2, Time: 2, Walk: vec{1, 0, 0}})
	was := before.Convert(run(sim, lost, 1), physics.World)
	after := must(before.Update([]physics.Zone{{}, before.Zone(2)}))
	if &after.Zone(1).Boxes[0] != &before.Zone(2).Boxes[0] {
		t.Error("boxes that did not change were copied")
	}
	for _, ids := range [][]physics.ZoneID{nil, {0, 1}, {1, 0, 1}, {0, 2, 1}, {0, -2, 1}} {
		if sim.SetZones(after, ids) == nil {
			t.Fatalf("the IDs %v were accepted", ids)
		}
	}
	if err := sim.SetZones(after, []physics.ZoneID{physics.World, physics.NoZone, 1}); err != nil {
		t.Fatal(err)
	}
	near(t, "the crate, half a tick before,", at(sim, lost, 1-tick/2).Position, was.Position.Sub(was.Velocity.Mul(tick/2)), 1e-5)
	near(t, "the crate", run(sim, lost, 3).Position, was.Position.Add(was.Velocity.Mul(2)), 1e-8)
	near(t, "the walker", run(sim, kept, 3).Position, vec{1, 0.9, 0}, 0.02)
}
