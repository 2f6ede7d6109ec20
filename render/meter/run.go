package meter

import (
	"cmp"
	"context"
	"errors"
	"image"
	"math"
	"time"

	"example.com/farplane/internal/stats"
	"example.com/farplane/internal/stopwatch"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/storage"
)

// Run flies a trial from where the world's camera is, and leaves the last frame in the
// renderer's picture. The world moves on, so give each trial one that is freshly loaded.
func Run(ctx context.Context, r *render.Renderer, w *scene.World, t Trial) (Result, error) {
	results, err := Compare(ctx, r, w, t, t.Strategy)
	if err != nil {
		return Result{}, err
	}
	return results[0], nil
}

// Compare is [Run] for several strategies, in place of the trial's own. They fly side by
// side with the same probes, and take turns on each frame, so that all are timed under the same load.
func Compare(ctx context.Context, r *render.Renderer, w *scene.World, t Trial, strategies ...origin.Strategy) ([]Result, error) {
	if err := t.begin(w); err != nil {
		return nil, err
	}
	f := flight{Trial: t, ctx: ctx, renderer: r, world: w, busiest: w.Camera}
	view, err := t.newView(w, &f.scout)
	if err != nil {
		return nil, err
	}
	defer view.Close()
	if t.Float32 {
		f.rounded = storage.NewFloat32(w)
		f.rounded.Fresh, view.Storage = true, f.rounded
	}
	f.worst = worstCase{meter: New(r, w, view), scout: &f.scout, speed: t.TopSpeed}
	if t.Tolerance > 0 {
		f.tuner = newTuner(t.Tolerance)
	}
	for _, s := range strategies {
		view, err := t.newView(w, s)
		if err != nil {
			return nil, err
		}
		defer view.Close()
		f.addRun(view)
	}
	if err := f.fly(); err != nil {
		return nil, err
	}
	return f.results()
}

// flight is a trial under way.
type flight struct {
	Trial
	ctx      context.Context
	renderer *render.Renderer
	world    *scene.World
	runs     []*run

	scout   scout
	rounded *storage.Float32 // the scout's storage, if the trial has any
	worst   worstCase
	tuner   *tuner // nil without a tolerance
	views   []Sensitivity
	played  int64 // steps after Skip

	busiest   scene.Camera // the one that saw the most
	mostDrawn int
}

// run is one strategy's part in a flight.
type run struct {
	history
	list   *drawlist.List
	result Result
	latest float64 // the error of the last reading after the frames
	// With float32 storage the view has a camera of its own, and so needs probes of its own.
	stored *storage.Float32
	own    *Meter

	spread, drawn, scene []time.Duration
	heaviest             int // the most matrices rebuilt by a rebase frame that was drawn
}

func (f *flight) addRun(view *scene.View) {
	r := &run{history: history{view: view}, heaviest: -1}
	if f.runs = append(f.runs, r); f.Float32 {
		r.stored, r.own = storage.NewFloat32(f.world), New(f.renderer, f.world, view)
		view.Storage = r.stored
	}
}

func (f *flight) fly() error {
	if err := f.skip(); err != nil {
		return err
	}
	if err := f.start(); err != nil {
		return err
	}
	for n := 1; n <= f.Frames; n++ {
		if err := f.ctx.Err(); err != nil {
			return err
		}
		if err := f.frame(n); err != nil {
			return err
		}
		if f.Progress != nil {
			f.Progress(n)
		}
	}
	return f.play()
}

// skip runs the world and the origin updates up to the start, and makes no list.
func (f *flight) skip() error {
	for range f.skippedTicks() {
		f.scout.nextFrame()
		err := cmp.Or(f.ctx.Err(), f.worst.meter.view.Skip(f.Size.X, f.Size.Y))
		for _, r := range f.runs {
			err = cmp.Or(err, r.view.Skip(f.Size.X, f.Size.Y))
		}
		if err := cmp.Or(err, f.world.Step(tick)); err != nil {
			return err
		}
	}
	return nil
}

