package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.com/farplane/internal/stats"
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
	limit      float64 // pixels
	focal      float64 // pixels for each unit of tangent
	topSpeed   float64 // metres a second
	tuning     Tuning
	float32    bool      // positions were stored so
	flights    []string  // as first met
	distances  []float64 // nearest first
	trials     []trial
	strategies []*summary // as first met
	styles     map[string]style
}

// summary is all the runs of one strategy.
type summary struct {
	name     string
	runs     []*Run // nearest first
	probed   []*Run // those in which some surface was in view
	worst    *Run
	steady   bool // in every run that was probed, and there is one
	complete bool // it ran every trial

	speedBound bool
	safeRange  float64 // metres: the farthest that the root may get
	nearest    float64 // metres to the nearest probe
	drift      float64 // metres
	stalls     int64

	perMinute                       float64 // rebases, on the flight that makes the most
	rebaseMs, rebaseLow, rebaseHigh float64 // the medians of the runs' medians and quartiles
	frameMs                         float64 // the mean of the runs' medians
	matrices, upload                float64 // for each frame
}

// msPerMinute is the cost of a long flight.
func (m *summary) msPerMinute() float64 { return m.perMinute * m.rebaseMs }

func (r *Report) sweep() *sweep {
	s := &sweep{limit: r.limit(), focal: float64(r.Height) / 2 / math.Tan(r.FOV*math.Pi/360), topSpeed: r.TopSpeed, tuning: r.Tuning, float32: r.Storage == "float32"}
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
	s.styles = s.chooseStyles()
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
	m.probed = keep(m.runs, func(r *Run) bool { return !r.blind() })
	if m.worst = slices.MaxFunc(m.runs, byError); len(m.probed) > 0 {
		m.worst = slices.MaxFunc(m.probed, byError)
	}
	m.steady = len(m.probed) > 0 && !slices.ContainsFunc(m.probed, func(r *Run) bool { return !r.steady(s.limit) })
	m.complete = !slices.ContainsFunc(s.trials, func(t trial) bool { return m.run(t) == nil })
	m.safeRange, m.nearest = math.Inf(1), math.Inf(1)
	for _, r := range m.probed {
		m.safeRange, m.nearest = min(m.safeRange, r.safeRange(s.limit)), min(m.nearest, r.NearestM)
	}
	frames := 0
	var medians, lows, highs []float64
	for _, r := range m.runs {
		frames += r.Frames
		m.speedBound = m.speedBound || r.SpeedBound
		m.drift, m.stalls = max(m.drift, r.DriftMMax), m.stalls+r.Stalls
		m.perMinute = max(m.perMinute, r.RebasesPerMin)
		medians, lows, highs = append(medians, r.RebaseMs), append(lows, r.RebaseMsP25), append(highs, r.RebaseMsP75)
		m.frameMs += r.FrameMsP50 / float64(len(m.runs))
		m.matrices += float64(r.MatricesRebuilt)
		m.upload += float64(r.UploadBytes)
	}
	m.rebaseMs, m.rebaseLow, m.rebaseHigh = stats.Percentile(medians, 50), stats.Percentile(lows, 50), stats.Percentile(highs, 50)
	m.matrices /= float64(max(frames, 1))
	m.upload /= float64(max(frames, 1))
}

// safeRange returns how far off the root may be. That is nowhere if the fault is not the root's.
func (r *Run) safeRange(limit float64) float64 {
	if r.Float64Px > limit || r.PathShakePx > limit {
		return 0
	}
	return r.RangeM
}

// byError orders runs from the least error to the most, and NaN last: by the worst case, and then as flown.
func byError(a, b *Run) int {
	return cmp.Or(cmp.Compare(-b.ErrorPxWorst, -a.ErrorPxWorst), byErrorAsFlown(a, b))
}

func byErrorAsFlown(a, b *Run) int { return cmp.Compare(-b.ErrorPxMax, -a.ErrorPxMax) }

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

// firstFailure returns the worst of the nearest runs that were not steady even as flown, or nil.
func (m *summary) firstFailure(limit float64) *Run {
	failed := keep(m.runs, func(r *Run) bool { return !r.steadyAsFlown(limit) })
	if len(failed) == 0 {
		return nil
	}
	return slices.MaxFunc(keep(failed, func(r *Run) bool { return nearer(r.DistanceM, failed[0].DistanceM) == 0 }), byErrorAsFlown)
}
