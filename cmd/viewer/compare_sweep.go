package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/internal/loop"
	"example.com/farplane/internal/report"
	"example.com/farplane/internal/units"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/render/meter"
	"example.com/farplane/scene"
)

// comparison is a run of the compare command.
type comparison struct {
	*compareCommand
	console *console
	report  *report.Report
	job     *longJob

	unused  *scene.World // loaded, and not yet flown
	courses map[flight]meter.Course
	tuning  meter.Tuning
	riding  bool // the camera had a parent
}

// measure fills in the report.
func (s *comparison) measure() (err error) {
	if s.unused, err = s.load(s.console); err != nil {
		return err
	}
	if err := s.applyDefaults(s.unused); err != nil {
		return errors.Join(err, s.unused.Close())
	}
	s.job = s.console.startJob(fmt.Sprintf("measuring %d runs", s.runCount()))
	defer s.job.end()
	if err := s.survey(); err != nil {
		return err
	}
	if err := s.offScreen(render.Auto, s.sweep); err != nil || s.Out == "" {
		return err
	}
	return s.offScreen(render.High, s.addCloseUps)
}

// inWorld calls f with a fresh world, whose camera is at the start of a flight.
func (s *comparison) inWorld(name flight, distance *float64, f func(*scene.World) error) (err error) {
	w := s.unused
	if s.unused = nil; w == nil {
		if w, err = s.read(s.console, nil); err != nil {
			return err
		}
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	start := s.addTo(loop.Start{Site: s.Site, Distance: distance})
	if name != pathFlight {
		start.Flight = string(name)
	}
	if err := start.Apply(w); err != nil {
		return usageError{err}
	}
	return f(w)
}

// distances returns where to start the camera. Nil is where the scene puts it.
func (s *comparison) distances() (list []*float64) {
	for i := range s.Distance {
		list = append(list, (*float64)(&s.Distance[i]))
	}
	if list == nil {
		return []*float64{nil}
	}
	return list
}

func (s *comparison) strategies() (list []origin.Strategy) {
	for _, c := range s.Strategy {
		list = append(list, c.Strategy)
	}
	return list
}

func (s *comparison) trial() meter.Trial {
	return meter.Trial{
		Size: image.Point(s.Size), Skip: float64(s.Time), Frames: int(s.Frames), Timed: int(s.Timed),
		TopSpeed: s.report.TopSpeed, Tolerance: float64(s.Tolerance),
		RootInUniverse: s.Anchor == "universe", Float32: s.report.Storage == "float32",
	}
}

// maxSurvey is the most of a path that is searched for its top speed, in seconds.
const maxSurvey = 4 * 3600

// survey flies each flight at length, for its rates of rebases and its top speed. Neither depends on the distance.
func (s *comparison) survey() error {
	s.courses = map[flight]meter.Course{}
	nearest := slices.MinFunc(s.distances(), func(a, b *float64) int { return cmp.Compare(math.Abs(*a), math.Abs(*b)) })
	for _, name := range s.Flight {
		err := s.inWorld(name, nearest, func(w *scene.World) (err error) {
			trial := s.trial()
			trial.Progress, trial.SurveySeconds = func(int) { s.job.show() }, min(s.pathSeconds(), maxSurvey)
			s.courses[name], err = meter.Survey(s.console.ctx, w, trial, s.strategies()...)
			return err
		})
		if err != nil {
			return err
		}
		s.report.TopSpeed = max(s.report.TopSpeed, s.courses[name].TopSpeed)
	}
	return nil
}

func (s *comparison) sweep(r *render.Renderer) error {
	s.report.Driver = r.Driver().String()
	s.tuning = meter.Tuning{Cell: math.Inf(1), Threshold: math.Inf(1), Period: math.Inf(1)}
	for _, name := range s.Flight {
		for _, distance := range s.distances() {
			if err := s.inWorld(name, distance, func(w *scene.World) error { return s.fly(r, w, name, distance) }); err != nil {
				return err
			}
		}
	}
	s.addTuning()
	s.addNotes(r)
	return nil
}

// fly adds a run of each strategy to the report.
func (s *comparison) fly(r *render.Renderer, w *scene.World, name flight, distance *float64) error {
	camera, err := w.Camera.UniversePosition()
	if err != nil {
		return err
	}
	run := report.Run{Flight: string(name), Frames: int(s.Frames), DistanceM: largestCoordinate(camera)}
	if distance != nil {
		run.DistanceM = *distance
	}
	run.SceneM, s.report.FOV = sceneRadius(w, camera), cmp.Or(w.Camera.FOV, 60)

	trial := s.trial()
	trial.Progress = func(done int) {
		if w.StreamStats().Tiles > 0 {
			run.SceneM = 0 // what is streamed may have no end
		}
		s.riding = s.riding || w.Camera.Parent != hp.Transform{}
		s.job.advance(int64(len(s.report.Runs))*int64(s.Frames)+int64(done)*int64(len(s.Strategy)), int64(s.runCount())*int64(s.Frames))
		s.job.show()
	}
	results, err := meter.Compare(s.console.ctx, r, w, trial, s.strategies()...)
	if err != nil {
		return fmt.Errorf("%s at %s: %w", name, units.ShortLength(run.DistanceM), err)
	}
	for i := range results {
		run.Strategy = s.Strategy[i].name
		s.report.Runs = append(s.report.Runs, filledRun(run, &results[i], s.courses[name].Rates[i]))
	}
	s.tuning = s.tuning.Min(results[0].Tuning)
	return nil
}

// largestCoordinate is what sets the float32 step at a position.
func largestCoordinate(p mgl64.Vec3) float64 {
	return max(math.Abs(p[0]), math.Abs(p[1]), math.Abs(p[2]))
}

// sceneRadius returns a distance from the origin that neither the camera nor any object is beyond.
func sceneRadius(w *scene.World, camera mgl64.Vec3) float64 {
	contents := w.Contents()
	var corner mgl64.Vec3
	for i := range corner {
		corner[i] = max(-contents.Min[i], contents.Max[i])
	}
	return max(corner.Len(), camera.Len())
}

func filledRun(run report.Run, r *meter.Result, rate meter.Rate) report.Run {
	ms := func(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
	run.ErrorPxMax, run.JitterPxRMS, run.PopPxMax, run.ProbesLost = r.Error, r.Jitter, r.Pop, r.Lost
	run.ErrorPxWorst, run.ReachM, run.RangeM, run.SpeedBound = r.Worst, r.Reach, r.Tuning.Threshold, r.SpeedBound
	run.Rebases, run.MatricesRebuilt, run.UploadBytes = r.Rebases, r.Rebuilt, r.UploadBytes
	run.RebasesPerKm, run.RebasesPerMin = rate.PerKm, rate.PerMinute
	run.DriftMMax, run.Stalls = r.Drift, r.Stalls
	run.RebaseMs, run.RebaseMsP25, run.RebaseMsP75 = ms(r.RebaseCost.Median), ms(r.RebaseCost.Low), ms(r.RebaseCost.High)
	run.FramesTimed, run.FrameMsP50, run.FrameMsP99 = r.Timed, ms(r.Frame), ms(r.Frame99)
	run.RebaseFrameMsMax, run.SceneMsP50 = ms(r.RebaseFrame), ms(r.Scene)
	run.NearestM = math.Inf(1)
	for _, reading := range r.Readings {
		run.Probes += int64(reading.Probes)
		run.NearestM, run.BoundPx = min(run.NearestM, reading.Nearest), max(run.BoundPx, reading.Bound)
		run.Float64Px = max(run.Float64Px, reading.Float64)
		run.ErrorPx, run.Rebased = append(run.ErrorPx, reading.Error), append(run.Rebased, reading.Rebased)
	}
	return run
}

// addTuning writes the tuned settings as --strategy takes them.
func (s *comparison) addTuning() {
	add := func(value float64, setting fmt.Stringer) {
		if value > 0 && !math.IsInf(value, 1) {
			s.report.Tuned = append(s.report.Tuned, setting.String())
		}
	}
	add(s.tuning.Cell, origin.Grid{Cell: s.tuning.Cell})
	add(s.tuning.Threshold, origin.Distance{Threshold: s.tuning.Threshold})
	if s.report.TopSpeed > 0 {
		add(s.tuning.Period, origin.Timer{Period: s.tuning.Period})
	}
}

func (s *comparison) addNotes(r *render.Renderer) {
	note := func(format string, args ...any) {
		s.report.Notes = append(s.report.Notes, fmt.Sprintf(format, args...))
	}
	if len(s.Distance) == 0 {
		note("The scene was measured where it lies; its distance is the camera's largest coordinate. To try others, give --distance.")
	}
	if trial := s.trial(); s.riding && !trial.RootInUniverse && !trial.Float32 {
		note("The camera rides an object, and the root rides with it, so that object's speed calls for no rebase. If your engine keeps its origin in the world, give --anchor universe.")
	}
	if whole := math.Ceil(s.pathSeconds() / loop.Tick); whole > float64(s.Frames) {
		note("Only %d of the path's %.0f frames were measured; to measure more, give --frames.", s.Frames, whole)
	}
	for _, name := range s.Flight {
		if at := s.courses[name].Closer; at > 0 {
			note("After the frames that were measured, %s comes more than twice as close to a surface, and so may shake more. To measure that too, give --frames %.0f.",
				name, math.Ceil((at-float64(s.Time))/loop.Tick))
		}
	}
	if s.Timed < s.Frames {
		note("Error and counts cover all %d frames of each run. Times are from %d evenly spread frames, and the heaviest rebase frames; to draw more, give --timed.", s.Frames, s.Timed)
	}
	if r.Driver().Software {
		note("This driver draws on the CPU, so drawing dwarfs the cost of a rebase. That cost is therefore timed by itself.")
	}
}
