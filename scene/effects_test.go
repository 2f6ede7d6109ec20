package scene

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/internal/geom"
)

// rootedView is a view whose root is put by hand.
type rootedView struct {
	outing
	*View
}

func (o outing) rooted() rootedView {
	v, err := NewView(o.World, origin.Teleport{})
	must.OK(o.t, err)
	return rootedView{o, v}
}

// listFrom moves the root to a universe x, leaves the camera alone, and makes a list.
func (r rootedView) listFrom(x float64) *drawlist.List {
	camera := r.World.Camera
	r.Teleport(Camera{Position: mgl64.Vec3{x, 0, 0}})
	must.OK(r.t, r.Skip(640, 360))
	r.World.Camera = camera
	list, err := r.Update(640, 360)
	must.OK(r.t, err)
	r.near("the root", r.Frame().Root().Position, mgl64.Vec3{x, 0, 0}, 0)
	return list
}

func TestPickingFarOut(t *testing.T) {
	r := goOut(t, `
ground: none
camera: {position: [3000km, 0, 0], near: 0.1, fov: 90}
objects: [{name: wall, shape: cube, position: [3000km, 0, -20.5], scale: [100, 100, 1]}]`).rooted()
	for _, root := range []float64{0, 2_999_296} {
		r.listFrom(root)
		hit, _ := r.Pick(320+180*0.5, 180)
		r.near("the hit", hit.Point, mgl64.Vec3{3_000_010, 0, -20}, 1e-6)
		if hit.Object != r.node("wall") || must.Differ(hit.Distance, 22.360680, 1e-6) {
			t.Errorf("root %v: hit %+v", root, hit)
		}
	}
}

func TestSmokeIsLeftBehind(t *testing.T) {
	r := goOut(t, "camera: {position: [2044, 1, 20]}\nobjects: [{name: stack, position: [2036, 1, 0]}]").rooted()
	must.OK(r.t, r.AddSmoke(r.node("stack"), Smoke{Rate: 1, Life: 10}), r.Step(0))
	for _, x := range []float64{2040, 2044, 2047.5} {
		must.OK(r.t, r.node("stack").SetPosition(mgl64.Vec3{x, 1, 0}), r.Step(1))
	}
	must.OK(r.t, r.Step(0.5))
	before, after := slices.Clone(r.listFrom(0).Effects), r.listFrom(2048).Effects
	if len(before) != 12 || len(after) != 12 {
		t.Fatalf("%d and %d corners, want 12", len(before), len(after))
	}
	for i, x := range []float32{-8, -4, -0.5} {
		want := before[4*i] // its size and colour give its age
		if want.Position = (mgl32.Vec3{x, 1, 0}); after[4*i] != want {
			t.Errorf("puff %d is %+v, want %+v", i, after[4*i], want)
		}
	}
}

func TestATrailIsLeftBehind(t *testing.T) {
	r := goOut(t, "camera: {position: [2044, 1, 20]}\nobjects: [{position: [2040, 1, 0], motion: {velocity: [7.5, 0, 0]}, trail: {life: 1}}]").rooted()
	r.listFrom(0)
	r.wait(1)
	corners := r.listFrom(2048).Effects
	r.near("the tail", geom.Widen(corners[0].Position), mgl64.Vec3{-8, 1, 0}, 0.51)
	r.near("the head", geom.Widen(corners[len(corners)-1].Position), mgl64.Vec3{-0.5, 1, 0}, 1e-5)
	for i := 0; i < len(corners); i += 4 {
		r.near("a segment's end", geom.Widen(corners[i+2].Position), geom.Widen(corners[i].Position), 0.2501)
	}
}

func TestSmokeInAZoneStaysInIt(t *testing.T) {
	r := goOut(t, `
camera: {parent: ship, position: [0, 0, 5]}
objects: [{name: ship, zone: {radius: 9}, motion: {velocity: [2km, 0, 0]}, children: [{position: [1, 0, 0], smoke: {}}]}]`).rooted()
	r.wait(1)
	list, err := r.Update(640, 360)
	if must.OK(r.t, err); len(list.Effects) < 4*40 {
		t.Fatalf("%d corners are in view", len(list.Effects))
	}
	r.near("the oldest puff", geom.Widen(list.Effects[0].Position), mgl64.Vec3{1, 0, -5}, 1e-6)
}

func TestShadowTexelsStayFixedToTheWorld(t *testing.T) {
	r := goOut(t, "shadows: true\nshadow_range: 96\nsun: [0, 1, 0]\ncamera: {position: [1010, 2, 5]}").rooted()
	for _, root := range []float64{0, 1024} {
		far := r.listFrom(root).Shadows[1]
		texel := 2 * float64(far.HalfWidth) / drawlist.ShadowTexels
		along := far.LightFromRoot.Mul4x1(mgl32.Vec4{1, 0, 0, 0}) // whichever way the map lies
		pole := far.LightFromRoot.Mul4x1(mgl32.Vec4{float32(1000.1 - root), 0, 0, 1})
		if across := geom.Modulo(float64(pole.Dot(along))/texel, 1); texel != 0.375 || must.Differ(across, 0.9333, 1e-3) {
			t.Errorf("root %v: the pole is %.4f across a texel of %v m", root, across, texel)
		}
		r.World.Camera.Position[0] += 0.1
	}
}

