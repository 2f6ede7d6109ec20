package viewer

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/farplane/internal/window"
)

// ferry carries a walker at 20 m/s.
const ferry = `version: 1
background: "#000000"
ground: none
player: true
camera: {parent: ferry, position: [0, 1.7, 0], look_at: [0, 1.7, -5]}
objects:
  - name: ferry
    position: [9000km, 0, 0]
    motion: {velocity: [20, 0, 0]}
    zone: {radius: 5000, gravity: [0, -9.81, 0]}
    children: [{shape: cube, position: [0, -0.5, 0], scale: [4000, 1, 4000], solid: true}]
`

func TestTheWalkerWalksJumpsThrowsAndFlies(t *testing.T) {
	path := sceneFile(t, ferry)
	drive(t, path, func(r *rig) {
		w := r.Loop.World
		w.RealTime = false // so that frames that take no time see the physics
		r.idle(10)
		got := strings.Join([]string{r.state.Mode, r.row("zone"), r.row("in the zone"), r.row("in the universe")}, ", ")
		if want := "on foot, world › ferry, 0 m/s, 20.0 m/s"; got != want {
			t.Errorf("the HUD says %q, want %q", got, want)
		}
		if r.hold(50, window.KeyW); math.Abs(r.state.Speed-walkSpeed) > 0.05 || w.Camera.Position[2] > -2 {
			t.Errorf("a second's walk ends at %v, at %v m/s", w.Camera.Position, r.state.Speed)
		}
		r.tap(window.KeySpace)
		if r.idle(20); w.Camera.Position[1] < 2.4 {
			t.Errorf("the top of a jump is at %v", w.Camera.Position)
		}
		objects := len(slices.Collect(w.Objects()))
		if r.tap(window.KeyF); len(slices.Collect(w.Objects())) <= objects {
			t.Error("nothing was thrown")
		}
		r.tap(window.KeyK)
		if r.hold(100, window.KeySpace); r.state.Mode != "free" || w.Camera.Position[1] < 5 {
			t.Errorf("in mode %q the camera rose to %v", r.state.Mode, w.Camera.Position)
		}
		if r.opens(func() { must(t, os.WriteFile(path, []byte(ferry), 0o600)) }); r.state.Mode != "free" {
			t.Errorf("a reload leaves the mode %q", r.state.Mode)
		}
		if r.tap(window.KeyK); r.state.Mode != "on foot" {
			t.Errorf("the mode is %q", r.state.Mode)
		}
	})
}

func TestTerrainShowsItsBordersAndItsMethod(t *testing.T) {
	drive(t, "cells", func(r *rig) {
		r.until("terrain", func() bool { return r.row("chunks") != "0" })
		before := r.row("shift")
		r.tap(window.KeyY)
		if after := r.row("shift"); r.Aids != Cells || before == after || after == "" || !strings.HasSuffix(r.row("memory"), "B") {
			t.Errorf("aids %b; the method went from %q to %q; memory %q", r.Aids, before, after, r.row("memory"))
		}
	})
}

func TestTheInsetIsFramedAndHasItsOwnRoot(t *testing.T) {
	drive(t, "scopes", func(r *rig) {
		r.wantHalves(titleOf(r.Loop.World.Strategy))
		r.tap(window.KeyV)
		pane, v := r.Loop.Panes[2], r.state.Views[2]
		if v.Picture != pane.Area || v.Note != r.Loop.World.Inset.Name || v.RootDistance > 2000 || v.Cell != pane.View.Home().Frame.Origin().Cell {
			t.Errorf("the inset's view is %+v", v)
		}
	})
}
