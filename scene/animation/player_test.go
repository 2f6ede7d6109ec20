package animation_test

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/rig"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
	"example.com/farplane/scene/animation"
)

// testdata/arm.gltf is a bar 2 m tall and 0.25 m thick, with a shoulder at its foot and an elbow
// halfway up. Its morph target, wide, adds 0.5 m to its width, and has a default weight of 0.5.
// Its clips are:
//
//	bend    turns the elbow a quarter toward +X in 1 s
//	slide   moves the shoulder 2 m along X in 2 s
//	swell   takes wide from 0 to 1 in 1 s
//	leap    holds the shoulder at (50,000 km, 0, 50,000 km)
//	vanish  scales the elbow to nothing in 1 s
type arm struct {
	*animation.Player
	t                 testing.TB
	world             *scene.World
	model, skin, hand hp.Transform
}

func parse(keys string) (*scene.World, error) {
	text := "version: 1\nground: none\ncamera: {position: [0, 1, 4]}\nobjects:\n  - {name: arm, model: arm.gltf, " + keys + "}"
	return scene.Parse("testdata/scene.yaml", []byte(text), assets.ReadOptions{})
}

func newArm(t testing.TB, keys string) arm {
	t.Helper()
	w, err := parse(keys)
	must.OK(t, err)
	return armIn(t, w)
}

func armIn(t testing.TB, w *scene.World) arm {
	a := arm{t: t, world: w}
	a.model, _ = w.Find("arm")
	a.skin, _ = w.Find("skin")
	a.hand, _ = w.Find("hand")
	a.Player = w.Animation(a.model)
	t.Cleanup(func() { must.OK(t, w.Close()) })
	return a
}

func (a arm) step(dt float64) { must.OK(a.t, a.world.Step(dt)) }

func (a arm) play(pb animation.Playback, clips ...string) {
	pb.Clips = clips
	must.OK(a.t, a.Play(pb))
}

// tip returns the middle of the skin's far end, and its width there, in the model's space.
func (a arm) tip() (middle mgl64.Vec3, width float64) {
	object, err := a.world.Describe(a.skin)
	must.OK(a.t, err)
	pose, _ := a.world.Deformation(a.skin)
	modelFromSkin, err := hp.Between(a.model, a.skin)
	must.OK(a.t, err)
	var ends [2]mgl64.Vec3
	for i, p := range object.Mesh.Positions {
		if p[1] == 2 {
			side := &ends[int(0.5+p[0]*4)]
			*side = side.Add(object.Mesh.Rig.Deform(pose, i, p).Mul(0.5))
		}
	}
	return modelFromSkin.Point(ends[0].Add(ends[1]).Mul(0.5)), ends[0].Sub(ends[1]).Len()
}

// expect checks the skin's tip, and that the hand is there too.
func (a arm) expect(what string, want mgl64.Vec3, wantWidth float64) {
	a.t.Helper()
	modelFromHand, err := hp.Between(a.model, a.hand)
	must.OK(a.t, err)
	tip, width := a.tip()
	if hand := modelFromHand.Point(mgl64.Vec3{}); !(tip.Sub(want).Len() < 1e-6 && hand.Sub(want).Len() < 1e-6 && math.Abs(width-wantWidth) < 1e-6) {
		a.t.Errorf("%s: the tip is at %v and %v wide, and the hand at %v; want %v and %v", what, tip, width, hand, want, wantWidth)
	}
}

// bent is where the tip is when the elbow has turned by some degrees.
func bent(degrees float64) mgl64.Vec3 {
	sin, cos := math.Sincos(mgl64.DegToRad(degrees))
	return mgl64.Vec3{sin, 1 + cos, 0}
}

func TestSceneFileChoosesWhatPlays(t *testing.T) {
	for _, c := range []struct {
		keys  string
		time  float64
		tip   mgl64.Vec3
		width float64
	}{
		{"", 0, bent(0), 0.5},
		{"", 7.5, bent(45), 0.5},
		{"", 1e9 + 0.25, bent(22.5), 0.5}, // after 30 years, where a float32 clock has steps of a minute
		{"animation: none", 0.5, bent(0), 0.5},
		{"animation: slide", 0.5, mgl64.Vec3{0.5, 2, 0}, 0.5},
		{"animation: 2", 0.25, bent(0), 0.375},
		{"animation: {start: 500ms}", 0, bent(45), 0.5},
		{"animation: {speed: -2}", 0.125, bent(67.5), 0.5},
		{"animation: {speed: 0, start: 1}", 5.5, bent(90), 0.5},
		{"animation: {clip: bend, loop: false}", 5.5, bent(90), 0.5},
		{"animation: {loop: false, speed: -1}", 0.25, bent(67.5), 0.5},
		{"animation: {clip: [bend, slide]}", 1.5, bent(45).Add(mgl64.Vec3{1.5, 0, 0}), 0.5},
		{"animation: {clip: none, weights: {wide: 2}}", 0, bent(0), 1.25},
		{"animation: {clip: vanish, loop: false}", 3, mgl64.Vec3{0, 1, 0}, 0},
		{"animation: leap", 0.5, mgl64.Vec3{5e7, 2, 5e7}, 0.5},
		{"shape: cube, position: [1au, 0, 0], rotation: [10, 20, 30]", 0.5, bent(45), 0.5},
	} {
		a := newArm(t, c.keys)
		if c.time > 0 {
			a.step(c.time)
		}
		a.expect(c.keys, c.tip, c.width)
	}
}

