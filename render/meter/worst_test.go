package meter

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

// gunSight has a small object 20 cm from the eye, and all its objects hang from one node.
const gunSight = `
ground: none
camera: {position: [0, 1.7, 0], look_at: [0.3, 1.6, -10]}
objects:
  - name: props
    position: [0, 1.7, 0]
    children:
      - {shape: cube, position: [0, -0.7, -10], scale: [6, 2, 1]}
      - {shape: cube, position: [0.1, -0.1, -0.3], scale: [0.04, 0.04, 0.2]}
`

// leapfrog puts the root ahead of the camera.
type leapfrog struct{ reach float64 }

func (l leapfrog) Next(s origin.State) (hp.Root, error) {
	if s.Teleported || s.Distance <= l.reach {
		return s.Follow(false), nil
	}
	return hp.Root{Anchor: s.Anchor, Position: s.Position.Add(s.Rotation.Rotate(mgl64.Vec3{0, 0, -0.9 * l.reach}))}, nil
}

func TestReachIsFoundByRunningTheStrategy(t *testing.T) {
	focus := origin.Focus{Position: mgl64.Vec3{5e7 + 3, 1.7, -123456}, Rotation: mgl64.QuatIdent(), Time: 7, Nearest: 2}
	const leastError = 12 * 0x1p-24 * focal720 * (1 + 1.177638*1.177638) // see origin.Budget
	for _, c := range []struct {
		strategy origin.Strategy
		want     float64
	}{
		{origin.None{}, math.Inf(1)}, {origin.Teleport{}, math.Inf(1)},
		{origin.Camera{}, 0}, {origin.Player{}, 0}, {origin.Eye{}, 0},
		{origin.Grid{}, 1074 * math.Sqrt(3)}, {origin.Grid{Cell: 8}, 10 * math.Sqrt(3)},
		{origin.Distance{Threshold: 5e6}, 5e6}, {origin.Timer{Period: 3}, 3 * 40},
		{origin.Budget{}, 2 * (0.05/leastError - 1)}, {leapfrog{300}, 300},
	} {
		roots, err := farthestRoots(c.strategy, focus, 40)
		must.OK(t, err)
		if got := reachOf(roots, hp.Transform{}); got != c.want && !(math.Abs(got-c.want) < c.want/1000) {
			t.Errorf("%v lets the root get %v m off, want %v", c.strategy, got, c.want)
		}
	}
}

// randomStrategy returns a strategy that keeps the root within about a reach, at a top speed.
func randomStrategy(random *rand.Rand, kind int) (s origin.Strategy, speed float64) {
	reach := math.Pow(10, 0.5+4.5*random.Float64())
	speed = reach * (0.5 + 4*random.Float64())
	return []origin.Strategy{
		origin.Grid{Cell: reach}, origin.Grid{Cell: reach, Margin: reach * random.Float64()}, origin.Distance{Threshold: reach},
		origin.Timer{Period: reach / speed}, origin.Budget{Pixels: reach / 150}, leapfrog{reach}, origin.Camera{}, origin.Player{}, origin.Eye{},
	}[kind%9], speed
}

// wander flies for a minute on random headings, at up to a speed, and returns the greatest error. The
// props are carried along, so that the view which the worst case was reported for is met all the way.
func wander(g *rig, random *rand.Rand, speed float64) (most float64) {
	props, _ := g.world.Find("props")
	camera, facing := &g.world.Camera, g.world.Camera.Rotation
	direction := func() mgl64.Vec3 {
		return mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Normalize()
	}
	var velocity mgl64.Vec3
	for frame := range 3600 {
		if frame == 0 || random.IntN(90) == 0 {
			velocity = direction().Mul(speed * min(2*random.Float64(), 1))
		}
		if camera.Position = camera.Position.Add(velocity.Mul(tick)); random.IntN(20) > 0 {
			must.OK(g.t, g.world.Step(tick))
			must.OK(g.t, g.view.Skip(g.size.X, g.size.Y))
			continue
		}
		turn := mgl64.QuatRotate(2*math.Pi*random.Float64(), direction())
		camera.Rotation = turn.Mul(facing)
		must.OK(g.t, props.SetLocal(hp.Pose{Position: camera.Position, Rotation: turn}))
		most = max(most, g.read(nil).Error)
	}
	return most
}

