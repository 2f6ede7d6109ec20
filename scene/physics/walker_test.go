package physics_test

import (
	"math"
	"testing"

	"example.com/farplane/scene/physics"
)

func person() physics.Body { return physics.Body{Radius: 0.3, Height: 1.8} }

func steer(s *physics.Sim, o physics.Order) {
	if err := s.Steer(o); err != nil {
		panic(err)
	}
}

// stroll starts a walker on the world's origin, in the zone that holds it.
func stroll(walk vec, list ...physics.Zone) (*physics.Sim, physics.BodyID) {
	sim := newSim(list...)
	id := must(sim.Add(person(), state(0, 0, vec{0, 0.9, 0}, vec{})))
	steer(sim, physics.Order{Body: id, Walk: walk})
	return sim, id
}

func TestWalkStopAndJump(t *testing.T) {
	sim, id := stroll(vec{3, 0, 0}, earth())
	near(t, "position", run(sim, id, 2).Position, vec{5.9, 0.9, 0}, 0.01)
	steer(sim, physics.Order{Body: id, Time: 2})
	steer(sim, physics.Order{Body: id, Time: 3, Jump: 4})
	steer(sim, physics.Order{Body: id, Time: 3.2, Jump: 4}) // in the air, so ignored
	near(t, "the top of the jump", run(sim, id, 3+4/g).Position, vec{6, 0.9 + 8/g, 0}, 0.03)
	for k := range 120 {
		if y := run(sim, id, 3.5+float64(k)*tick).Position[1]; !(y > 0.9-1e-6) {
			t.Fatalf("it sank to %v on landing", y)
		}
	}
	near(t, "velocity after landing", run(sim, id, 5).Velocity, vec{}, 1e-9)
}

func TestLedges(t *testing.T) {
	for height, want := range map[float64]vec{0.1: {8.9, 1, 0}, 0.35: {8.9, 1.25, 0}, 0.45: {1.8, 0.9, 0}, 0.6: {1.7, 0.9, 0}, 1: {1.7, 0.9, 0}} {
		sim, id := stroll(vec{3, 0, 0}, earth(physics.Box{Center: vec{12, height / 2, 0}, Size: vec{20, height, 20}}))
		got := run(sim, id, 3).Position
		near(t, "position", got, want, 0.1)
		near(t, "height", vec{got[1]}, vec{want[1]}, 1e-3)
	}
}

func TestStairsUpAndDown(t *testing.T) {
	world := earth()
	for i := range 10 {
		world.Boxes = append(world.Boxes, physics.Box{Center: vec{21 + 0.28*float64(i), 0.09 + 0.18*float64(i), 0}, Size: vec{40, 0.18, 4}})
	}
	sim, id := stroll(vec{3, 0, 0}, world)
	near(t, "position upstairs", run(sim, id, 3).Position, vec{8.9, 2.7, 0}, 0.1)
	steer(sim, physics.Order{Body: id, Time: 3, Walk: vec{-3, 0, 0}})
	near(t, "position downstairs", run(sim, id, 7).Position, vec{-2.7, 0.9, 0}, 0.2)
}

func TestSlopes(t *testing.T) {
	sim, id := stroll(vec{2, 0, 0}, earth(slope(30)))
	steer(sim, physics.Order{Body: id, Time: 2})
	near(t, "position on a ramp", run(sim, id, 10).Position, vec{4, 0.9 + 4*math.Tan(math.Pi/6), 0}, 1e-3)
	cliff := slope(65)
	cliff.Center[0] = 2
	sim, id = stroll(vec{2, 0, 0}, earth(cliff))
	near(t, "position below a cliff", run(sim, id, 5).Position, vec{1.98, 0.9, 0}, 0.02)
}