func TestSceneFileErrors(t *testing.T) {
	for keys, want := range map[string]string{
		"animation: wave":                            `no clip "wave"; use one of "bend", "slide"`,
		"animation: 5":                               `no clip "5"`,
		"animation: {sped: 2}":                       `did you mean "speed"`,
		"animation: {weights: {thin: 1}}":            `no morph target "thin"; use one of "wide"`,
		"children: [{shape: cube, animation: bend}]": "needs a model",
	} {
		if _, err := parse(keys); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "scene.yaml:5:") {
			t.Errorf("%s: got %v, want %q and the place", keys, err, want)
		}
	}
}

func TestControls(t *testing.T) {
	a := newArm(t, "")
	if clips := a.Clips(); len(clips) != 5 || clips[1] != (animation.Clip{Name: "slide", Duration: 2}) {
		t.Errorf("the clips are %v", clips)
	}
	a.step(0.25)
	must.OK(t, a.SetPaused(true))
	a.step(10.5)
	a.expect("paused", bent(22.5), 0.5)
	must.OK(t, a.Seek(0.75))
	a.expect("after a seek", bent(67.5), 0.5)
	must.OK(t, errors.Join(a.SetSpeed(-0.5), a.SetPaused(false)))
	a.step(0.5)
	if a.expect("backward", bent(45), 0.5); a.Time() != 0.5 || a.Finished() {
		t.Errorf("time %v, finished %t", a.Time(), a.Finished())
	}

	a.play(animation.Playback{Once: true}, "swell")
	a.expect("the elbow is back at rest", bent(0), 0.25)
	a.step(4)
	if a.expect("at the end", bent(0), 0.75); !a.Finished() {
		t.Error("it has not finished")
	}
	must.OK(t, a.SetSpeed(-1))
	a.step(0.25)
	a.expect("back from the end", bent(0), 0.625)
	must.OK(t, a.SetWeight(a.skin, "wide", 0))
	a.expect("a clip overrides a weight", bent(0), 0.625)
	a.play(animation.Playback{})
	a.expect("stopped", bent(0), 0.25)

	nan := math.NaN()
	for i, err := range []error{
		a.Seek(nan), a.SetSpeed(math.Inf(1)), a.SetWeight(a.hand, "wide", 1), a.SetWeight(a.skin, "0", nan),
		a.Play(animation.Playback{Fade: -1}), a.Play(animation.Playback{Start: nan}),
	} {
		if err == nil {
			t.Errorf("call %d was accepted", i)
		}
	}
	a.step(1)
	a.expect("after errors", bent(0), 0.25)
}

func TestFade(t *testing.T) {
	a := newArm(t, "animation: {speed: 0, start: 1}")
	a.play(animation.Playback{Fade: 2}, "slide")
	a.expect("at first", bent(90), 0.5)
	a.step(1)
	a.expect("halfway", bent(45).Add(mgl64.Vec3{0.5, 0, 0}), 0.5)
	a.play(animation.Playback{Fade: 1})
	a.expect("interrupted", bent(45).Add(mgl64.Vec3{0.5, 0, 0}), 0.5)
	a.step(0.5)
	a.expect("both fades", bent(90*0.25*0.5).Add(mgl64.Vec3{1.5 * 0.75 * 0.5, 0, 0}), 0.5)
	for range 20 {
		a.play(animation.Playback{Fade: 1}, "swell")
	}
	a.step(1.5)
	a.expect("after them all", bent(0), 0.5)
}

