package meter

import (
	"cmp"
	"context"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/origin"
	"example.com/farplane/scene"
)

// SurveyResult is what [Survey] found on a long flight.
type SurveyResult struct {
	TopSpeed float64 // metres a second; a teleport has none
	Rates    []Rate  // one for each strategy
}

// Rate is how often a strategy rebases.
type Rate struct {
	PerKm     float64 // NaN if the camera stood still
	PerMinute float64
}

const (
	surveySeconds = 60
	// fewRebases is too few to give a rate.
	fewRebases = 20
)

// Survey flies a trial at length, with no picture, and counts each
// strategy's rebases. For one that makes few, the rate is that of flying straight on at the
// flight's mean speed, past surfaces as near as those at its start. The world moves on.
func Survey(ctx context.Context, w *scene.World, t Trial, strategies ...origin.Strategy) (SurveyResult, error) {
	if err := t.begin(w); err != nil {
		return SurveyResult{}, err
	}
	s := survey{counts: make([]rebaseCount, len(strategies))}
	view, err := t.newView(w, &s.scout)
	if err != nil {
		return SurveyResult{}, err
	}
	defer view.Close()
	for i, strategy := range strategies {
		if s.counts[i].frame, err = origin.NewFrame(origin.Config{Strategy: strategy}); err != nil {
			return SurveyResult{}, err
		}
	}
	frames := max(int64(t.Frames), int64(math.Ceil(cmp.Or(t.SurveySeconds, surveySeconds)*60)))
	for n := -t.skippedTicks(); ; n++ {
		if err := s.look(view, t.Size, n == 0); err != nil {
			return SurveyResult{}, err
		}
		s.pinned = view.Home().Frame.Root().Position != s.scout.focus.Position
		if err := s.follow(n > 0); err != nil {
			return SurveyResult{}, err
		}
		if t.Progress != nil {
			t.Progress(int(max(n, 0)))
		}
		if n == frames {
			return s.course(float64(frames) * tick)
		}
		if err := cmp.Or(ctx.Err(), w.Step(tick)); err != nil {
			return SurveyResult{}, err
		}
	}
}

type survey struct {
	scout   scout
	counts  []rebaseCount
	pinned  bool       // the camera is in a scope whose root never moves
	flown   float64    // metres
	heading mgl64.Vec3 // of the last move
	opening float64    // metres to the nearest surface at the start
}

type rebaseCount struct {
	frame              *origin.Frame
	inFlight, teleport float64
}

// look runs the origin update. At the start it makes a list too, so that the nearest surface may be a streamed one.
func (s *survey) look(view *scene.View, size image.Point, start bool) error {
	s.scout.nextFrame()
	if !start {
		return view.Skip(size.X, size.Y)
	}
	_, err := view.Update(size.X, size.Y)
	s.scout.nextFrame()
	err = cmp.Or(err, view.Skip(size.X, size.Y))
	s.opening = s.scout.focus.Nearest
	return err
}

// follow shows the present frame to every strategy.
func (s *survey) follow(counted bool) error {
	focus := s.scout.focus
	if counted && s.scout.moved != (mgl64.Vec3{}) {
		s.flown, s.heading = s.flown+metres(focus.Anchor, s.scout.moved), s.scout.moved
	}
	for i := range s.counts {
		c := &s.counts[i]
		switch shifted, err := c.frame.Update(focus); {
		case err != nil:
			return err
		case !shifted || !counted || s.pinned:
		case focus.Teleported:
			c.teleport++
		default:
			c.inFlight++
		}
	}
	return nil
}

func (s *survey) course(seconds float64) (SurveyResult, error) {
	course := SurveyResult{TopSpeed: s.scout.topSpeed}
	s.scout.focus.Nearest = s.opening
	for _, c := range s.counts {
		if c.inFlight < fewRebases && s.flown > 0 && !s.pinned {
			perMetre, err := straightRate(c.frame.Strategy(), s.scout.focus, s.heading, s.flown/seconds)
			if err != nil {
				return SurveyResult{}, err
			}
			c.inFlight = perMetre * s.flown
		}
		rate := Rate{math.NaN(), (c.inFlight + c.teleport) / seconds * 60}
		if s.flown > 0 {
			rate.PerKm = (c.inFlight + c.teleport) / s.flown * 1000
		}
		course.Rates = append(course.Rates, rate)
	}
	return course, nil
}