// start gives the first frame's jitter something to be measured from.
func (f *flight) start() error {
	if err := cmp.Or(f.world.Step(0), f.renderer.Begin(f.Size.X, f.Size.Y)); err != nil {
		return err
	}
	for _, r := range f.runs {
		if err := f.prepare(r); err != nil {
			return err
		}
	}
	if err := f.measure(0); err != nil || f.Untimed {
		return err
	}
	// Drawn all but off the picture, it builds shaders, meshes and textures at the cost of one pixel.
	return errors.Join(f.renderer.Draw(f.worst.meter.list, f.Size.Sub(image.Pt(1, 1))), f.renderer.Finish())
}

// prepare does a view's part of a frame, up to the drawing.
func (f *flight) prepare(r *run) (err error) {
	if r.list, err = r.view.Update(f.Size.X, f.Size.Y); err != nil {
		return err
	}
	return f.renderer.Probe(r.list, nil) // which uploads the instances, and no more
}

func (f *flight) frame(n int) error {
	start := stopwatch.Now()
	if err := cmp.Or(f.world.Step(tick), f.renderer.Begin(f.Size.X, f.Size.Y)); err != nil {
		return err
	}
	stepping := stopwatch.Since(start)
	for turn := range f.runs {
		if err := f.timeFrame(f.runs[(n+turn)%len(f.runs)], n, stepping); err != nil {
			return err
		}
	}
	return f.measure(n)
}

// timeFrame makes a view's list, and draws it if the frame is one of the sample.
func (f *flight) timeFrame(r *run, n int, stepping time.Duration) error {
	uploaded, start := f.renderer.Stats().UploadBytes, stopwatch.Now()
	if err := f.prepare(r); err != nil {
		return err
	}
	took, rebased, rebuilt := stepping+stopwatch.Since(start), r.rebased(), r.list.Rebuilt
	r.scene = append(r.scene, took)
	r.result.UploadBytes += f.renderer.Stats().UploadBytes - uploaded
	r.result.Rebuilt += int64(rebuilt)

	spread := int64(n)*int64(f.Timed)%int64(f.Frames) < int64(f.Timed)
	if heavy := rebased && rebuilt > r.heaviest+max(r.heaviest/4, 0); f.Untimed || !spread && !heavy {
		return nil
	}
	drawing, err := f.draw(r.list)
	took += drawing
	if r.drawn = append(r.drawn, took); spread {
		r.spread = append(r.spread, took)
	}
	if rebased {
		r.heaviest, r.result.RebaseFrame = max(r.heaviest, rebuilt), max(r.result.RebaseFrame, took)
	}
	return err
}

// draw times the drawing of a list. If that had to build a shader, a mesh or a texture, it draws again.
func (f *flight) draw(list *drawlist.List) (took time.Duration, err error) {
	for range 2 {
		held, start := f.renderer.Stats().Resources, stopwatch.Now()
		err = cmp.Or(f.renderer.Draw(list, image.Point{}), f.renderer.Finish())
		if took = stopwatch.Since(start); err != nil || f.renderer.Stats().Resources <= held {
			break
		}
	}
	return took, err
}

// measure reads every view as flown, and then perhaps the worst case. Frame 0 is the start, and is not kept.
func (f *flight) measure(n int) error {
	m := f.worst.meter
	f.played = int64(n)
	f.scout.nextFrame()
	if err := f.look(); err != nil {
		return err
	}
	list := m.list
	if list.Drawn > f.mostDrawn {
		f.busiest, f.mostDrawn = f.world.Camera, list.Drawn
	}
	for _, r := range f.runs {
		reading, err := r.read(m)
		if err != nil {
			return err
		}
		if n > 0 {
			r.result.Readings = append(r.result.Readings, reading)
		}
	}
	if f.worst.takeView(n%max(30, f.Frames/40) == 0) {
		return f.measureWorst()
	}
	return nil
}

// look places the scout's probes in the present view, which takes no GPU.
func (f *flight) look() error {
	m := f.worst.meter
	list, err := m.view.Update(f.Size.X, f.Size.Y)
	if err == nil {
		err = m.placeProbes(list)
	}
	f.views = append(f.views, Sensitivity{float64(f.played) * tick, m.sensitivityByAxis()})
	return err
}