func TestSlidingAlongAWallOfPanels(t *testing.T) {
	world := earth()
	for i := range 20 {
		world.Boxes = append(world.Boxes, physics.Box{Center: vec{1, 1.5, float64(i)}, Size: vec{0, 3, 1}})
	}
	sim, id := stroll(vec{2, 0, 2}, world)
	near(t, "velocity", run(sim, id, 4).Velocity, vec{0, 0, 2}, 1e-3)
	near(t, "position", run(sim, id, 4).Position, vec{0.7, 0.9, 7.9}, 0.1)
}

func TestRidingAPlatformAndALift(t *testing.T) {
	for _, size := range []vec{{}, {3, 6, 3}} {
		lift := physics.Zone{
			Size: size, Gravity: vec{0, -g, 0}, Boxes: []physics.Box{{Center: vec{0, -0.1, 0}, Size: vec{3, 0.2, 3}}},
			Motion: physics.Motion{Swing: physics.Swing{Offset: vec{2, 4, 0}, Period: 8}},
		}
		zones := must(physics.NewZones([]physics.Zone{{Gravity: vec{0, -g, 0}}, lift}))
		sim := must(physics.New(zones, 0))
		walker := must(sim.Add(person(), state(1, 0, vec{0, 0.9, 0}, vec{})))
		box := must(sim.Add(crate(), state(1, 0, vec{0, 0.25, 1}, vec{})))
		for now := 0.5; now < 20; now += 0.5 {
			near(t, "the walker", zones.Convert(run(sim, walker, now), 1).Position, vec{0, 0.9, 0}, 0.02)
			near(t, "the crate", zones.Convert(run(sim, box, now), 1).Position, vec{0, 0.25, 1}, 0.02)
		}
	}
}

func TestAWalkerPushesACrate(t *testing.T) {
	sim, id := stroll(vec{2, 0, 0}, earth())
	box := must(sim.Add(crate(), state(0, 0, vec{2, 0.25, 0}, vec{})))
	walker, pushed := run(sim, id, 3).Position, run(sim, box, 3).Position
	if !(walker[0] > 5 && pushed[0] > walker[0]+0.3 && math.Abs(walker[1]-0.9) < 1e-3) {
		t.Errorf("the walker is at %v and the crate at %v", walker, pushed)
	}
}

func TestOutOfTheDoorAndBack(t *testing.T) {
	ship := carrier(vec{5e7, 0, 5e7})
	ship.Boxes[0].Size[0] = 24 // a sill outside the door
	zones := must(physics.NewZones([]physics.Zone{{}, ship}))
	sim := must(physics.New(zones, 0))
	id := must(sim.Add(person(), state(1, 0, vec{8, 0.9, 0}, vec{})))
	last, chain := at(sim, id, 0), []physics.ZoneID{1}
	for frame := 1; frame < 9*144; frame++ {
		now := float64(frame) / 144
		walk := vec{2, 0, 0}
		if now > 1.5 {
			walk = vec{-3, 0, 0}
		}
		steer(sim, physics.Order{Body: id, Zone: 1, Time: now, Walk: walk})
		sim.Step(now - 4*tick)
		got := at(sim, id, now)
		if got.Zone != chain[len(chain)-1] {
			chain = append(chain, got.Zone)
		}
		got = zones.Convert(got, 1)
		near(t, "position after a frame", got.Position, last.Position, 0.04)
		last = got
	}
	if len(chain) != 3 || !(math.Abs(last.Position[1]-0.9) < 1e-3) {
		t.Errorf("it went through zones %v to %v", chain, last.Position)
	}
}

func TestAWalkerRightsItself(t *testing.T) {
	sim, id := stroll(vec{}, physics.Zone{Gravity: vec{g, 0, 0}, Boxes: []physics.Box{{Center: vec{3, 0, 0}, Size: vec{0, 20, 20}}}})
	got := run(sim, id, 5)
	near(t, "up", got.Rotation.Rotate(vec{0, 1, 0}), vec{-1, 0, 0}, 1e-6)
	near(t, "position", got.Position, vec{2.1, 0.9, 0}, 0.01)
}
