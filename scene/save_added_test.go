package scene

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene/physics"
)

// odometer is a system of a program's own, with a state.
type odometer struct {
	Metres float64
	speed  float64
}

func (o *odometer) Step(_, dt float64) error    { o.Metres += o.speed * dt; return nil }
func (*odometer) SaveName() string              { return "odometer" }
func (o *odometer) SaveState() ([]byte, error)  { return json.Marshal(o) }
func (o *odometer) RestoreState(s []byte) error { return json.Unmarshal(s, o) }

// furnish adds one of everything that a save keeps.
func furnish(t testing.TB, w *World) {
	picture := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	copy(picture.Pix, []uint8{200, 100, 50, 3, 1, 2, 3, 255})
	texture := &material.Texture{Image: picture, WrapU: material.Mirror, Nearest: true}
	mesh := assets.Torus.Mesh(0)
	shader := &material.Shader{
		Name: "glint.glsl", Source: "uniform float k; uniform sampler2D map; void surface(inout Surface s) {}",
		Params: map[string][]float32{"k": {0.1}}, Textures: map[string]*material.Texture{"map": texture},
	}
	w.Environment, w.Strategy = Environment{Shadows: true, Sun: mgl64.Vec3{1, 2, 3}}, origin.Distance{Threshold: 77}
	add := func(o Object) hp.Transform {
		node, err := w.Add(o)
		must.OK(t, err)
		return node
	}
	room, err := w.AddScope(Scope{Key: "room", Frame: OwnFrame, Position: mgl64.Vec3{5e7, 0, 0}})
	must.OK(t, err)
	cargo := add(Object{Name: "cargo", Mesh: mesh, Material: assets.Material{Shader: shader}})
	ship := add(Object{Name: "ship", Mesh: mesh, Material: assets.Material{Texture: texture, Gloss: 0.3}, Color: color.NRGBA{1, 2, 3, 255}})
	fence := add(Object{Name: "fence", Parent: room, Shape: assets.Cube, Material: assets.Material{Texture: texture, Triplanar: 2}, TextureSpace: ship})
	spark, moon := add(Object{Parent: ship}), add(Object{Name: "moon", Pose: hp.Pose{Position: mgl64.Vec3{5e7, 1e8, -4e8}}})
	_, err = w.AddDoorway(Doorway{Back: "room", Parent: ship, Pose: hp.Pose{Position: mgl64.Vec3{0, 0, -2}}, Width: 2, Height: 2})
	must.OK(t, err, cargo.SetParent(ship, hp.KeepLocal), fence.SetParts([]mgl32.Mat4{mgl32.Ident4(), mgl32.Translate3D(2, 0, 0)}),
		w.SetVisible(add(Object{Name: "ghost", Parent: ship, Shape: assets.Cone}), false), w.SetGlobe(moon, Globe{Radius: 2e6, Surface: Icy}),
		w.Animate(ship, physics.Motion{Position: mgl64.Vec3{5e7, 1, 0}, Velocity: mgl64.Vec3{0, 0, -3}}),
		w.AddSmoke(spark, Smoke{Spread: 1}), w.AddSmoke(ship, Smoke{Spread: 2, Life: 1}), w.AddTrail(ship, Trail{Life: 0.5}))
	w.Teleport(Camera{Parent: ship, Position: mgl64.Vec3{0, 1, 9}})
	must.OK(t, w.Step(0), w.Step(0.5), spark.Remove())
}

