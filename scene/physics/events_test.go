package physics_test

import (
	"math"
	"slices"
	"testing"

	"example.com/farplane/scene/physics"
)

func watched(list ...physics.Zone) *physics.Sim {
	sim := newSim(list...)
	sim.WatchContacts(true)
	return sim
}

// story returns each contact's touch, and whether it began.
func story(contacts []physics.Contact) (all []physics.Contact) {
	for _, c := range contacts {
		all = append(all, physics.Contact{Touch: c.Touch, Began: c.Began})
	}
	return all
}

func TestADroppedBallLandsOnceAndStaysInTouchAsItRolls(t *testing.T) {
	onEachGround(t, 1, func(_, _ float64) float64 { return 0 }, func(t *testing.T, world physics.Zone, origin vec) {
		sim := watched(world)
		id := must(sim.Add(physics.Body{Radius: 0.5}, state(0, 0, origin.Add(vec{0, 5.5, 0}), vec{3, 0, 1})))
		sim.Step(6)
		fall := math.Sqrt(2 * 5 / g)
		if early := sim.Contacts(nil, fall-2*tick); len(early) > 0 {
			t.Fatalf("before it lands: %+v", early)
		}
		got := sim.Contacts(nil, 6)
		if want := []physics.Contact{{Touch: physics.Touch{Body: id, Tag: 7}, Began: true}}; !slices.Equal(story(got), want) {
			t.Fatalf("got %+v", got)
		}
		near(t, "the point", got[0].Point.Sub(origin), vec{3 * fall, 0, fall}, 0.03)
		near(t, "the normal", got[0].Normal, vec{0, 1, 0}, 1e-6)
		near(t, "the speed and the time", vec{got[0].Speed, got[0].Time}, vec{g * fall, fall}, g*2*tick)

		if err := sim.Remove(id); err != nil {
			t.Fatal(err)
		}
		sim.Step(7)
		if got := sim.Contacts(nil, 7); len(got) != 1 || got[0].Began || got[0].Body != id {
			t.Errorf("after it is removed: %+v", got)
		}
	})
}

func TestContactsOfBodiesAndOfAWalker(t *testing.T) {
	sim := watched(earth(physics.Box{Center: vec{5, 1, 0}, Size: vec{1, 2, 4}, Tag: 3}))
	walker := must(sim.Add(person(), state(0, 0, vec{0, 0.9, 0}, vec{})))
	a := must(sim.Add(physics.Body{Radius: 1, Bounce: 1}, state(0, 0, vec{-3, 900, 0}, vec{4, 0, 0})))
	b := must(sim.Add(physics.Body{Radius: 1, Bounce: 1}, state(0, 0, vec{3, 900, 0}, vec{-4, 0, 0})))
	steer(sim, physics.Order{Body: walker, Time: 1, Jump: 3})
	steer(sim, physics.Order{Body: walker, Time: 2, Walk: vec{3, 0, 0}})
	sim.Step(6)
	floor, wall, pair := physics.Touch{Body: walker}, physics.Touch{Body: walker, Tag: 3}, physics.Touch{Body: a, Other: b}
	got := sim.Contacts(nil, 6)
	if want := []physics.Contact{
		{Touch: floor, Began: true}, {Touch: pair, Began: true}, {Touch: pair}, {Touch: floor}, {Touch: floor, Began: true}, {Touch: wall, Began: true},
	}; !slices.Equal(story(got), want) {
		t.Fatalf("got  %+v\nwant %+v", story(got), want)
	}
	near(t, "the speeds", vec{got[1].Speed, got[4].Speed, got[5].Speed}, vec{8, 3, 3}, 0.15)
	sim.WatchContacts(false)
	steer(sim, physics.Order{Body: walker, Time: 6, Jump: 3})
	if sim.Step(8); len(sim.Contacts(nil, 8)) > 0 {
		t.Error("contacts are kept while nobody watches")
	}
}
