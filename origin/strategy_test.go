package origin_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

func eachStrategy(t *testing.T, test func(*testing.T, origin.Strategy)) {
	for _, name := range origin.Names() {
		t.Run(name, func(t *testing.T) { test(t, must(origin.Parse(name))) })
	}
}

func TestStrategiesOnASprint(t *testing.T) {
	for text, want := range map[string]struct {
		shifts uint64
		root   float64
	}{
		"none": {0, 0}, "camera": {600, 6000}, "eye": {600, 6000}, "player": {600, 6000}, "teleport": {0, 0},
		"grid": {5, 5120}, "grid:512m": {11, 5632}, "grid:100m": {59, 5900}, "grid::900m": {4, 4096},
		"distance": {5, 5050}, "distance:2km": {2, 4020}, "timer": {10, 6000}, "timer:3s": {3, 5400},
	} {
		f, now := started(must(origin.Parse(text))), 0.0
		for frame := 1.0; frame <= 600; frame++ {
			now += 1.0 / 60
			must(f.Update(origin.Focus{Position: vec{10 * frame}, Time: now}))
		}
		equal(t, text+" shifts", f.Shifts(), want.shifts)
		equal(t, text+" root", f.Root().Position, vec{want.root})
	}
}

func TestEveryTeleportRebases(t *testing.T) {
	eachStrategy(t, func(t *testing.T, s origin.Strategy) {
		var tree hp.Tree
		ship := must(tree.Add(hp.Transform{}, hp.Pose{Position: vec{4e15}}))
		f := must(origin.NewFrame(origin.Config{Strategy: s}))
		for _, focus := range []origin.Focus{
			{Position: vec{1024}}, // the first update
			{Position: vec{0}, Teleported: true},
			{Position: vec{0}, Anchor: ship},
			{Position: vec{0}},
		} {
			focus.Nearest = math.Inf(1)
			want := hp.Root{Anchor: focus.Anchor, Position: focus.Position}
			if s == (origin.None{}) {
				want = hp.Root{}
			}
			equal(t, "shifted", must(f.Update(focus)), s != origin.None{})
			equal(t, "root", f.Root(), want)
			equal(t, "shifted again", must(f.Update(focus)), false)
		}
	})
}

func TestTheFrameOfTheShift(t *testing.T) {
	f := started(origin.Grid{Margin: 0.25})
	for _, c := range []struct{ camera, root, crate float64 }{{1023.5, 0, 6.5}, {1024.5, 1024, 5.5}} {
		goTo(f, c.camera)
		equal(t, "root", f.Root().Position[0], c.root)
		crate, camera := must(f.Root().Narrow(vec{1030})), must(f.Root().Narrow(vec{c.camera}))
		equal(t, "crate", float64(crate.M[0]-camera.M[0]), c.crate)
	}
}

func TestPacingAtABorder(t *testing.T) {
	f := started(origin.Grid{Cell: 1000, Margin: 50})
	pace := func(want uint64) {
		for i := range 100 {
			goTo(f, 999.5+float64(i%2))
		}
		equal(t, "shifts", f.Shifts(), want)
	}
	pace(0)
	goTo(f, 1051)
	pace(1)
	goTo(f, 949)
	pace(2)
}

func TestInterpolatingAcrossAShift(t *testing.T) {
	f := started(origin.Grid{Margin: 1})
	earlier := must(f.Root().Narrow(vec{1020}))
	f.OnShift(func(s origin.Shift) { earlier = s.Point(earlier) })
	goTo(f, 1028)
	later := must(f.Root().Narrow(vec{1028}))
	equal(t, "a quarter of the way", earlier.M[0]+(later.M[0]-earlier.M[0])/4, -2)
}

func TestFollowingAnotherObject(t *testing.T) {
	f := started(nil)
	goTo(f, 7_000_000_300)
	equal(t, "shifts", f.Shifts(), 1)
	equal(t, "cell", f.Origin().Cell, origin.Cell{6_835_937})
	equal(t, "object", must(f.Root().Narrow(vec{7_000_000_300})), rootPos(812, 0, 0))
	equal(t, "sign", must(f.Root().Narrow(vec{7_000_000_310})), rootPos(822, 0, 0))
}

