package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"example.com/farplane/internal/loop"
	"example.com/farplane/internal/report"
	"example.com/farplane/internal/units"
	"example.com/farplane/render"
	"example.com/farplane/render/meter"
	"example.com/farplane/scene"
)

// comparison is a sweep under way.
type comparison struct {
	*compareCommand
	console  *console
	renderer *render.Renderer
	report   *report.Report
	job      *longJob
}

// sweep runs the strategies in turn on each flight and distance, so that those
// that are compared are timed under the same load.
func (s *comparison) sweep() error {
	s.report.Driver = s.renderer.Driver().String()
	distances := []*float64{nil}
	if len(s.Distance) > 0 {
		distances = distances[:0]
		for i := range s.Distance {
			distances = append(distances, (*float64)(&s.Distance[i]))
		}
	}
	s.job = s.console.startJob(fmt.Sprintf("measuring %d runs", s.runCount()))
	defer s.job.end()
	for i, flight := range s.Flight {
		for _, distance := range distances {
			var pictures extremes
			for _, c := range s.Strategy {
				if err := s.measure(c, string(flight), distance); err != nil {
					return err
				}
				if err := s.keepPicture(&pictures, i == 0); err != nil {
					return err
				}
			}
			s.addPair(&pictures, i == 0)
		}
	}
	s.addNotes()
	return nil
}

// measure adds one run to the report. Each has a world of its own, so that all see the same frames.
func (s *comparison) measure(c candidate, flight string, distance *float64) (err error) {
	w, err := s.freshWorld()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	if err := (loop.Start{Site: s.Site, Distance: distance}).Apply(w); err != nil {
		return usageError{err}
	}
	run := report.Run{Strategy: c.name, Flight: flight, Frames: int(s.Frames)}
	if run.DistanceM, err = startingDistance(w, distance); err != nil {
		return err
	}
	s.report.FOV = cmp.Or(w.Camera.FOV, 60)
	result, err := meter.Run(s.console.ctx, s.renderer, w, meter.Trial{
		Strategy: c.Strategy, Flight: flight, Size: image.Point(s.Size), Skip: float64(s.Time), Frames: int(s.Frames), Timed: int(s.Timed),
		Progress: func(done int) {
			s.job.advance(int64(len(s.report.Runs))*int64(s.Frames)+int64(done), int64(s.runCount())*int64(s.Frames))
			s.job.show()
		},
	})
	if err != nil {
		return fmt.Errorf("%s on %s at %s: %w", c.name, flight, units.ShortLength(run.DistanceM), err)
	}
	fillRun(&run, &result)
	s.report.Runs = append(s.report.Runs, run)
	return nil
}

// freshWorld loads the scene. The first time, it shows the warnings, and refuses a flight that cannot be flown.
func (s *comparison) freshWorld() (*scene.World, error) {
	if len(s.report.Runs) > 0 {
		return scene.Load(s.Scene, s.readOptions())
	}
	w, err := s.load(s.console)
	if err == nil && slices.Contains(s.Flight, "track") && w.Contents().Points == 0 {
		return nil, errors.Join(usageError{errors.New("the track flight follows a GPX or CSV track, and this scene has none; use another flight")}, w.Close())
	}
	return w, err
}

// startingDistance returns the distance that was asked for, or else the camera's
// largest coordinate, which is what sets the float32 step.
func startingDistance(w *scene.World, asked *float64) (float64, error) {
	if asked != nil {
		return *asked, nil
	}
	p, err := w.Camera.UniversePosition()
	return max(math.Abs(p[0]), math.Abs(p[1]), math.Abs(p[2])), err
}

func fillRun(run *report.Run, r *meter.Result) {
	ms := func(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
	run.ErrorPxMax, run.JitterPxRMS, run.PopPxMax, run.ProbesLost = r.Error, r.Jitter, r.Pop, r.Lost
	run.Rebases, run.MatricesRebuilt, run.UploadBytes = r.Rebases, r.Rebuilt, r.UploadBytes
	run.FramesTimed, run.FrameMsP50, run.FrameMsP99 = r.Timed, ms(r.Frame), ms(r.Frame99)
	run.RebaseFrameMsMax, run.SceneMsP50 = ms(r.RebaseFrame), ms(r.Scene)
	run.NearestM = math.Inf(1)
	for _, reading := range r.Readings {
		run.Probes += int64(reading.Probes)
		run.NearestM, run.BoundPx = min(run.NearestM, reading.Nearest), max(run.BoundPx, reading.Bound)
		run.ErrorPx, run.Rebased = append(run.ErrorPx, reading.Error), append(run.Rebased, reading.Rebased)
	}
}

func (s *comparison) addNotes() {
	note := func(format string, args ...any) {
		s.report.Notes = append(s.report.Notes, fmt.Sprintf(format, args...))
	}
	if len(s.Distance) == 0 {
		note("The scene was measured where it lies; its distance is the camera's largest coordinate. To try others, give --distance.")
	}
	if s.Timed < s.Frames {
		note("Error and counts cover all %d frames of each run. Times are from %d evenly spread frames, and the heaviest rebase frames; to draw more, give --timed.", s.Frames, s.Timed)
	}
	if s.renderer.Driver().Software {
		note("This driver draws on the CPU, so drawing dwarfs the cost of a rebase. The scene time and the counts show that cost on any machine.")
	}
}
