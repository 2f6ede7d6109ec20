package storage

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
	"example.com/farplane/scene/drawlist"
)

// rig is a view with float32 storage.
type rig struct {
	*Float32
	t    *testing.T
	view *scene.View
	list *drawlist.List
}

func newRig(t *testing.T, text string, s origin.Strategy) *rig {
	t.Helper()
	w, err := scene.Parse("test.yaml", []byte("version: 1\nground: none\n"+text), assets.ReadOptions{})
	must.OK(t, err)
	t.Cleanup(func() { must.OK(t, w.Close()) })
	g := &rig{Float32: NewFloat32(w), t: t}
	g.view, err = scene.NewView(w, s)
	must.OK(t, err)
	g.view.Storage = g.Float32
	g.step(0)
	return g
}

func (g *rig) step(dt float64) {
	g.t.Helper()
	var err error
	must.OK(g.t, g.world.Step(dt))
	g.list, err = g.view.Update(640, 360)
	must.OK(g.t, err)
}

// drawnAt returns where the list has an object, relative to the root.
func (g *rig) drawnAt(name string) mgl32.Vec3 {
	g.t.Helper()
	object, _ := g.world.Find(name)
	instance, draw, found := g.view.Instance(object, min(len(object.Parts()), 1)-1)
	if !found {
		g.t.Fatalf("%s is not drawn", name)
	}
	if d := &g.list.Draws[draw]; d.Grouped {
		return d.RootFromGroup.Col(3).Vec3()
	}
	return g.list.Instances[instance].Offset
}

// The oracle is the script as an engine's user writes it, on one axis.
func TestItDoesWhatAFloatingOriginScriptDoes(t *testing.T) {
	const text = `
camera: {position: [0, 0, 0], look_at: [0, 0, -1]}
objects:
  - {name: tower, shape: cube, position: [0, 0, -90000.3]}
  - {name: fence, shape: cube, position: [0, 0, -70000.7], repeat: {count: 2, step: [2, 0, 0]}}
  - {name: truck, shape: cube, position: [0, 0, -50000.1], motion: {velocity: [0, 0, -8]}}
`
	g := newRig(t, text, origin.Distance{Threshold: 100})
	camera, objects := float32(0), map[string]float32{"tower": -90000.3, "fence": -70000.7, "truck": -50000.1}
	var early float64
	for frame := range 2000 {
		g.world.Camera.Position[2] -= 7.3
		g.step(1.0 / 64)
		camera -= 7.3
		objects["truck"] -= 0.125
		if camera < -100 {
			for name := range objects {
				objects[name] -= camera
			}
			camera = 0
		}
		for name, want := range objects {
			if got := g.drawnAt(name); got != (mgl32.Vec3{0, 0, want}) || g.list.Camera.Eye.M[2] != camera {
				t.Fatalf("frame %d: %s is at %v and the camera at %v, want %v and %v", frame, name, got, g.list.Camera.Eye.M, want, camera)
			}
		}
		if frame == 200 {
			early = g.Drift()
		}
	}
	want := math.Abs(float64(objects["tower"]) + g.view.Frame().Root().Position[2] + 90000.3)
	if got := g.Drift(); !(got >= want && got > 5*early && want > 0.1) {
		t.Errorf("a drift of %v m, after %v m in a tenth of the shifts; the tower is %v m off", got, early, want)
	}
}

func TestSlowMoversStallOrStep(t *testing.T) {
	// At 10 km float32 has steps of 0.98 mm. Each frame the snail moves 0.4 mm, and the beetle 0.6 mm.
	const text = `
camera: {position: [10km, 0, 5], look_at: [10km, 0, 0]}
objects:
  - {name: snail, shape: cube, position: [10km, 0, 0], motion: {velocity: [0.024, 0, 0]}}
  - {name: beetle, shape: cube, position: [10km, 0, -99], motion: {velocity: [0.036, 0, 0]}}
`
	g := newRig(t, text, origin.None{})
	for range 1024 {
		g.step(1.0 / 60)
	}
	if snail, beetle := g.drawnAt("snail")[0], g.drawnAt("beetle")[0]; snail != 10000 || beetle != 10001 || g.Stalls() != 1024 || must.Differ(g.Drift(), 0.4096, 1e-6) {
		t.Errorf("the snail is at %v and the beetle at %v, with %d stalls and a drift of %v m", snail, beetle, g.Stalls(), g.Drift())
	}
	g.step(1000) // one long step is not lost, but leaves it as far behind
	if must.Differ(g.Drift(), 0.4096, 0.001) {
		t.Errorf("a drift of %v m", g.Drift())
	}
}

func TestAStalledObjectStaysInView(t *testing.T) {
	g := newRig(t, `
camera: {position: [50000km, 0, 5], look_at: [50000km, 0, 0]}
objects: [{name: car, shape: cube, position: [50000km, 0, 0], motion: {velocity: [30, 0, 0]}}]
`, origin.None{})
	for range 120 {
		g.step(1.0 / 60)
	}
	if at := g.drawnAt("car"); at[0] != 5e7 {
		t.Errorf("the car is at %v", at)
	}
}

