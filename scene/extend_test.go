package scene_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
	"example.com/farplane/scene/stream"
	"example.com/farplane/scene/terrain"
)

// noter is a system, and a driver, that notes when it is called.
type noter struct {
	name string
	log  *[]string
}

func (n noter) Step(_, _ float64) error            { *n.log = append(*n.log, n.name); return nil }
func (n noter) Drive(*scene.Camera, float64) error { return n.Step(0, 0) }
func (n noter) Close() error                       { *n.log = append(*n.log, n.name+" closed"); return nil }

func TestSystemsAndTheDriverRunInOrderAndAreClosedOnce(t *testing.T) {
	w := scene.New()
	var log []string
	var removers []func() error
	for _, phase := range []scene.Phase{scene.Following, scene.Scripted, scene.Simulated} {
		remove, err := w.AddSystem(phase, noter{fmt.Sprint(phase), &log})
		must.OK(t, err)
		removers = append(removers, remove)
	}
	must.OK(t, w.Fly("orbit"))
	w.SetDriver(noter{"driver", &log})
	must.OK(t, w.Fly(""), w.Step(1), removers[2](), removers[2](), w.Step(1), w.Close(), w.Close(), removers[0]())
	if got, want := strings.Join(log, ", "), "0, 1, driver, 2, 1 closed, 0, driver, 2, 2 closed, 0 closed"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestThePlayerAndAFlightHandTheCameraOver(t *testing.T) {
	w := scene.New()
	defer func() { must.OK(t, w.Close()) }()
	p, err := w.AddPlayer()
	must.OK(t, err)
	for _, c := range []struct {
		do      func() error
		walking bool
		flight  string
	}{
		{func() error { return nil }, true, ""},
		{func() error { return w.Fly("still") }, false, "still"},
		{func() error { return w.Fly("") }, true, ""},
		{func() error { return p.SetWalking(false) }, false, ""},
	} {
		must.OK(t, c.do(), w.Step(0.1))
		if (w.Driver() == scene.Driver(p)) != c.walking || p.Walking() != c.walking || w.Flight() != c.flight {
			t.Errorf("the driver is %T, want walking %v and the flight %q", w.Driver(), c.walking, c.flight)
		}
	}
}

func TestASourceIsPickedHiddenAndRemovedThroughItsNode(t *testing.T) {
	r := newRig(t, origin.Budget{})
	r.world.Camera.Position = mgl64.Vec3{5e7 + 8, 0.25, 10}
	holder := r.cube(hp.Transform{}, 5e7, 0, 0)
	fence := newPosts(100, 4)
	node, err := r.world.AddSource(fence, holder)
	must.OK(t, err, r.world.SetMesh(holder, nil))
	r.update()
	hit, _ := r.view.Pick(640, 360)
	if source, tile, piece, found := r.world.PieceOf(hit.Object); !found || source != node || tile != &fence.tiles[2] || piece != 0 || must.Differ(hit.Distance, 9.5, 1e-6) {
		t.Errorf("picked %+v, which is piece %d of %p (%v)", hit, piece, tile, found)
	}
	if objects := slices.Collect(r.world.Objects()); len(objects) != 1 || r.list.Drawn != 5 {
		t.Fatalf("%d objects, and %d drawn", len(objects), r.list.Drawn)
	}
	primitive := r.list.Draws[0].Primitive
	must.OK(t, r.world.SetVisible(holder, false))
	if r.update(); r.list.Drawn != 0 {
		t.Errorf("%d are drawn while hidden", r.list.Drawn)
	}
	must.OK(t, holder.Remove(), r.world.Step(0))
	if r.update(); r.world.StreamStats().Tiles != 0 || !primitive.Retired {
		t.Errorf("after removal: %+v, retired %v", r.world.StreamStats(), primitive.Retired)
	}
}

func TestATileWithABadMeshFailsAlone(t *testing.T) {
	r, fence := newRig(t, nil), newPosts(2, 1)
	r.world.Camera.Position = mgl64.Vec3{0, 1, 10}
	fence.tiles[1].Load = func(context.Context) (*stream.Content, error) {
		return &stream.Content{Pieces: []stream.Piece{{Mesh: &assets.Mesh{Positions: make([]mgl32.Vec3, 1), Indices: []uint32{0, 0, 7}}}}}, nil
	}
	_, err := r.world.AddSource(fence, hp.Transform{})
	must.OK(t, err)
	if r.update(); r.list.Drawn != 1 || !strings.Contains(fmt.Sprint(fence.tiles[1].Err()), "uses position 7") {
		t.Errorf("%d are drawn, and the error is %v", r.list.Drawn, fence.tiles[1].Err())
	}
}

func TestAMeshChangedInPlaceIsCulledWhereItIsNow(t *testing.T) {
	r, mesh := newRig(t, nil), assets.Cube.Mesh(0)
	for i := range 3 { // two materials, and one container
		node, err := r.world.Add(scene.Object{Mesh: mesh, Material: assets.Material{Unlit: i == 1}, Pose: hp.Pose{Position: mgl64.Vec3{float64(i), 1.7, 50}}})
		if must.OK(t, err); i == 2 {
			must.OK(t, node.SetParts([]mgl32.Mat4{mgl32.Ident4()}))
		}
	}
	if r.update(); r.list.Drawn != 0 {
		t.Fatalf("%d are drawn behind the camera", r.list.Drawn)
	}
	for i := range mesh.Positions {
		mesh.Positions[i][2] -= 60
	}
	must.OK(t, r.world.UpdateMesh(mesh))
	r.update()
	if hit, _ := r.view.Pick(640, 360); r.list.Drawn != 3 || r.list.Draws[0].Primitive.Version == 0 || must.Differ(hit.Distance, 9.5, 1e-6) {
		t.Errorf("%d are drawn, and the pick is %+v", r.list.Drawn, hit)
	}
	mesh.Indices[0] = 1000
	if err := r.world.UpdateMesh(mesh); err == nil {
		t.Error("an index out of range was taken")
	}
}

func TestFindPassesOverARemovedObjectOfTheSameName(t *testing.T) {
	w := scene.New()
	var twins [3]hp.Transform
	for i := range twins {
		twins[i], _ = w.Add(scene.Object{Name: "twin"})
	}
	for i, twin := range twins {
		if found, _ := w.Find("twin"); found != twin {
			t.Errorf("twin %d was not found", i)
		}
		must.OK(t, twin.Remove())
	}
	if _, found := w.Find("twin"); found {
		t.Error("a removed object was found")
	}
}

type noLayer struct{}

func (noLayer) Match(string) bool { return true }

func (noLayer) Read(context.Context, string, assets.ReadOptions) (_ *scene.Layer, _ error) { return }

func TestNilAndZeroValuesAreErrors(t *testing.T) {
	w, zero := scene.New(), new(scene.World)
	zero.OnStep(nil)
	w.OnStep(nil)
	land, err := terrain.New(terrain.Config{})
	must.OK(t, err)
	_, err = w.AddSource(land, hp.Transform{})
	must.OK(t, err, w.Step(1))
	for name, call := range map[string]func() error{
		"NewView(nil)":   func() error { _, err := scene.NewView(nil, nil); return err },
		"NewView(zero)":  func() error { _, err := scene.NewView(zero, nil); return err },
		"AddModel(nil)":  func() error { _, err := w.AddModel(nil, hp.Transform{}); return err },
		"AddSource(nil)": func() error { _, err := w.AddSource(nil, hp.Transform{}); return err },
		"AddSystem(nil)": func() error { _, err := w.AddSystem(scene.Scripted, nil); return err },
		"a source twice": func() error { _, err := w.AddSource(land, hp.Transform{}); return err },
		"a nil layer": func() error {
			_, err := scene.Loader{Formats: []scene.Format{noLayer{}}}.Load(t.Context(), "doc.go")
			return err
		},
		"zero Add":       func() error { _, err := zero.Add(scene.Object{Shape: assets.Cube}); return err },
		"zero AddScope":  func() error { _, err := zero.AddScope(scene.Scope{Key: "a"}); return err },
		"zero AddPlayer": func() error { _, err := zero.AddPlayer(); return err },
		"zero Step":      func() error { return zero.Step(1) },
		"zero MoveTo":    func() error { return zero.MoveTo(mgl64.Vec3{}) },
		"zero Save":      func() error { return zero.Save(t.TempDir() + "/a.save") },
		"zero Update":    func() error { _, err := new(scene.View).Update(9, 9); return err },
	} {
		if call() == nil {
			t.Errorf("%s was taken", name)
		}
	}
}

func benchmarkUpdates(b *testing.B, fill func(r *rig)) {
	for _, strategy := range []origin.Strategy{origin.Grid{}, origin.Budget{}} {
		b.Run(fmt.Sprint(strategy), func(b *testing.B) {
			r := newRig(b, strategy)
			fill(r)
			r.update()
			for b.Loop() {
				r.world.Camera.Position[0] += 1e-4
				r.update()
			}
		})
	}
}

func BenchmarkFiftyThousandMeshesBehindTheCamera(b *testing.B) {
	benchmarkUpdates(b, func(r *rig) {
		cube := assets.Cube.Mesh(0)
		for i := range 50_000 {
			_, err := r.world.Add(scene.Object{Mesh: new(*cube), Pose: hp.Pose{Position: mgl64.Vec3{float64(i%224-112) * 3, 0.5, 5 + float64(i/224)*3}}})
			must.OK(b, err)
		}
	})
}

func BenchmarkAContainerOfAQuarterMillionParts(b *testing.B) {
	benchmarkUpdates(b, func(r *rig) {
		parts := make([]mgl32.Mat4, 250_000)
		for i, n := range rand.New(rand.NewPCG(1, 2)).Perm(len(parts)) {
			parts[i] = mgl32.Translate3D(float32(n%500-250)*2, 0, float32(n/500-250)*2)
		}
		must.OK(b, r.cube(hp.Transform{}, 0, 0.5, 0).SetParts(parts))
	})
}

func BenchmarkChangingAMeshInEveryFrame(b *testing.B) {
	r, mesh := newRig(b, nil), assets.Sphere.Mesh(assets.ShapeLODs-1)
	_, err := r.world.Add(scene.Object{Mesh: mesh, Pose: hp.Pose{Position: mgl64.Vec3{0, 1.7, -3}}})
	must.OK(b, err)
	r.update()
	heap := func() float64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc)
	}
	before := heap()
	b.ReportAllocs()
	for frame := 0; b.Loop(); frame++ {
		mesh.Positions[0][1] = float32(2 + frame%7)
		must.OK(b, r.world.UpdateMesh(mesh))
		r.update()
	}
	b.ReportMetric(heap()-before, "B-grown")
	runtime.KeepAlive(r)
}

