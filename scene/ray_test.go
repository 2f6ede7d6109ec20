package scene_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/scenetest"
	"example.com/farplane/scene/terrain"
)

func TestRaycastMeetsObjectsTheGroundAndGlobes(t *testing.T) {
	for _, far := range []mgl64.Vec3{{}, {5e7, 0, -5e7}} {
		w := scene.New()
		valley := scenetest.Add(t, w, scene.Object{Mesh: scenetest.Sheet(8, 1, scenetest.ValleyHeight), Pose: hp.Pose{Position: mgl64.Vec3{0, 2, 0}, Scale: mgl64.Vec3{-4, 1, 1}}})
		fence := scenetest.Add(t, w, scene.Object{Shape: assets.Cube, Pose: hp.Pose{Position: mgl64.Vec3{0, 1, 50}}})
		moon := scenetest.Add(t, w, scene.Object{Pose: hp.Pose{Position: mgl64.Vec3{0, 4e8, 0}}})
		must.OK(t, fence.SetParts([]mgl32.Mat4{mgl32.Ident4(), mgl32.Translate3D(3, 0, 0)}), w.SetGlobe(moon, scene.Globe{Radius: 1e6}), w.MoveTo(far.Add(core.Standing())))
		skipValley := func(n hp.Transform) bool { return n == valley }
		for range 3 * 8 { // both before the meshes have trees and after
			for name, c := range map[string]struct {
				ray  scene.Ray
				want scene.Hit // with a distance of 0 for a miss
			}{
				"a mirrored mesh": {scene.Ray{Origin: mgl64.Vec3{6, 30, 2.5}, Direction: scenetest.Down}, scene.Hit{Object: valley, Part: -1, Distance: 25.25, Normal: mgl64.Vec3{-0.25, 1, -0.5}}},
				"a part":          {scene.Ray{Origin: mgl64.Vec3{9, 1, 50}, Direction: mgl64.Vec3{-7, 0, 0}}, scene.Hit{Object: fence, Part: 1, Distance: 5.5, Normal: mgl64.Vec3{1, 0, 0}}},
				"the ground":      {scene.Ray{Origin: mgl64.Vec3{6, 30, 2}, Direction: scenetest.Down, Skip: skipValley}, scene.Hit{Part: -1, Distance: 30, Normal: scenetest.Up}},
				"a globe":         {scene.Ray{Origin: mgl64.Vec3{0, 1, 6e5}, Direction: scenetest.Up}, scene.Hit{Object: moon, Part: -1, Distance: 4e8 - 8e5 - 1, Normal: mgl64.Vec3{0, -8, 6}}},
				"a back face":     {scene.Ray{Origin: mgl64.Vec3{6, 1, 2}, Direction: scenetest.Up, Max: 1e3}, scene.Hit{}},
				"too short":       {scene.Ray{Origin: mgl64.Vec3{6, 30, 2.5}, Direction: scenetest.Down, Max: 25}, scene.Hit{}},
				"no direction":    {scene.Ray{Origin: mgl64.Vec3{6, 30, 2}}, scene.Hit{}},
				"NaN":             {scene.Ray{Origin: mgl64.Vec3{6, 30, 2}, Direction: scenetest.Down, Max: math.NaN()}, scene.Hit{}},
			} {
				c.ray.Origin = c.ray.Origin.Add(far)
				got, found := w.Raycast(c.ray)
				if found != (c.want.Distance > 0) || got.Object != c.want.Object || got.Part != c.want.Part || !(math.Abs(got.Distance-c.want.Distance) < 1e-6) {
					t.Fatalf("%s at %v: got %+v, want %+v", name, far, got, c.want)
				}
				if found {
					scenetest.WantNear(t, name+": the normal", got.Normal, c.want.Normal.Normalize(), 1e-9)
					scenetest.WantNear(t, name+": the point", got.Point, c.ray.Origin.Add(c.ray.Direction.Normalize().Mul(c.want.Distance)), 1e-6)
				}
			}
		}
		if n := testing.AllocsPerRun(20, func() { w.Raycast(scene.Ray{Origin: far.Add(mgl64.Vec3{6, 30, 2}), Direction: scenetest.Down}) }); n != 0 {
			t.Errorf("%v allocations a ray, want 0", n)
		}
	}
}

