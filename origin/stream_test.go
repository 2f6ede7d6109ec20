package origin_test

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

type world struct {
	frame        *origin.Frame
	chunks       *origin.Chunks[points]
	stream       *origin.Stream[points]
	loads, frees atomic.Int64
}

// newWorld streams patches; before, if set, runs in each load and may fail it.
func newWorld(t *testing.T, cfg origin.StreamConfig[points], before func(context.Context, origin.Cell) error) *world {
	w := &world{frame: started(nil)}
	w.chunks = must(origin.NewChunks(w.frame, origin.ChunkConfig[points]{Lattice: flat, Free: func(points) { w.frees.Add(1) }}))
	cfg.Load = func(ctx context.Context, cell origin.Cell) (points, error) {
		if before != nil {
			if err := before(ctx, cell); err != nil {
				return nil, err
			}
		}
		w.loads.Add(1)
		return patch(), nil
	}
	w.stream = must(origin.NewStream(w.chunks, cfg))
	t.Cleanup(func() {
		w.stream.Close()
		equal(t, "chunks after closing", w.chunks.Stats().Chunks, 0)
		equal(t, "frees after closing", w.frees.Load(), w.loads.Load())
		refused(t, "update after closing", w.stream.Update(), nil)
	})
	return w
}

func (w *world) settle(players ...vec) {
	for check(w.stream.Update(players...)); w.stream.Pending() > 0; check(w.stream.Update(players...)) {
		yield()
	}
}

func TestStreamingHasHysteresis(t *testing.T) {
	w := newWorld(t, origin.StreamConfig[points]{Radius: 40, Margin: 20, Lockstep: true}, nil)
	for _, c := range []struct {
		x     float64
		cells string
		loads int64
	}{{48, "[0]", 1}, {57, "[0 1]", 2}, {55, "[0 1]", 2}, {57, "[0 1]", 2}, {155, "[0 1 2]", 3}, {157, "[1 2]", 3}, {-48, "[-1]", 4}} {
		check(w.stream.Update(vec{c.x, 1e4, 48}))
		var cells []int64
		for chunk := range w.chunks.All() {
			cells = append(cells, chunk.Cell[0])
		}
		slices.Sort(cells)
		equal(t, "cells", fmt.Sprint(cells), c.cells)
		equal(t, "loads", w.loads.Load(), c.loads)
	}
	equal(t, "allocations at rest", testing.AllocsPerRun(5, func() { check(w.stream.Update(vec{-48, 0, 48})) }), 0)
	refused(t, "NaN", w.stream.Update(vec{math.NaN()}), hp.ErrNotFinite)
	equal(t, "chunks after an error", w.chunks.Stats().Chunks, 1)
	w.chunks.Delete(origin.Cell{-1})
	check(w.stream.Update(vec{-48, 0, 48}))
	equal(t, "chunks after deleting one by hand", w.chunks.Stats().Chunks, 1)
}

func TestLoadThatEndsAfterAShift(t *testing.T) {
	gate := make(chan struct{})
	w := newWorld(t, origin.StreamConfig[points]{Radius: 200}, func(context.Context, origin.Cell) error { <-gate; return nil })
	check(w.stream.Update(vec{5e7}))
	equal(t, "shifted while loads are stuck", goTo(w.frame, 5e7), true)
	refused(t, "loaded", w.stream.Loaded(vec{5e7}), origin.ErrLoading)
	close(gate)
	w.settle(vec{5e7})
	check(w.stream.Loaded(vec{5e7}))
	drawnRight(t, w.frame, w.chunks, 0)
}

func TestNearestCellsLoadFirst(t *testing.T) {
	var order []float64
	w := newWorld(t, origin.StreamConfig[points]{Radius: 300, Workers: 1, Lockstep: true}, func(_ context.Context, c origin.Cell) error {
		order = append(order, math.Hypot(max(0, math.Abs(float64(c[0]))-0.5), max(0, math.Abs(float64(c[2]))-0.5)))
		return nil
	})
	check(w.stream.Update(vec{48, 0, 48}))
	equal(t, "cells", len(order), 45)
	equal(t, "nearest first", slices.IsSorted(order), true)
}

