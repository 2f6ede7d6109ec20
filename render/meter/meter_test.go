package meter

import (
	"bytes"
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
	"example.com/farplane/scene/drawlist"
)

// In both of these, all that is seen is 5 m deep.
const (
	wall = `
ground: none
camera: {position: [0, 0, 5]}
objects:
  - {name: wall, shape: cube, position: [0, 0, -0.5], scale: [6, 4, 1]}
`
	groundFromAbove = `camera: {position: [0, 5, 0], look_at: [0, 0, 0]}`
)

const metresPerPixel = 5 / focal720

// tiledWall is wall, made of a container's parts.
func tiledWall(t *testing.T) *scene.World {
	w := worldAt(t, "ground: none\ncamera: {position: [0, 0, 5]}", 0)
	node, err := w.Add(scene.Object{Shape: assets.Cube, Pose: hp.Pose{Scale: mgl64.Vec3{2, 2, 2}}})
	must.OK(t, err)
	must.OK(t, node.SetParts([]mgl32.Mat4{mgl32.Translate3D(-0.5, 0, -0.5), mgl32.Translate3D(0.5, 0, -0.5).Mul4(mgl32.HomogRotate3DZ(0.3))}))
	must.OK(t, w.MoveTo(mgl64.Vec3{5e7, 0, 5e7}))
	return w
}

func TestKnownShiftReadsAsThatManyPixels(t *testing.T) {
	withRenderer(t, func(r *render.Renderer) {
		for _, c := range []struct {
			name  string
			world *scene.World
			shift func(l *drawlist.List, metres float32)
		}{
			{"view", worldAt(t, wall, 5e7), func(l *drawlist.List, m float32) { l.Camera.ViewFromRoot[12] += m }},
			{"root offset", worldAt(t, wall, 5e7), func(l *drawlist.List, m float32) { l.RootOffset[1] += m }},
			{"group", tiledWall(t), func(l *drawlist.List, m float32) { l.Draws[0].RootFromGroup[13] += m }},
			{"ground", worldAt(t, groundFromAbove, 5e7), func(l *drawlist.List, m float32) { l.Camera.Eye.M[2] += m }},
		} {
			g, last := newRig(t, r, c.world, origin.Camera{}), 0.0
			for i, px := range []float64{0, 0.02, 0.5, 0.5, -0.25, 7, 0} {
				got := g.read(func(l *drawlist.List) { c.shift(l, float32(px*metresPerPixel)) })
				if !(math.Abs(got.Error-math.Abs(px)) < 1e-3) || !(math.Abs(got.Jitter-math.Abs(px-last)) < 1e-3) ||
					got.Probes == 0 || i > 0 && got.Tracked == 0 {
					t.Errorf("%s shifted by %v px after %v: %+v", c.name, px, last, got)
				}
				last = px
			}
		}
	})
}

func TestProbesReadTheGPUsOwnCopyOfAnInstance(t *testing.T) {
	withRenderer(t, func(r *render.Renderer) {
		g := newRig(t, r, worldAt(t, wall, 5e7), origin.Teleport{})
		spoilt := g.read(func(l *drawlist.List) { l.Instances[0].Offset[0] += 3 * metresPerPixel })
		// Mending the list does not mend the buffer, which holds what is drawn.
		mended := g.read(func(l *drawlist.List) { l.Instances[0].Offset[0] -= 3 * metresPerPixel })
		if !(math.Abs(spoilt.Error-3) < 1e-3) || mended.Error != spoilt.Error {
			t.Errorf("%v px and then %v px, want 3 both times", spoilt.Error, mended.Error)
		}
	})
}

func TestBrokenProbesCountAndStay(t *testing.T) {
	diagonal, nan := math.Hypot(1280, 720), float32(math.NaN())
	withRenderer(t, func(r *render.Renderer) {
		for _, c := range []struct {
			name, scene string
			spoil       func(*drawlist.List)
			want        float64
		}{
			{"NaN", wall, func(l *drawlist.List) { l.Camera.ViewFromRoot[12] = nan }, diagonal},
			{"collapsed", wall, func(l *drawlist.List) { l.Camera.ViewFromRoot = mgl32.Mat4{15: 1} }, diagonal},
			{"behind", wall, func(l *drawlist.List) { l.Camera.ViewFromRoot[14] += 10 }, diagonal},
			{"off screen", wall, func(l *drawlist.List) { l.Camera.ViewFromRoot[13] += 800 * metresPerPixel }, 800},
			{"not drawn", wall, func(l *drawlist.List) { l.Draws = nil }, diagonal},
			{"NaN ground", groundFromAbove, func(l *drawlist.List) { l.Camera.Eye.M[0] = nan }, diagonal},
			{"under the ground", groundFromAbove, func(l *drawlist.List) { l.Camera.Eye.M[1] -= 10 }, diagonal},
			{"other ground", groundFromAbove, func(l *drawlist.List) { l.Camera.Eye.M[0] += 1300 * metresPerPixel }, 1300},
		} {
			g := newRig(t, r, worldAt(t, c.scene, 5e7), origin.Camera{})
			before, got, after := g.read(nil), g.read(c.spoil), g.read(nil)
			if got.Probes < before.Probes || got.Lost != got.Probes || !(math.Abs(got.Error-c.want) < 0.01) || !(math.Abs(got.Jitter-c.want) < 0.01) {
				t.Errorf("%s: %+v, want all of %d probes lost by %v px", c.name, got, before.Probes, c.want)
			}
			if after.Lost != 0 || !(after.Error < 0.01) || !(math.Abs(after.Jitter-c.want) < 0.01) {
				t.Errorf("%s, the frame after: %+v", c.name, after)
			}
		}
	})
}

