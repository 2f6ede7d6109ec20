package meter

import (
	"image"
	"math"
	"testing"

	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/render"
)

// passing has a box that crosses the view 30 cm from the eye, for 30 ms, after 20 s.
const passing = `
ground: none
camera: {position: [0, 0, 0]}
objects:
  - {shape: cube, position: [0, 0, -100], scale: 40}
  - {shape: cube, position: [-600, 0, -0.4], scale: 0.2, motion: {velocity: [30, 0, 0]}}
`

func TestPlayFindsABriefCloseView(t *testing.T) {
	withRenderer(t, func(r *render.Renderer) {
		run := func(trial Trial) Result {
			trial.Strategy, trial.Size, trial.Frames, trial.Timed = origin.Grid{Cell: 8192}, image.Pt(320, 180), 5, 1
			got, err := Run(t.Context(), r, worldAt(t, passing, 0), trial)
			must.OK(t, err)
			return got
		}
		stopped, whole := run(Trial{Play: 30, OnStep: func(seconds float64) bool { return seconds > 9.99 }}), run(Trial{Play: 30})
		if !(stopped.Worst < 0.01 && math.Abs(stopped.Played-10) < 1e-9) || !(whole.Worst > 0.2 && math.Abs(whole.Played-30) < 1e-9) {
			t.Errorf("%v px after %v s, and %v px after %v s", stopped.Worst, stopped.Played, whole.Worst, whole.Played)
		}
		if len(whole.Readings) != 5 || len(whole.Searched) > 60 {
			t.Errorf("%d frames and %d later views were read", len(whole.Readings), len(whole.Searched))
		}
		if given := run(Trial{Play: 30, MaxError: 0.1}); !(given.Worst > 0.1 && given.Played > 19 && given.Played < 20.1) {
			t.Errorf("given up at %v px, after %v s", given.Worst, given.Played)
		}
	})
}

func TestTheRangeHoldsNoReadingThatFailed(t *testing.T) {
	// Rounding alone would let the root be kilometres off, but at 100 m the snail's every move is lost.
	const snail = `
ground: none
camera: {position: [100, 0, 3]}
objects: [{shape: cube, position: [100, 0, 0], motion: {velocity: [0.0002, 0, 0]}}]
`
	withRenderer(t, func(r *render.Renderer) {
		trial := Trial{Strategy: origin.None{}, Size: image.Pt(320, 180), Frames: 5, Timed: 1, Play: 20, Tolerance: 0.1, Float32: true}
		got, err := Run(t.Context(), r, worldAt(t, snail, 0), trial)
		if err != nil || !(got.Tuning.Threshold > 1000 && got.Range > 0 && got.Range < 100) || !(math.Abs(got.Drift-0.004) < 1e-5) {
			t.Errorf("a range of %v m, a threshold of %v m and a drift of %v m, %v", got.Range, got.Tuning.Threshold, got.Drift, err)
		}
	})
}
