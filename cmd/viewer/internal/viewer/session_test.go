package viewer

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/render/window"
	"example.com/farplane/scene"
)

func TestThePlaneOpensSplitAndDriftsUntilTheFirstInput(t *testing.T) {
	drive(t, "plane", func(r *rig) {
		r.wantHalves("none|grid")
		w := r.Loop.World
		before := w.Camera
		r.frame(window.Input{Cursor: mgl64.Vec2{40, 40}})
		if w.Camera == before {
			t.Error("the camera does not drift")
		}
		before = w.Camera
		r.tap(window.KeyH)
		if r.idle(2); w.Camera != before {
			t.Error("the camera moves on after a key")
		}
	})
	drive(t, "plane", func(r *rig) { r.wantHalves("camera") }, origin.Camera{})
	drive(t, sceneFile(t, yard), func(r *rig) { r.wantHalves("grid") })
	drive(t, sceneFile(t, yard+"split: [eye, 'grid:64']\n"), func(r *rig) { r.wantHalves("eye|grid:64m") })
}

func TestKeysReachAnyTwoStrategies(t *testing.T) {
	drive(t, sceneFile(t, yard), func(r *rig) {
		for _, step := range []struct {
			mods window.Mods
			key  window.Key
			want string
		}{
			{0, window.KeyJ, "none"}, {0, window.KeyJ, "grid:512m"}, {0, window.KeyV, "none|grid:512m"},
			{0, window.KeyTab, "none|distance"}, {window.Alt, window.KeyTab, "none|distance"},
			{window.Shift, window.KeyZ, "eye|distance"}, {window.Shift, window.KeyTab, "eye|grid:512m"},
			{0, window.KeyV, "grid:512m"}, {0, window.KeyZ, "eye|grid:512m"}, {0, window.KeyZ, "none|grid:512m"},
		} {
			r.tapWith(step.mods, step.key)
			r.wantHalves(step.want)
		}
	}, origin.Grid{Cell: 512})
}

func TestTeleportsRebaseAndSetThePace(t *testing.T) {
	drive(t, sceneFile(t, yard), func(r *rig) {
		r.tap(window.Key2)
		s := &r.State
		if v := s.Views[0]; s.Site != "second" || s.Position != [3]float64{9e6, 2, 0} || v.Cell != [3]int64{8789, 0, 0} ||
			v.Rebases != 2 || must.Differ(v.RootDistance, math.Hypot(64, 2), 1e-5) || v.Step != 0x1p-17 || s.Speed > 1 || math.Round(s.SetSpeed) != 1000 {
			t.Errorf("the HUD says %+v", s)
		}
		for _, step := range []struct {
			mods window.Mods
			want string
		}{{0, "aboard"}, {0, "first"}, {window.Shift, "aboard"}} {
			if r.tapWith(step.mods, window.KeyN); s.Site != step.want {
				t.Errorf("at site %q, want %q", s.Site, step.want)
			}
		}
		home := r.Loop.World.Camera
		r.Loop.World.Camera = scene.Camera{Position: mgl64.Vec3{9e6, 2, -1900}}
		if r.idle(1); s.Site != "" {
			t.Errorf("what a site looks at from afar counts as %q", s.Site)
		}
		r.Loop.World.Camera = home
		if r.tap(window.Key9); s.Site != "aboard" {
			t.Errorf("a site that is not there led to %q", s.Site)
		}
	})
}

func TestTheCameraFliesInAPause(t *testing.T) {
	drive(t, sceneFile(t, yard), func(r *rig) {
		r.tap(window.Key1, window.KeyP)
		w := r.Loop.World
		at := w.Time()
		r.frame(window.Input{Wheel: 2})
		r.hold(50, window.KeyW)
		if z := w.Camera.Position[2]; w.Time() != at || must.Differ(z, -10, 1) || must.Differ(r.State.Speed, 10, 1e-6) {
			t.Errorf("a second at 10 m/s ends at z = %v, at %v m/s; the clock went from %v to %v", z, r.State.Speed, at, w.Time())
		}
		if r.frame(window.Input{Look: mgl64.Vec2{100, 100}}); !(w.Camera.Rotation.Rotate(ahead)[0] > 0.2 && w.Camera.Rotation.Rotate(ahead)[1] < -0.2) {
			t.Errorf("the mouse went right and down, and the camera faces %v", w.Camera.Rotation.Rotate(ahead))
		}
	})
}