func TestAProgramMayMoveAndRemoveJoints(t *testing.T) {
	a := newArm(t, "animation: slide")
	elbow, _ := a.world.Find("elbow")
	a.world.OnStep(func(float64) error { return elbow.SetRotation(mgl64.QuatRotate(-math.Pi/2, mgl64.Vec3{0, 0, 1})) })
	a.step(1)
	a.expect("turned by a script", mgl64.Vec3{2, 1, 0}, 0.5)
	must.OK(t, a.world.SetMaterial(a.skin, assets.Material{Unlit: true}))
	a.expect("with another material", mgl64.Vec3{2, 1, 0}, 0.5)
	must.OK(t, elbow.SetParent(a.model, hp.KeepLocal))
	a.step(0.5)
	a.expect("the elbow has left the shoulder", mgl64.Vec3{1, 1, 0}, 0.5)

	b := newArm(t, "")
	for _, name := range []string{"elbow", "shoulder", "skin", "arm"} {
		node, _ := b.world.Find(name)
		must.OK(t, node.Remove())
		b.step(0.1)
	}
	if b.world.Animation(b.model) != nil {
		t.Error("a removed model still has a player")
	}
}

func TestBoundsAndPickingFollowThePose(t *testing.T) {
	a := newArm(t, "animation: {clip: [bend, slide], loop: false}")
	view, err := scene.NewView(a.world, nil)
	must.OK(t, err)
	defer view.Close()
	look := func(x, y float64) (drawn bool, hit scene.Hit) {
		a.world.Camera.Position, a.world.Camera.FOV = mgl64.Vec3{x, y, 4}, 1
		list, err := view.Update(100, 100)
		must.OK(t, err)
		hit, _ = view.Pick(50, 50)
		return list.Drawn == 1, hit
	}
	for _, c := range []struct{ dt, x, y, emptyX, emptyY float64 }{{0, 0, 1.9, 2.9, 1}, {2, 2.9, 1, 2, 1.9}} {
		a.step(c.dt)
		if drawn, hit := look(c.x, c.y); !drawn || hit.Object != a.skin || !(hit.Point.Sub(mgl64.Vec3{c.x, c.y, 0.125}).Len() < 1e-6) {
			t.Errorf("%+v: drawn %t, hit %+v", c, drawn, hit)
		}
		if drawn, hit := look(c.emptyX, c.emptyY); drawn || hit.Object == a.skin {
			t.Errorf("%+v: where it is not, drawn %t, hit %+v", c, drawn, hit)
		}
	}
}

// A reader gives a mesh that was modelled far out a centre of its own, as a child of the skinned node.
func TestAMeshMayBeModelledFarFromItsNode(t *testing.T) {
	model, err := assets.ReadModel("testdata/arm.gltf", assets.ReadOptions{})
	must.OK(t, err)
	b, center := &model.Bindings[0], mgl64.Vec3{6e6, 0, -3e6}
	node := &model.Nodes[b.Node]
	child := assets.Node{Name: "skin", Parent: b.Node, Pose: hp.Pose{Position: center}, Mesh: node.Mesh}
	*node = assets.Node{Parent: -1, Pose: hp.Pose{Rotation: mgl64.QuatRotate(1, mgl64.Vec3{0, 1, 0})}}
	b.Meshes, model.Nodes = []int{len(model.Nodes)}, append(model.Nodes, child)
	for i := range b.Joints {
		b.Joints[i].InverseBind = b.Joints[i].InverseBind.Mul4(mgl64.Translate3D(center.Mul(-1).Elem()))
	}
	w := scene.New()
	holder, err := w.AddModel(model, hp.Transform{})
	must.OK(t, err)
	a := armIn(t, w)
	a.model, a.Player = holder, w.Animation(holder)
	a.play(animation.Playback{Start: 0.5}, "bend")
	a.expect("bent", bent(45), 0.5)
	pose, _ := w.Deformation(a.skin)
	for i, joint := range pose.Joints {
		if reach := joint.Col(3).Len(); !(reach < 2) {
			t.Errorf("joint %d has a translation of %g m, which float32 would round", i, reach)
		}
	}
}

func TestContentsOfATurnedModelFollowThePose(t *testing.T) {
	a := newArm(t, "rotation: [0, 180, 0], animation: {speed: 0, start: 1}")
	if c := a.world.Contents(); must.Differ(c.Min[0], -1, 1e-6) || must.Differ(c.Max[1], 1.25, 1e-6) {
		t.Errorf("the bounds are %v to %v", c.Min, c.Max)
	}
}

func TestAPoseLastsWhileItFitsItsMesh(t *testing.T) {
	a := newArm(t, "animation: none")
	object, err := a.world.Describe(a.skin)
	must.OK(t, err)
	if a.world.Deform(a.skin, rig.Pose{Joints: make([]mgl64.Mat3x4, 1)}) == nil || !errors.Is(a.world.Deform(a.hand, rig.Pose{}), rig.ErrRigid) {
		t.Error("a pose that does not fit was accepted")
	}
	must.OK(t, a.world.UpdateMesh(object.Mesh))
	a.expect("after an update", bent(0), 0.5)
	object.Mesh.Rig.Targets = nil
	must.OK(t, a.world.UpdateMesh(object.Mesh))
	a.expect("without its morph target", bent(0), 0.25)
	must.OK(t, a.world.SetMesh(a.skin, assets.Cube.Mesh(0)), a.world.Step(1))
	if _, deformed := a.world.Deformation(a.skin); deformed {
		t.Error("a cube has a pose")
	}
}

