package report

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// model is a made-up strategy: its error at the origin, what a kilometre adds,
// its frame time, and the matrices it rebuilds in a frame.
type model struct {
	name          string
	px, perKm, ms float64
	matrices      int64
}

func sweepOf(models ...model) *Report {
	r := &Report{Scene: "plane", Driver: "a driver", Command: "viewer compare", Width: 1280, Height: 720, FOV: 60}
	for _, m := range models {
		for _, flight := range []string{"walk", "sprint"} {
			for _, d := range []float64{5e7, 0, 1e3, 1e4} {
				px := m.px + m.perKm*d/1e3
				r.Runs = append(r.Runs, Run{
					Strategy: m.name, Flight: flight, DistanceM: d, Frames: 3, ErrorPxMax: px, BoundPx: 2 * px, Probes: 9,
					FrameMsP50: m.ms, MatricesRebuilt: 3 * m.matrices, UploadBytes: 144 * m.matrices, Rebases: 1,
					ErrorPx: []float64{0, px, px / 2}, Rebased: []bool{false, false, true},
				})
			}
		}
	}
	return r
}

func edited(r *Report, edit func(*Report)) *Report {
	edit(r)
	return r
}

func TestRecommendationFollowsTheFigures(t *testing.T) {
	none, camera, grid := model{"none", 0, 0.05, 20, 1}, model{"camera", 1e-4, 0, 20, 900}, model{"grid", 0.02, 0, 21, 10}
	teleport := model{"teleport", 0.01, 0, 10, 1}
	for _, c := range []struct {
		name       string
		report     *Report
		want, says string
	}{
		{"times tie", sweepOf(none, camera, grid), "grid", "Plain float32 is enough up to 1 km"},
		{"time is clear", sweepOf(camera, model{"grid", 0.02, 0, 30, 10}), "camera", "clearly the fastest"},
		{"cheapest shakes", sweepOf(camera, model{"grid:16km", 0.3, 0, 5, 1}), "camera", "Not steady: grid:16km (0.300 px"},
		{"float32 will do", sweepOf(grid, model{"none", 0.01, 0, 40, 1}), "none", "Plain float32 is enough up to 50,000 km"},
		{"nothing will do", sweepOf(none, model{"grid", 3, 0, 1, 1}), "", "least error is that of grid"},
		{"teleport is cheapest", sweepOf(teleport, camera), "camera", "passed over"},
		{"teleport is alone", sweepOf(none, teleport), "teleport", "a longer flight will shake"},
		{"dead heat", sweepOf(model{"distance", 0.01, 0, 20, 10}, grid), "grid", "level with distance"},
		{"eye", sweepOf(model{"eye", 0.01, 0, 20, 1}, camera, grid), "eye", "as they are, use grid"},
		{"lost probe", edited(sweepOf(grid, camera), func(r *Report) { r.Runs[2].ProbesLost = 1 }), "camera", "probes lost"},
		{"NaN", edited(sweepOf(grid, camera), func(r *Report) { r.Runs[2].ErrorPxMax = math.NaN() }), "camera", "unbounded"},
		{"missing run", edited(sweepOf(grid, camera), func(r *Report) { r.Runs = r.Runs[1:] }), "camera", "lack of some runs: grid"},
		{"own limit", edited(sweepOf(grid, camera), func(r *Report) { r.SteadyPx = 0.01 }), "camera", "0.01 px counts"},
		{"one flight fails early", edited(sweepOf(none, grid), func(r *Report) { r.Runs[5].ErrorPxMax = 1 }), "grid", "On walk alone it is enough up to 1 km"},
		{"the step", sweepOf(none, grid), "grid", "At 10 km a float32 has steps of 977 µm: over a pixel on anything within 609 mm"},
		{"no probes", &Report{Runs: []Run{{Strategy: "none"}}}, "", "No surface was in view"},
		{"no runs", &Report{}, "", "Nothing was measured"},
	} {
		rec := c.report.Recommend()
		all := rec.Headline + strings.Join(rec.Reasons, " ") + strings.Join(rec.Warnings, " ")
		if rec.Strategy != c.want || !strings.Contains(all, c.says) {
			t.Errorf("%s: want %q and %q, got %+v", c.name, c.want, c.says, rec)
		}
	}
}

func TestAFlightThatSawNothingProvesNothing(t *testing.T) {
	r := sweepOf(model{"none", 5, 0, 20, 1}, model{"grid", 0.02, 0, 21, 10})
	for i := range r.Runs {
		if run := &r.Runs[i]; run.Flight == "sprint" {
			run.ErrorPxMax, run.Probes = 0, 0
		}
	}
	if rec := r.Recommend(); strings.Contains(strings.Join(rec.Reasons, " "), "sprint") || len(rec.Warnings) != 1 {
		t.Errorf("got %+v", rec)
	}
}

func TestTimingNoiseDoesNotChangeTheChoice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		r := sweepOf(model{"camera", 1e-4, 0, 20, 900}, model{"timer", 0.01, 0, 20, 30}, model{"budget", 0.02, 0, 20, 10})
		for i := range r.Runs {
			r.Runs[i].FrameMsP50 *= 0.85 + 0.3*random.Float64()
		}
		r.Runs[random.IntN(len(r.Runs))].FrameMsP50 *= 5
		if rec := r.Recommend(); rec.Strategy != "budget" {
			t.Fatalf("got %+v", rec)
		}
	}
}

func TestSlowDrawingDoesNotHideTheCostOfFollowing(t *testing.T) {
	for sceneMs, told := range map[float64]bool{0.45: false, 7.5: true} {
		r := &Report{Runs: []Run{
			{Strategy: "grid", Frames: 1, Probes: 1, FrameMsP50: 100, SceneMsP50: 0.4},
			{Strategy: "camera", Frames: 1, Probes: 1, FrameMsP50: 105, SceneMsP50: sceneMs, MatricesRebuilt: 9},
		}}
		if got := strings.Join(r.Recommend().Reasons, " "); strings.Contains(got, "Before drawing") != told {
			t.Errorf("at %v ms: %s", sceneMs, got)
		}
	}
}