func TestLongRandomFlightsBearOutTheWorstCase(t *testing.T) {
	withRenderer(t, func(r *render.Renderer) {
		for seed := range 27 {
			random := rand.New(rand.NewPCG(uint64(seed), 11))
			strategy, speed := randomStrategy(random, seed)
			distance := math.Pow(10, 3+5*random.Float64())
			trial := Trial{Strategy: strategy, Flight: "drift", Size: image.Pt(320, 180), Frames: 30, Timed: 1, TopSpeed: speed}
			reported, err := Run(t.Context(), r, worldAt(t, gunSight, distance), trial)
			must.OK(t, err)
			g := newRig(t, r, worldAt(t, gunSight, distance), strategy)
			g.size = trial.Size
			flown := wander(g, random, speed)
			if !(flown <= 2*reported.Worst && flown >= reported.Worst/4) {
				t.Errorf("seed %d: %v at %.3g m/s reached %.3g px, and its worst was reported as %.3g", seed, strategy, speed, flown, reported.Worst)
			}
			t.Logf("%.2f %v", flown/reported.Worst, strategy)
		}
	})
}

func TestTunedSettingsKeepTheToleranceAndTwiceThoseDoNot(t *testing.T) {
	withRenderer(t, func(r *render.Renderer) {
		trial := Trial{Flight: "drift", Size: image.Pt(320, 180), Frames: 30, Timed: 1, TopSpeed: 70, Tolerance: 0.02}
		first, err := Compare(t.Context(), r, worldAt(t, gunSight, 5e7), trial, origin.Teleport{})
		must.OK(t, err)
		tuned := first[0].Tuning
		var strategies []origin.Strategy
		for _, k := range []float64{1, 2} {
			strategies = append(strategies, origin.Grid{Cell: k * tuned.Cell}, origin.Distance{Threshold: k * tuned.Threshold}, origin.Timer{Period: k * tuned.Period})
		}
		results, err := Compare(t.Context(), r, worldAt(t, gunSight, 5e7), trial, strategies...)
		must.OK(t, err)
		for i, got := range results {
			if got.Worst <= trial.Tolerance != (i < 3) || got.SpeedBound != (i%3 == 2) || got.Tuning != tuned {
				t.Errorf("%v: %v px at worst, bound by speed %v, tuned to %+v after %+v", strategies[i], got.Worst, got.SpeedBound, got.Tuning, tuned)
			}
		}
		if !math.IsInf(first[0].Worst, 1) {
			t.Errorf("teleport has a worst case of %v px", first[0].Worst)
		}
	})
}

func TestASmallObjectNearTheEyeSetsTheError(t *testing.T) {
	const pin = wall + "  - {shape: cube, position: [0.013, 0.021, 4.9], scale: 0.001}"
	withRenderer(t, func(r *render.Renderer) {
		if got := newRig(t, r, worldAt(t, pin, 0), nil).read(nil); got.Nearest > 0.11 {
			t.Errorf("the nearest probe is %v m away", got.Nearest)
		}
	})
}

func TestSurveyCountsALongFlight(t *testing.T) {
	strategies := []origin.Strategy{
		origin.Camera{}, origin.Distance{Threshold: 490}, origin.Distance{Threshold: 5e6}, origin.Timer{Period: 2}, origin.Teleport{}, origin.Grid{Margin: 1e-3},
	}
	for flight, want := range map[string]struct {
		speed     float64
		perMinute []float64
	}{
		"sprint": {1000, []float64{3600, 120, 0.012, 30, 0, 60000.0 / 1024}},
		"walk":   {1.4, []float64{3600, 84.0 / 490, 84 / 5e6, 30, 0}},
		"border": {4 * math.Pi, []float64{5: 120}},
		"hop":    {1.4, []float64{4: 120}},
	} {
		course, err := Survey(t.Context(), worldAt(t, "camera: {position: [500, 2, 500]}", 0), Trial{Flight: flight}, strategies...)
		must.OK(t, err)
		if must.Differ(course.TopSpeed/want.speed, 1, 0.01) {
			t.Errorf("%s: a top speed of %v", flight, course.TopSpeed)
		}
		for i, perMinute := range want.perMinute {
			got := course.Rates[i]
			if straight := flight == "sprint" || flight == "walk"; (straight || perMinute > 0) && !(math.Abs(got.PerMinute-perMinute) <= perMinute/50) ||
				straight && !(math.Abs(got.PerKm*want.speed*0.06-perMinute) <= perMinute/50) {
				t.Errorf("%v on %s: %+v, want %v a minute", strategies[i], flight, got, perMinute)
			}
		}
	}
}