func TestUnwantedLoadsAreCancelled(t *testing.T) {
	began := make(chan struct{}, 100)
	w := newWorld(t, origin.StreamConfig[points]{Radius: 200}, func(ctx context.Context, c origin.Cell) error {
		if c[0] < 100 {
			began <- struct{}{}
			<-ctx.Done() // and then it succeeds, too late
		}
		return nil
	})
	check(w.stream.Update(vec{}))
	<-began
	<-began
	w.settle(vec{5e7})
	equal(t, "waiting loads that ran", len(began), 0)
	_, found := w.chunks.Get(origin.Cell{})
	equal(t, "a late chunk", found, false)
}

func TestFailedLoadIsReportedOnce(t *testing.T) {
	failure, at := errBusy, vec{48, 0, 48}
	w := newWorld(t, origin.StreamConfig[points]{Radius: 10, Lockstep: true}, func(context.Context, origin.Cell) error { return failure })
	refused(t, "update", w.stream.Update(at), errBusy)
	failure = nil
	check(w.stream.Update(at))
	refused(t, "loaded", w.stream.Loaded(at), errBusy)
	check(w.stream.Update())
	check(w.stream.Update(at))
	check(w.stream.Loaded(at))
}

func TestLoadingARegion(t *testing.T) {
	w := newWorld(t, origin.StreamConfig[points]{Radius: 100, Lockstep: true}, nil)
	player, goal := vec{}, vec{5e7}
	check(w.frame.Request(origin.Change{
		Cell:  must(w.frame.Lattice().Locate(goal)).Cell,
		Ready: func() error { return w.stream.Loaded(goal) },
		Apply: func() { player = goal },
	}))
	equal(t, "shift before loading", goTo(w.frame, player[0]), false)
	equal(t, "delay", w.frame.Delay(), origin.ErrLoading)
	check(w.stream.Update(player, goal))
	equal(t, "shift after loading", goTo(w.frame, player[0]), true)
	check(w.stream.Update(player))
	drawnRight(t, w.frame, w.chunks, 0)
}

func TestLockstepRepeats(t *testing.T) {
	fly := func() (drawn []origin.Cell) {
		w := newWorld(t, origin.StreamConfig[points]{Radius: 300, Workers: 8, Lockstep: true}, func(context.Context, origin.Cell) error {
			runtime.Gosched()
			return nil
		})
		for x := range 20 {
			check(w.stream.Update(vec{70 * float64(x)}))
			for chunk := range w.chunks.All() {
				drawn = append(drawn, chunk.Cell)
			}
		}
		return drawn
	}
	equal(t, "same cells in the same order", slices.Equal(fly(), fly()), true)
}

func TestFlyingKeepsMemoryFlat(t *testing.T) {
	for _, stuck := range []bool{false, true} {
		gate := make(chan struct{})
		w := newWorld(t, origin.StreamConfig[points]{Radius: 150, Lockstep: !stuck}, func(context.Context, origin.Cell) error {
			if stuck {
				<-gate
			}
			return nil
		})
		heapAfter := func(from, to int) int64 {
			for cell := from; cell < to; cell++ {
				goTo(w.frame, 96*float64(cell))
				check(w.stream.Update(vec{96 * float64(cell)}))
			}
			runtime.GC()
			var stats runtime.MemStats
			runtime.ReadMemStats(&stats)
			return int64(stats.HeapAlloc)
		}
		early := heapAfter(0, 1000)
		if growth := heapAfter(1000, 10_000) - early; growth > 100_000 {
			t.Errorf("the heap grew by %d bytes", growth)
		}
		close(gate)
		drawnRight(t, w.frame, w.chunks, 0)
	}
}

func TestBadStreamConfigs(t *testing.T) {
	c := must(origin.NewChunks(started(nil), origin.ChunkConfig[points]{}))
	load := func(context.Context, origin.Cell) (points, error) { return nil, nil }
	for _, cfg := range []origin.StreamConfig[points]{
		{Radius: 1}, {Load: load}, {Load: load, Radius: math.NaN()}, {Load: load, Radius: 1e9},
		{Load: load, Radius: 1, Margin: -1}, {Load: load, Radius: 1, Workers: -1},
	} {
		refused(t, "config", second(origin.NewStream(c, cfg)), nil)
	}
}
