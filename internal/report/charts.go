package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/farplane/internal/units"
)

// chart is error in pixels against something else. It is laid out in per cent,
// so that it fills any width while its text keeps its size.
type chart struct {
	Title, Note, XLabel string
	Strategy            string // if it shows only one
	X, Y                axis
	Limit               percent // the height up to which error is steady
	LimitLabel          string  // if the limit is drawn as a line
	Bound               string  // SVG path data, as are Rebases and each line's Path
	Rebases             string
	Lines               []line
	Dots                []dot
	Labels              []label
}

type line struct{ Strategy, Path string }

type dot struct {
	Strategy, Tip string
	X, Y          percent
}

// label is a name beside a dot.
type label struct {
	Strategy string
	X, Y     percent
	Left     bool
}

func (s *sweep) chart(title, xLabel string, x, y axis) chart {
	return chart{Title: title, XLabel: xLabel, X: x, Y: y, Limit: y.at(s.limit)}
}

func (s *sweep) errorAxis(errors []float64, ticks int) axis {
	return logAxis(append(errors, s.limit/2, s.limit*2), ticks, decadeLabel)
}

// path joins points with lines, but never across a break in an axis.
func (c *chart) path(xs, ys []float64) string {
	var b strings.Builder
	for i := range xs {
		x, y := c.X.at(xs[i]), c.Y.at(ys[i]).Down()
		if i > 0 && c.X.inLane(xs[i]) == c.X.inLane(xs[i-1]) &&
			c.Y.inLane(ys[i]) == c.Y.inLane(ys[i-1]) && finite(ys[i]) == finite(ys[i-1]) {
			fmt.Fprintf(&b, "L%v %v", x, y)
		} else {
			fmt.Fprintf(&b, "M%v %vh0", x, y) // the empty stroke shows a lone point
		}
	}
	return b.String()
}

func (c *chart) mark(strategy string, x, y float64, tip string) {
	c.Dots = append(c.Dots, dot{strategy, strategy + ": " + tip, c.X.at(x), c.Y.at(y).Down()})
}

// byDistance returns a chart for each flight, all on the same axes.
func (s *sweep) byDistance() (charts []chart) {
	var errors []float64
	for _, m := range s.strategies {
		for _, r := range m.runs {
			errors = append(errors, r.ErrorPxMax)
			if r.bounded() {
				errors = append(errors, r.BoundPx)
			}
		}
	}
	x, y := logAxis(s.distances, 4, units.ShortLength), s.errorAxis(errors, 8)
	for _, flight := range s.flights {
		c := s.chart(flight, "distance from the origin", x, y)
		for _, m := range s.strategies {
			var xs, ys []float64
			for _, r := range keep(m.runs, func(r *Run) bool { return r.Flight == flight }) {
				xs, ys = append(xs, r.DistanceM), append(ys, r.ErrorPxMax)
				c.mark(m.name, r.DistanceM, r.ErrorPxMax, faultAsFlown(r)+" on "+r.trial().String())
			}
			c.Lines = append(c.Lines, line{m.name, c.path(xs, ys)})
		}
		c.Bound = s.bound(&c, flight)
		charts = append(charts, c)
	}
	return charts
}

func (r *Run) bounded() bool { return r.BoundPx > 0 && finite(r.BoundPx) }

// bound traces the largest float32 bound among the runs at each distance. A
// point that no line reaches is drawn as a short level dash.
func (s *sweep) bound(c *chart, flight string) string {
	var xs, ys []float64
	for _, distance := range s.distances {
		largest := 0.0
		for _, m := range s.strategies {
			if r := m.run(trial{flight, distance}); r != nil && r.bounded() {
				largest = max(largest, r.BoundPx)
			}
		}
		if largest > 0 {
			xs, ys = append(xs, distance), append(ys, largest)
		}
	}
	path := c.path(xs, ys)
	for i, x := range xs {
		if x == 0 || len(keep(xs, func(x float64) bool { return x != 0 })) == 1 {
			path += fmt.Sprintf("M%v %vh8", c.X.at(x)-4, c.Y.at(ys[i]).Down())
		}
	}
	return path
}

// timeline is a chart for each strategy on one trial.
type timeline struct {
	Title  string
	Charts []chart
}