// slowFile is a source whose one load goes on using it for a while after it is cancelled.
type slowFile struct {
	tile            stream.Tile
	expired, closed bool
	reading         atomic.Bool
}

func (f *slowFile) Select(s *stream.Selection) error { s.Request(&f.tile, 1); return nil }
func (f *slowFile) Expired() bool                    { return f.expired }

func (f *slowFile) Close() error {
	if f.closed = true; f.reading.Load() {
		return errors.New("closed during a load")
	}
	return nil
}

func TestASourceIsClosedOnlyAfterItsLoadsReturn(t *testing.T) {
	for _, expire := range []bool{false, true} {
		r, f, started := newRig(t, nil), new(slowFile), make(chan struct{})
		f.tile.Load = func(ctx context.Context) (*stream.Content, error) {
			f.reading.Store(true)
			defer f.reading.Store(false)
			close(started)
			<-ctx.Done()
			time.Sleep(20 * time.Millisecond)
			return nil, ctx.Err()
		}
		r.world.RealTime = true
		node, err := r.world.AddSource(f, hp.Transform{})
		must.OK(t, err)
		r.update()
		<-started
		if f.expired = expire; !expire {
			must.OK(t, node.Remove())
		}
		if must.OK(t, r.world.Step(0)); !f.closed || node.Alive() {
			t.Errorf("expired %v: closed %v, alive %v", expire, f.closed, node.Alive())
		}
	}
}

