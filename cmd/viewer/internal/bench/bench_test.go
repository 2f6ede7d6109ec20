package bench

import (
	"context"
	"errors"
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/internal/loop"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

func TestMain(m *testing.M) { gltest.Main(m) }

func withRenderer(t *testing.T, work func(*render.Renderer)) {
	rendertest.Do(t, render.Options{Quality: render.Low}, work)
}

func TestTheFieldIsWhereItIsSaidToBe(t *testing.T) {
	for _, layout := range []string{"field", "nested"} {
		b, err := Field{Objects: 9_900, Distance: 5e7, Moving: 7, Layout: layout}.build(t.Context().Err)
		must.OK(t, err)
		for range 4 {
			must.OK(t, b.world.Step(loop.Tick))
		}
		i := 0
		for object := range b.world.Objects() {
			if _, container := first(object.Children()); container {
				continue
			}
			want := mgl64.Vec3{5e7 + float64(10*(i%100)), 0.5, 5e7 + float64(10*(i/100))}
			if i%100 < 7 {
				want[1] += 0.5 + 0.5*math.Sin(0.3+float64(i))
			}
			if got, err := object.UniversePosition(); err != nil || !(got.Sub(want).Len() < 1e-9) {
				t.Fatalf("%s: cube %d is at %v on frame 3, want %v", layout, i, got, want)
			}
			i++
		}
		if eye := b.world.Camera.Position; i != 9_900 || eye != (mgl64.Vec3{5e7 + 501.5, 20, 5e7 + 500}) {
			t.Errorf("%s: %d cubes, and the eye at %v", layout, i, eye)
		}
	}
}

func first[T any](all func(func(T) bool)) (value T, found bool) {
	for value = range all {
		return value, true
	}
	return value, false
}

func TestEveryLayoutHasTheSameView(t *testing.T) {
	withRenderer(t, func(r *render.Renderer) {
		for layout, strategy := range map[string]origin.Strategy{"field": origin.Grid{}, "scattered": origin.Camera{}, "nested": origin.Eye{}, "mixed": origin.Teleport{}} {
			run := Run{Field{Objects: 250_000, Distance: 5e7, Layout: layout}, strategy, image.Pt(320, 180), 2, 0}
			got, err := run.Time(t.Context(), r)
			must.OK(t, err)
			// The view is a wedge of about 2 km by 4 km, with a cube in each 100 square metres.
			if got.Drawn < 41_500 || got.Drawn > 42_200 || !(got.SceneP50 > 0 && got.SceneP50 < got.FrameP50) || got.PeakRSS < 10 {
				t.Errorf("%s: %+v", layout, got)
			}
			everyFrame := layout == "scattered" || layout == "nested"
			if (got.Rebases == 2) != everyFrame || (got.RebaseMax > 0) != everyFrame || (got.UploadP50 > 64*41_500) != (layout == "scattered") {
				t.Errorf("%s under %v: %+v", layout, strategy, got)
			}
		}
	})
}

func TestTheBuiltInSceneIsTheSameField(t *testing.T) {
	b, err := Field{Objects: 1_000_000, Distance: 5e7}.build(t.Context().Err)
	must.OK(t, err)
	builtIn, err := scene.Load("field", assets.ReadOptions{})
	must.OK(t, err)
	withRenderer(t, func(r *render.Renderer) {
		var pictures [2]*image.RGBA
		for i, w := range []*scene.World{b.world, builtIn} {
			l, err := loop.New(w, image.Pt(640, 360))
			must.OK(t, err)
			must.OK(t, errors.Join(l.Advance(0), l.Draw(r)))
			pictures[i], err = r.Picture()
			must.OK(t, err)
		}
		if share := gltest.Differ(pictures[0], pictures[1]); share > 0.0001 {
			t.Errorf("%.3f%% of pixels differ", 100*share)
		}
	})
}

func TestARunCanBeStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	withRenderer(t, func(r *render.Renderer) {
		if _, err := (Run{Field: Field{Objects: 50_000_000}, Frames: 1}).Time(ctx, r); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}