func TestSavesGoOnExactly(t *testing.T) {
	a := newArm(t, "")
	a.step(0.3)
	must.OK(t, a.SetWeight(hp.Transform{}, "wide", 0.9))
	a.play(animation.Playback{Speed: 1.3, Start: 0.1, Fade: 2}, "slide", "swell")
	a.step(0.7)
	path := filepath.Join(t.TempDir(), "arm.save")
	must.OK(t, a.world.Save(path))
	w, err := scene.Load(path, assets.ReadOptions{})
	must.OK(t, err)
	b := armIn(t, w)
	for i := range 8 {
		tip, width := a.tip()
		if got, gotWidth := b.tip(); got != tip || gotWidth != width {
			t.Fatalf("step %d: the tip is at %v and %v wide, want %v and %v", i, got, gotWidth, tip, width)
		}
		for _, each := range []arm{a, b} {
			if each.step(0.37); i == 5 {
				each.play(animation.Playback{})
			}
		}
	}
}

func TestSavesKeepAModelThatTheProgramAdded(t *testing.T) {
	model, err := assets.ReadModel("testdata/arm.gltf", assets.ReadOptions{})
	must.OK(t, err)
	w := scene.New()
	holder, err := w.Add(scene.Object{Name: "arm"})
	must.OK(t, err)
	added, err := w.AddModel(model, holder)
	must.OK(t, errors.Join(err, w.Step(0.5)))
	a := armIn(t, w)
	a.expect("at rest", bent(0), 0.5)
	a.Player = w.Animation(added)
	a.play(animation.Playback{}, "bend", "swell")
	a.step(0.5)
	path := filepath.Join(t.TempDir(), "added.save")
	must.OK(t, w.Save(path))

	w, err = scene.Load(path, assets.ReadOptions{})
	must.OK(t, err)
	b := armIn(t, w)
	b.expect("when resumed", bent(45), 0.5)
	b.step(0.25)
	b.expect("later", bent(67.5), 0.625)
	b.Player = w.Animation(b.skin.Parent())
	b.play(animation.Playback{})
	b.expect("at rest again", bent(0), 0.5)
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	a := newArm(t, "animation: {clip: [bend, slide, swell]}")
	a.play(animation.Playback{Fade: 100}, "bend", "swell")
	view, err := scene.NewView(a.world, nil)
	must.OK(t, err)
	defer view.Close()
	frame := func() {
		a.step(0.01)
		_, err := view.Update(100, 100)
		must.OK(t, err)
	}
	for range 200 {
		frame()
	}
	if n := testing.AllocsPerRun(50, frame); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

// FuzzNumbers changes the numbers of the model. Whatever opens must play, list and pick without a panic.
func FuzzNumbers(f *testing.F) {
	original, err := os.ReadFile("testdata/arm.gltf")
	must.OK(f, err)
	numbers := regexp.MustCompile(`[ \[](-?[\d.]+)`).FindAllSubmatchIndex(original, -1)
	values := strings.Fields("0 1 2 3 4 5 6 8 11 20 -1 1e-300 1e-20 1e9 1e29 65536 5120 5121 5123 5126")
	f.Add([]byte{3, 2, 12, 11})
	f.Fuzz(func(t *testing.T, edits []byte) {
		changes := map[int]string{}
		for ; len(edits) >= 2; edits = edits[2:] {
			changes[int(edits[0])%len(numbers)] = values[int(edits[1])%len(values)]
		}
		var text []byte
		end := 0
		for i, at := range numbers {
			if value, changed := changes[i]; changed {
				text, end = append(append(text, original[end:at[2]]...), value...), at[3]
			}
		}
		path := filepath.Join(t.TempDir(), "arm.gltf")
		must.OK(t, os.WriteFile(path, append(text, original[end:]...), 0o600))
		w, err := scene.Load(path, assets.ReadOptions{})
		if err != nil {
			if !strings.Contains(err.Error(), "arm.gltf") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		defer w.Close()
		view, err := scene.NewView(w, nil)
		must.OK(t, err)
		defer view.Close()
		model, _ := w.Find("arm.gltf")
		for _, clip := range w.Animation(model).Clips() {
			if w.Animation(model).Play(animation.Playback{Clips: []string{clip.Name}, Fade: 0.5}) == nil && w.Step(0.4) == nil {
				_, _ = view.Update(16, 16) // a pose may be too large to draw
				view.Pick(8, 8)
			}
		}
	})
}