func centroid(picture *image.RGBA) (at mgl64.Vec2) {
	total := 0.0
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			weight := float64(picture.RGBAAt(x, y).R)
			at, total = at.Add(mgl64.Vec2{float64(x) + 0.5, float64(y) + 0.5}.Mul(weight)), total+weight
		}
	}
	return at.Mul(1 / total)
}

// The marker is a thin plate whose edges lie on float32's lattice at 1,000 km, so rounding moves it as a whole.
func TestMeterAgreesWithAMarkersCentroid(t *testing.T) {
	const marker = `
ground: none
background: "#000000"
camera: {position: [1000km, 0, 2]}
objects: [{name: marker, shape: cube, position: [1000km, 0, 0], scale: [0.25, 0.25, 0.0001], color: "#ff0000", unlit: true}]
`
	withRenderer(t, func(r *render.Renderer) {
		g, largest := newRig(t, r, worldAt(t, marker, 0), origin.None{}), 0.0
		node, _ := g.world.Find("marker")
		for step := range 12 {
			x := 0.0071 * float64(step)
			g.world.Camera.Position[0] = 1e6 + x
			// The probe is at the marker's centre, which is what a centroid shows.
			g.read(nil)
			clear(g.probes)
			g.frames = 1 // not a frame on which small objects are searched for
			g.Probes, g.probes = 1, []probe{{on: onMesh, object: node, part: -1, home: mgl64.Vec2{640, 360}}}
			got := g.read(nil)
			must.OK(t, r.Draw(g.list, image.Point{}))
			picture, err := r.Picture()
			must.OK(t, err)
			seen := centroid(picture).Sub(mgl64.Vec2{640 - x*focal720/2, 360})
			if miss := g.misses[0].pixels; !(math.Abs(seen.Len()-got.Error) < 0.5) || !(math.Abs(seen[0]-miss[0]) < 0.5) {
				t.Errorf("%.4f m along: the picture is off by %v px, and the meter says %v", x, seen, miss)
			}
			largest = max(largest, got.Error)
		}
		if largest < 8 { // half a step of 62.5 mm, 2 m away, is 9.7 px
			t.Errorf("the marker was at most %v px off", largest)
		}
	})
}

func TestMeasuringChangesNoPixel(t *testing.T) {
	withRenderer(t, func(r *render.Renderer) {
		g := newRig(t, r, worldAt(t, yard, 5e7), origin.Grid{})
		g.size = image.Pt(320, 180)
		g.read(nil)
		var pictures [3]*image.RGBA
		for i := range pictures {
			var err error
			if i == 1 {
				_, err = g.Measure(g.list)
			} else {
				err = r.Draw(g.list, image.Point{})
			}
			must.OK(t, err)
			pictures[i], err = r.Picture()
			must.OK(t, err)
			if !bytes.Equal(pictures[i].Pix, pictures[0].Pix) {
				t.Errorf("picture %d has changed", i)
			}
		}
	})
}

func TestSteadyInScaledParentsAcrossTheGalaxy(t *testing.T) {
	const cockpit = `
ground: none
camera: {parent: seat, position: [0.1, 0.2, 1.5], look_at: [0, 0, 0]}
objects:
  - position: [2.5e20, 1e19, -3e18]
    rotation: [10, 40, 70]
    scale: 1000
    children:
      - position: [149597870.7, 0, 3]
        rotation: [50, -20, 5]
        scale: [0.001, 0.002, 0.0015]
        motion: {spin: [3, 20, 0]}
        children:
          - {name: seat, position: [1, 0, 0], rotation: [0, 25, 0], scale: 0.8}
          - {shape: sphere, position: [1, 0, 0], scale: [1, -0.7, 1], motion: {spin: [30, 0, 9]}}
`
	withRenderer(t, func(r *render.Renderer) {
		for _, s := range []origin.Strategy{origin.Camera{}, origin.Player{}, origin.Eye{}, origin.Grid{}, origin.None{}} {
			g := newRig(t, r, worldAt(t, cockpit, 0), s)
			for range 10 {
				got := g.read(nil)
				if got.Probes < 4 || (got.Error < 0.5) == (s == origin.None{}) || s == (origin.Camera{}) && got.Error > 0.002 {
					t.Fatalf("%v: %+v", s, got)
				}
			}
		}
	})
}

