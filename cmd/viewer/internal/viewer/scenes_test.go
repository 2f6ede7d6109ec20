package viewer

import (
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/must"
	"example.com/farplane/render/window"
	"example.com/farplane/scene"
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
		got := strings.Join([]string{r.State.Mode, r.row("zone"), r.row("in the zone"), r.row("in the universe")}, ", ")
		if want := "on foot, world › ferry, 0 m/s, 20.0 m/s"; got != want {
			t.Errorf("the HUD says %q, want %q", got, want)
		}
		if anchor := r.State.Views[0].Anchor; anchor != "ferry" {
			t.Errorf("the root is said to ride on %q", anchor)
		}
		if r.hold(50, window.KeyW); must.Differ(r.State.Speed, 3, 0.05) || w.Camera.Position[2] > -2 {
			t.Errorf("a second's walk ends at %v, at %v m/s", w.Camera.Position, r.State.Speed)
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
		if r.hold(100, window.KeySpace); r.State.Mode != "free" || w.Camera.Position[1] < 5 {
			t.Errorf("in mode %q the camera rose to %v", r.State.Mode, w.Camera.Position)
		}
		if r.opens(func() { must.OK(t, os.WriteFile(path, []byte(ferry), 0o600)) }); r.State.Mode != "free" {
			t.Errorf("a reload leaves the mode %q", r.State.Mode)
		}
		if r.tap(window.KeyK); r.State.Mode != "on foot" {
			t.Errorf("the mode is %q", r.State.Mode)
		}
	})
}

func TestTerrainShowsItsMemoryAndItsMethod(t *testing.T) {
	drive(t, "cells", func(r *rig) {
		r.until("terrain", func() bool { return r.row("chunks") != "0" })
		r.tap(window.KeyH)
		r.wantKeys("Y", "!,", "!.") // chunks have no levels and no boxes
		r.tap(window.KeyH)
		before := r.row("shift")
		r.tap(window.KeyY)
		if after := r.row("shift"); before == after || after == "" || !strings.HasSuffix(r.row("memory"), "B") {
			t.Errorf("the method went from %q to %q; memory %q", before, after, r.row("memory"))
		}
	})
}

func TestTheInsetIsFramedAndHasItsOwnRoot(t *testing.T) {
	drive(t, "scopes", func(r *rig) {
		r.wantHalves(fmt.Sprint(r.Loop.World.Strategy))
		r.tap(window.KeyV)
		pane, v := r.Loop.Panes[2], r.State.Views[2]
		if v.Picture != pane.Area || v.Note != r.Loop.World.Inset.Name || v.RootDistance > 2000 || v.Cell != pane.View.Home().Frame.Origin().Cell {
			t.Errorf("the inset's view is %+v", v)
		}
	})
}

func TestFlyingStraightOnLeadsThroughBothDoorways(t *testing.T) {
	drive(t, "scopes", func(r *rig) {
		r.size = image.Pt(64, 36)
		r.idle(200) // while it drifts
		r.hold(300, window.KeyW)
		if scope := r.row("scope"); scope != "vault" {
			t.Errorf("the camera is in %q, at %v", scope, r.State.Position)
		}
	})
}

func TestSitesAreNamedOnlyFromHighAbove(t *testing.T) {
	const text = `version: 1
camera: {position: [0, 2, 30], look_at: [0, 2, 0]}
sites:
  - {name: above, position: [0, 900km, 1], look_at: [0, 0, 0]}
  - {name: here, position: [0, 2, 0], look_at: [0, 2, -5]}
  - {name: east, position: [450km, 2, 0], look_at: [450km, 2, -5]}
`
	drive(t, sceneFile(t, text), func(r *rig) {
		if len(r.State.Labels) > 0 {
			t.Errorf("from the ground there are labels: %v", r.State.Labels)
		}
		r.tap(window.Key1)
		// The focal length is 90/tan(30°) pixels, and east is half as far aside as the camera is high.
		if got := r.State.Labels; len(got) != 2 || got[0].Text != "here" || got[1].Text != "east" || got[1].At.X != 160+77 {
			t.Errorf("the labels are %v", got)
		}
	})
}

