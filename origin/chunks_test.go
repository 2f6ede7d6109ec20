package origin_test

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

type points = []hp.RootPos

var flat = must(origin.NewLattice([]float64{96}, nil, []float64{96}))

func patch() points { return points{rootPos(0, 1, 0), rootPos(95.5, 2, 40.25)} }

// strip returns ten chunks in a row, 50,000 km out.
func strip(f *origin.Frame, cfg origin.ChunkConfig[points]) *origin.Chunks[points] {
	goTo(f, 5e7)
	cfg.Lattice = flat
	c := must(origin.NewChunks(f, cfg))
	for i := range int64(10) {
		c.Put(origin.Cell{520_830 + i}, patch())
	}
	return c
}

// picture returns where each chunk's points are drawn, and fails if a cell is drawn twice.
func picture(t *testing.T, c *origin.Chunks[points]) map[origin.Cell][2]vec {
	t.Helper()
	drawn := map[origin.Cell][2]vec{}
	for chunk := range c.All() {
		if _, twice := drawn[chunk.Cell]; twice {
			t.Fatalf("cell %v is drawn twice", chunk.Cell)
		}
		m := hp.Narrow(chunk.RootFromData)
		at := func(i int) vec { return wide(hp.RootPos{M: apply(m, chunk.Data[i].M, false)}) }
		drawn[chunk.Cell] = [2]vec{at(0), at(1)}
	}
	return drawn
}

func drawnRight(t *testing.T, f *origin.Frame, c *origin.Chunks[points], metres float64) {
	t.Helper()
	drawn := picture(t, c)
	equal(t, "chunks drawn", len(drawn), c.Stats().Chunks)
	for cell, got := range drawn {
		for i, p := range patch() {
			near(t, "point", got[i], wide(must(f.Root().Narrow(flat.Corner(cell).Add(wide(p))))), metres)
		}
	}
}

func TestEveryMethodDrawsTheSame(t *testing.T) {
	for _, c := range []struct {
		method         origin.Method
		behind, copies []int
	}{
		{origin.Method{Budget: 3}, []int{7, 4, 1, 0}, []int{10, 10, 10, 10}},
		{origin.Method{Budget: 3, Duplicate: true}, []int{7, 4, 1, 0}, []int{13, 16, 19, 10}},
		{origin.Method{Duplicate: true}, []int{0}, []int{10}},
	} {
		instantFrame, f := started(nil), started(nil)
		instant, chunks := strip(instantFrame, origin.ChunkConfig[points]{}), strip(f, origin.ChunkConfig[points]{Method: c.method})
		for frame, behind := range c.behind {
			goTo(instantFrame, 5e7+1500)
			equal(t, "shifted", goTo(f, 5e7+1500), frame == 0)
			equal(t, "stats", chunks.Stats(), origin.ChunkStats{Chunks: 10, Copies: c.copies[frame], Behind: behind})
			equal(t, "same picture", maps.Equal(picture(t, chunks), picture(t, instant)), true)
			drawnRight(t, f, chunks, 0)
			moved := 0
			for chunk := range chunks.All() {
				if chunk.RootFromData.Mat4() == mgl64.Ident4() {
					moved++
				}
			}
			if c.method.Duplicate && behind > 0 {
				behind = 10 // the old copies are shown until the swap
			}
			equal(t, "chunks at the new root", moved, 10-behind)
		}
	}
}

func TestEditsDuringAShiftFreeEachCopyOnce(t *testing.T) {
	for _, duplicate := range []bool{false, true} {
		f, freed, made := started(nil), map[*hp.RootPos]int{}, 12
		c := strip(f, origin.ChunkConfig[points]{
			Method: origin.Method{Budget: 3, Duplicate: duplicate},
			Copy:   func(p points) points { made++; return slices.Clone(p) },
			Free:   func(p points) { freed[&p[0]]++ },
		})
		goTo(f, 5e7+1500)
		check(c.SetMethod(origin.Method{Duplicate: !duplicate}))
		c.Delete(origin.Cell{520_830})
		c.Delete(origin.Cell{520_836})
		c.Delete(origin.Cell{1})
		c.Put(origin.Cell{520_831}, patch())
		c.Put(origin.Cell{520_850}, patch())
		for range 2 {
			drawnRight(t, f, c, 0)
			goTo(f, 5e7+1500)
		}
		equal(t, "stats", c.Stats(), origin.ChunkStats{Chunks: 9, Copies: 9})
		for chunk := range c.All() {
			equal(t, "matrix", chunk.RootFromData.Mat4(), mgl64.Ident4())
			c.Delete(chunk.Cell)
		}
		equal(t, "stats after deleting", c.Stats(), origin.ChunkStats{})
		equal(t, "copies freed", len(freed), made)
		equal(t, "most frees of one", slices.Max(slices.Collect(maps.Values(freed))), 1)
	}
}

