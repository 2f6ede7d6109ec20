package scene

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/physics"
)

func addTo(t *testing.T, w *World, o Object) hp.Transform {
	t.Helper()
	node, err := w.Add(o)
	must.OK(t, err)
	return node
}

func TestSystemsGoWithTheirObjects(t *testing.T) {
	run := loadSavedRun(t, "scopes", nil)
	systems, doors := countSystems(run.World), countDoorways(run.World)
	for range 50 {
		rocket := addTo(t, run.World, Object{Shape: assets.Cone})
		_, err := run.AddDoorway(Doorway{Back: run.core.Scopes[0].Key, Parent: rocket, Width: 1, Height: 1})
		must.OK(t, err, run.Animate(rocket, physics.Motion{Velocity: yUp}), run.AddSmoke(rocket, Smoke{}), run.AddTrail(rocket, Trail{}))
		must.OK(t, run.Step(0.1), rocket.Remove())
	}
	if must.OK(t, run.Step(5)); countSystems(run.World) != systems || countDoorways(run.World) != doors {
		t.Errorf("%d systems and %d doorways are left, want %d and %d", countSystems(run.World), countDoorways(run.World), systems, doors)
	}
}

func TestAScopeKeepsItsSmokeAndItsLight(t *testing.T) {
	run := newSavedRun(t, New(), nil)
	room, err := run.AddScope(Scope{Key: "room", Environment: Environment{Sun: yUp}})
	must.OK(t, err, run.SetGlobe(addTo(t, run.World, Object{Pose: hp.Pose{Position: mgl64.Vec3{1e11, 0, 0}}}), Globe{Surface: Star, Radius: 1e9}))
	torch := addTo(t, run.World, Object{Parent: room, Pose: hp.Pose{Position: mgl64.Vec3{0, 1.7, -5}}})
	must.OK(t, run.AddSmoke(torch, Smoke{}), run.Step(0), run.Step(1), torch.Remove(), run.Step(0.1))
	for scope, sun := range map[string]mgl64.Vec3{"": {1, 0, 0}, "room": yUp} {
		run.Camera.Scope = scope
		list, err := run.views[0].Update(160, 90)
		if must.OK(t, err); (len(list.Effects) > 0) != (scope == "room") || !(geom.Widen(list.Environment.Sun).Sub(sun).Len() <= 1e-6) {
			t.Errorf("scope %q has %d corners of smoke, and light from %v", scope, len(list.Effects), list.Environment.Sun)
		}
	}
}

func TestSmokeIsSeededByItsPlaceAmongSmokes(t *testing.T) {
	puffs := func(before func(*World)) []drawlist.Vertex {
		run := newSavedRun(t, New(), nil)
		before(run.World)
		must.OK(t, run.AddSmoke(addTo(t, run.World, Object{Pose: hp.Pose{Position: mgl64.Vec3{0, 1, -9}}}), Smoke{Spread: 1}), run.Step(0), run.Step(1))
		list, err := run.views[0].Update(160, 90)
		must.OK(t, err)
		return list.Effects
	}
	alone := puffs(func(*World) {})
	if len(alone) == 0 || !slices.Equal(alone, puffs(func(w *World) { w.OnStep(func(float64) error { return nil }) })) {
		t.Error("another system changed the first smoke's seed")
	}
	behind := Object{Pose: hp.Pose{Position: mgl64.Vec3{0, 1, 9}}}
	if slices.Equal(alone, puffs(func(w *World) { must.OK(t, w.AddSmoke(addTo(t, w, behind), Smoke{})) })) {
		t.Error("the second smoke scatters as the first does")
	}
}

func TestAClosedWorldSaysSo(t *testing.T) {
	run := loadSavedRun(t, "station", nil)
	must.OK(t, run.Step(0.1), run.Close())
	_, viewErr := run.views[0].Update(160, 90)
	for i, err := range []error{viewErr, run.Step(0.1), run.Save(filepath.Join(t.TempDir(), "a.save")), run.Player().Throw()} {
		if err == nil || !strings.Contains(err.Error(), "the world is closed") {
			t.Errorf("call %d: %v", i, err)
		}
	}
}

func TestFlightsPassOverASiteWhoseObjectIsGone(t *testing.T) {
	for _, flight := range []string{"hop", "tour"} {
		run := newSavedRun(t, New(), nil)
		ship := addTo(t, run.World, Object{})
		run.Sites = []Site{{Name: "bridge", Camera: Camera{Parent: ship}}}
		must.OK(t, ship.Remove(), run.Fly(flight))
		run.play(30)
	}
}

func TestASaveOpensWhateverTheProgramAdded(t *testing.T) {
	run := loadSavedRun(t, "scopes", nil)
	_, err := run.AddScope(Scope{Key: "annex"})
	must.OK(t, err)
	_, err = run.AddDoorway(Doorway{Back: "annex", Width: 1, Height: 1})
	must.OK(t, err)
	run.Camera.Scope = "annex"
	run.play(2)
	resumed := run.resumed()
	if resumed.Camera.Scope != "annex" || len(resumed.Warnings) != 0 {
		t.Errorf("the camera is in %q, with the warnings %q", resumed.Camera.Scope, resumed.Warnings)
	}
	resumed.play(2)

	run = newSavedRun(t, parsedText(t, "{version: 1, objects: [{shape: cube, solid: true}]}"))
	must.OK(t, run.AddZone(addTo(t, run.World, Object{Name: "bay"}), Zone{Radius: 1e3}), run.Step(0.1))
	if resumed := run.resumed(); resumed.Name(resumed.Camera.Parent) != "bay" {
		t.Errorf("the camera is on %q, and not in the zone that was added", resumed.Name(resumed.Camera.Parent))
	}
}

func TestContentsBoundsShapesAsTheirMeshesDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	vec := func() mgl64.Vec3 { return mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()} }
	for i := range 100 {
		shape, pose := assets.Cube+assets.Shape(i%5), hp.Pose{Position: vec(), Rotation: mgl64.QuatRotate(float64(i/5), vec().Normalize()), Scale: vec()}
		exact, meshed := New(), New()
		addTo(t, exact, Object{Shape: shape, Pose: pose})
		addTo(t, meshed, Object{Mesh: shape.Mesh(assets.ShapeLODs), Pose: pose})
		got, want := exact.Contents(), meshed.Contents()
		if miss := math.Max(got.Min.Sub(want.Min).Len(), got.Max.Sub(want.Max).Len()); !(miss < 0.003*pose.Scale.Len()) || got.Triangles != want.Triangles {
			t.Errorf("%v: %+v, want %+v", shape, got, want)
		}
	}
}