func TestNoCascadeCrawls(t *testing.T) {
	r := goOut(t, "shadows: true\nsun: [1, 2, 3]\ncamera: {position: [1010, 2, 5]}").rooted()
	var first [drawlist.MaxCascades]mgl64.Vec2
	for frame := range 20 {
		root := float64(1000 + frame)
		shadows := r.listFrom(root).Shadows
		for i := range first {
			pole := shadows[i].LightFromRoot.Mul4x1(mgl32.Vec4{float32(1010 - root), 0, 0, 1})
			texels := geom.Widen(pole.Vec3()).Vec2().Mul(drawlist.ShadowTexels / 2 / float64(shadows[i].HalfWidth))
			if frame == 0 {
				first[i] = texels
			}
			if moved := texels.Sub(first[i]); !(math.Hypot(math.Remainder(moved[0], 1), math.Remainder(moved[1], 1)) < 0.01) {
				t.Fatalf("frame %d: a fixed point has moved by %v texels of cascade %d", frame, moved, i)
			}
		}
		r.World.Camera.Position[0] += 0.37
		r.World.Camera.Rotation = mgl64.QuatRotate(float64(frame), yUp)
	}
}

func TestFarCascadesCostOnlyWhatIsLarge(t *testing.T) {
	list := goOut(t, "shadows: true\nfield: {count: 10000, spacing: 100, corner: [-5km, 0, -5km]}\nobjects: [{shape: cube, scale: 500, position: [0, 0, -30km]}]").rooted().listFrom(0)
	casters := 0
	for _, draw := range list.Shadows[drawlist.MaxCascades-1].Draws {
		for _, run := range draw.Runs {
			casters += int(run.Count)
		}
	}
	if casters < 1 || casters > 200 {
		t.Errorf("the last cascade has %d casters, want the large cube and at most the rest of its leaf", casters)
	}
}

func TestATextureStaysFixedToTheWorld(t *testing.T) {
	r := goOut(t, `
camera: {position: [10000km, 2, 9]}
objects: [{shape: cube, texture: checker, texture_size: 3, position: [10000km, 0, 0], scale: 4}]`).rooted()
	for _, root := range []float64{9_999_360, 10_000_384} {
		u := r.listFrom(root).Draws[0].TextureFromRoot.Mul4x1(mgl32.Vec4{float32(10_000_001.5 - root), 0, 0, 1})[0]
		if must.Differ(geom.Modulo(float64(u), 1), 0.83333, 1e-4) {
			t.Errorf("root %v: u is %v", root, u)
		}
	}
}

func TestABodyIsInterpolatedAcrossAShift(t *testing.T) {
	r := goOut(t, `
ground: none
camera: {position: [1022, 0, 20]}
objects: [{name: ball, shape: sphere, position: [1020, 0, 0], body: {velocity: [960, 0, 0]}}]`).rooted()
	r.listFrom(0)
	must.OK(r.t, r.Step(0.25/120))
	list := r.listFrom(1024)
	instance, _, found := r.Instance(r.node("ball"), -1)
	if at := list.Instances[instance]; !found || float32(at.Axes[0].Cell)+at.Offset[0] != -2 {
		t.Errorf("the ball is drawn at %+v, want x = -2", at)
	}
}

func TestEffectsRunAfterSixDays(t *testing.T) {
	r := goOut(t, `
camera: {position: [0, 1, 9]}
objects: [{name: vane, position: [0, 1, 0], motion: {orbit: {center: [-1, 0, 0], period: 8}}, trail: {life: 1}}]`).rooted()
	must.OK(r.t, r.Step(524_288), r.Step(1.0/60))
	corners := r.listFrom(0).Effects
	head := geom.Widen(corners[len(corners)-1].Position)
	if phase := math.Atan2(-head[2], head[0]+1) / (2 * math.Pi); must.Differ(phase, 0.00208333, 1e-7) {
		t.Errorf("the phase is %.8f", phase)
	}
}

func TestAgentsAndTheirRoutesSurviveARebase(t *testing.T) {
	r := goOut(t, `
camera: {position: [5, 9, 20]}
objects:
  - navigation: {color: "#0ff", polygons: [[[0, 0, 0], [10, 0, 0], [10, 0, 2], [0, 0, 2]], [[8, 0, 2], [10, 0, 2], [10, 0, 10], [8, 0, 10]]]}
    children: [{name: guard, shape: cube, agent: {goals: [[0, 0, 2], [8, 0, 10]], speed: 2, color: "#f00"}}]`).rooted()
	must.OK(r.t, r.MoveTo(mgl64.Vec3{5e7 + 5, 9, 20}))
	r.wait(5)
	at, err := r.node("guard").UniversePosition()
	must.OK(r.t, err)
	r.near("the guard", at, mgl64.Vec3{5e7 + 8, 0, 4}, 1e-6)
	for _, root := range []float64{5e7, 5e7 + 1024} {
		corners := r.listFrom(root).Effects
		r.near("the mesh's first corner", geom.Widen(corners[0].Position), mgl64.Vec3{5e7 - root, 0.04, 0}, 1e-4)
		end := corners[len(corners)-1].Position.Add(corners[len(corners)-2].Position).Mul(0.5)
		r.near("the route's end", geom.Widen(end), mgl64.Vec3{5e7 - root, 0.09, 2}, 1e-4)
	}
}
