package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/farplane/internal/units"
)

func (s *sweep) chart(title, xLabel string, x, y axis) Chart {
	return Chart{Title: title, XLabel: xLabel, YLabel: "error px", X: x, Y: y, Limit: y.at(s.limit)}
}

func (c *Chart) mark(strategy string, l style, x, y float64, tip string) {
	c.Dots = append(c.Dots, dot{l, strategy, strategy + ": " + tip, c.X.at(x), c.Y.at(y).Down()})
}

// byDistance returns a chart for each flight, all on the same axes.
func (s *sweep) byDistance() (charts []Chart) {
	var errors []float64
	for _, m := range s.strategies {
		for _, r := range m.runs {
			errors = append(errors, r.ErrorPxMax)
			if r.bounded() {
				errors = append(errors, r.BoundPx)
			}
		}
	}
	x, y := logAxis(s.distances, 4, units.ShortLength), errorAxis(s.limit, errors, 8)
	for _, flight := range s.flights {
		c := s.chart(flight, "distance from the origin", x, y)
		for _, m := range s.strategies {
			var xs, ys []float64
			for _, r := range keep(m.runs, func(r *Run) bool { return r.Flight == flight }) {
				xs, ys = append(xs, r.DistanceM), append(ys, r.ErrorPxMax)
				c.mark(m.name, s.styles[m.name], r.DistanceM, r.ErrorPxMax, faultAsFlown(r)+" on "+r.trial().String())
			}
			c.Lines = append(c.Lines, line{m.name, s.styles[m.name].Colour, c.path(xs, ys)})
		}
		c.Bound = s.bound(&c, flight)
		charts = append(charts, c)
	}
	return charts
}

func (r *Run) bounded() bool { return r.BoundPx > 0 && finite(r.BoundPx) }

// bound traces the largest float32 bound among the runs at each distance. A
// point that no line reaches is drawn as a short level dash.
func (s *sweep) bound(c *Chart, flight string) string {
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
	Charts []Chart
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

func (s *sweep) traces(runs []*Run) (charts []Chart) {
	var errors []float64
	frames := 0
	for _, r := range runs {
		errors, frames = append(errors, r.ErrorPx...), max(frames, len(r.ErrorPx))
	}
	x, y := frameAxis(frames), errorAxis(s.limit, errors, 5)
	for _, r := range runs {
		c := s.chart(r.Strategy, "frame", x, y)
		c.Strategy, c.Note = r.Strategy, plural(r.Rebases, "rebase")
		c.trace(r.Strategy, s.styles[r.Strategy].Colour, r.ErrorPx)
		c.markFrames(r.Rebased)
		charts = append(charts, c)
	}
	return charts
}

// byCost returns each strategy's worst error against the time that its rebases take, and against their count.
func (s *sweep) byCost() (charts []Chart) {
	var errors, times, counts []float64
	for _, m := range s.strategies {
		errors, times, counts = append(errors, m.worst.ErrorPxWorst), append(times, m.msPerMinute()), append(counts, m.perMinute)
	}
	y := errorAxis(s.limit, append(slices.Clone(errors), slices.Min(errors)/4), 8) // with room for names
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
				c.mark(m.name, s.styles[m.name], cost.values[i], errors[i], fault(m.worst)+", "+rate(cost.values[i])+" "+cost.unit)
			}
		}
		c.labelDots()
		charts = append(charts, c)
	}
	return charts
}

// labelDots names each dot, from the top down, and moves a name down until it is clear of those before it.
func (c *Chart) labelDots() {
	const width, height = 25, 4.6
	dots := slices.SortedStableFunc(slices.Values(c.Dots), func(a, b dot) int { return cmp.Compare(a.Y, b.Y) })
	for _, d := range dots {
		l := label{d.Strategy, d.Colour, d.X, d.Y, d.X > 100-width}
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