func TestRaycastInAShipInAnotherGalaxyAndInAScope(t *testing.T) {
	w := scene.New()
	ship := scenetest.Add(t, w, scene.Object{Pose: hp.Pose{Position: mgl64.Vec3{2.5e20, 1e19, 0}, Rotation: mgl64.QuatRotate(1, mgl64.Vec3{0.6, 0, 0.8})}})
	room, err := w.AddScope(scene.Scope{Key: "room", Environment: scene.Environment{Ground: scene.NoGround}})
	must.OK(t, err)
	for _, space := range []hp.Transform{ship, room} {
		bolt := scenetest.Add(t, w, scene.Object{Parent: space, Shape: assets.Cube, Pose: hp.Pose{Position: mgl64.Vec3{3, 1, 0}, Scale: mgl64.Vec3{1e-3, 1e-3, 1e-3}}})
		ray := scene.Ray{Space: space, Origin: scenetest.Up, Direction: mgl64.Vec3{1, 0, 0}}
		if hit, _ := w.Raycast(ray); hit.Object != bolt || !(math.Abs(hit.Distance-2.9995) < 1e-12) {
			t.Errorf("got %+v", hit)
		}
		if hit, found := w.Raycast(scene.Ray{Origin: scenetest.Up, Direction: mgl64.Vec3{1, 0, 0}}); found {
			t.Errorf("a ray of the public scope hit %+v", hit)
		}
		must.OK(t, space.Remove())
		if hit, found := w.Raycast(ray); found {
			t.Errorf("a ray in a removed space hit %+v", hit)
		}
	}
}

func TestRaycastFollowsAMeshThatChanges(t *testing.T) {
	w, mesh := scene.New(), scenetest.Sheet(8, 1, scenetest.ValleyHeight)
	scenetest.Add(t, w, scene.Object{Mesh: mesh})
	for lift := range 4 {
		for range 5 * lift {
			if hit, _ := w.Raycast(scene.Ray{Origin: mgl64.Vec3{2, 100, 2}, Direction: scenetest.Down}); hit.Distance != float64(97-20*lift) {
				t.Fatalf("after %d lifts: %+v", lift, hit)
			}
		}
		for i := range mesh.Positions {
			mesh.Positions[i][1] += 20
		}
		must.OK(t, w.UpdateMesh(mesh))
	}
}

func TestRaycastMeetsTerrainWhetherOrNotItIsDrawn(t *testing.T) {
	w := scene.New()
	land, err := terrain.New(terrain.Config{Seed: 3, Radius: 600, Height: func(_, _, h float64) float64 { return h + 200 }})
	must.OK(t, err)
	source, err := w.AddSource(land, hp.Transform{})
	w.Environment.Ground, w.Camera.Position = scene.NoGround, mgl64.Vec3{5e7, 2000, 0}
	view, viewErr := scene.NewView(w, nil)
	must.OK(t, err, viewErr)
	r := rand.New(rand.NewPCG(1, 1))
	rays, unloaded := make([]scene.Ray, 100), make([]scene.Hit, 100)
	for i := range rays {
		rays[i] = scene.Ray{Origin: w.Camera.Position, Direction: mgl64.Vec3{r.Float64() - 0.5, -3, r.Float64() - 0.5}}
		if unloaded[i], _ = w.Raycast(rays[i]); unloaded[i].Object != source || !(math.Abs(w.Height(unloaded[i].Point)) < 1e-6) {
			t.Fatalf("%+v is %v m above the ground", unloaded[i], w.Height(unloaded[i].Point))
		}
	}
	_, err = view.Update(64, 64)
	must.OK(t, err)
	for i, ray := range rays {
		hit, _ := w.Raycast(ray)
		if of, _, _, _ := w.PieceOf(hit.Object); of != source {
			t.Fatalf("%+v is on no piece of the terrain", hit)
		}
		scenetest.WantNear(t, "the drawn point", hit.Point, unloaded[i].Point, 1e-6)
		scenetest.WantNear(t, "the drawn normal", hit.Normal, unloaded[i].Normal, 1e-6)
	}
}

