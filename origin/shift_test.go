package origin_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

func TestBoundaryForEachAxis(t *testing.T) {
	f := must(origin.NewFrame(origin.Config{Boundary: vec{500, math.Inf(1), 0}}))
	goTo(f, 0)
	for _, c := range []struct {
		position vec
		cell     origin.Cell
	}{{vec{1523, 9000, 1073}, origin.Cell{}}, {vec{1525}, origin.Cell{1}}, {vec{525}, origin.Cell{1}}, {vec{525, 0, -51}, origin.Cell{0, 0, -1}}} {
		must(f.Update(origin.Focus{Position: c.position}))
		equal(t, "origin cell", f.Origin().Cell, c.cell)
	}
}

func TestForbiddingRecentring(t *testing.T) {
	f := started(nil)
	f.AllowRecentering(false)
	equal(t, "the world forbids", goTo(f, 5000), false)
	f.AllowRecentering(true)
	equal(t, "the focus forbids", must(f.Update(origin.Focus{Position: vec{5000}, Passive: true})), false)
	player := must(f.Track(vec{9000}))
	player.AllowRecentering(false)
	equal(t, "the player forbids", idle(f), false)
	player.AllowRecentering(true)
	idle(f)
	equal(t, "cell", f.Origin().Cell, origin.Cell{8})
	refused(t, "NaN", player.Move(vec{math.NaN()}), hp.ErrNotFinite)
	refused(t, "too far", second(f.Track(vec{1e30})), origin.ErrRange)
	check(player.Move(vec{}))
	player.Leave()
	equal(t, "the player has left", idle(f), false)
}

func TestSeveralPlayers(t *testing.T) {
	f := started(origin.Grid{Cell: 1000})
	a, b := must(f.Track(vec{500})), must(f.Track(vec{500}))
	step := func(ax, bx float64, cell int64, shifts uint64) {
		t.Helper()
		check(a.Move(vec{ax}))
		check(b.Move(vec{bx}))
		for range 3 {
			idle(f)
		}
		equal(t, "cell", f.Origin().Cell[0], cell)
		equal(t, "shifts", f.Shifts(), shifts)
	}
	step(500, 500, 0, 0)
	step(500, 1051, 1, 1) // b leaves, though a stays
	for range 10 {        // each paces across the boundary that the other's cell would have
		step(949, 1049, 1, 1)
		step(951, 1051, 1, 1)
	}
	step(-9e6, 1051, 1, 1)
	step(1500, 1051, 1, 1)
	step(2100, 1051, 2, 2) // a has been home, so it counts again
	a.Leave()
	step(0, 1051, 1, 3) // nobody is left within the boundary
}

func TestJostlingPlayersDoNotThrash(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 200 {
		f := started(origin.Grid{Cell: 1000})
		var spots [4]float64
		var players [4]*origin.Tracker
		for i := range players {
			spots[i] = float64(r.IntN(3)*1000 + (r.IntN(3)-1)*50) // on borders and boundaries
			players[i] = must(f.Track(vec{spots[i]}))
		}
		for range 100 {
			for i, p := range players {
				check(p.Move(vec{spots[i] + 40*r.Float64() - 20}))
			}
			idle(f)
		}
		if f.Shifts() > 2 {
			t.Fatalf("players jostling at %v made %d shifts", spots, f.Shifts())
		}
	}
}

func TestManualChange(t *testing.T) {
	f, player := started(nil), vec{}
	var seen vec
	f.OnShift(func(origin.Shift) { seen = player })
	check(f.Request(origin.Change{Cell: origin.Cell{7}, Apply: func() { player = vec{7200} }}))
	equal(t, "root before the update", f.Root(), hp.Root{})
	equal(t, "shifted", goTo(f, player[0]), true)
	equal(t, "the player as users see it", seen, vec{7200})
	equal(t, "shifted again", goTo(f, player[0]), false)

	check(f.Request(origin.Change{Cell: origin.Cell{7}, Apply: func() { player = vec{7300} }}))
	equal(t, "shift to the same cell", goTo(f, player[0]), false)
	equal(t, "player", player, vec{7300})

	none := started(origin.None{})
	check(none.Request(origin.Change{Cell: origin.Cell{7}}))
	equal(t, "shift under none", idle(none), false)
}

func TestLatestRequestWins(t *testing.T) {
	f := started(nil)
	check(f.Request(origin.Change{Cell: origin.Cell{1}, Apply: func() { t.Error("a replaced change was applied") }}))
	check(f.Request(origin.Change{Cell: origin.Cell{2}, Ready: func() error {
		check(f.Request(origin.Change{Cell: origin.Cell{3}})) // it arrives in mid-update
		return nil
	}}))
	for _, want := range []int64{2, 3, 3} {
		idle(f)
		equal(t, "cell", f.Origin().Cell[0], want)
	}
}

