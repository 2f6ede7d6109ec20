package scene_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
	"example.com/farplane/scene/drawlist"
)

// rig is an empty world and a view of it.
type rig struct {
	t     testing.TB
	world *scene.World
	view  *scene.View
	list  *drawlist.List
}

func newRig(t testing.TB, strategy origin.Strategy) *rig {
	r := &rig{t: t, world: scene.New()}
	var err error
	r.view, err = scene.NewView(r.world, strategy)
	must.OK(r.t, err)
	return r
}

func (r *rig) cube(parent hp.Transform, x, y, z float64) hp.Transform {
	node, err := r.world.Add(scene.Object{Shape: assets.Cube, Parent: parent, Pose: hp.Pose{Position: mgl64.Vec3{x, y, z}}})
	must.OK(r.t, err)
	return node
}

func (r *rig) update() {
	r.t.Helper()
	var err error
	r.list, err = r.view.Update(1280, 720)
	must.OK(r.t, err)
}

// inRoot returns an object's float32 position as the GPU gets it.
func (r *rig) inRoot(object hp.Transform) (p mgl32.Vec3) {
	r.t.Helper()
	index, _, found := r.view.Instance(object, -1)
	if !found {
		r.t.Fatal("the object is not in the list")
	}
	in := r.list.Instances[index]
	for axis := range p {
		p[axis] = float32(in.Axes[axis].Cell-r.list.RootCell[axis]) + (in.Offset[axis] - r.list.RootOffset[axis])
	}
	return p
}

func (r *rig) inView(object hp.Transform) mgl32.Vec3 {
	r.t.Helper()
	return r.list.Camera.ViewFromRoot.Mul4x1(r.inRoot(object).Vec4(1)).Vec3()
}

// field fills the world with cubes on a square around the origin.
func (r *rig) field(side int) (cubes []hp.Transform) {
	for i := range side * side {
		cubes = append(cubes, r.cube(hp.Transform{}, float64(10*(i%side-side/2)), 0.5, float64(10*(i/side-side/2))))
	}
	r.world.Camera = scene.Camera{Position: mgl64.Vec3{0, 20, 0}, Far: 2000}
	return cubes
}

func rebasingStrategies(t testing.TB) (all []origin.Strategy) {
	for _, name := range origin.Names() {
		strategy, err := origin.Parse(name)
		if err != nil {
			t.Fatal(err)
		}
		if name != "none" {
			all = append(all, strategy)
		}
	}
	return all
}

func TestSlowWalkFarOut(t *testing.T) {
	for _, strategy := range append(rebasingStrategies(t), origin.None{}) {
		r := newRig(t, strategy)
		post := r.cube(hp.Transform{}, 40_000_003.25, 0, -20)
		for step := range 10 {
			r.world.Camera.Position = mgl64.Vec3{40_000_000 + 0.25*float64(step), 0, 0}
			r.update()
			want := 3.25 - 0.25*float32(step)
			if strategy == (origin.None{}) { // narrowing before subtracting
				want = []float32{4, 4, 4, 4, 4, 4, 4, 4, 4, 0}[step]
			}
			if got := r.inView(post)[0]; got != want {
				t.Errorf("%v, step %d: the post is at x = %v, want %v", strategy, step, got, want)
			}
		}
	}
}

func TestTheFrameOfTheShift(t *testing.T) {
	r := newRig(t, origin.Grid{Cell: 1024, Margin: 0.25})
	crate := r.cube(hp.Transform{}, 1030, 0, -20)
	for _, c := range []struct {
		camera, root float64
		want         float32
	}{{1023.5, 0, 6.5}, {1024.5, 1024, 5.5}} {
		r.world.Camera.Position = mgl64.Vec3{c.camera, 0, 0}
		r.update()
		if got, root := r.inView(crate)[0], r.view.Frame().Root().Position[0]; got != c.want || root != c.root {
			t.Errorf("from x = %v the crate is at %v and the root at %v, want %v and %v", c.camera, got, root, c.want, c.root)
		}
	}
}