func TestASpeckIsFound(t *testing.T) {
	const speck = "ground: none\ncamera: {position: [0, 0, 0], look_at: [0, 0, -1]}\nobjects: [{shape: sphere, position: [13, 7, -50], scale: 0.05}]"
	withRenderer(t, func(r *render.Renderer) {
		if got := newRig(t, r, worldAt(t, speck, 5e7), origin.None{}).read(nil); got.Probes == 0 || got.Error < 1 {
			t.Errorf("%+v", got)
		}
	})
}

func TestProbesFollowWhatIsInView(t *testing.T) {
	withRenderer(t, func(r *render.Renderer) {
		g := newRig(t, r, worldAt(t, wall, 5e7), origin.Grid{})
		first, second := g.read(nil), g.read(nil)
		if first.Rebased || first.Tracked != 0 || second.Tracked != first.Probes || !(first.Nearest >= 5 && first.Nearest < 5.1) {
			t.Errorf("at rest: %+v, then %+v", first, second)
		}
		g.world.Camera.Rotation = mgl64.QuatRotate(math.Pi, mgl64.Vec3{0, 1, 0})
		if got := g.read(nil); got.Probes != 0 || got.Lost != 0 || got.Error != 0 {
			t.Errorf("facing away: %+v", got)
		}
		g.world.Camera.Rotation, g.size, g.Probes = mgl64.QuatIdent(), image.Pt(300, 300), 6
		if got := g.read(nil); got.Probes == 0 || got.Probes > 6 || got.Error > 0.1 {
			t.Errorf("facing it again, with 6 probes: %+v", got)
		}
		node, _ := g.world.Find("wall")
		must.OK(t, node.Remove())
		if got := g.read(nil); got.Probes != 0 || got.Lost != 0 {
			t.Errorf("with the wall removed: %+v", got)
		}
	})
}

func TestFlyingBackwardKeepsNearProbes(t *testing.T) {
	withRenderer(t, func(r *render.Renderer) {
		g := newRig(t, r, worldAt(t, "", 5e7), origin.Camera{})
		var got Reading
		for range 200 {
			g.world.Camera.Position[2] += 0.5
			got = g.read(nil)
		}
		if got.Nearest > 10 {
			t.Errorf("100 m on, the nearest probe is %v m away", got.Nearest)
		}
	})
}

func TestMeasureAllocatesNothing(t *testing.T) {
	withRenderer(t, func(r *render.Renderer) {
		g := newRig(t, r, worldAt(t, yard, 5e7), origin.Grid{})
		must.OK(t, g.world.Fly("walk"))
		frames := func() {
			for range 40 {
				g.read(nil)
			}
		}
		frames()
		if n := testing.AllocsPerRun(3, frames); n != 0 {
			t.Errorf("%v allocations in 40 frames", n)
		}
	})
}

func TestMisuseIsAnError(t *testing.T) {
	withRenderer(t, func(r *render.Renderer) {
		g := newRig(t, r, worldAt(t, wall, 0), nil)
		list, err := g.view.Update(64, 64)
		must.OK(t, err)
		if _, err := g.Measure(list); err == nil {
			t.Error("measured before Begin")
		}
		must.OK(t, r.Begin(64, 64))
		for _, p := range []render.Probe{{Draw: 1}, {Instance: -1}, {Instance: 1}} {
			if r.Probe(list, []render.Probe{p}) == nil {
				t.Errorf("probed %+v in a list of one object", p)
			}
		}
		g.Probes = -1
		if _, err := g.Measure(list); err == nil {
			t.Error("measured with -1 probes")
		}
		for _, trial := range []Trial{{Frames: -1}, {Timed: -1}, {Skip: math.NaN()}, {Flight: "swim"}, {Size: image.Pt(-1, 1<<20)}} {
			if _, err := Run(t.Context(), r, g.world, trial); err == nil {
				t.Errorf("ran %+v", trial)
			}
		}
	})
}

func BenchmarkFrameWithMeter(b *testing.B) {
	withRenderer(b, func(r *render.Renderer) {
		g := newRig(b, r, worldAt(b, yard, 5e7), origin.Grid{})
		must.OK(b, g.world.Fly("walk"))
		for b.Loop() {
			g.read(nil)
		}
	})
}