func TestBadFocusChangesNothing(t *testing.T) {
	var tree hp.Tree
	gone := must(tree.Add(hp.Transform{}, hp.Pose{}))
	check(gone.Remove())
	eachStrategy(t, func(t *testing.T, s origin.Strategy) {
		f := started(s)
		goTo(f, 5000)
		before := string(must(f.MarshalBinary()))
		for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
			for _, focus := range []origin.Focus{{Position: vec{bad}}, {Rotation: mgl64.Quat{W: bad}}, {Time: bad}} {
				refused(t, "not finite", second(f.Update(focus)), hp.ErrNotFinite)
			}
		}
		for _, focus := range []origin.Focus{
			{Anchor: gone}, {Nearest: -1}, {Nearest: math.NaN()}, {FocalPixels: math.Inf(1)}, {CornerTan: -1},
		} {
			refused(t, "bad focus", second(f.Update(focus)), nil)
		}
		equal(t, "state", string(must(f.MarshalBinary())), before)

		_, err := f.Update(origin.Focus{Position: vec{1e30}, Teleported: true})
		if s != (origin.Grid{}) {
			check(err)
			return
		}
		refused(t, "past the last cell", err, origin.ErrRange)
		equal(t, "state", string(must(f.MarshalBinary())), before)
		equal(t, "cell", f.Origin().Cell, origin.Cell{4})
		goTo(f, 6500)
		equal(t, "next move", must(f.Origin().Locate(rootPos(356, 0, 0))), origin.CellPos{Cell: origin.Cell{6}, Offset: vec{356}})
	})
}

func TestPlayerTurnsTheWorld(t *testing.T) {
	f := started(origin.Player{})
	ahead := rootPos(0, 0, -10)
	f.OnShift(func(s origin.Shift) { ahead = s.Point(ahead) })
	must(f.Update(origin.Focus{Position: vec{0, 0, -4}, Rotation: mgl64.QuatRotate(math.Pi/2, vec{0, 1, 0})}))
	near(t, "shifted point", wide(ahead), vec{6}, 1e-6)
	p := must(f.Lattice().Locate(vec{0, 0, -10}))
	near(t, "cell position", wide(f.Origin().Narrow(p)), vec{6}, 1e-6)
	near(t, "and back", f.Lattice().Position(must(f.Origin().Locate(ahead))), vec{0, 0, -10}, 1e-6)
}

func TestCellsAreFixedToTheAnchor(t *testing.T) {
	var tree hp.Tree
	ship := must(tree.Add(hp.Transform{}, hp.Pose{Position: vec{4e15}, Scale: vec{2, 2, 2}}))
	f, focus := started(nil), origin.Focus{Anchor: ship, Position: vec{1100.1}}
	must(f.Update(focus))
	check(ship.SetPosition(vec{5e15}))
	equal(t, "shift as the ship flies", must(f.Update(focus)), false)
	equal(t, "root", f.Root(), hp.Root{Anchor: ship, Position: vec{1024}})
	equal(t, "metres", f.Origin().Narrow(origin.CellPos{Cell: origin.Cell{1}, Offset: vec{3}}), rootPos(6, 0, 0))
}

func TestRemovedAnchorDoesNotWedge(t *testing.T) {
	for _, delayed := range []bool{false, true} {
		var tree hp.Tree
		ship := must(tree.Add(hp.Transform{}, hp.Pose{}))
		f := started(nil)
		must(f.Update(origin.Focus{Anchor: ship}))
		check(ship.SetPosition(vec{5000}))
		must(f.Update(origin.Focus{Anchor: ship}))
		check(ship.Remove())
		var delta vec
		f.OnShift(func(s origin.Shift) { delta = s.Delta })
		if delayed {
			_, release := f.Hold("saving")
			goTo(f, 5001)
			equal(t, "root while held", f.Root().Position, vec{5000})
			equal(t, "usable while held", must(f.Root().Narrow(vec{5001})), rootPos(1, 0, 0))
			release()
		}
		equal(t, "shifted", goTo(f, 5001), true)
		equal(t, "root", f.Root(), hp.Root{Position: vec{4096}})
		equal(t, "delta from where the ship was last", delta, vec{-904})
		equal(t, "shifted again", goTo(f, 5001), false)
	}
}

func TestSwitchingStrategies(t *testing.T) {
	f := started(nil)
	for _, c := range []struct {
		s          origin.Strategy
		root, cell float64
	}{{origin.Teleport{}, 5000, 1024}, {origin.Grid{Cell: 300}, 4800, 300}, {origin.None{}, 0, 1024}, {origin.Grid{}, 4096, 1024}} {
		before := f.Root()
		check(f.SetStrategy(c.s))
		equal(t, "root before the update", f.Root(), before)
		equal(t, "lattice", f.Lattice(), must(origin.Cubes(c.cell)))
		goTo(f, 5000)
		equal(t, "root", f.Root(), hp.Root{Position: vec{c.root}})
		equal(t, "strategy", f.Strategy(), c.s)
	}
	for _, bad := range []origin.Strategy{
		nil, origin.Grid{Cell: -1}, origin.Grid{Margin: math.NaN()}, origin.Distance{Threshold: math.Inf(1)},
		origin.Timer{Period: -1}, origin.Budget{Pixels: math.NaN()}, (*origin.Grid)(nil), &origin.Grid{Cell: -1}, &origin.None{},
	} {
		refused(t, fmt.Sprintf("%#v", bad), f.SetStrategy(bad), nil)
	}
	for _, bad := range []origin.Config{
		{Strategy: origin.Grid{Cell: -1}}, {Boundary: vec{math.NaN()}}, {Start: origin.Start{Position: vec{math.Inf(1)}}},
	} {
		refused(t, "config", second(origin.NewFrame(bad)), nil)
	}
}