func TestTheTourIsFollowedUntilTheUserSteers(t *testing.T) {
	drive(t, sceneFile(t, yard), func(r *rig) {
		r.tap(window.KeyT, window.KeyM)
		r.wantHalves("none|camera")
		if r.State.Caption != "One" || r.shown() != Root|Magnifier {
			t.Errorf("the first leg shows %q and aids %b", r.State.Caption, r.shown())
		}
		r.idle(4)
		r.wantHalves("grid")
		if r.State.Caption != "Two" || r.shown() != Magnifier {
			t.Errorf("the second leg shows %q and aids %b", r.State.Caption, r.shown())
		}
		if r.tap(window.KeyW); r.State.Caption != "" || r.Loop.World.Flight() != "" {
			t.Error("the tour goes on")
		}
	})
}

func TestAClickPicksTheUniversePointInEitherHalf(t *testing.T) {
	drive(t, sceneFile(t, yard), func(r *rig) {
		r.Loop.World.Teleport(r.Loop.World.Sites[0].Camera)
		r.takeCamera()
		r.Loop.World.Camera.Position = mgl64.Vec3{5000000.1, 1, 5000004}
		r.idle(1)
		for _, x := range []float64{80, 240} {
			r.frame(window.Input{Clicks: []window.Click{{Button: window.ButtonLeft, At: mgl64.Vec2{x, 90 - 9*math.Sqrt(3)}}}}) // a slope of 0.1
			got := strings.Join([]string{r.row("picked"), r.row("x"), r.row("y"), r.row("z")}, " ")
			if want := "post 5,000,000.100 m 1.370 m 5,000,000.300 m"; got != want {
				t.Errorf("picked %q, want %q", got, want)
			}
			if r.frame(window.Input{Clicks: []window.Click{{Button: window.ButtonLeft}}}); r.row("picked") != "" {
				t.Error("a click on nothing keeps the pick")
			}
		}
	}, origin.None{}, origin.Grid{})
}

func TestEscapeBacksOutOneStepAtATime(t *testing.T) {
	drive(t, sceneFile(t, yard), func(r *rig) {
		r.frame(window.Input{Clicks: []window.Click{{Button: window.ButtonRight}}, Presses: []window.Press{{Key: window.KeyF1}}})
		for i, want := range [][3]bool{{true, true, false}, {false, true, false}, {false, false, false}, {false, false, true}} {
			if got := [3]bool{r.State.Help != nil, r.captured, r.ended()}; got != want {
				t.Errorf("after %d presses, help, capture and done are %v, want %v", i, got, want)
			}
			r.frame(window.Input{Captured: r.captured, Presses: []window.Press{{Key: window.KeyEscape}}})
		}
	})
}

func TestATinyWindowIsDrawn(t *testing.T) {
	drive(t, sceneFile(t, yard), func(r *rig) {
		r.tap(window.KeyU, window.KeyV)
		before := r.picture()
		for _, r.size = range []image.Point{{1, 1}, {3, 700}, r.size} {
			if r.run(&window.Input{Elapsed: 1}); r.picture().Rect.Max != r.size {
				t.Errorf("at %v the picture is %v", r.size, r.picture().Rect)
			}
		}
		if r.idle(1); gltest.Differ(before, r.picture()) != 0 {
			t.Error("the picture is not what it was")
		}
	})
}

func TestAPlaceBeyondTheCellsIsBackedOutOf(t *testing.T) {
	far := strings.Replace(yard, "position: [10, 2, 0]", "position: [1e20, 2, 0]", 1)
	drive(t, sceneFile(t, far), func(r *rig) {
		if r.tap(window.Key2, window.Key1); r.State.Site != "second" || !strings.Contains(r.State.Error, "2^63") {
			t.Errorf("at site %q with the message %q", r.State.Site, r.State.Error)
		}
	}, origin.Grid{Cell: 1})
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	for _, aids := range []Aids{0, Graph | Magnifier | Root | Cells | Lattice} {
		drive(t, sceneFile(t, yard), func(r *rig) {
			r.size, r.Aids = image.Pt(640, 360), aids
			r.watcher.close() // its polling would count
			r.watcher = nil
			r.frame(window.Input{Wheel: -20, Clicks: []window.Click{{Button: window.ButtonLeft, At: mgl64.Vec2{80, 90}}}})
			in := &window.Input{Elapsed: frameTime, Held: window.Keys(window.KeyW), Look: mgl64.Vec2{0.01, 0}}
			frame := func() {
				r.run(in)
			}
			for range 30 {
				frame()
			}
			if n := testing.AllocsPerRun(30, frame); n != 0 {
				t.Errorf("aids %b: %v allocations a frame", aids, n)
			}
		}, origin.None{}, origin.Grid{})
	}
}