func TestOnTheEarthTheHUDGivesDegrees(t *testing.T) {
	const text = `version: 1
camera: {parent: pin, position: [0, 2, 0], look_at: [0, 2, -5]}
objects: [{name: pin, shape: cube, geo: {lat: -33.4489, lon: -70.6693, height: 570}}]
`
	drive(t, sceneFile(t, text), func(r *rig) {
		must.OK(t, r.Loop.World.Fly(""))
		r.Loop.World.Camera.Position = mgl64.Vec3{0, 2, 0}
		r.idle(1)
		got := strings.Join([]string{r.row("latitude"), r.row("longitude"), r.row("WGS84 height")}, ", ")
		if want := "33.4489000° S, 70.6693000° W, 572.000 m"; got != want {
			t.Errorf("the HUD says %q, want %q", got, want)
		}
		// From 100 m to the south, pick the middle of the cube's near face, which is half a metre south of the pin.
		r.Loop.World.Camera.Position, r.Loop.World.Camera.Rotation = mgl64.Vec3{0, 0, 100}, mgl64.QuatIdent()
		r.idle(1)
		r.frame(window.Input{Clicks: []window.Click{{Button: window.ButtonLeft, At: mgl64.Vec2{160, 90}}}})
		got = strings.Join([]string{r.row("picked"), r.row("latitude"), r.row("longitude"), r.row("WGS84 height")}, ", ")
		if want := "pin, 33.4489045° S, 70.6693000° W, 570.000 m"; got != want {
			t.Errorf("the pick card says %q, want %q", got, want)
		}
	})
}

func TestAPickOnASurveyGivesTheFilesOwnCoordinates(t *testing.T) {
	path := filepath.Join(t.TempDir(), "survey.obj")
	must.OK(t, os.WriteFile(path, []byte("v 612340 5432100 400\nv 612360 5432100 400\nv 612340 5432120 400\nf 1 2 3\n"), 0o600))
	drive(t, path, func(r *rig) {
		r.takeCamera()
		r.Loop.World.Camera = scene.Camera{Position: mgl64.Vec3{612345.678, 410, -5432109.876}, Rotation: mgl64.QuatRotate(-math.Pi/2, axes[0])}
		r.idle(1)
		r.frame(window.Input{Clicks: []window.Click{{Button: window.ButtonLeft, At: mgl64.Vec2{160, 90}}}})
		got := strings.Join([]string{r.row("easting"), r.row("northing"), r.row("height")}, ", ")
		if want := "612,345.678 m, 5,432,109.876 m, 400.000 m"; got != want {
			t.Errorf("the pick card says %q, want %q", got, want)
		}
	})
}

func TestAPickIsDismissedByEscapeAndByATeleport(t *testing.T) {
	drive(t, sceneFile(t, yard), func(r *rig) {
		for _, key := range []window.Key{window.KeyEscape, window.Key1} {
			r.frame(window.Input{Clicks: []window.Click{{Button: window.ButtonLeft, At: mgl64.Vec2{160, 90}}}})
			before := r.row("picked")
			if r.tap(key); before != "post" || r.row("picked") != "" || r.ended() {
				t.Errorf("key %v: picked went from %q to %q; done is %v", key, before, r.row("picked"), r.ended())
			}
		}
	})
}

func TestInertialFlightKeepsItsVelocityIntoAZone(t *testing.T) {
	const text = `version: 1
ground: none
camera: {position: [9000km, 0, 12], look_at: [9000km, 0, 0]}
objects:
  - {name: wheel, position: [9000km, 0, 0], motion: {velocity: [0, 0, -300], spin: [0, 40, 0]}, zone: {radius: 8}}
`
	drive(t, sceneFile(t, text), func(r *rig) {
		r.tap(window.KeyI)
		w := r.Loop.World
		start, began, velocity := mgl64.Vec3{9000e3 + 3, 0, 12 - 300*w.Time()}, w.Time(), mgl64.Vec3{0, 0, -320}
		w.Teleport(scene.Camera{Position: start, Rotation: mgl64.QuatIdent()})
		r.pilot.Velocity = velocity
		var zones []string
		for range 20 {
			r.idle(1)
			zones = slices.Compact(append(zones, r.row("zone")))
		}
		miss := mgl64.Vec3(r.State.Position).Sub(start.Add(velocity.Mul(w.Time() - began))).Len()
		// Inside, it coasts straight in the turning space: 0.2 s of that bends its path by half a metre.
		if !slices.Equal(zones, []string{"world", "world › wheel"}) || !(miss < 1) {
			t.Errorf("it went through %q, and is %v m off its line", zones, miss)
		}
	})
}

func TestTheFirstFlightOnATrackFollowsIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "walk.csv")
	must.OK(t, os.WriteFile(path, []byte("lat,lon,alt\n46,13,900\n46,13.001,900\n"), 0o600))
	drive(t, path, func(r *rig) {
		if r.tap(window.KeyO); r.State.Mode != "track" {
			t.Errorf("the flight is %q", r.State.Mode)
		}
	})
}