func TestACockpitRidesItsCraft(t *testing.T) {
	g := newRig(t, `
camera: {parent: jet, position: [0, 0, 0.5], look_at: [0, 0, 0]}
objects:
  - name: jet
    position: [20km, 0, 0]
    motion: {velocity: [301.7, 0, 0]}
    children: [{children: [{name: dial, shape: cube, position: [0.1, 0, 0], scale: 0.1}]}]
`, origin.Teleport{})
	for range 6000 {
		g.step(1.0 / 60)
	}
	// 30 km from the root, a float32 step is 2 mm.
	if apart := g.drawnAt("dial").Sub(g.list.Camera.Eye.M); !(g.Drift() > 0.5) || !(apart.Sub(mgl32.Vec3{0.1, 0, -0.5}).Len() < 0.002) {
		t.Errorf("the jet drifted by %v m, and the dial is %v from the eye", g.Drift(), apart)
	}
}

func TestTheWorldTurnsAboutThePlayer(t *testing.T) {
	g := newRig(t, `
camera: {position: [3000km, 0, 5], look_at: [3000km, 0, 0]}
objects: [{name: post, shape: cube, position: [3000001, 0.5, 2]}]
`, origin.Player{})
	must.OK(t, g.world.Fly("orbit"))
	for range 900 {
		g.step(1.0 / 60)
	}
	if off := g.drawnAt("post").Sub(mgl32.Vec3{-1, 0.5, -7}).Len(); !(off > 1e-6 && off < 1e-2) || !(g.Drift() < 1e-2) {
		t.Errorf("after half an orbit the post is %v m off, with a drift of %v m", off, g.Drift())
	}
}

func TestObjectsComeAndGo(t *testing.T) {
	g := newRig(t, "camera: {position: [0, 0, 5]}\nobjects: [{name: a, shape: cube}, {name: shelf, position: [0, 1, 0]}]", origin.Camera{})
	a, _ := g.world.Find("a")
	shelf, _ := g.world.Find("shelf")
	must.OK(t, a.Remove())
	b, err := g.world.Add(scene.Object{Name: "b", Shape: assets.Cube})
	must.OK(t, err, b.SetPosition(mgl64.Vec3{1, 0, 0}))
	g.step(0)
	first := g.drawnAt("b")
	must.OK(t, b.SetParent(shelf, hp.KeepLocal))
	if g.step(0); first != (mgl32.Vec3{1, 0, -5}) || g.drawnAt("b") != (mgl32.Vec3{1, 1, -5}) || g.Drift() != 0 {
		t.Errorf("at %v and then %v, with a drift of %v m", first, g.drawnAt("b"), g.Drift())
	}
	must.OK(t, g.world.Fly("drift"))
	if n := testing.AllocsPerRun(20, func() { g.step(0.01) }); n != 0 {
		t.Errorf("%v allocations in a frame", n)
	}
}

// The oracle is an engine's parent.position + child.localPosition, in float32.
func TestAChildIsKeptFromItsParent(t *testing.T) {
	for _, motion := range []string{"", "motion: {spin: [0, 1e-12, 0]},"} {
		g := newRig(t, `
camera: {position: [0, 6371001.7, 6]}
objects: [{name: planet, `+motion+` children: [{name: base, shape: cube, position: [0, 6371001.13, 0]}]}]
`, origin.Distance{})
		g.step(1)
		planet, base := float32(-6371001.7), float32(6371001.13)
		if got := g.drawnAt("base"); got[1] != planet+base || !(math.Abs(g.Drift()-0.07) < 1e-6) {
			t.Errorf("%q: the base is at %v, want a height of %v; the drift is %v m", motion, got, planet+base, g.Drift())
		}
		if h := g.Hierarchy(); h.Parent != "planet" || !(math.Abs(h.ChildOffset-6371001.13) < 1e-6) {
			t.Errorf("%q: %+v", motion, h)
		}
	}
}

func TestATurningParentRoundsItsChildrenAnew(t *testing.T) {
	// Every stored number is exact, so only the product with the parent's matrix can be off.
	g := newRig(t, `
camera: {position: [0, 4194304, 4194312]}
objects: [{motion: {spin: [1e-6, 0, 0]}, children: [{name: base, shape: cube, position: [0, 4194304, 4194304]}]}]
`, origin.Distance{})
	for range 20 {
		g.step(0.5)
		if at := g.drawnAt("base"); math.Remainder(float64(at[1]), 0.25) != 0 {
			t.Fatalf("the base is at %v, between float32's steps", at)
		}
		g.Drift()
	}
	if !(g.Drift() > 0.1) {
		t.Errorf("a drift of %v m", g.Drift())
	}
}

func TestFreshStorageNeverDrifts(t *testing.T) {
	g := newRig(t, `
camera: {position: [10km, 0, 5]}
objects: [{name: snail, shape: cube, position: [10km, 0, 0], motion: {velocity: [0.024, 0, 0]}}]
`, origin.None{})
	g.Fresh = true
	for range 600 {
		g.step(1.0 / 60)
	}
	if got := g.drawnAt("snail")[0]; got != 10000.24 || g.Stalls() != 0 {
		t.Errorf("the snail is at %v, after %d stalls", got, g.Stalls())
	}
}

func TestAViewRefusesStorageThatIsZeroOrOfAnotherWorld(t *testing.T) {
	for name, s := range map[string]*Float32{"zero": {}, "of another world": NewFloat32(scene.New())} {
		view, err := scene.NewView(scene.New(), nil)
		must.OK(t, err)
		view.Storage = s
		if _, err := view.Update(64, 64); err == nil || !strings.Contains(err.Error(), "NewFloat32") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