func TestTeleportingEditsNoNode(t *testing.T) {
	r := newRig(t, origin.Grid{})
	sign := r.cube(hp.Transform{}, 7_000_000_310, 0, -20)
	r.world.Camera = scene.Camera{Rotation: hp.LookAlong(mgl64.Vec3{1, 0, 0}, mgl64.Vec3{0, 1, 0})}
	r.update()
	if got := r.inRoot(sign)[0]; got != 7_000_000_512 {
		t.Fatalf("from the origin the sign is at %v", got)
	}
	before := r.view.Frame().Shifts()
	r.world.Camera.Position[0], r.world.Camera.FOV = 7_000_000_300, 120
	r.update()
	frame := r.view.Frame()
	if frame.Shifts() != before+1 || frame.Origin().Cell[0] != 6_835_937 || r.list.Camera.Eye.M[0] != 812 || r.inRoot(sign)[0] != 822 {
		t.Errorf("%d shifts, to cell %v, with the camera at %v and the sign at %v", frame.Shifts()-before, frame.Origin().Cell, r.list.Camera.Eye, r.inRoot(sign))
	}
}

func TestACockpitIsExactWhereFloat64RunsOut(t *testing.T) {
	for _, strategy := range rebasingStrategies(t) {
		for _, x := range []float64{4e15, 2.5e20} {
			r := newRig(t, strategy)
			fleet := r.cube(hp.Transform{}, x, 0, 0)
			ship := r.cube(fleet, 1e13, 0, 0)
			dial, escort := r.cube(ship, 1.3, 0, -4), r.cube(fleet, 1e13+2, 0, -9)
			r.world.Camera = scene.Camera{Parent: ship, Position: mgl64.Vec3{0.1, 0, 0}}
			r.update()
			if a, b := r.inView(dial)[0], r.inView(escort)[0]; must.Differ(float64(a), 1.2, 1e-6) || must.Differ(float64(b), 1.9, 1e-6) {
				t.Errorf("%v at %g m: the dial is at %v and the escort at %v, want 1.2 and 1.9", strategy, x, a, b)
			}
		}
	}
}

func TestABadCameraIsRefusedAndForgotten(t *testing.T) {
	r := newRig(t, origin.Grid{})
	gone := r.cube(hp.Transform{}, 0, 0, 0)
	must.OK(r.t, gone.Remove())
	foreign := newRig(t, nil).cube(hp.Transform{}, 0, 0, 0)
	good := scene.Camera{Position: mgl64.Vec3{5000, 0, 0}}
	for name, camera := range map[string]scene.Camera{
		"NaN":             {Position: mgl64.Vec3{math.NaN(), 0, 0}},
		"+Inf":            {Position: mgl64.Vec3{math.Inf(1), 0, 0}},
		"-Inf":            {Position: mgl64.Vec3{math.Inf(-1), 0, 0}},
		"NaN rotation":    {Rotation: mgl64.Quat{W: math.NaN()}},
		"field of view":   {FOV: 180},
		"far before near": {Near: 2, Far: 1},
		"stale parent":    {Parent: gone},
		"foreign parent":  {Parent: foreign},
	} {
		r.world.Camera = good
		r.update()
		r.world.Camera = camera
		if _, err := r.view.Update(1280, 720); err == nil || r.view.Frame().Origin().Cell[0] != 4 {
			t.Errorf("%s: error %v, cell %v", name, err, r.view.Frame().Origin().Cell)
		}
	}
	r.world.Camera = scene.Camera{Position: mgl64.Vec3{6500, 0, 0}}
	r.update()
	if cell := r.view.Frame().Origin().Cell[0]; cell != 6 || r.list.Camera.Eye.M[0] != 356 {
		t.Errorf("cell %d and offset %v, want 6 and 356", cell, r.list.Camera.Eye.M[0])
	}
}

