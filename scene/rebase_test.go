package scene_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/scenetest"
)

func TestPickingFarOut(t *testing.T) {
	r := scenetest.Open(t, `
ground: none
camera: {position: [3000km, 0, 0], near: 0.1, fov: 90}
objects: [{name: wall, shape: cube, position: [3000km, 0, -20.5], scale: [100, 100, 1]}]`).View(origin.Teleport{})
	for _, root := range []float64{0, 2_999_296} {
		r.ListFrom(root)
		hit, _ := r.Pick(320+180*0.5, 180)
		r.Near("the hit", hit.Point, mgl64.Vec3{3_000_010, 0, -20}, 1e-6)
		if hit.Object != r.Node("wall") || must.Differ(hit.Distance, 22.360680, 1e-6) {
			t.Errorf("root %v: hit %+v", root, hit)
		}
	}
}

func TestShadowTexelsStayFixedToTheWorld(t *testing.T) {
	r := scenetest.Open(t, "shadows: true\nshadow_range: 96\nsun: [0, 1, 0]\ncamera: {position: [1010, 2, 5]}").View(origin.Teleport{})
	for _, root := range []float64{0, 1024} {
		far := r.ListFrom(root).Shadows[1]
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
	r := scenetest.Open(t, "shadows: true\nsun: [1, 2, 3]\ncamera: {position: [1010, 2, 5]}").View(origin.Teleport{})
	var first [drawlist.MaxCascades]mgl64.Vec2
	for frame := range 20 {
		root := float64(1000 + frame)
		shadows := r.ListFrom(root).Shadows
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
		r.World.Camera.Rotation = mgl64.QuatRotate(float64(frame), scenetest.Up)
	}
}

func TestFarCascadesCostOnlyWhatIsLarge(t *testing.T) {
	list := scenetest.Open(t, "shadows: true\nfield: {count: 10000, spacing: 100, corner: [-5km, 0, -5km]}\nobjects: [{shape: cube, scale: 500, position: [0, 0, -30km]}]").View(origin.Teleport{}).ListFrom(0)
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
	r := scenetest.Open(t, `
camera: {position: [10000km, 2, 9]}
objects: [{shape: cube, texture: checker, texture_size: 3, position: [10000km, 0, 0], scale: 4}]`).View(origin.Teleport{})
	for _, root := range []float64{9_999_360, 10_000_384} {
		u := r.ListFrom(root).Draws[0].TextureFromRoot.Mul4x1(mgl32.Vec4{float32(10_000_001.5 - root), 0, 0, 1})[0]
		if must.Differ(geom.Modulo(float64(u), 1), 0.83333, 1e-4) {
			t.Errorf("root %v: u is %v", root, u)
		}
	}
}