func TestBudgetIsJudgedBesideSurfacesEvenIfTheyAreStreamedOrLeftBehind(t *testing.T) {
	// Budget lets the root get 46 times as far as the nearest surface, which is 3 m away.
	const post = "ground: none\ncamera: {position: [0, 0, 0]}\nobjects: [{shape: cube, position: [0, 0, -3.5]}]"
	course, err := Survey(t.Context(), worldAt(t, post, 0), Trial{Flight: "sprint"}, origin.Budget{})
	if err != nil || must.Differ(course.Rates[0].PerKm, 1000.0/138, 0.1) {
		t.Errorf("%+v, %v", course, err)
	}
	withRenderer(t, func(r *render.Renderer) {
		land := worldAt(t, "ground: none\nterrain: {radius: 1km}\ncamera: {position: [0, 900, 0], look_at: [0, 0, -100]}", 0)
		got, err := Run(t.Context(), r, land, Trial{Strategy: origin.Budget{}, Size: image.Pt(160, 90), Frames: 1})
		if err != nil || !(got.Worst > 0 && got.Worst < 0.05) {
			t.Errorf("over terrain: %v px within %v m, %v", got.Worst, got.Reach, err)
		}
	})
}

func TestFloat64RunsOutUnlessThereIsAParentNearby(t *testing.T) {
	const carried = `
ground: none
camera: {parent: ship, position: [0, 0, 5]}
objects: [{name: ship, position: [1ly, 0, 1ly], children: [{shape: cube, position: [0, 0, -0.5], scale: [6, 4, 1]}]}]
`
	withRenderer(t, func(r *render.Renderer) {
		const half = focal720 / 5 // of a step of 2 m
		if got := fly(t, r, worldAt(t, wall, hp.LightYear), "camera", "still", 2); !(got.Worst > half && got.Worst < 2*half && got.Error < 0.001) {
			t.Errorf("%v px as flown and %v px at worst, want over %v", got.Error, got.Worst, half)
		}
		if got := fly(t, r, worldAt(t, carried, 0), "camera", "still", 2); !(got.Worst < 0.001) {
			t.Errorf("aboard a ship: %v px at worst", got.Worst)
		}
	})
}

func TestGlobesAreProbed(t *testing.T) {
	// Each is seen from 5 m straight above, so a move of the eye by a step across the view reads as one of the picture.
	const moon = `
ground: none
camera: {position: [0, 0, 1800005]}
objects: [{rotation: [%v, 40, 0], globe: {radius: 1800km, flattening: %v}}]
`
	withRenderer(t, func(r *render.Renderer) {
		for name, w := range map[string]*scene.World{
			"round":  worldAt(t, fmt.Sprintf(moon, 70, 0), 5e7),
			"oblate": worldAt(t, fmt.Sprintf(moon, 0, 0.3), 5e7),
			"Earth":  worldAt(t, "ground: earth\ncamera: {position: [0, 0, 6378142]}", 0),
		} {
			w.Camera.Position[0] += 0.1
			if got := newRig(t, r, w, origin.Camera{}).read(nil); got.Probes < 40 || !(got.Error < 0.002) || must.Differ(got.Nearest, 5, 0.1) {
				t.Errorf("%s, under camera: %+v", name, got)
			}
			// With the root 1,500 km to the side, the eye is rounded to an eighth of a metre.
			aside := strategyFunc(func(s origin.State) (hp.Root, error) {
				return hp.Root{Position: s.Position.Sub(mgl64.Vec3{1.5e6 + 0.05, 0, 0})}, nil
			})
			if got := newRig(t, r, w, aside).read(nil); !(math.Abs(got.Error-0.05/metresPerPixel) < 0.01) {
				t.Errorf("%s, with the root aside: %+v, want %v px", name, got, 0.05/metresPerPixel)
			}
		}
		afar := worldAt(t, "ground: none\ncamera: {position: [0, 0, 9000km]}\nobjects: [{globe: {radius: 1800km, flattening: 0.1}}]", 0)
		if got := fly(t, r, afar, "camera", "orbit", 20); got.Error > 0.01 || got.Lost > 0 {
			t.Errorf("from afar: %v px, with %d probes lost", got.Error, got.Lost)
		}
	})
}