func TestBadObjectsAreRefusedAndLeaveNothing(t *testing.T) {
	w := scene.New()
	triangle := []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}
	for want, o := range map[string]scene.Object{
		"NaN or infinite":    {Pose: hp.Pose{Position: mgl64.Vec3{math.NaN()}}},
		"index from 0 to 2":  {Mesh: &assets.Mesh{Positions: triangle, Indices: []uint32{0, 1, 3}}},
		"three indices":      {Mesh: &assets.Mesh{Positions: triangle, Indices: []uint32{0, 1}}},
		"one for each":       {Mesh: &assets.Mesh{Positions: triangle, Normals: triangle[:2], Indices: []uint32{0, 1, 2}}},
		"a position that is": {Mesh: &assets.Mesh{Positions: []mgl32.Vec3{{float32(math.NaN())}}, Indices: []uint32{0, 0, 0}}},
		"no pixels":          {Shape: assets.Cube, Material: assets.Material{Texture: &material.Texture{}}},
		"zero or more":       {Shape: assets.Cube, Material: assets.Material{Triplanar: math.NaN()}},
		"cube":               {Shape: 99},
	} {
		if _, err := w.Add(o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want one with %q", err, want)
		}
	}
	for object := range w.Objects() {
		t.Errorf("object %d is left", object.Index())
	}
	if err := w.Step(math.NaN()); err == nil || w.Time() != 0 {
		t.Errorf("a step of NaN gave %v, and a time of %v", err, w.Time())
	}
}

func TestNamesFollowTheirObjects(t *testing.T) {
	r := newRig(t, nil)
	first, err := r.world.Add(scene.Object{Name: "post"})
	must.OK(r.t, err)
	must.OK(r.t, first.Remove())
	reused := r.cube(hp.Transform{}, 0, 0, 0)
	if _, found := r.world.Find("post"); found || r.world.Name(reused) != "" || !errors.Is(r.world.SetColor(first, scene.Object{}.Color), hp.ErrStale) {
		t.Error("a removed object's name outlived it")
	}
	second, err := r.world.Add(scene.Object{Name: "post"})
	must.OK(r.t, err)
	if got, _ := r.world.Find("post"); got != second || r.world.Name(second) != "post" {
		t.Error("the name was not given again")
	}
}

func TestARebaseRebuildsOnlyWhatIsInView(t *testing.T) {
	rebuilt := func(strategy origin.Strategy, side int, moved bool) (rebuilt, drawn int) {
		r := newRig(t, strategy)
		cubes := r.field(side)
		r.world.Camera.Far = 300
		r.update()
		r.world.Camera.Position[1] += 1e-3
		if moved {
			must.OK(r.t, cubes[side*(side/2-9)+side/2].SetPosition(mgl64.Vec3{0, 0.6, -90}))
		}
		r.update()
		return r.list.Rebuilt, r.list.Drawn
	}
	for _, side := range []int{100, 300} {
		if n, drawn := rebuilt(origin.Camera{}, side, false); n < drawn || n > 3*drawn {
			t.Errorf("camera rebuilt %d instances of %d, to draw %d", n, side*side, drawn)
		}
	}
	for _, strategy := range []origin.Strategy{origin.Grid{}, origin.Eye{}} {
		if n, _ := rebuilt(strategy, 100, false); n != 0 {
			t.Errorf("%v rebuilt %d instances", strategy, n)
		}
		if n, _ := rebuilt(strategy, 100, true); n < 1 || n > 128 {
			t.Errorf("%v rebuilt %d instances for one move", strategy, n)
		}
	}
}

func TestPartsCostNothingToRebase(t *testing.T) {
	r := newRig(t, origin.Camera{})
	must.OK(r.t, r.cube(hp.Transform{}, 0, 0, -10).SetParts([]mgl32.Mat4{mgl32.Ident4(), mgl32.Translate3D(2, 0, 0)}))
	r.update()
	r.world.Camera.Position[0]++
	r.update()
	if r.list.Drawn != 2 || r.list.Rebuilt != 0 || r.list.Draws[0].RootFromGroup[12] != -1 {
		t.Errorf("drew %d, rebuilt %d, with the group at x = %v", r.list.Drawn, r.list.Rebuilt, r.list.Draws[0].RootFromGroup[12])
	}
}