type strategyFunc func(origin.State) (hp.Root, error)

func (fn strategyFunc) Next(s origin.State) (hp.Root, error) { return fn(s) }

func TestOwnStrategies(t *testing.T) {
	f := started(strategyFunc(origin.Grid{Cell: 300}.Next))
	goTo(f, 1000)
	equal(t, "shift inside a wrapped grid's margin", goTo(f, 1210), false)
	equal(t, "root", f.Root().Position, vec{900})

	check(f.SetStrategy(strategyFunc(func(origin.State) (hp.Root, error) { return hp.Root{Position: vec{math.NaN()}}, nil })))
	refused(t, "a root of NaN", second(f.Update(origin.Focus{})), hp.ErrNotFinite)
	equal(t, "root", f.Root().Position, vec{900})
}

func TestUpdateAllocatesNothing(t *testing.T) {
	var tree hp.Tree
	ship := must(tree.Add(hp.Transform{}, hp.Pose{Position: vec{4e15}}))
	eachStrategy(t, func(t *testing.T, s origin.Strategy) {
		for _, anchor := range []hp.Transform{{}, ship} {
			f := must(origin.NewFrame(origin.Config{Strategy: s, Lattice: exactAxis{100, 300}.lattice()}))
			origin.NewScopes(f).OnShift(func(origin.Scope, origin.Shift) {})
			must(f.Track(vec{}))
			must(origin.NewChunks(f, origin.ChunkConfig[[]hp.RootPos]{})).Put(origin.Cell{}, make([]hp.RootPos, 3))
			focus := origin.Focus{Anchor: anchor}
			equal(t, "allocations", testing.AllocsPerRun(20, func() {
				focus.Position[0] += 5000
				focus.Teleported = true
				must(f.Update(focus))
				focus.Teleported = false
				must(f.Update(focus))
			}), 0)
			equal(t, "it shifted", f.Shifts() >= 20, s != origin.None{})
		}
	})
}

func TestParse(t *testing.T) {
	for text, want := range map[string]origin.Strategy{
		"none": origin.None{}, "camera": origin.Camera{}, "teleport": origin.Teleport{}, "player": origin.Player{}, "eye": origin.Eye{},
		"grid": origin.Grid{}, "grid:512m": origin.Grid{Cell: 512}, "grid:64m:0.5m": origin.Grid{Cell: 64, Margin: 0.5},
		"grid::20m": origin.Grid{Margin: 20}, "distance:2500m": origin.Distance{Threshold: 2500},
		"timer:2s": origin.Timer{Period: 2}, "budget:0.05px": origin.Budget{Pixels: 0.05},
	} {
		equal(t, "parsed", must(origin.Parse(text)), want)
		equal(t, "text", fmt.Sprint(want), text)
	}
	for text, want := range map[string]string{
		"Grid : 16KM": "grid:16000m", "timer:500ms": "timer:0.5s", "timer:2": "timer:2s", "timer:1m": "timer:60s", "budget:1": "budget:1px",
	} {
		equal(t, text, fmt.Sprint(must(origin.Parse(text))), want)
	}
	for text, want := range map[string]string{
		"": "one of none, camera", "gird": "one of none, camera", "camera:1": "takes no value", "grid:": "not a length",
		"grid:0": "above zero", "grid:-5m": "above zero", "grid:nan": "not a length", "grid:1e-9": "from 0.001m", "grid:1m:0": "above zero",
		"distance:1e30": "to 1e+18m", "timer:nan": "not a time", "timer:inf": "out of range", "timer:0s": "above zero",
		"budget:2m": "not a number of pixels", "budget:1e9px": "out of range",
	} {
		if _, err := origin.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q): got error %v, want one with %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"grid:512m:3cm", "timer:1h2m", "budget:.1px", "distance:1au"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := origin.Parse(text); err == nil {
			equal(t, "round trip", must(origin.Parse(fmt.Sprint(s))), s)
			goTo(started(s), 5000)
		}
	})
}

func BenchmarkUpdate(b *testing.B) {
	for name, step := range map[string]float64{"steady": 0, "shifting": 2000} {
		b.Run(name, func(b *testing.B) {
			f, x := started(nil), 5e7
			b.ReportAllocs()
			for b.Loop() {
				x += step
				goTo(f, x)
			}
		})
	}
}