func TestFindExtensionPassesOverARemovedSource(t *testing.T) {
	w, first, second := scene.New(), new(slowFile), new(slowFile)
	node, err := w.AddSource(first, hp.Transform{})
	_, again := w.AddSource(second, hp.Transform{})
	must.OK(t, err, again, node.Remove())
	for step := range 3 {
		if scene.FindExtension[slowFile](w) != second {
			t.Errorf("after %d steps, the second is not found", step)
		}
		must.OK(t, w.Step(0))
	}
}

func TestLayersCanBeRemovedWhileTheyAreListed(t *testing.T) {
	t.Chdir(t.TempDir())
	must.OK(t, os.WriteFile("a.obj", []byte("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), 0o666))
	w, err := scene.Loader{}.Parse(t.Context(), "three.yaml", []byte("{version: 1, objects: [{model: a.obj}, {model: a.obj}, {model: a.obj}]}"))
	must.OK(t, err)
	for i, l := range w.Layers() {
		if must.OK(t, l.Node.Remove()); len(w.Layers()) != 2-i {
			t.Errorf("%d are left after removing %d", len(w.Layers()), i+1)
		}
	}
}

func TestAListOfLayersDoesNotLoseAPlace(t *testing.T) {
	t.Chdir(t.TempDir())
	must.OK(t, os.WriteFile("a.obj", []byte("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), 0o666))
	for object, refused := range map[string]bool{
		"{model: a.obj, up: z}": false, "{model: a.obj, zone: {radius: 5}}": false, "{model: a.obj, position: [1, 0, 0]}": true,
		"{model: a.obj, geo: {lat: 1, lon: 2}}": true, "{scale: 2, children: [{model: a.obj}]}": true,
	} {
		w, err := scene.Loader{}.Parse(t.Context(), "a.yaml", []byte("{version: 1, objects: ["+object+"]}"))
		must.OK(t, err)
		if text, err := w.LayersFile("."); (err != nil) != refused {
			t.Errorf("%s gives %q and %v", object, text, err)
		}
	}
}
