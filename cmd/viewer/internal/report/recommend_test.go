package report

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// model is a made-up strategy: its worst error (+Inf for no limit), what a kilometre adds to its
// error as flown, its rebases a minute, and the milliseconds that one takes.
type model struct {
	name                     string
	px, perKm, perMinute, ms float64
}

func sweepOf(models ...model) *Report {
	r := &Report{Scene: "plane", Driver: "a driver", Command: "viewer compare", Width: 1280, Height: 720, FOV: 60, TopSpeed: 1000}
	for _, m := range models {
		for _, flight := range []string{"walk", "sprint"} {
			for _, d := range []float64{5e7, 0, 1e3, 1e4} {
				px := 1e-4 + m.perKm*d/1e3
				r.Runs = append(r.Runs, Run{
					Strategy: m.name, Flight: flight, DistanceM: d, Frames: 3, ErrorPxMax: px, BoundPx: 2 * px, Probes: 9, Rebases: 1,
					ErrorPxWorst: m.px, ReachM: m.px * 2e4, RangeM: 2000, SceneM: d + 10, NearestM: 3, SpeedBound: strings.HasPrefix(m.name, "timer"),
					RebasesPerMin: m.perMinute, RebaseMs: m.ms, RebaseMsP25: 0.9 * m.ms, RebaseMsP75: 1.1 * m.ms,
					ErrorPx: []float64{0, px, px / 2}, Rebased: []bool{false, false, true},
				})
			}
		}
	}
	return r
}

var (
	none, teleport = model{"none", math.Inf(1), 0.05, 0, 0}, model{"teleport", math.Inf(1), 0, 0, 2}
	camera, eye    = model{"camera", 1e-4, 0, 3600, 2}, model{"eye", 1e-4, 0, 3600, 0.001}
	grid, distance = model{"grid", 0.08, 0, 70, 2}, model{"distance", 0.04, 0, 60, 2}
)

func edited(r *Report, edit func(*Report)) *Report {
	edit(r)
	return r
}

func TestRecommendationFollowsTheFigures(t *testing.T) {
	nearOrigin := func(r *Report) { r.Runs = keep(r.Runs, func(r Run) bool { return r.DistanceM <= 1e3 }) }
	for _, c := range []struct {
		name       string
		report     *Report
		want, says string
	}{
		{"clear", sweepOf(none, camera, grid), "grid", "clearly the least"},
		{"steady only as flown", sweepOf(camera, model{"distance:5000km", 300, 0, 0.01, 2}), "camera", "Not steady: distance:5000km (300 px"},
		{"tie", sweepOf(distance, camera, grid), "grid", "a tie with distance:"},
		{"tie with far fewer rebases", sweepOf(grid, model{"distance:8km", 0.09, 0, 7, 2}), "distance:8km", "a tie with grid:"},
		{"float32 will do", edited(sweepOf(grid, none), nearOrigin), "none", "Plain float32 is enough within 2 km of the origin"},
		{"the scene is wider", edited(sweepOf(grid, none), func(r *Report) { nearOrigin(r); r.Runs[5].SceneM = 3e3 }), "grid", "the scene reaches further"},
		{"nothing will do", sweepOf(none, model{"grid", 3, 0, 1, 1}), "", "least error is that of grid"},
		{"teleport", sweepOf(teleport, camera), "camera", "the camera may fly 2 km from where it last arrived"},
		{"teleport alone", sweepOf(teleport), "", "Nothing measured stays steady"},
		{"timer is cheapest", sweepOf(model{"timer", 0.01, 0, 1, 2}, camera), "camera", "timer grows with speed, and was measured at 1.00 km/s"},
		{"timer alone", sweepOf(model{"timer", 0.01, 0, 1, 2}), "timer", "grows with speed"},
		{"eye", sweepOf(eye, camera, model{"grid", 0.08, 0, 600, 2}), "eye", "as they are, use grid"},
		{"lost probe", edited(sweepOf(grid, camera), func(r *Report) { r.Runs[2].ProbesLost = 1 }), "camera", "probes lost"},
		{"NaN", edited(sweepOf(grid, camera), func(r *Report) { r.Runs[2].ErrorPxWorst = math.NaN() }), "camera", "unbounded"},
		{"missing run", edited(sweepOf(grid, camera), func(r *Report) { r.Runs = r.Runs[1:] }), "camera", "lack of some runs: grid"},
		{"own limit", edited(sweepOf(grid, camera), func(r *Report) { r.SteadyPx = 0.01 }), "camera", "0.01 px counts"},
		{"tuned", edited(sweepOf(grid), func(r *Report) { r.Tuning.Passed = []string{"grid:64m", "grid:2048m", "timer:2s"} }), "grid", "at up to 1.00 km/s: grid:2048m, timer:2s"},
		{"float64", edited(sweepOf(camera), func(r *Report) { r.Runs[0].Float64Px = 3 }), "", "float64 itself runs out at 50,000 km"},
		{"drift", edited(sweepOf(grid), func(r *Report) { r.Runs[0].DriftMMax, r.Runs[0].Stalls = 0.5, 1 }), "grid", "strayed by up to 500 mm"},
		{"stall", edited(sweepOf(distance), func(r *Report) { r.Storage = "float32" }), "distance", "slower than 1.83 mm/s stalls"},
		{"following", sweepOf(grid, camera), "grid", "adds 2.000 ms to every frame, 12.0% of one"},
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
	r := sweepOf(none, grid)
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
		r := sweepOf(camera, eye, distance, grid, model{"budget", 0.02, 0, 400, 2})
		for i := range r.Runs {
			run, noise := &r.Runs[i], 0.8+0.4*random.Float64()
			if random.IntN(20) == 0 {
				noise = 5
			}
			run.RebaseMs, run.RebaseMsP25, run.RebaseMsP75 = run.RebaseMs*noise, run.RebaseMsP25*noise, run.RebaseMsP75*noise
		}
		if rec := r.Recommend(); rec.Strategy != "grid" || !slices.Equal(rec.Tied, []string{"eye", "distance"}) {
			t.Fatalf("got %+v", rec)
		}
	}
}

func TestOnlyWhatWasShownSteadyPasses(t *testing.T) {
	r := sweepOf(grid, teleport, model{"grid:16km", 1.2, 0, 4, 2})
	r.Runs = append(r.Runs, Run{Strategy: "camera"})
	want := []string{"teleport (its error has no limit)", "grid:16km (1.20 px on walk at 0 m)", "camera (no surface was in view)"}
	if got := r.Unsteady(); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
