package released

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
)

// A release writes its own fixtures: list them, and run its tests with -record.
var record = flag.Bool("record", false, "write the fixtures that are missing; for a new release")

const (
	tick                  = 1.0 / 60
	ticksBefore, ticksOn  = 240, 60
	viewWidth, viewHeight = 160, 90
)

// A fixture is a run of a built-in scene.
type fixture struct{ folder, scene, flight string }

var fixtures = []fixture{
	{"", "cells", "sprint"}, {"", "effects", "walk"}, {"", "field", "orbit"}, {"", "plane", "tour"},
	{"", "scopes", "walk"}, {"", "solar", "orbit"}, {"", "station", ""},
	// The scenes that the second release changed.
	{"v2", "effects", "orbit"}, {"v2", "plane", "tour"}, {"v2", "scopes", "tour"}, {"v2", "solar", "tour"}, {"v2", "station", ""},
}

// state is what can be seen of a run at one moment.
type state struct {
	Time      float64
	Flight    string
	Notes     string
	Scope     string
	Strategy  string
	Shifts    uint64
	Particles int // corners of smoke and trails in view
	Walking   bool
	Yaw       float64
	Camera    placement
	Root      placement
	Movers    []placement // the objects that move against their parents
}

// placement is a pose in the universe.
type placement struct {
	Name     string `json:",omitempty"`
	Position mgl64.Vec3
	Ahead    mgl64.Vec3
}

// outcome is the state when the save was made, and a second later.
type outcome struct{ Saved, Later state }

func TestReleasedSavesResume(t *testing.T) {
	for _, f := range fixtures {
		t.Run(filepath.Join(f.folder, f.scene), func(t *testing.T) {
			path := filepath.Join("testdata", f.folder, f.scene)
			if _, err := os.Stat(path + ".save"); err != nil && *record {
				f.record(t, path)
			}
			text, err := os.ReadFile(path + ".json")
			must.OK(t, err)
			var want outcome
			must.OK(t, json.Unmarshal(text, &want))

			w, err := scene.Load(path+".save", assets.ReadOptions{})
			must.OK(t, err)
			defer func() { must.OK(t, w.Close()) }()
			if len(w.Warnings) > 0 {
				t.Errorf("warnings: %q", w.Warnings)
			}
			views, err := w.SavedViews()
			must.OK(t, err)
			got := goOn(t, w, views[0])
			got.Saved.compare(t, "when resumed", want.Saved)
			got.Later.compare(t, "a second later", want.Later)
		})
	}
}

// record notes how the run itself goes on, not a resumed copy of it.
func (f fixture) record(t *testing.T, path string) {
	here, err := os.Getwd()
	must.OK(t, err)
	absolute := filepath.Join(here, path)
	t.Chdir(string(filepath.Separator)) // a save holds the working folder
	w, err := scene.Load(f.scene, assets.ReadOptions{})
	must.OK(t, err)
	view, err := scene.NewView(w, w.Strategy)
	must.OK(t, err)
	w.Notes = []byte("a run of " + f.scene)
	if p := w.Player(); p != nil {
		run(t, w, view, 1)
		p.Look(0.3, -0.1)
		p.Move(0, 0, 1, false)
		must.OK(t, p.Throw())
	} else {
		must.OK(t, w.Fly(f.flight))
	}
	run(t, w, view, ticksBefore)
	must.OK(t, w.Save(absolute+".save", view))
	text, err := json.Marshal(goOn(t, w, view))
	must.OK(t, err)
	must.OK(t, os.WriteFile(absolute+".json", append(text, '\n'), 0o600))
	must.OK(t, w.Close())
	t.Chdir(here)
}

func run(t *testing.T, w *scene.World, view *scene.View, ticks int) {
	for range ticks {
		must.OK(t, w.Step(tick))
		must.OK(t, view.Skip(viewWidth, viewHeight))
	}
}

// goOn runs a world for a second.
func goOn(t *testing.T, w *scene.World, view *scene.View) (o outcome) {
	type start struct {
		object hp.Transform
		local  hp.Pose
		placed placement
	}
	const mostObjects = 20_000 // the field's million never move
	var starts []start
	for object := range w.Objects() {
		local, err := object.Local()
		must.OK(t, err)
		if starts = append(starts, start{object, local, placeObject(t, w, object)}); len(starts) == mostObjects {
			break
		}
	}
	o.Saved = observe(t, w, view)
	run(t, w, view, ticksOn)
	o.Later = observe(t, w, view)
	for _, s := range starts {
		if local, err := s.object.Local(); err == nil && moved(s.local, local) {
			o.Saved.Movers = append(o.Saved.Movers, s.placed)
			o.Later.Movers = append(o.Later.Movers, placeObject(t, w, s.object))
		}
	}
	return o
}

func moved(from, to hp.Pose) bool {
	return !(to.Position.Sub(from.Position).Len() <= 1e-3) || !(to.Rotation.Sub(from.Rotation).Len() <= 1e-3)
}

func observe(t *testing.T, w *scene.World, view *scene.View) state {
	list, err := view.Update(viewWidth, viewHeight)
	must.OK(t, err)
	s := state{
		Time: w.Time(), Flight: w.Flight(), Notes: string(w.Notes), Scope: w.Camera.Scope,
		Strategy: fmt.Sprint(view.Frame().Strategy()), Shifts: view.Frame().Shifts(), Particles: len(list.Effects),
		Camera: placeRoot(t, w.Camera.Root()), Root: placeRoot(t, view.Frame().Root()),
	}
	if p := w.Player(); p != nil {
		s.Walking, s.Yaw = p.Walking(), p.Yaw
	}
	return s
}

func placeObject(t *testing.T, w *scene.World, object hp.Transform) placement {
	universeFromObject, err := hp.Root{}.From(object)
	must.OK(t, err)
	return placement{w.Name(object), universeFromObject.Offset, universeFromObject.Linear.Col(2).Normalize()}
}

func placeRoot(t *testing.T, root hp.Root) placement {
	universeFromRoot, err := hp.Root{}.FromRoot(root)
	must.OK(t, err)
	return placement{Position: universeFromRoot.Offset, Ahead: universeFromRoot.Linear.Col(2)}
}

// near allows for fused multiply-add, which rounds differently.
func (p placement) near(q placement) bool {
	return p.Name == q.Name && p.Position.Sub(q.Position).Len() <= 1e-5+1e-15*q.Position.Len() && p.Ahead.Sub(q.Ahead).Len() <= 1e-5
}

func (s state) compare(t *testing.T, when string, want state) {
	t.Helper()
	facts := func(s state) string {
		return fmt.Sprintf("time %.6f, flight %q, notes %q, scope %q, strategy %s, %d shifts, %d particle corners, walking %t, yaw %.6f",
			s.Time, s.Flight, s.Notes, s.Scope, s.Strategy, s.Shifts, s.Particles, s.Walking, s.Yaw)
	}
	if facts(s) != facts(want) {
		t.Errorf("%s:\n got %s\nwant %s", when, facts(s), facts(want))
	}
	if !s.Camera.near(want.Camera) || !s.Root.near(want.Root) {
		t.Errorf("%s: the camera is at %v and the root at %v, want %v and %v", when, s.Camera, s.Root, want.Camera, want.Root)
	}
	for _, mover := range want.Movers {
		if !slices.ContainsFunc(s.Movers, mover.near) {
			t.Errorf("%s: no moving object is at %v", when, mover)
		}
	}
}
