package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.com/farplane/internal/units"
)

// trial is a flight at a distance.
type trial struct {
	flight   string
	distance float64
}

func (r *Run) trial() trial { return trial{r.Flight, r.DistanceM} }

func (t trial) String() string { return t.flight + " at " + units.ShortLength(t.distance) }

// sweep is a report's runs, gathered by strategy.
type sweep struct {
	limit      float64   // pixels
	focal      float64   // pixels for each unit of tangent
	flights    []string  // as first met
	distances  []float64 // nearest first
	trials     []trial
	strategies []*summary // as first met
}

// summary is all the runs of one strategy.
type summary struct {
	name     string
	runs     []*Run // nearest first
	worst    *Run
	steady   bool // in every run
	complete bool // it ran every trial
	rebases  int64

	frameMs, sceneMs float64 // the mean of the runs' medians
	matrices, upload float64 // for each frame
}

func (r *Report) sweep() *sweep {
	s := &sweep{limit: r.limit(), focal: float64(r.Height) / 2 / math.Tan(r.FOV*math.Pi/360)}
	for i := range r.Runs {
		run := &r.Runs[i]
		s.flights = include(s.flights, run.Flight)
		s.distances = include(s.distances, run.DistanceM)
		s.trials = include(s.trials, run.trial())
		m := s.named(run.Strategy)
		if m == nil {
			m = &summary{name: run.Strategy}
			s.strategies = append(s.strategies, m)
		}
		m.runs = append(m.runs, run)
	}
	slices.SortStableFunc(s.distances, nearer)
	for _, m := range s.strategies {
		m.total(s)
	}
	return s
}

func include[T comparable](list []T, v T) []T {
	if slices.Contains(list, v) {
		return list
	}
	return append(list, v)
}

func keep[T any](list []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(v T) bool { return !wanted(v) })
}

func nearer(a, b float64) int { return cmp.Compare(math.Abs(a), math.Abs(b)) }

func (s *sweep) named(name string) *summary {
	for _, m := range s.strategies {
		if m.name == name {
			return m
		}
	}
	return nil
}

func (s *sweep) farthest() float64 { return s.distances[len(s.distances)-1] }

func (m *summary) total(s *sweep) {
	slices.SortStableFunc(m.runs, func(a, b *Run) int { return nearer(a.DistanceM, b.DistanceM) })
	m.worst = slices.MaxFunc(m.runs, byError)
	m.steady = m.firstFailure(s.limit) == nil
	m.complete = !slices.ContainsFunc(s.trials, func(t trial) bool { return m.run(t) == nil })
	frames := 0
	for _, r := range m.runs {
		frames += r.Frames
		m.rebases += r.Rebases
		m.frameMs += r.FrameMsP50 / float64(len(m.runs))
		m.sceneMs += r.SceneMsP50 / float64(len(m.runs))
		m.matrices += float64(r.MatricesRebuilt)
		m.upload += float64(r.UploadBytes)
	}
	m.matrices /= float64(max(frames, 1))
	m.upload /= float64(max(frames, 1))
}

// byError orders runs from the least error to the most, and NaN last.
func byError(a, b *Run) int { return cmp.Compare(-b.ErrorPxMax, -a.ErrorPxMax) }

// kind is the strategy's name without its parameter.
func (m *summary) kind() string {
	kind, _, _ := strings.Cut(m.name, ":")
	return kind
}

func (m *summary) run(t trial) *Run {
	for _, r := range m.runs {
		if r.trial() == t {
			return r
		}
	}
	return nil
}

// firstFailure returns the worst of the nearest runs that are not steady, or nil.
func (m *summary) firstFailure(limit float64) *Run {
	failed := keep(m.runs, func(r *Run) bool { return !r.steady(limit) })
	if len(failed) == 0 {
		return nil
	}
	return slices.MaxFunc(keep(failed, func(r *Run) bool { return nearer(r.DistanceM, failed[0].DistanceM) == 0 }), byError)
}

// reach returns the farthest distance up to which every run is steady, if there is one.
func (m *summary) reach(limit float64) (metres float64, ok bool) {
	failure := m.firstFailure(limit)
	for _, r := range m.runs {
		if failure == nil || nearer(r.DistanceM, failure.DistanceM) < 0 {
			metres, ok = r.DistanceM, true
		}
	}
	return metres, ok
}
