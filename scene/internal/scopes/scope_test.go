package scopes_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/internal/scenetest"
)

const twoScopesText = `
version: 1
scopes:
  - {key: a, frame: own, position: [5000000, 0, 0], objects: [{shape: cube, position: [12, 0, -20]}]}
  - {key: b, frame: own, position: [-9000000, 0, 0], objects: [{shape: cube, position: [7, 0, -20]}]}
`

func TestTwoScopesKeepTheirOwnOrigins(t *testing.T) {
	for _, order := range [][]string{{"a", "b"}, {"b", "a"}} {
		w, v := scenetest.OpenView(t, twoScopesText, origin.Grid{Cell: 1000})
		frames := map[string]*origin.Frame{}
		lampX := func(key string, x float64) float32 {
			w.Camera = scene.Camera{Scope: key, Position: mgl64.Vec3{x, 0, 0}}
			list := scenetest.RunFrame(t, w, v)
			if frames[key] = v.Home().Frame; list.Drawn != 1 {
				t.Fatalf("%d objects are drawn in scope %s", list.Drawn, key)
			}
			return list.Instances[list.Draws[0].Runs[0].First].Offset[0]
		}
		for _, key := range order {
			if got, want := lampX(key, map[string]float64{"a": 5e6, "b": -9e6}[key]), map[string]float32{"a": 12, "b": 7}[key]; got != want {
				t.Errorf("the lamp of %s is at %v, want %v", key, got, want)
			}
		}
		before := frames["a"].Origin()
		w.Teleport(w.Camera)
		if got := lampX("b", -9e6-1); got != 1007 || v.Home().Owner.Key != "b" {
			t.Errorf("after its shift the lamp of b is at %v, in the frame of %q", got, v.Home().Owner.Key)
		}
		if after := frames["a"].Origin(); after != before || lampX("a", 5e6) != 12 {
			t.Errorf("shifting b moved a from %v to %v", before, after)
		}
	}
}

func TestPinnedScopeNeverShiftsAndMovesWithTheWorld(t *testing.T) {
	w, v := scenetest.OpenView(t, "scopes", origin.Camera{})
	v.Camera = &w.Inset.Camera
	for range 2 {
		scenetest.RunFrame(t, w, v)
		home := v.Home()
		if far := home.Frame.Root().Position.Sub(v.Camera.Position).Len(); !home.Pinned || home.Frame.Shifts() != 0 || !(far <= 900) {
			t.Errorf("the crypt's home is %+v, with its root %.0f m away", home, far)
		}
		must.OK(t, w.MoveTo(mgl64.Vec3{5e7, 0, 5e7}))
	}
	must.OK(t, v.Frame().SetStrategy(origin.None{}))
	if scenetest.RunFrame(t, w, v); v.Home().Frame.Root().Position != (mgl64.Vec3{}) {
		t.Errorf("under none the root is at %v", v.Home().Frame.Root().Position)
	}
}

func countPortals(list *drawlist.List) (count int) {
	for _, p := range list.Portals {
		count += 1 + countPortals(p.List)
	}
	return count
}

func TestDoorwaysChangeOnlyTheScope(t *testing.T) {
	w, v := scenetest.OpenView(t, "scopes", nil)
	for _, step := range []struct {
		x, z  float64
		scope string
	}{{0, 5, ""}, {0, -5, "hall"}, {0, -15, "vault"}, {0, 5, ""}, {0, -15, "vault"}, {0, 5, ""}, {9, -5, ""}, {0, -5, ""}, {0, 5, ""}} {
		to := mgl64.Vec3{5e6 + step.x, 1.7, 5e6 + step.z}
		w.Camera.Position = to
		if scenetest.RunFrame(t, w, v); w.Camera.Scope != step.scope || w.Camera.Position != to || v.Home().Frame != v.Frame() {
			t.Fatalf("after %+v the camera is %+v", step, w.Camera)
		}
	}
	portals := countPortals(scenetest.RunFrame(t, w, v))
	if n := testing.AllocsPerRun(10, func() { scenetest.RunFrame(t, w, v) }); n != 0 || portals != 2 {
		t.Errorf("%v allocations in a frame with %d portals, want 0 and 2", n, portals)
	}
	w.Teleport(scene.Camera{Position: mgl64.Vec3{5e6, 1.7, 5e6 - 5}})
	if scenetest.RunFrame(t, w, v); w.Camera.Scope != "" {
		t.Errorf("a teleport went through a doorway, into %q", w.Camera.Scope)
	}
}

func TestSavesKeepTheScopeOfAFlightAndTheTerrainsMethod(t *testing.T) {
	for _, name := range []string{"scopes", "cells"} {
		w, v := scenetest.OpenView(t, name, nil, "radius: 3km", "radius: 600")
		w.SetDuplicate(true)
		must.OK(t, w.Fly("sprint"))
		scenetest.RunFrame(t, w, v)
		path := filepath.Join(t.TempDir(), "quick.save")
		must.OK(t, w.Save(path, v))
		resumed, err := scene.Load(path, assets.ReadOptions{})
		must.OK(t, err)
		view, err := scene.NewView(resumed, nil)
		must.OK(t, err)
		scenetest.RunFrame(t, w, v)
		scenetest.RunFrame(t, resumed, view)
		stats, _ := view.Terrain()
		if got := resumed.Camera; got != w.Camera || name == "scopes" && got.Scope == "" || name == "cells" && !stats.Duplicate {
			t.Errorf("%s resumed with the camera %+v and %+v, want %+v", name, got, stats, w.Camera)
		}
		if got, want := len(slices.Collect(resumed.Objects())), len(slices.Collect(w.Objects())); got != want {
			t.Errorf("%s resumed with %d objects, want %d", name, got, want)
		}
		must.OK(t, resumed.Close())
	}
}