func TestHeightIsMeasuredFromWhatASourceDrew(t *testing.T) {
	w := scene.New()
	_, err := w.AddSource(scenetest.NewSquares(), hp.Transform{})
	w.Camera = scene.Camera{Position: mgl64.Vec3{0, 200, 0}, Rotation: hp.LookAlong(scenetest.Down, mgl64.Vec3{1, 0, 0})}
	view, viewErr := scene.NewView(w, nil)
	must.OK(t, err, viewErr)
	_, err = view.Update(64, 64)
	must.OK(t, err)
	for at, want := range map[mgl64.Vec3]float64{{3, 30, 4}: 25, {3, 2, 4}: -3, {3, 30, 80}: 30} {
		if got := w.Height(at); !(math.Abs(got-want) < 1e-9) {
			t.Errorf("the height of %v is %v, want %v", at, got, want)
		}
	}
}

func TestPickFindsAPointAsWideAsItIsDrawn(t *testing.T) {
	w := scene.New()
	cloud := scenetest.Add(t, w, scene.Object{Mesh: &assets.Mesh{Mode: assets.Points, SizePixels: 6, Positions: []mgl32.Vec3{{-9, 9, -30}, {0, 1.7, -20}, {9, 1, -10}}}})
	view, err := scene.NewView(w, nil)
	must.OK(t, err)
	_, err = view.Update(200, 200)
	must.OK(t, err)
	if hit, _ := view.Pick(103, 98); hit.Object != cloud || hit.Primitive != 1 {
		t.Errorf("on the point: %+v", hit)
	}
	if hit, found := view.Pick(108, 98); found {
		t.Errorf("beside it: %+v", hit)
	}
}

func BenchmarkRaycastAgainstAMillionTriangles(b *testing.B) {
	w, r := scene.New(), rand.New(rand.NewPCG(1, 1))
	hills := scenetest.Sheet(354, 1, func(x, z float64) float64 { return 40 + 30*math.Sin(x/50)*math.Cos(z/70) + math.Sin(x/4+z/5) })
	scenetest.Add(b, w, scene.Object{Mesh: hills, Pose: hp.Pose{Position: mgl64.Vec3{5e7, 0, 0}}})
	point := func(y float64) mgl64.Vec3 {
		return mgl64.Vec3{5e7 + 700*(r.Float64()-0.5), y, 700 * (r.Float64() - 0.5)}
	}
	cast := func() {
		from := point(200)
		if hit, _ := w.Raycast(scene.Ray{Origin: from, Direction: point(0).Sub(from)}); hit.Object == (hp.Transform{}) {
			b.Fatal("a ray missed")
		}
	}
	for range 10 { // the tree is built
		cast()
	}
	for b.Loop() {
		cast()
	}
}

func BenchmarkRaycastOverTerrain(b *testing.B) {
	o := scenetest.Open(b, "ground: none\nterrain: {props: {}}\ncamera: {position: [50000km, 700, 0]}")
	_, err := o.View(origin.Teleport{}).Update(64, 64)
	must.OK(b, err)
	for b.Loop() {
		if _, found := o.Raycast(scene.Ray{Origin: o.Camera.Position, Direction: mgl64.Vec3{0.1, -1, 0}}); !found {
			b.Fatal("the ray missed")
		}
	}
}