func TestUsers(t *testing.T) {
	f := started(nil)
	var log []string
	note := func(what string) func(origin.Shift) {
		return func(s origin.Shift) { log = append(log, fmt.Sprint(what, s.Delta[0])) }
	}
	cause, steps := errBusy, 0
	f.Register(origin.User{Begin: note("begin "), End: note("end ")})
	f.Register(origin.User{Ready: func() error { return cause }, Work: func() bool { steps++; return steps%3 == 0 }})
	for _, c := range []struct {
		x            float64
		cause, delay error
		log          string
	}{
		{10, errBusy, nil, ""},
		{2000, errBusy, errBusy, ""},
		{3000, nil, nil, "begin 2048"},
		{9000, nil, origin.ErrShifting, ""},
		{9000, nil, origin.ErrShifting, "end 2048"},
		{9000, nil, nil, "begin 6144"},
	} {
		log, cause = nil, c.cause
		goTo(f, c.x)
		equal(t, "delay", f.Delay(), c.delay)
		equal(t, "calls", strings.Join(log, ","), c.log)
	}
}

func TestDelayedTeleportIsNotLost(t *testing.T) {
	f := started(origin.Teleport{})
	_, release := f.Hold("saving")
	must(f.Update(origin.Focus{Position: vec{5e7}, Teleported: true}))
	release()
	equal(t, "shifted", goTo(f, 5e7), true)
}

func TestLeavingFromACallback(t *testing.T) {
	order := []string{"ready", "begin", "work", "end"}
	for at, when := range order {
		f := started(nil)
		var calls []string
		var leave, dismiss func()
		call := func(name string) {
			if calls = append(calls, name); name == when {
				leave()
				dismiss()
			}
		}
		leave = f.Register(origin.User{
			Ready: func() error { call("ready"); return nil },
			Begin: func(origin.Shift) { call("begin") },
			Work:  func() bool { call("work"); return when != "work" },
			End:   func(origin.Shift) { call("end") },
		})
		dismiss = f.Register(origin.User{End: func(origin.Shift) { t.Error("a dismissed user was called") }})
		ends := 0
		f.Register(origin.User{End: func(origin.Shift) { ends++ }})
		goTo(f, 2000)
		goTo(f, 4000)
		equal(t, "calls", fmt.Sprint(calls), fmt.Sprint(order[:at+1]))
		equal(t, "a bystander's calls", ends, 2)
	}
}

func TestCallbacksCannotUpdate(t *testing.T) {
	f := started(nil)
	saved := must(f.MarshalBinary())
	var updateErr, restoreErr error
	f.OnShift(func(origin.Shift) {
		updateErr, restoreErr = second(f.Update(origin.Focus{})), f.Restore(saved, hp.Transform{})
		f.Register(origin.User{End: func(origin.Shift) { t.Error("a user heard the end of a shift that it did not see begin") }})
	})
	goTo(f, 2000)
	refused(t, "update", updateErr, nil)
	refused(t, "restore", restoreErr, nil)
}

func closed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

func TestHoldWaitsForAShiftAndStopsTheNext(t *testing.T) {
	f, done := started(nil), false
	f.Register(origin.User{Work: func() bool { return done }})
	goTo(f, 2000)
	settled, release := f.Hold("saving slot 2")
	goTo(f, 2000)
	equal(t, "settled in mid-shift", closed(settled), false)
	done = true
	goTo(f, 9000)
	equal(t, "settled", closed(settled), true)
	equal(t, "shift while held", goTo(f, 9000), false)
	equal(t, "cause", strings.Contains(f.Delay().Error(), "saving slot 2"), true)
	release()
	release()
	equal(t, "shift after release", goTo(f, 9000), true)
}

// TestOtherGoroutines means most under -race.
func TestOtherGoroutines(t *testing.T) {
	f, turns := started(nil), 0
	f.Register(origin.User{Work: func() bool { turns++; return turns%2 == 0 }})
	var others sync.WaitGroup
	for id := range int64(3) {
		others.Go(func() {
			for i := range int64(30) {
				check(f.Request(origin.Change{Cell: origin.Cell{i, id}}))
				_, _, _ = f.Delay(), f.Root(), f.Lattice()
				settled, release := f.Hold("saving")
				<-settled
				before, shifts := f.Origin(), f.Shifts()
				check(f.Request(origin.Change{Cell: origin.Cell{-i, id}}))
				yield()
				if f.Origin() != before || f.Shifts() != shifts || before.Root.Position != before.Lattice.Corner(before.Cell) {
					t.Errorf("the origin was torn, or moved while held: %v, then %v", before, f.Origin())
				}
				release()
				yield()
			}
		})
	}
	finished := make(chan struct{})
	go func() { others.Wait(); close(finished) }()
	for !closed(finished) {
		idle(f)
		yield()
	}
	check(f.Request(origin.Change{Cell: origin.Cell{0, 0, 99}}))
	idle(f)
	idle(f)
	equal(t, "the last request", f.Origin().Cell, origin.Cell{0, 0, 99})
}
