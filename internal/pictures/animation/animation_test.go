package animation_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/rig"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/internal/loop"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/render/meter"
	"example.com/farplane/scene"
)

func TestMain(m *testing.M) { gltest.Main(m) }

// arm is a scene with the bar that scene/animation's tests describe.
func arm(s *rendertest.Studio, setting, animation string) *scene.World {
	s.Size = image.Pt(240, 180)
	return s.Parse("%scamera: {position: [1.3, 2.1, 2.9], look_at: [0.4, 0.9, 0]}\n"+
		"objects: [{model: ../../../scene/animation/testdata/arm.gltf, animation: %s}]", setting, animation)
}

const sunny = "shadows: true\nshadow_range: 16\n"

// The oracle is a rigid mesh, bent here by trigonometry. The pictures include normals and shadows.
func TestASkinIsDrawnAsTheBentMesh(t *testing.T) {
	const time = 0.75
	for _, quality := range []render.Quality{render.Low, render.High} {
		rendertest.In(t, render.Options{Quality: quality}, func(s *rendertest.Studio) {
			got := s.Frame(s.Loop(arm(s, sunny, "{clip: [bend, swell]}")), time)

			w := arm(s, sunny, "none")
			rest := s.Shoot(w)
			skin, _ := w.Find("skin")
			object, err := w.Describe(skin)
			s.Must(err)
			mesh := *object.Mesh
			mesh.Rig, mesh.Positions, mesh.Normals = nil, slices.Clone(mesh.Positions), slices.Clone(mesh.Normals)
			turn, elbow := mgl32.Rotate3DZ(-time*math.Pi/2), mgl32.Vec3{0, 1, 0}
			for i, p := range mesh.Positions {
				share := mgl32.Clamp(2*p[1]-1.5, 0, 1)
				blend := turn.Mul(share).Add(mgl32.Ident3().Mul(1 - share))
				p[0] *= 1 + 2*time
				mesh.Positions[i], mesh.Normals[i] = blend.Mul3x1(p.Sub(elbow)).Add(elbow), blend.Inv().Transpose().Mul3x1(mesh.Normals[i]).Normalize()
			}
			s.Must(skin.Remove())
			object.Mesh = &mesh
			s.Add(w, object)
			if share := gltest.Differ(got, s.Shoot(w)); share > 0.0005 {
				t.Errorf("quality %d: %.2f%% of pixels differ from the bent mesh", quality, 100*share)
			}
			if share := gltest.Differ(got, rest); share < 0.03 {
				t.Errorf("quality %d: only %.2f%% of pixels differ from the rest pose", quality, 100*share)
			}
		})
	}
}

func TestMorphTargetsMovePositionsAndNormals(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.High}, func(s *rendertest.Studio) {
		s.Size = image.Pt(160, 120)
		shoot := func(mesh *assets.Mesh, weights ...float64) *image.RGBA {
			w := s.Parse("%scamera: {position: [0.4, 0.6, 1.6], look_at: [0, 0, 0]}", rendertest.EmptySpace)
			if ball := s.Add(w, scene.Object{Mesh: mesh}); weights != nil {
				s.Must(w.Deform(ball, rig.Pose{Weights: weights}))
			}
			return s.Shoot(w)
		}
		ball, want := assets.Sphere.Mesh(2), assets.Sphere.Mesh(2)
		targets := make([]rig.Target, 3)
		for i, p := range ball.Positions {
			stretch, lean := mgl32.Vec3{p[0], 0, 0}, mgl32.Vec3{2 * p[1], 2, 0}
			targets[0].Positions = append(targets[0].Positions, stretch)
			targets[1].Positions = append(targets[1].Positions, lean)
			targets[2].Normals = append(targets[2].Normals, lean)
			want.Positions[i], want.Normals[i] = p.Add(stretch.Mul(0.5)), want.Normals[i].Sub(lean).Normalize()
		}
		ball.Rig = &rig.Mesh{Targets: targets}
		got := shoot(ball, 0.5, 0, -1)
		if share, withoutNormals := gltest.Differ(got, shoot(want)), gltest.Differ(got, shoot(ball, 0.5)); share > 0.0005 || withoutNormals < 0.05 {
			t.Errorf("%.2f%% of pixels differ from the morphed mesh, and the normals change %.2f%%", 100*share, 100*withoutNormals)
		}
	})
}