func TestClosingInMidShift(t *testing.T) {
	f := started(nil)
	c := strip(f, origin.ChunkConfig[points]{Method: origin.Method{Budget: 1, Duplicate: true}})
	goTo(f, 5e7+1500)
	equal(t, "behind", c.Stats().Behind, 9)
	c.Close()
	idle(f)
	equal(t, "stats", c.Stats(), origin.ChunkStats{})
	equal(t, "the next shift", goTo(f, 5000), true)
}

func TestChunksOutOfReachKeepTheirDetail(t *testing.T) {
	f := started(nil)
	c := strip(f, origin.ChunkConfig[points]{})
	goTo(f, 0)
	drawnRight(t, f, c, 4) // one float32 step at 50,000 km
	goTo(f, 5e7+1500)
	drawnRight(t, f, c, 0)
}

func TestRebuildingShifterLosesNothing(t *testing.T) {
	f := started(nil)
	c := strip(f, origin.ChunkConfig[points]{Reach: math.Inf(1), Move: func(data points, m origin.Move) {
		for i, p := range patch() {
			data[i] = hp.NarrowPoint(&m.NewFromCell, wide(p))
		}
	}})
	goTo(f, 0)
	goTo(f, 5e7)
	drawnRight(t, f, c, 0)
}

func TestChunksUnderATurningOrAttachedRoot(t *testing.T) {
	f := started(origin.Player{})
	c := strip(f, origin.ChunkConfig[points]{Method: origin.Method{Budget: 4}})
	var tree hp.Tree
	ship := must(tree.Add(hp.Transform{}, hp.Pose{Position: vec{5e7}}))
	for frame := range 18 {
		focus := origin.Focus{Position: vec{5e7 + float64(frame)}, Rotation: mgl64.QuatRotate(float64(frame), vec{0, 1, 0})}
		if frame/6 == 1 {
			check(ship.SetPosition(focus.Position))
			focus = origin.Focus{Anchor: ship}
		}
		must(f.Update(focus))
		drawnRight(t, f, c, 3e-4)
	}
	draw := func() {
		for chunk := range c.All() {
			_ = chunk
		}
	}
	if testing.CoverMode() != "" { // counters can keep the compiler from inlining the loop
		all := c.All()
		draw = func() { all(func(origin.Chunk[points]) bool { return true }) }
	}
	equal(t, "allocations in drawing", testing.AllocsPerRun(5, draw), 0)

	deck := must(origin.NewChunks(f, origin.ChunkConfig[points]{Anchor: ship}))
	deck.Put(origin.Cell{}, patch())
	chunk, found := deck.Get(origin.Cell{})
	equal(t, "found", found, true)
	near(t, "a chunk in the ship", chunk.RootFromData.Point(vec{}), wide(must(f.Root().Narrow(vec{5e7 + 11}))), 1e-5)
	check(ship.Remove())
	_, found = deck.Get(origin.Cell{})
	equal(t, "found once the ship is gone", found, false)
}

func TestBadChunkConfigs(t *testing.T) {
	f, move := started(nil), func(int, origin.Move) {}
	for _, cfg := range []origin.ChunkConfig[int]{
		{}, {Move: move, Reach: math.NaN()}, {Move: move, Method: origin.Method{Duplicate: true}}, {Move: move, Method: origin.Method{Budget: math.MinInt}},
	} {
		refused(t, "config", second(origin.NewChunks(f, cfg)), nil)
	}
}