// overTime returns a timeline for each flight at its farthest distance. The one
// on which strategies differ most in when they rebase comes first.
func (s *sweep) overTime() (timelines []timeline) {
	variety := map[string]int{}
	for _, flight := range s.flights {
		t := slices.MaxFunc(keep(s.trials, func(t trial) bool { return t.flight == flight }),
			func(a, b trial) int { return nearer(a.distance, b.distance) })
		var runs []*Run
		var counts []int64
		for _, m := range s.strategies {
			if r := m.run(t); r != nil && len(r.ErrorPx) > 0 {
				runs, counts = append(runs, r), include(counts, r.Rebases)
			}
		}
		if len(runs) > 0 {
			timelines = append(timelines, timeline{t.String(), s.traces(runs)})
			variety[t.String()] = len(counts)
		}
	}
	slices.SortStableFunc(timelines, func(a, b timeline) int { return variety[b.Title] - variety[a.Title] })
	return timelines
}

func (s *sweep) traces(runs []*Run) (charts []chart) {
	var errors []float64
	frames := 0
	for _, r := range runs {
		errors, frames = append(errors, r.ErrorPx...), max(frames, len(r.ErrorPx))
	}
	x, y := linearAxis(float64(max(frames, 5))), s.errorAxis(errors, 5)
	for _, r := range runs {
		c := s.chart(r.Strategy, "frame", x, y)
		c.Strategy, c.Note = r.Strategy, plural(r.Rebases, "rebase")
		c.trace(r)
		charts = append(charts, c)
	}
	return charts
}

// trace draws a run's frames. A long run is thinned to the worst of every few,
// so that no spike is lost.
func (c *chart) trace(r *Run) {
	const points, tallMarks = 300, 30
	var xs, ys []float64
	var rebases strings.Builder
	stride, top := (len(r.ErrorPx)+points-1)/points, 0
	if r.Rebases > tallMarks {
		top = 95
	}
	for from := 0; from < len(r.ErrorPx); from += stride {
		to := min(from+stride, len(r.ErrorPx))
		xs, ys = append(xs, float64(from)), append(ys, slices.Max(r.ErrorPx[from:to]))
		if slices.Contains(r.Rebased[min(from, len(r.Rebased)):min(to, len(r.Rebased))], true) {
			fmt.Fprintf(&rebases, "M%v 100V%d", c.X.at(float64(from)), top)
		}
	}
	c.Lines, c.Rebases = []line{{r.Strategy, c.path(xs, ys)}}, rebases.String()
}

// byCost returns each strategy's worst error against the time that its rebases take, and against their count.
func (s *sweep) byCost() (charts []chart) {
	var errors, times, counts []float64
	for _, m := range s.strategies {
		errors, times, counts = append(errors, m.worst.ErrorPxWorst), append(times, m.msPerMinute()), append(counts, m.perMinute)
	}
	y := s.errorAxis(append(slices.Clone(errors), slices.Min(errors)/4), 8) // with room for names
	for _, cost := range []struct {
		title, unit string
		values      []float64
	}{
		{"Time spent rebasing", "ms a minute", times},
		{"How often", "rebases a minute", counts},
	} {
		c := s.chart(cost.title, cost.unit, logAxis(cost.values, 6, decadeLabel), y)
		c.LimitLabel = "tolerance: " + s.limitText()
		for i, m := range s.strategies {
			if len(m.probed) > 0 {
				c.mark(m.name, cost.values[i], errors[i], fault(m.worst)+", "+rate(cost.values[i])+" "+cost.unit)
			}
		}
		c.labelDots()
		charts = append(charts, c)
	}
	return charts
}

// labelDots names each dot, from the top down, and moves a name down until it is clear of those before it.
func (c *chart) labelDots() {
	const width, height = 25, 4.6
	dots := slices.SortedStableFunc(slices.Values(c.Dots), func(a, b dot) int { return cmp.Compare(a.Y, b.Y) })
	for _, d := range dots {
		l := label{d.Strategy, d.X, d.Y, d.X > 100-width}
		for _, other := range c.Labels {
			if math.Abs(float64(other.X-l.X)) < width && math.Abs(float64(other.Y-l.Y)) < height {
				l.Y = other.Y + height
			}
		}
		for _, other := range dots { // start beyond any dot that lies on top of this one
			if math.Abs(float64(other.X-d.X)) < width/2 && math.Abs(float64(other.Y-d.Y)) < 2*height && other.X < l.X == l.Left {
				l.X = other.X
			}
		}
		c.Labels = append(c.Labels, l)
	}
}

func plural(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return units.Count(n) + " " + noun
}

// conditions words the size of the picture, the field of view and any unusual storage.
func (r *Report) conditions() string {
	text := fmt.Sprintf("%dx%d, %g° field of view", r.Width, r.Height, math.Round(r.FOV*10)/10)
	if r.Storage == "float32" {
		text += ", positions stored as float32"
	}
	return text
}