func TestSaveKeepsWhatTheProgramMade(t *testing.T) {
	loaded := parsedText(t, "{version: 1, objects: [{shape: cube, smoke: {}}]}")
	for _, w := range []*World{New(), loaded} {
		furnish(t, w)
		run := newSavedRun(t, w, nil)
		run.play(5)
		resumed := run.resumed().resumed() // what was added stays so in the next save
		for _, r := range []*savedRun{run, resumed} {
			ship, _ := r.Find("ship")
			must.OK(t, r.AddSmoke(ship, Smoke{Spread: 3}))
			r.play(20)
		}
		resumed.mustMatch(run, "with what was added")
		if resumed.Environment != w.Environment || resumed.Strategy != w.Strategy {
			t.Errorf("the surroundings are %+v, under %v", resumed.Environment, resumed.Strategy)
		}
		want, got := &run.views[0].lister.List, &resumed.views[0].lister.List
		if len(want.Effects) == 0 || !slices.Equal(got.Effects, want.Effects) || len(want.Globes) != 1 || !reflect.DeepEqual(got.Globes, want.Globes) || len(got.Portals) != 1 || got.Drawn != want.Drawn {
			t.Errorf("%d corners, %d globes, %d doorways and %d objects are drawn; want %d, 1, 1 and %d", len(got.Effects), len(got.Globes), len(got.Portals), got.Drawn, len(want.Effects), want.Drawn)
		}
		objects := map[string]Object{}
		for _, name := range []string{"ship", "cargo", "fence", "ghost"} {
			was, _ := w.Find(name)
			is, _ := resumed.Find(name)
			before, _ := w.Describe(was)
			after, err := resumed.Describe(is)
			must.OK(t, err)
			if objects[name] = after; after.Shape != before.Shape || !reflect.DeepEqual(after.Mesh, before.Mesh) || !reflect.DeepEqual(after.Material, before.Material) ||
				!slices.Equal(is.Parts(), was.Parts()) || resumed.Visible(is) != (name != "ghost") || resumed.Name(after.TextureSpace) != w.Name(before.TextureSpace) {
				t.Errorf("%s came back as %+v, want %+v", name, after, before)
			}
		}
		if objects["ship"].Mesh != objects["cargo"].Mesh || objects["ship"].Material.Texture != objects["cargo"].Material.Shader.Textures["map"] {
			t.Error("a mesh or a texture is no longer shared")
		}
	}
}

func TestSaveKeepsChangesToLoadedObjects(t *testing.T) {
	w := parsedText(t, "{version: 1, objects: [{name: a, shape: cube}, {name: b, shape: cube}, {name: c, shape: cube, texture: brick}], field: {count: 2}}")
	a, _ := w.Find("a")
	b, _ := w.Find("b")
	c, _ := w.Find("c")
	must.OK(t, w.SetMesh(a, assets.Cone.Mesh(0)), w.SetMaterial(b, assets.Material{Glow: 2}), w.SetVisible(c, false))
	for object := range w.Objects() {
		if w.Name(object) == "" {
			must.OK(t, w.SetMaterial(object, assets.Material{Unlit: true}))
		}
	}
	run := newSavedRun(t, w)
	if data, err := saveText(t, run.World); err != nil || len(data) > 5000 {
		t.Errorf("%d bytes, %v: hiding an object should not save its texture", len(data), err)
	}
	resumed := run.resumed().resumed()
	var got []string
	for object := range resumed.Objects() {
		o, _ := resumed.Describe(object)
		got = append(got, fmt.Sprint(o.Name, o.Mesh != nil, o.Material.Glow, o.Material.Unlit, o.Material.Texture != nil, resumed.Visible(object)))
	}
	if want := []string{"atrue 0 false false true", "bfalse 2 false false true", "cfalse 0 false true false", "false 0 true false true", "false 0 true false true"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASaverGetsItsStateWhenItIsAddedAgain(t *testing.T) {
	run := newSavedRun(t, New())
	for _, speed := range []float64{2, 5} {
		_, err := run.AddSystem(Simulated, &odometer{speed: speed})
		must.OK(t, err)
	}
	must.OK(t, run.Step(3))
	resumed := run.resumed().resumed() // a state that nothing has claimed is saved again
	for _, want := range []float64{6, 15, 0} {
		o := new(odometer)
		if _, err := resumed.AddSystem(Simulated, o); err != nil || o.Metres != want {
			t.Errorf("an odometer reads %v (%v), want %v", o.Metres, err, want)
		}
	}
}

func TestSaveTellsANewParentFromTheRemovedOneWhoseIndexItHas(t *testing.T) {
	w := parsedText(t, "{version: 1, objects: [{name: old, children: [{name: cargo, shape: cube}]}]}")
	old, _ := w.Find("old")
	cargo, _ := w.Find("cargo")
	must.OK(t, cargo.SetParent(hp.Transform{}, hp.KeepLocal), old.Remove(), w.Step(0))
	ship, err := w.Add(Object{Name: "ship"})
	if must.OK(t, err, cargo.SetParent(ship, hp.KeepLocal)); ship.Index() != old.Index() {
		t.Fatal("the index was not used again")
	}
	resumed := newSavedRun(t, w).resumed()
	if cargo, found := resumed.Find("cargo"); !found || resumed.Name(cargo.Parent()) != "ship" {
		t.Errorf("the cargo is lost, or not on the ship: found %v", found)
	}
}
