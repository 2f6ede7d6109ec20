package meter

import (
	"cmp"
	"math"
	"slices"

	"example.com/farplane/scene"
)

// search follows a flight after its frames. Every step finds the nearest bounds, which is cheap. Probes are
// placed where the view may have changed, and the GPU measures the views that would show more error than any before.
type search struct {
	end int64 // the last step

	// As of the last look.
	step    int64
	camera  scene.Camera
	bounds  float64 // metres to the nearest bounds in view
	nearest float64 // metres to the nearest probe

	drift float64 // the record of sensitivity times steps played
}

const (
	// A view is looked at anew after a move of this part of the way to its nearest surface, or a turn of these radians.
	lookMove, lookTurn = 0.1, 0.1
	// Something may come into view meanwhile, so it is also looked at every lookEvery steps. Where
	// the bounds would tell of that, or the camera is at rest, idleLooks in a flight are enough.
	lookEvery, idleLooks = 10, 20_000
	// Drift is read about driftReadings times, and the worst case sampled worstReadings times, besides the records.
	driftReadings, worstReadings = 240, 4
)

// play flies on to the end of the trial.
func (f *flight) play() error {
	s := search{end: int64(math.Ceil(f.Play/tick - 1e-6))}
	for f.played < s.end && slices.ContainsFunc(f.runs, f.stillPlays) {
		f.played++
		f.scout.nextFrame()
		if err := cmp.Or(f.ctx.Err(), f.world.Step(tick), f.worst.meter.view.Skip(f.Size.X, f.Size.Y)); err != nil {
			return err
		}
		if f.OnStep != nil && f.OnStep(float64(f.played)*tick) {
			s.end = f.played
		}
		if err := f.playStep(&s); err != nil {
			return err
		}
	}
	return nil
}

func (f *flight) stillPlays(r *run) bool {
	return f.MaxError == 0 || max(r.result.Worst, r.latest) <= f.MaxError
}

func (f *flight) playStep(s *search) error {
	sample := s.isOneOf(worstReadings, f.played)
	read := sample || f.Float32 && s.isOneOf(driftReadings, f.played)
	if read || s.changed(f) {
		if err := s.look(f); err != nil {
			return err
		}
		sample = f.worst.takeView(sample)
		if drift := f.worst.meter.sensitivity() * float64(f.played); f.Float32 && drift > recordMargin*s.drift {
			s.drift, read = drift, true
		}
	}
	for _, r := range f.runs {
		if err := f.follow(r, read || sample); err != nil {
			return err
		}
	}
	if sample {
		return f.measureWorst()
	}
	return nil
}

// isOneOf reports whether a step is the last, or one of about count others. Their spacing is
// no whole number of seconds, so that they do not all fall on one phase of a flight that repeats.
func (s *search) isOneOf(count, step int64) bool { return step == s.end || step%(s.end/count+7) == 0 }

// changed reports whether the view may differ from that of the last look.
func (s *search) changed(f *flight) bool {
	focus, camera := &f.scout.focus, &f.world.Camera
	every := max(lookEvery, s.end/idleLooks)
	if enclosed := s.bounds < s.nearest/4; enclosed && camera.Position != s.camera.Position {
		every = lookEvery
	}
	if focus.Teleported || camera.Parent != s.camera.Parent || camera.FOV != s.camera.FOV ||
		focus.Nearest < (1-lookMove)*s.bounds || f.played-s.step >= every {
		return true
	}
	if float64(f.played)*tick > cmp.Or(f.SurveySeconds, surveySeconds) {
		return false
	}
	turned := math.Abs(camera.Rotation.Normalize().Dot(s.camera.Rotation.Normalize())) < math.Cos(lookTurn/2)
	return turned || metres(camera.Parent, camera.Position.Sub(s.camera.Position)) > lookMove*s.nearest
}

func (s *search) look(f *flight) error {
	m := f.worst.meter
	m.hurried = true
	if err := f.look(); err != nil {
		return err
	}
	s.step, s.camera, s.bounds, s.nearest = f.played, f.world.Camera, f.scout.focus.Nearest, math.Inf(1)
	for i := range m.probes {
		if p := &m.probes[i]; p.on != unplaced {
			s.nearest = min(s.nearest, p.sight.distance)
		}
	}
	return nil
}

// follow takes a run through one step after the frames, and perhaps reads its view as flown.
func (f *flight) follow(r *run, read bool) (err error) {
	if !f.stillPlays(r) {
		return nil
	}
	if !read {
		return r.view.Skip(f.Size.X, f.Size.Y)
	}
	if r.list, err = r.view.Update(f.Size.X, f.Size.Y); err != nil {
		return err
	}
	if r.own != nil { // its own probes are of a view long past
		copy(r.own.probes, f.worst.meter.probes)
	}
	reading, err := r.read(f.worst.meter)
	reading.Jitter, reading.Tracked, reading.Rebased = 0, 0, false
	r.result.Searched, r.latest = append(r.result.Searched, reading), reading.Error
	return err
}