func TestEyeStaysExactOverALongJourney(t *testing.T) {
	r := newRig(t, origin.Eye{})
	marks := make([]hp.Transform, 40)
	for i := range marks {
		marks[i] = r.cube(hp.Transform{}, 0.25, 0, -2.1e8*float64(i)-3)
	}
	for i, mark := range marks { // past what an int32 of metres holds, several times
		r.world.Camera.Position = mgl64.Vec3{0.125, 0, -2.1e8 * float64(i)}
		r.update()
		if got := r.inView(mark); got != (mgl32.Vec3{0.125, 0, -3}) {
			t.Errorf("mark %d is at %v", i, got)
		}
		if got, want := float64(r.inView(marks[len(marks)-1])[2]), -2.1e8*float64(len(marks)-1-i)-3; must.Differ(got/want, 1, 1e-6) {
			t.Errorf("from mark %d the last is at %v, want %v", i, got, want)
		}
	}
}

func TestSwitchingToEyeSplitsWhatWasCached(t *testing.T) {
	r := newRig(t, origin.Camera{})
	far := r.cube(hp.Transform{}, 0, 0, -1e6-0.01)
	r.update()
	must.OK(r.t, r.view.Frame().SetStrategy(origin.Eye{}))
	r.update()
	r.world.Camera.Position[2] = 2 - 1e6
	r.update()
	if got := r.inView(far)[2]; must.Differ(float64(got), -2.01, 1e-6) {
		t.Errorf("the cube is at z = %v, want -2.01", got)
	}
}

func TestMoveToPutsTheCameraThere(t *testing.T) {
	r := newRig(t, origin.Camera{})
	ship := r.cube(hp.Transform{}, 100, 5, 0)
	post := r.cube(hp.Transform{}, 103, 0, -30)
	r.world.Camera = scene.Camera{Parent: ship, Position: mgl64.Vec3{1, 2, 0}}
	must.OK(r.t, r.world.MoveTo(mgl64.Vec3{5e7, 0, 5e7}))
	r.update()
	eye, err := r.world.Camera.UniversePosition()
	must.OK(r.t, err)
	if eye != (mgl64.Vec3{5e7, 0, 5e7}) || r.inView(post) != (mgl32.Vec3{2, -7, -30}) || r.list.Ground.Root != (mgl32.Vec3{101, 7, 0}) {
		t.Errorf("the camera is at %v, %v from the ground's centre, and sees the post at %v", eye, r.list.Ground.Root, r.inView(post))
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	for _, strategy := range rebasingStrategies(t) {
		r := newRig(t, strategy)
		r.world.Environment.Shadows = true
		cubes, frame := r.field(40), 0.0
		step := func() {
			frame++
			r.world.Camera.Position[0] = math.Sin(frame)
			must.OK(r.t, cubes[420].SetPosition(mgl64.Vec3{0, math.Sin(frame), -100}))
			must.OK(r.t, r.world.Step(0.3))
			r.update()
		}
		for range 50 {
			step()
		}
		if n := testing.AllocsPerRun(50, step); n != 0 {
			t.Errorf("%v: %v allocations a frame", strategy, n)
		}
	}
}

func BenchmarkUpdate(b *testing.B) {
	for _, strategy := range []origin.Strategy{origin.Grid{}, origin.Camera{}, origin.Player{}, origin.Eye{}} {
		b.Run(strategy.(interface{ String() string }).String(), func(b *testing.B) {
			r := newRig(b, strategy)
			r.field(1000)
			for b.Loop() {
				r.world.Camera.Position[0] += 0.01
				r.update()
			}
		})
	}
}

func BenchmarkMoveAMillion(b *testing.B) {
	r := newRig(b, nil)
	cubes, lift := r.field(1000), 0.0
	for b.Loop() {
		lift = 0.25 - lift
		for i, cube := range cubes {
			if err := cube.SetPosition(mgl64.Vec3{float64(10 * (i%1000 - 500)), 0.5 + lift, float64(10 * (i/1000 - 500))}); err != nil {
				b.Fatal(err)
			}
		}
		r.update()
	}
}

func BenchmarkBuildAMillion(b *testing.B) {
	for b.Loop() {
		newRig(b, nil).field(1000)
	}
}

func BenchmarkPick(b *testing.B) {
	r := newRig(b, nil)
	r.field(1000)
	r.update()
	for b.Loop() {
		r.view.Pick(640, 380)
	}
}
