package terrain_test

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/scenetest"
	"example.com/farplane/scene/terrain"
)

func TestTerrainMemoryIsFlatOverTenThousandCells(t *testing.T) {
	w, v := scenetest.OpenView(t, "cells", nil, "radius: 3km", "radius: 100\n  detail: 2", "radius: 1100", "radius: 50, spacing: 96", "budget: 16", "budget: 3")
	fly := func(cells int) (heap int64) {
		for i := range cells {
			w.Camera.Position[0] += 256
			w.SetDuplicate(i/50%2 == 0)
			scenetest.RunFrame(t, w, v)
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
	land := scene.FindExtension[terrain.Terrain](w)
	if stats, _ := v.Terrain(); stats.Chunks == 0 || stats.Chunks > 40 || scenetest.Core(w).Store.Nodes.Len() > 100 || w.StreamStats().Tiles > 40 {
		t.Errorf("%+v, %d nodes and %d tiles; want a few of each", stats, scenetest.Core(w).Store.Nodes.Len(), w.StreamStats().Tiles)
	}
	if must.OK(t, w.Close()); land.Stats().Bytes != 0 {
		t.Errorf("%d bytes are counted after closing", land.Stats().Bytes)
	}
}

func TestTerrainFollowsTheGridAndDuplicatingDoublesIt(t *testing.T) {
	for _, duplicate := range []bool{false, true} {
		w, v := scenetest.OpenView(t, "cells", nil, "radius: 3km", "radius: 1km", "budget: 16", "budget: 4")
		must.OK(t, w.MoveTo(mgl64.Vec3{1024*48828 - 1, 5, 5e7}))
		w.SetDuplicate(duplicate)
		scenetest.RunFrame(t, w, v)
		w.Camera.Position[0] += 60
		most, frames := int64(0), 0
		stats := terrain.Stats{Shifting: true}
		for ; stats.Shifting; frames++ {
			scenetest.RunFrame(t, w, v)
			stats, _ = v.Terrain()
			most = max(most, stats.Bytes)
		}
		if ratio := float64(most) / float64(stats.Bytes); frames < 10 || duplicate && ratio < 1.8 || !duplicate && ratio != 1 {
			t.Errorf("duplicate %v: %d frames, and %.2f times the memory", duplicate, frames, ratio)
		}
		var got mgl64.Vec3
		for source, chunk := range v.Tiles {
			at, _ := source.UniversePosition()
			got = at.Add(chunk.Offset)
			break
		}
		if !(got.Sub(v.Frame().Root().Position).Len() <= 0.87) {
			t.Errorf("the terrain's root is %v, and the view's %v", got, v.Frame().Root().Position)
		}
	}
}

// Whatever origin a chunk hangs from, each drawn vertex must be exactly on the lattice, at the height that the program gave.
func TestTerrainVerticesStayExactInMidShift(t *testing.T) {
	height := func(x, z, _ float64) float64 { return 10 + math.Abs(math.Mod(x+2*z, 160))/4 }
	land, err := terrain.New(terrain.Config{Height: height, Radius: 600, Shift: origin.Method{Budget: 1}})
	must.OK(t, err)
	w, v := scenetest.OpenView(t, "{version: 1, ground: none, camera: {position: [5000km, 200, 5000km]}}", origin.Player{})
	_, err = w.AddSource(land, hp.Transform{})
	must.OK(t, err, w.Fly("sprint"))
	for stats := (terrain.Stats{}); !stats.Shifting || stats.Progress < 0.4; stats, _ = v.Terrain() {
		scenetest.RunFrame(t, w, v)
	}
	origins := map[mgl64.Vec3]bool{}
	for _, chunk := range v.Tiles {
		at := chunk.Offset
		origins[at] = true
		for _, piece := range chunk.Tile.Content().Pieces {
			for _, position := range piece.Mesh.Positions {
				if q := at.Add(geom.Widen(position)); math.Mod(q[0], 16) != 0 || math.Mod(q[2], 16) != 0 || q[1] != height(q[0], q[2], 0) {
					t.Fatalf("a vertex is at %v, and the ground's height is %v", q, height(q[0], q[2], 0))
				}
			}
		}
	}
	if len(origins) != 2 || v.Frame().Delay() != nil {
		t.Errorf("chunks hang from %d origins, want 2; the view's delay is %v", len(origins), v.Frame().Delay())
	}
}

func TestAHeightFunctionThatFailsIsReported(t *testing.T) {
	land, err := terrain.New(terrain.Config{Height: func(x, _, _ float64) float64 { return math.Sqrt(x) }, Radius: 100})
	must.OK(t, err)
	w, v := scenetest.OpenView(t, "{version: 1, ground: none}", nil)
	_, err = w.AddSource(land, hp.Transform{})
	must.OK(t, err)
	if _, err := v.Update(16, 9); err == nil || !strings.Contains(err.Error(), "the height is NaN near x = -256") {
		t.Errorf("got %v", err)
	}
}

func TestTerrainLoadsInRealTimeAndThenAllocatesNothing(t *testing.T) {
	w, v := scenetest.OpenView(t, "cells", nil, "radius: 3km", "radius: 600")
	want := scenetest.RunFrame(t, w, v).Drawn
	if objects := slices.Collect(w.Objects()); len(objects) != 0 {
		t.Errorf("%d chunks are among the world's objects", len(objects))
	}
	w, v = scenetest.OpenView(t, "cells", nil, "radius: 3km", "radius: 600")
	w.RealTime = true
	for scenetest.RunFrame(t, w, v); w.StreamStats().Pending > 0; runtime.Gosched() {
		scenetest.RunFrame(t, w, v)
	}
	if got := scenetest.RunFrame(t, w, v).Drawn; got != want || want == 0 {
		t.Errorf("%d objects are drawn, and %d in lockstep", got, want)
	}
	if n := testing.AllocsPerRun(10, func() { scenetest.RunFrame(t, w, v) }); n != 0 {
		t.Errorf("%v allocations in a steady frame", n)
	}
}

func TestSprintGlidesOverTheTerrain(t *testing.T) {
	w, _ := scenetest.OpenView(t, "cells", nil)
	must.OK(t, w.Fly("sprint"))
	start, highest := w.Camera.Position[1], 0.0
	for last := start; w.Time() < 20; last = w.Camera.Position[1] {
		must.OK(t, w.Step(1.0/60))
		eye, ground := w.Camera.Position[1], scene.FindExtension[terrain.Terrain](w).HeightAt(w.Camera.Position)
		if highest = max(highest, ground); eye < ground+25 || must.Differ(eye, last, 16) {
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
		_, err := scene.Parse("bad.yaml", []byte("version: 1\n"+text), assets.ReadOptions{})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "bad.yaml:2:") {
			t.Errorf("%s: got %v, want an error on line 2 with %q", text, err, want)
		}
	}
}
