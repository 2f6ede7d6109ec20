package scene

import (
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/origin"
)

func cellsCheck(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// cellsView opens a scene, given its text or a built-in name, in which some words are replaced.
func cellsView(t *testing.T, source string, s origin.Strategy, oldNew ...string) (*World, *View) {
	t.Helper()
	if text, builtIn := assets.Scene(source); builtIn {
		source = string(text)
	}
	w, err := Parse("test.yaml", []byte(strings.NewReplacer(oldNew...).Replace(source)), assets.ReadOptions{})
	cellsCheck(t, err)
	t.Cleanup(func() { cellsCheck(t, w.Close()) })
	v, err := NewView(w, s)
	cellsCheck(t, err)
	return w, v
}

func cellsFrame(t *testing.T, w *World, v *View) {
	t.Helper()
	cellsCheck(t, w.Step(1.0/60))
	_, err := v.Update(320, 180)
	cellsCheck(t, err)
}

func TestTerrainMemoryIsFlatOverTenThousandCells(t *testing.T) {
	w, v := cellsView(t, "cells", nil, "radius: 3km", "radius: 100\n  detail: 2", "radius: 1100", "radius: 50, spacing: 96", "budget: 16", "budget: 3")
	fly := func(cells int) (heap int64) {
		for i := range cells {
			w.Camera.Position[0] += 256
			w.SetDuplicate(i/50%2 == 0)
			cellsFrame(t, w, v)
		}
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int64(m.HeapAlloc)
	}
	early := fly(1000)
	if grown := fly(9000) - early; grown > 128<<10 {
		t.Errorf("the heap grew by %d bytes in 9,000 cells", grown)
	}
	terrain := w.terrain
	if stats, _ := v.Terrain(); stats.Chunks == 0 || stats.Chunks > 40 || w.nodes.Len() > 100 || terrain.frame.Shifts() < 1000 {
		t.Errorf("%+v, %d nodes and %d shifts; want a few chunks and nodes, and many shifts", stats, w.nodes.Len(), terrain.frame.Shifts())
	}
	if cellsCheck(t, w.Close()); terrain.bytes.Load() != 0 {
		t.Errorf("%d bytes are counted after closing", terrain.bytes.Load())
	}
}

func TestTerrainFollowsTheGridAndDuplicatingDoublesIt(t *testing.T) {
	for _, duplicate := range []bool{false, true} {
		w, v := cellsView(t, "cells", nil, "radius: 3km", "radius: 1km", "budget: 16", "budget: 4")
		cellsCheck(t, w.MoveTo(mgl64.Vec3{1024*48828 - 1, 5, 5e7}))
		w.SetDuplicate(duplicate)
		cellsFrame(t, w, v)
		w.Camera.Position[0] += 60
		most, frames := int64(0), 0
		stats := TerrainStats{Shifting: true}
		for ; stats.Shifting; frames++ {
			cellsFrame(t, w, v)
			stats, _ = v.Terrain()
			most = max(most, stats.Bytes)
		}
		if ratio := float64(most) / float64(stats.Bytes); frames < 10 || duplicate && ratio < 1.8 || !duplicate && ratio != 1 {
			t.Errorf("duplicate %v: %d frames, and %.2f times the memory", duplicate, frames, ratio)
		}
		if got, want := w.terrain.frame.Root().Position.Add(w.Datum()), v.Frame().Root().Position; got.Sub(want).Len() > 0.87 {
			t.Errorf("the terrain's root is %v, and the view's %v", got, want)
		}
	}
}

// Whatever origin a chunk hangs from, each drawn vertex must be exactly on the lattice, at the land's height.
func TestTerrainVerticesStayExactInMidShift(t *testing.T) {
	w, v := cellsView(t, "cells", origin.Player{}, "radius: 3km", "radius: 600", "budget: 16", "budget: 1")
	cellsCheck(t, w.Fly("sprint"))
	for stats := (TerrainStats{}); !stats.Shifting || stats.Progress < 0.1; stats, _ = v.Terrain() {
		cellsFrame(t, w, v)
	}
	origins := map[mgl64.Vec3]bool{}
	for chunk := range w.terrain.ground.chunks.All() {
		if p := chunk.Data; p.node.Index() != 0 && p.pieces[0].mesh.Normals == nil {
			at, _ := p.node.Position()
			origins[at] = true
			for _, position := range p.pieces[0].mesh.Positions {
				q := at.Add(widen(position))
				if want := w.terrain.land.height(vertex{int64(q[0] / 16), int64(q[2] / 16)}); math.Mod(q[0], 16) != 0 || math.Mod(q[2], 16) != 0 || q[1] != want {
					t.Fatalf("a vertex is at %v, and the ground's height is %v", q, want)
				}
			}
		}
	}
	if len(origins) != 2 || v.Frame().Delay() != nil {
		t.Errorf("chunks hang from %d origins, want 2; the view's delay is %v", len(origins), v.Frame().Delay())
	}
}

func TestTerrainLoadsInRealTimeAndThenAllocatesNothing(t *testing.T) {
	w, v := cellsView(t, "cells", nil, "radius: 3km", "radius: 600")
	cellsFrame(t, w, v)
	want := v.lister.list.Drawn
	w.RealTime = true
	for cellsFrame(t, w, v); w.terrain.ground.stream.Pending()+w.terrain.props.stream.Pending() > 0; runtime.Gosched() {
		cellsFrame(t, w, v)
	}
	if got := v.lister.list.Drawn; got != want || want == 0 {
		t.Errorf("%d objects are drawn, and %d in lockstep", got, want)
	}
	if n := testing.AllocsPerRun(10, func() { cellsFrame(t, w, v) }); n != 0 {
		t.Errorf("%v allocations in a steady frame", n)
	}
}

func TestSprintGlidesOverTheTerrain(t *testing.T) {
	w, _ := cellsView(t, "cells", nil)
	cellsCheck(t, w.Fly("sprint"))
	start, highest := w.Camera.Position[1], 0.0
	for last := start; w.Time() < 20; last = w.Camera.Position[1] {
		cellsCheck(t, w.Step(1.0/60))
		eye, ground := w.Camera.Position[1], w.terrain.land.spotAt(w.Camera.Position).height
		if highest = max(highest, ground); eye < ground+25 || math.Abs(eye-last) > 16 {
			t.Fatalf("at %.2f s the camera went from %.0f m to %.0f m, over ground at %.0f m", w.Time(), last, eye, ground)
		}
	}
	if highest < start {
		t.Errorf("the flight met no hill above %.0f m", highest)
	}
}

func TestBadTerrainAndScopesAreExplained(t *testing.T) {
	for text, want := range map[string]string{
		"terrain: {radius: 100km}":                                        "more than 32 cells",
		"terrain: {props: {spacing: 1}}":                                  "use at least 6 m",
		"scopes: [{key: a}, {key: a}]":                                    `a second scope has the key "a"`,
		"scopes: [{key: a, host: b}, {key: b}]":                           "a host must come before",
		"scopes: [{key: a}, {key: b, host: a, frame: pinned}]":            "leave one out",
		"scopes: [{key: a, doorways: [{from: a, width: 1, height: 1}]}]":  "on both sides",
		"scopes: [{key: a, doorways: [{from: zz, width: 1, height: 1}]}]": "use one of a",
		"inset: {name: x, scope: attic}":                                  `no scope "attic"`,
	} {
		_, err := Parse("bad.yaml", []byte("version: 1\n"+text), assets.ReadOptions{})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "bad.yaml:2:") {
			t.Errorf("%s: got %v, want an error on line 2 with %q", text, err, want)
		}
	}
}
