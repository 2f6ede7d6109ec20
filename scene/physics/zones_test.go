package physics_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene/physics"
)

func state(zone physics.ZoneID, t float64, position, velocity vec) physics.State {
	return physics.State{Zone: zone, Time: t, Kinematics: physics.Kinematics{Position: position, Velocity: velocity}}
}

func TestConvertKeepsTheUniverseState(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 1))
		list := randomNest(r, 1+int(seed%8))
		zones := must(physics.NewZones(list))
		s := physics.State{Zone: physics.ZoneID(1 + r.IntN(len(list)-1)), Time: 10 * r.Float64(), Kinematics: randomKinematics(r, 10, 10, 3)}
		for to := range physics.ZoneID(len(list)) {
			same(t, universe(list, zones.Convert(s, to)), universe(list, s))
		}
	}
}

func TestLeavingATurningShip(t *testing.T) {
	zones := must(physics.NewZones([]physics.Zone{{}, {Radius: 29, Motion: physics.Motion{Velocity: vec{200, 0, 0}, Spin: vec{0, 0, 0.1}}}}))
	out := zones.Locate(state(1, 0, vec{30, 0, 0}, vec{0, 4, 0}))
	near(t, "world position", out.Position, vec{30, 0, 0}, 1e-9)
	near(t, "world velocity", out.Velocity, vec{200, 7, 0}, 1e-9)
	near(t, "world spin", out.Spin, vec{0, 0, 0.1}, 1e-9)
	near(t, "velocity on coming back", zones.Convert(out, 1).Velocity, vec{0, 4, 0}, 1e-9)
}

func TestLocate(t *testing.T) {
	zones := must(physics.NewZones([]physics.Zone{
		{},
		{Size: vec{20, 20, 20}},
		{Parent: 1, Radius: 2, Margin: 1},
		{Parent: 1, Radius: 2, Center: vec{0, 3, 0}},
		{Parent: 1, Radius: 2, Center: vec{50, 0, 0}},
		{Parent: 2},
	}))
	for _, c := range []struct {
		why        string
		from, want physics.ZoneID
		p          vec
	}{
		{"innermost wins", 0, 2, vec{}},
		{"not yet in", 0, 0, vec{10.1, 0, 0}},
		{"within the margin", 1, 1, vec{10.2, 0, 0}},
		{"past the margin", 1, 0, vec{10.3, 0, 0}},
		{"its own margin", 2, 2, vec{2.9, 0, 0}},
		{"out to the parent", 2, 1, vec{3.1, 0, 0}},
		{"overlap, first", 2, 2, vec{0, 1.5, 0}},
		{"overlap, second", 3, 3, vec{0, 1.5, 0}},
		{"to a sibling", 2, 3, vec{0, 4, 0}},
		{"a child outside its parent", 0, 4, vec{50, 0, 0}},
		{"no volume holds nothing", 5, 2, vec{}},
	} {
		if got := zones.Locate(state(c.from, 0, c.p, vec{})).Zone; got != c.want {
			t.Errorf("%s: zone %d, want %d", c.why, got, c.want)
		}
	}
}

func TestMillimetresInAnotherGalaxy(t *testing.T) {
	zones := must(physics.NewZones([]physics.Zone{
		{},
		{Radius: 1e9 - 1e4, Motion: physics.Motion{Position: vec{2.5e20, 0, 0}}},
		{Parent: 1, Radius: 5, Motion: physics.Motion{Position: vec{9e8, 0, 0}}},
		{Parent: 1, Radius: 5, Motion: physics.Motion{Position: vec{9e8 + 10, 0, 0}}},
	}))
	got := zones.Locate(state(2, 0, vec{7.001, 0, 0}, vec{}))
	near(t, "position in the next room", got.Position, vec{-2.999, 0, 0}, 1e-6)
	// The world's step is 32,768 m here, and rounds points just outside the zone back into it.
	for x := 1e9 - 1e5; x < 1e9+1e6; x += 3e3 {
		once := zones.Locate(state(1, 0, vec{x, 0, 0}, vec{}))
		if twice := zones.Locate(once); twice != once {
			t.Fatalf("at %v m it flickers between zones %d and %d", x, once.Zone, twice.Zone)
		}
	}
}

func TestMotionAfterYears(t *testing.T) {
	m := physics.Motion{
		Swing: physics.Swing{Offset: vec{0, 3, 0}, Period: 8},
		Orbit: physics.Orbit{Center: vec{-1e6, 0, 0}, Period: 8},
	}
	near(t, "a quarter lap", m.At(2).Position, vec{-1e6, 3, -1e6}, 1e-9)
	if early, late := m.At(1.0/64), m.At(1<<30+1.0/64); early != late {
		t.Errorf("%v became %v", early, late)
	}
}

func TestUprightEasesAtAnyFrameRate(t *testing.T) {
	for _, gravity := range []vec{{9, 0, 0}, {0, 9, 0}} {
		q := mgl64.QuatIdent()
		for range 45 {
			q = physics.Upright(q, gravity, 1.0/60)
		}
		up, once := q.Rotate(vec{0, 1, 0}), physics.Upright(mgl64.Quat{}, gravity, 0.75)
		near(t, "up after one long frame", once.Rotate(vec{0, 1, 0}), up, 1e-9)
		near(t, "forward", q.Rotate(vec{0, 0, -1}), vec{0, 0, -1}, 1e-9)
		if left := math.Acos(-up.Dot(gravity)/9) / math.Acos(-gravity[1]/9); !(left > 0.04 && left < 0.05) {
			t.Errorf("gravity %v: %v of the turn is left, want just under 5%%", gravity, left)
		}
	}
}

func TestBadZones(t *testing.T) {
	for want, z := range map[string]physics.Zone{
		"parent is 1":     {Parent: 1},
		"parent is -1":    {Parent: -1},
		"both a size":     {Radius: 1, Size: vec{1, 1, 1}},
		"flat":            {Size: vec{1, 0, 1}},
		"not negative":    {Radius: -1},
		"NaN":             {Gravity: vec{math.NaN()}},
		"infinite":        {Motion: physics.Motion{Spin: vec{math.Inf(1)}}},
		"only the world":  {Ground: true},
		"box 0":           {Boxes: []physics.Box{{Size: vec{-1, 1, 1}}}},
		"a swing needs a": {Motion: physics.Motion{Swing: physics.Swing{Offset: vec{1}}}},
		"an orbit needs":  {Motion: physics.Motion{Orbit: physics.Orbit{Center: vec{1}}}},
	} {
		z.Name = "ship"
		_, err := physics.NewZones([]physics.Zone{{}, z})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), `zone 1 "ship"`) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := physics.NewZones([]physics.Zone{{Radius: 1}}); err == nil {
		t.Error("a world with a volume was accepted")
	}
}

func TestOnlyVolumesCountTowardDepth(t *testing.T) {
	zones, err := physics.NewZones([]physics.Zone{{}, {}, {Parent: 1}, {Parent: 2, Radius: 100}, {Radius: 9}, {Parent: 4, Radius: 1}})
	if err != nil {
		t.Fatal(err)
	}
	if got := zones.Locate(physics.State{}).Zone; got != 5 {
		t.Errorf("the point is in zone %d, want 5", got)
	}
}