func TestAnimationLooksTheSameFarOut(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		for name, animation := range map[string]string{"a skin": "bend", "a morph target": "swell", "a rigid node": "slide"} {
			shoot := func(distance float64, strategy origin.Strategy) *image.RGBA {
				w := arm(s, sunny, animation)
				if name == "a rigid node" {
					skin, _ := w.Find("skin")
					elbow, _ := w.Find("elbow")
					object, err := w.Describe(skin)
					s.Must(err)
					object.Parent = elbow
					s.Add(w, object)
					s.Must(skin.Remove())
				}
				s.Must(w.MoveTo(w.Camera.Position.Add(mgl64.Vec3{distance, 0, distance})))
				return s.Frame(s.Loop(w, strategy), 0.6)
			}
			home := shoot(0, origin.None{})
			for _, strategy := range s.Rebasing() {
				if share := gltest.Differ(home, shoot(5e7, strategy)); share > 0.001 {
					t.Errorf("%s, %v: %.2f%% of pixels differ at 50,000 km", name, strategy, 100*share)
				}
			}
			if share := gltest.Differ(home, shoot(5e7, origin.None{})); share < 0.03 {
				t.Errorf("%s, none: only %.2f%% of pixels differ at 50,000 km", name, 100*share)
			}
		}
	})
}

// Here the model stays at the origin, and its own keyframes take the skeleton away.
func TestASkeletonIsSteadyFarFromItsModel(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		home := s.Frame(s.Loop(arm(s, rendertest.EmptySpace, "bend")), 0.6)
		w := arm(s, rendertest.EmptySpace, "{clip: [bend, leap]}")
		w.Camera.Position = w.Camera.Position.Add(mgl64.Vec3{5e7, 0, 5e7})
		share := gltest.Differ(home, s.Frame(s.Loop(w, origin.Grid{}), 0.6))
		if covered := 1 - float64(rendertest.Count(home, rendertest.Black))/(240*180); share > 0.001 || covered < 0.03 {
			t.Errorf("%.2f%% of pixels differ, and the arm covers %.2f%%", 100*share, 100*covered)
		}
	})
}

func TestTheMeterProbesASkin(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		// worst returns the greatest error in ten frames. Spoil changes what the GPU is given for the elbow.
		worst := func(strategy origin.Strategy, spoil float32) (pixels float64) {
			w := arm(s, rendertest.EmptySpace, "{clip: [bend, swell]}")
			s.Must(loop.Start{Distance: new(5e7)}.Apply(w))
			l := s.Loop(w, strategy)
			m, tracked := meter.New(s.Renderer, w, l.Panes[0].View), 0
			for range 10 {
				s.Must(l.Advance(0.05))
				list := l.Panes[0].List
				list.Poses[list.Draws[0].Pose.First+3][3] += spoil
				s.Must(l.Draw(s.Renderer))
				reading, err := m.Measure(list)
				s.Must(err)
				pixels, tracked = max(pixels, reading.Error), tracked+reading.Tracked
			}
			if tracked < 30 {
				t.Errorf("%v: probes were followed from frame to frame only %d times", strategy, tracked)
			}
			return pixels
		}
		if steady, shaking, spoiled := worst(origin.Eye{}, 0), worst(origin.None{}, 0), worst(origin.Eye{}, 0.05); steady > 0.001 || shaking < 10 || spoiled < 1 {
			t.Errorf("the error is %g px under eye, %g under none, and %g with a joint 5 cm out", steady, shaking, spoiled)
		}
	})
}