func (r *run) read(shared *Meter) (Reading, error) {
	if r.stored == nil {
		return shared.read(&r.history, r.list)
	}
	r.result.Drift, r.result.Stalls = r.stored.Drift(), r.stored.Stalls()
	if err := r.own.placeProbes(r.list); err != nil {
		return Reading{}, err
	}
	return r.own.read(&r.history, r.list)
}

func (f *flight) measureWorst() error {
	for _, r := range f.runs {
		if math.IsInf(r.result.Reach, 1) || !f.stillPlays(r) {
			continue
		}
		pixels, reach, err := f.worst.measure(r.view.Frame().Strategy(), math.Inf(1))
		if err != nil {
			return err
		}
		if pixels >= r.result.Worst {
			r.result.Worst, r.result.Reach = pixels, reach
		}
	}
	if f.tuner == nil {
		return nil
	}
	return f.tuner.fit(&f.worst)
}

func (f *flight) results() ([]Result, error) {
	for _, r := range f.runs {
		if err := f.findLimit(r); err != nil {
			return nil, err
		}
	}
	var hierarchy storage.Hierarchy
	if f.rounded != nil {
		hierarchy = f.rounded.Hierarchy()
	}
	if err := f.timeRebases(); err != nil {
		return nil, err
	}
	results := make([]Result, len(f.runs))
	for i, r := range f.runs {
		results[i] = r.summary()
		results[i].Played, results[i].Sensitivities, results[i].Hierarchy = float64(f.played)*tick, f.views, hierarchy
		if f.tuner != nil && !(r.float64Limit() > f.Tolerance) {
			results[i].Tuning, results[i].Range = f.tuner.tuning, r.steadyRange(f.tuner)
		}
	}
	return results, nil
}

// findLimit says what a strategy's reach depends on, and whether it has one even if nothing was in view.
func (f *flight) findLimit(r *run) (err error) {
	s := r.view.Frame().Strategy()
	if f.worst.views == 0 {
		f.scout.focus.Nearest = 0 // unknown
		roots, err := farthestRoots(s, f.scout.focus, f.worst.topSpeed())
		if err != nil {
			return err
		}
		if r.result.Reach = reachOf(roots, f.scout.focus.Anchor); len(roots) == 0 {
			r.result.Worst = math.Inf(1)
		}
	}
	r.result.SpeedBound, err = f.worst.dependsOnSpeed(s)
	return err
}

func (r *run) float64Limit() (pixels float64) {
	for reading := range r.result.All() {
		pixels = max(pixels, reading.Float64)
	}
	return pixels
}

// steadyRange halves the tuned threshold until no reading within it is over the tolerance.
func (r *run) steadyRange(t *tuner) float64 {
	within := t.tuning.Threshold
	for reading := range r.result.All() {
		if !(reading.Error <= t.tolerance) || reading.Lost > 0 {
			within = min(within, thresholdUnder(reading.Reach/2))
		}
	}
	return within
}

func (r *run) summary() Result {
	sum := r.result
	squares, tracked := 0.0, 0
	for _, reading := range sum.Readings {
		sum.Error = max(sum.Error, reading.Error)
		sum.Lost += int64(reading.Lost)
		if reading.Rebased {
			sum.Rebases++
			sum.Pop = max(sum.Pop, reading.Jitter)
		}
		if reading.Tracked > 0 {
			squares += reading.Jitter * reading.Jitter
			tracked++
		}
	}
	sum.Jitter = math.Sqrt(squares / float64(max(tracked, 1)))
	for reading := range sum.All() {
		sum.Worst = max(sum.Worst, reading.Error, reading.Float64)
	}
	sum.Timed, sum.Frame = len(r.drawn), stats.Percentile(r.spread, 50)
	sum.Frame99, sum.Scene = stats.Percentile(r.drawn, 99), stats.Percentile(r.scene, 50)
	return sum
}
