package origin_test

import (
	"fmt"
	"math"
	"sync"
	"testing"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

var (
	outdoors = origin.Scope{ID: 7, Key: "outdoors"}
	hall     = origin.Scope{ID: 8, Key: "hall"}
	cellar   = origin.Scope{ID: 9, Key: "cellar"}
	dungeon  = origin.Scope{ID: 3, Key: "dungeon"}
)

func newScopes() (*origin.Scopes, *origin.Frame) {
	public := started(nil)
	return origin.NewScopes(public), public
}

func TestPublicFrame(t *testing.T) {
	s, public := newScopes()
	equal(t, "removed", s.Remove(0) || s.Unpin(0), false)
	equal(t, "ensure", must(s.Ensure(origin.Scope{}, flat)), public)
	equal(t, "pin", must(s.Pin(origin.Scope{}, vec{1e7})), public)
	for _, home := range []origin.Home{s.ByID(0), s.ByID(99), s.ByKey(""), s.ByKey("nowhere")} {
		equal(t, "home", home, origin.Home{Frame: public})
	}
	equal(t, "its cells", public.Lattice(), origin.Lattice{})
	equal(t, "frames", s.Len(), 0)
}

func TestLookUpAndList(t *testing.T) {
	s, public := newScopes()
	own, pinned := must(s.Ensure(outdoors, flat)), must(s.Pin(dungeon, vec{}))
	must(s.Share(hall, outdoors.ID))
	for scope, want := range map[origin.Scope]origin.Home{
		outdoors: {Frame: own, Owner: outdoors, Owns: true},
		dungeon:  {Frame: pinned, Owner: dungeon, Owns: true, Pinned: true},
		hall:     {Frame: own, Owner: outdoors, Shares: true},
	} {
		equal(t, "by id", s.ByID(scope.ID), want)
		equal(t, "by key", s.ByKey(scope.Key), want)
	}
	equal(t, "frames", [3]origin.Home(s.Frames()), [3]origin.Home{{Frame: public}, s.ByID(dungeon.ID), s.ByID(outdoors.ID)})
	equal(t, "count", s.Len(), 2)
	for _, bad := range []origin.Scope{{ID: 50, Key: "hall"}, {ID: hall.ID, Key: "other"}, {Key: "keyed"}} {
		refused(t, fmt.Sprint(bad), second(s.Ensure(bad, flat)), nil)
	}
}

func TestEnsureWithOtherCellsMovesNothing(t *testing.T) {
	s, _ := newScopes()
	f := must(s.Ensure(outdoors, origin.Lattice{}))
	goTo(f, 5_000_012)
	root, small := f.Root(), must(origin.Cubes(1000))
	equal(t, "frame", must(s.Ensure(outdoors, small)), f)
	equal(t, "cells", f.Lattice(), small)
	equal(t, "shifted", goTo(f, 5_000_012), false)
	equal(t, "root", f.Root(), root)
	equal(t, "lamp", f.Origin().Narrow(must(small.Locate(vec{5_000_012}))), must(root.Narrow(vec{5_000_012})))
	goTo(f, 5_000_060)
	equal(t, "the next root", f.Root().Position, vec{5_000_000})
}

func TestPin(t *testing.T) {
	public := must(origin.NewFrame(oddCells))
	s := origin.NewScopes(public)
	refused(t, "NaN", second(s.Pin(dungeon, vec{math.NaN()})), hp.ErrNotFinite)
	f := must(s.Pin(dungeon, vec{1e7 + 260, 55, -31}))
	equal(t, "nearest cell", f.Origin().Cell, origin.Cell{50_002, 0, 0})
	equal(t, "pinning again", must(s.Pin(dungeon, vec{})), f)
	equal(t, "ensuring", must(s.Ensure(dungeon, flat)), f)
	equal(t, "shifted", must(f.Update(origin.Focus{Teleported: true})), false)
	refused(t, "request", f.Request(origin.Change{}), origin.ErrPinned)
	refused(t, "strategy", f.SetStrategy(origin.Camera{}), origin.ErrPinned)
	refused(t, "restore", f.Restore(savedFixture(), hp.Transform{}), origin.ErrPinned)
	goTo(public, 1e7+450)
	equal(t, "the public origin at that cell", public.Origin(), f.Origin())
}

func TestPinWhereThePublicFrameHasNoGrid(t *testing.T) {
	for _, strategy := range []origin.Strategy{origin.None{}, origin.Camera{}} {
		f := must(origin.NewScopes(started(strategy)).Pin(dungeon, vec{1e7, -511, -513}))
		equal(t, "the nearest corner of 1,024 m cells", f.Root().Position, vec{9766 * 1024, 0, -1024})
	}
}

func TestShareUnpinAndRemove(t *testing.T) {
	s, public := newScopes()
	own, pinned := must(s.Ensure(outdoors, flat)), must(s.Pin(dungeon, vec{}))
	must(s.Share(hall, outdoors.ID))
	must(s.Share(cellar, hall.ID))
	equal(t, "sharing again", must(s.Share(hall, dungeon.ID)), own)
	equal(t, "an owner sharing", must(s.Share(dungeon, outdoors.ID)), pinned)
	refused(t, "its own host", second(s.Share(origin.Scope{ID: 50}, 50)), nil)
	equal(t, "unpinned others", s.Unpin(outdoors.ID) || s.Unpin(hall.ID), false)

	equal(t, "removed the hall", s.Remove(hall.ID), true)
	equal(t, "the cellar", s.ByKey("cellar"), origin.Home{Frame: own, Owner: outdoors, Shares: true})
	equal(t, "removed the owner", s.Remove(outdoors.ID), true)
	equal(t, "unpinned", s.Unpin(dungeon.ID), true)
	for _, scope := range []origin.Scope{outdoors, hall, cellar, dungeon} {
		equal(t, scope.Key, s.ByKey(scope.Key), origin.Home{Frame: public})
		equal(t, "removed again", s.Remove(scope.ID), false)
	}
	must(s.Ensure(origin.Scope{ID: 51, Key: "cellar"}, flat)) // the key is free again
}

func TestOneEventForEveryShift(t *testing.T) {
	s, public := newScopes()
	var log []string
	cancel := s.OnShift(func(owner origin.Scope, shift origin.Shift) {
		equal(t, "frame", shift.Frame, s.ByID(owner.ID).Frame)
		log = append(log, fmt.Sprint(owner.ID, shift.Delta[0], shift.Frame.Shifts()))
	})
	own := must(s.Ensure(outdoors, flat))
	must(s.Share(hall, outdoors.ID))
	goTo(own, 200)
	goTo(public, -2000)
	goTo(s.ByKey("hall").Frame, 400)
	s.Remove(outdoors.ID)
	goTo(own, 5000)
	cancel()
	goTo(public, 0)
	equal(t, "events", fmt.Sprintf("%q", log), `["7 192 1" "0 -2048 1" "7 192 2"]`)
}

func TestTwoScopes(t *testing.T) {
	origins := map[origin.Scope]float64{outdoors: 5e6, dungeon: -9e6}
	for _, order := range [][]origin.Scope{{outdoors, dungeon}, {dungeon, outdoors}} {
		s, _ := newScopes()
		for _, scope := range order {
			goTo(must(s.Ensure(scope, must(origin.Cubes(1000)))), origins[scope])
		}
		a, b := s.ByID(outdoors.ID).Frame, s.ByID(dungeon.ID).Frame
		equal(t, "A's lamp", must(a.Root().Narrow(vec{5_000_012})), rootPos(12, 0, 0))
		equal(t, "B's lamp", must(b.Root().Narrow(vec{-8_999_993})), rootPos(7, 0, 0))
		before := a.Origin()
		equal(t, "B shifted", goTo(b, 0), true)
		equal(t, "A's origin", a.Origin(), before)
	}
}

func TestDoorways(t *testing.T) {
	s, _ := newScopes()
	outside := must(s.Ensure(outdoors, flat))
	inside, pinned := must(s.Share(hall, outdoors.ID)), must(s.Pin(dungeon, vec{1e7}))
	for _, x := range []float64{1e7, 1e7 + 500} {
		goTo(outside, x)
		player := vec{x + 0.25, 1.5, 3}
		for _, door := range [][2]*origin.Frame{{outside, inside}, {inside, outside}, {outside, pinned}, {pinned, outside}} {
			here, there := must(door[0].Root().Narrow(player)), must(door[1].Root().Narrow(player))
			equal(t, "through the door", must(door[1].Origin().FromOrigin(door[0].Origin())).Point(wide(here)), wide(there))
		}
		equal(t, "the player inside", must(inside.Root().Narrow(player)), must(outside.Root().Narrow(player)))
	}
}

// TestScopesOnManyGoroutines means most under -race.
func TestScopesOnManyGoroutines(t *testing.T) {
	s, public := newScopes()
	var events [4]int
	s.OnShift(func(owner origin.Scope, _ origin.Shift) { events[owner.ID]++ })
	var all sync.WaitGroup
	for id := uint64(1); id < 4; id++ {
		all.Go(func() {
			for range 100 {
				goTo(must(s.Ensure(origin.Scope{ID: id}, flat)), 5000)
				must(s.Pin(origin.Scope{ID: id + 10}, vec{1e7}))
				must(s.Share(origin.Scope{ID: id + 20}, id%3+1))
				s.OnShift(func(origin.Scope, origin.Shift) {})()
				for _, home := range s.Frames() {
					home.Frame.Origin()
				}
				s.Unpin(id + 10)
				s.Remove(id)
			}
		})
	}
	for i := range 100 {
		check(public.SetStrategy(origin.Grid{Cell: float64(100 + i)}))
		goTo(public, 5000*float64(i+1))
	}
	all.Wait()
	equal(t, "events", events, [4]int{100, 100, 100, 100})
}
