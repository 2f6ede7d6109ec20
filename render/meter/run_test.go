package meter

import (
	"context"
	"errors"
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

const yard = `
camera: {position: [0, 1.7, 6], look_at: [0, 1.2, 0]}
objects:
  - {shape: cube, position: [0.1, 0.5, 0.3], rotation: [0, 30, 0]}
  - {shape: cube, position: [-4.3, 1.5, -4.1], scale: [4, 3, 3]}
  - {shape: cone, position: [2.2, 0.6, 0.7], scale: 1.2}
  - {shape: cube, position: [-3, 0.4, 2.5], scale: [0.04, 0.8, 0.04], repeat: {count: 30, step: [0.2, 0, 0]}}
`

// fly measures a trial at 1280x720, and draws as little as it can.
func fly(t *testing.T, r *render.Renderer, w *scene.World, strategy, flight string, frames int) Result {
	t.Helper()
	s, err := origin.Parse(strategy)
	must.OK(t, err)
	result, err := Run(t.Context(), r, w, Trial{Strategy: s, Flight: flight, Frames: frames, Timed: 1})
	must.OK(t, err)
	probed := 0
	for i, reading := range result.Readings {
		probed += min(reading.Probes, 1)
		if reading.Error > reading.Bound {
			t.Fatalf("%s on %s, frame %d: rounding does not explain %+v", strategy, flight, i, reading)
		}
	}
	if probed < frames*3/4 {
		t.Errorf("%s on %s: only %d of %d frames had probes", strategy, flight, probed, frames)
	}
	return result
}

func planeAt(t *testing.T, distance float64) *scene.World {
	t.Helper()
	w, err := scene.Load("plane", assets.ReadOptions{})
	must.OK(t, err)
	t.Cleanup(func() { must.OK(t, w.Close()) })
	must.OK(t, w.MoveTo(mgl64.Vec3{distance, 0, distance}))
	return w
}

func TestWalkOnThePlaneAt50000km(t *testing.T) {
	withRenderer(t, func(r *render.Renderer) {
		const frames = 410 // once round
		results := map[string]Result{}
		for strategy, limit := range map[string]float64{"camera": 0.01, "player": 0.01, "eye": 0.01, "grid": 0.1, "distance": 0.1, "timer": 0.1, "budget": 0.05} {
			got := fly(t, r, planeAt(t, 5e7), strategy, "walk", frames)
			if results[strategy] = got; !(got.Error > 0 && got.Error < limit) || got.Lost != 0 {
				t.Errorf("%s: %v px with %d probes lost, want under %v", strategy, got.Error, got.Lost, limit)
			}
		}
		if got := fly(t, r, planeAt(t, 5e7), "none", "walk", frames); !(got.Error > 10 && got.Jitter > 10) || got.Rebases != 0 || got.Pop != 0 {
			t.Errorf("none: error %v, jitter %v, pop %v, %d rebases", got.Error, got.Jitter, got.Pop, got.Rebases)
		}
		if camera, budget, timer := results["camera"].Rebases, results["budget"].Rebases, results["timer"].Rebases; camera != frames || budget > camera/10 || timer != 6 {
			t.Errorf("rebases: camera %d, budget %d, timer %d", camera, budget, timer)
		}
	})
}

func TestBudgetIsKeptOnEveryFlight(t *testing.T) {
	withRenderer(t, func(r *render.Renderer) {
		for _, flight := range scene.Flights() {
			if flight == "track" { // the plane has none
				continue
			}
			if got := fly(t, r, planeAt(t, 5e7), "budget", flight, 100); got.Error > 0.05 || got.Lost != 0 {
				t.Errorf("%s: %v px, with %d probes lost", flight, got.Error, got.Lost)
			}
		}
		for strategy, limit := range map[string]float64{"budget:0.005": 0.005, "budget:1": 1} {
			if got := fly(t, r, worldAt(t, yard, 5e7), strategy, "sprint", 300); got.Error > limit || got.Error < limit/200 {
				t.Errorf("%s: %v px", strategy, got.Error)
			}
		}
	})
}

func TestTeleportDegradesOnALongSprint(t *testing.T) {
	withRenderer(t, func(r *render.Renderer) {
		teleport, grid := fly(t, r, worldAt(t, yard, 5e7), "teleport", "sprint", 1800), fly(t, r, worldAt(t, yard, 5e7), "grid", "sprint", 1800)
		early := 0.0
		for _, reading := range teleport.Readings[:60] {
			early = max(early, reading.Error)
		}
		if !(teleport.Error > 0.1 && teleport.Error > 10*early) || teleport.Rebases != 0 {
			t.Errorf("teleport: %v px in the first kilometre and %v px in 30, with %d rebases", early, teleport.Error, teleport.Rebases)
		}
		if !(grid.Error < 0.1) || grid.Rebases < 28 || grid.Rebases > 30 || !(grid.Pop > 0 && grid.Pop < 0.1) {
			t.Errorf("grid: %v px, a pop of %v px and %d rebases", grid.Error, grid.Pop, grid.Rebases)
		}
	})
}

func TestGridDoesNotThrashOnABorder(t *testing.T) {
	withRenderer(t, func(r *render.Renderer) {
		if got := fly(t, r, worldAt(t, yard, 5e7), "grid", "border", 240); got.Rebases > 1 {
			t.Errorf("%d rebases", got.Rebases)
		}
		if got := fly(t, r, worldAt(t, yard, 5e7), "grid::1mm", "border", 240); got.Rebases < 7 {
			t.Errorf("%d rebases with next to no margin, so the flight proves nothing", got.Rebases)
		}
	})
}

// Looking straight down, the miss is the rounding of the eye's X and Z: at most half a
// step on each, and somewhere on a walk nearly that on both.
func TestPlainFloat32GrowsAsTheorySays(t *testing.T) {
	const height = 50
	withRenderer(t, func(r *render.Renderer) {
		for _, c := range []struct{ distance, step float64 }{{1e4, 0x1p-10}, {1e5, 0x1p-7}, {1e6, 0x1p-4}, {1e7, 1}} {
			w := worldAt(t, "camera: {position: [0, 50, 0], look_at: [0, 0, 0]}", c.distance)
			// The point that a pixel shows is rounded too, by as much again.
			half := math.Sqrt2 * c.step / 2 * focal720 / height
			if got := fly(t, r, w, "none", "walk", 200).Error; !(got > 1.5*half && got < 2.02*half) {
				t.Errorf("%g m out: %v px, want a little under %v", c.distance, got, 2*half)
			}
		}
		last := 0.0
		for _, distance := range []float64{1 << 13, 1 << 16, 1 << 19} {
			got := fly(t, r, worldAt(t, yard, 1.5*distance), "none", "walk", 200).Error
			if last > 0 && !(got > 4*last && got < 16*last) {
				t.Errorf("%g m out: %v px, after %v px at an eighth of that", 1.5*distance, got, last)
			}
			last = got
		}
	})
}

func TestEyeIsAsSteadyAsCameraAndUploadsNothing(t *testing.T) {
	withRenderer(t, func(r *render.Renderer) {
		for _, distance := range []float64{1e3, 5e7, hp.AU} {
			for _, flight := range []string{"walk", "sprint"} {
				eye, camera := fly(t, r, worldAt(t, yard, distance), "eye", flight, 90), fly(t, r, worldAt(t, yard, distance), "camera", flight, 90)
				if !(eye.Error < 2*camera.Error && camera.Error < 0.01) || eye.Rebases != 90 || eye.UploadBytes >= 1000 {
					t.Errorf("%s at %g m: eye has %v px and uploads %d bytes in %d rebases; camera has %v px", flight, distance, eye.Error, eye.UploadBytes, eye.Rebases, camera.Error)
				}
				if flight == "walk" && (camera.Rebuilt < 90*2 || camera.UploadBytes != 64*camera.Rebuilt) {
					t.Errorf("camera rebuilt %d matrices and uploaded %d bytes", camera.Rebuilt, camera.UploadBytes)
				}
			}
		}
	})
}

func TestAScopeIsMeasuredInItsOwnFrame(t *testing.T) {
	const room = `
camera: {scope: room, position: [7000km, 1.7, 6]}
scopes: [{key: room, frame: pinned, position: [7000km, 0, 0], ground: plane}]
`
	withRenderer(t, func(r *render.Renderer) {
		if got := fly(t, r, worldAt(t, room, 0), "timer", "walk", 70); got.Error > 0.1 || got.Rebases != 0 {
			t.Errorf("%v px and %d rebases", got.Error, got.Rebases)
		}
	})
}

func TestTheSampleHoldsARebaseFrame(t *testing.T) {
	withRenderer(t, func(r *render.Renderer) {
		trial := Trial{Strategy: origin.Timer{}, Flight: "walk", Size: image.Pt(160, 90), Frames: 100, Timed: 4}
		got, err := Run(t.Context(), r, worldAt(t, yard, 5e7), trial)
		must.OK(t, err)
		if got.Timed != 5 || got.Rebases != 1 || !got.Readings[59].Rebased || got.Pop != got.Readings[59].Jitter {
			t.Errorf("%d frames timed, %d rebases, a pop of %v; frame 60 is %+v", got.Timed, got.Rebases, got.Pop, got.Readings[59])
		}
		if got.RebaseFrame <= 0 || got.Frame99 < max(got.Frame, got.RebaseFrame) {
			t.Errorf("times of %v, %v and %v", got.Frame, got.Frame99, got.RebaseFrame)
		}
	})
}

func TestRunStopsWhenCancelled(t *testing.T) {
	withRenderer(t, func(r *render.Renderer) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		frames := 0
		_, err := Run(ctx, r, worldAt(t, yard, 0), Trial{Size: image.Pt(16, 9), Progress: func(done int) {
			if frames = done; done == 3 {
				cancel()
			}
		}})
		if !errors.Is(err, context.Canceled) || frames != 3 {
			t.Errorf("%v after %d frames", err, frames)
		}
	})
}

type strategyFunc func(origin.State) (hp.Root, error)

func (f strategyFunc) Next(s origin.State) (hp.Root, error) { return f(s) }

func TestAFunctionMayBeAStrategy(t *testing.T) {
	withRenderer(t, func(r *render.Renderer) {
		always := strategyFunc(func(s origin.State) (hp.Root, error) { return s.Follow(true), nil })
		got, err := Run(t.Context(), r, worldAt(t, yard, 5e7), Trial{Strategy: always, Flight: "walk", Size: image.Pt(16, 9), Frames: 5})
		if err != nil || got.Rebases != 5 {
			t.Errorf("%d rebases, %v", got.Rebases, err)
		}
	})
}
