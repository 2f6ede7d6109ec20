package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Chart is pixels against something else, ready for the template "chart". It is laid
// out in per cent, so that it fills any width while its text keeps its size.
type Chart struct {
	Title, Note    string
	XLabel, YLabel string
	Strategy       string // if it shows only one
	X, Y           axis
	Limit          percent // the height up to which error is steady
	LimitLabel     string  // if the limit is drawn as a line
	Bound          string  // SVG path data, as are Marks and each line's Path
	Marks          string
	Lines, Legend  []line
	Dots           []dot
	Labels         []label
}

type line struct {
	Name   string
	Colour int
	Path   string
}

type dot struct {
	style
	Strategy, Tip string
	X, Y          percent
}

// label is a name beside a dot.
type label struct {
	Strategy string
	Colour   int
	X, Y     percent
	Left     bool
}

// TimeChart is pixels for each frame, on a logarithmic axis.
type TimeChart struct {
	Title, Note string
	YLabel      string  // as in "jitter px"
	LimitPx     float64 // the tolerance, above zero
	Series      []Series
	Marked      []bool // for each frame, whether to mark it with a grey line
}

// Series is one line of a [TimeChart].
type Series struct {
	Name string
	Px   []float64 // for each frame; NaN leaves a gap
}

// Chart lays the chart out. It has a legend if there are several series.
func (t TimeChart) Chart() Chart {
	var values []float64
	frames := 0
	for _, s := range t.Series {
		values, frames = append(values, slices.DeleteFunc(slices.Clone(s.Px), math.IsNaN)...), max(frames, len(s.Px))
	}
	c := Chart{Title: t.Title, Note: t.Note, XLabel: "frame", YLabel: t.YLabel, X: frameAxis(frames), Y: errorAxis(t.LimitPx, values, 6)}
	c.Limit, c.LimitLabel = c.Y.at(t.LimitPx), fmt.Sprintf("tolerance: %g px", t.LimitPx)
	for i, s := range t.Series {
		c.trace(s.Name, (i+1)%colours, s.Px)
	}
	if c.markFrames(t.Marked); len(c.Lines) > 1 {
		c.Legend = c.Lines
	}
	return c
}

// colours is how many page.css has.
const colours = 9

func frameAxis(frames int) axis { return linearAxis(float64(max(frames, 5))) }

func errorAxis(limit float64, errors []float64, ticks int) axis {
	return logAxis(append(errors, limit/2, limit*2), ticks, decadeLabel)
}

// path joins points with lines, but never across a break in an axis.
func (c *Chart) path(xs, ys []float64) string {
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

// stride returns how many frames share a point of a chart.
func stride(frames int) int {
	const points = 300
	return (frames + points - 1) / points
}

// trace draws a value for each frame, and leaves a gap for NaN. Many frames are thinned
// to the worst of every few, so that no spike is lost.
func (c *Chart) trace(name string, colour int, px []float64) {
	var xs, ys []float64
	path := ""
	for from, step := 0, stride(len(px)); from < len(px); from += step {
		if known := slices.DeleteFunc(slices.Clone(px[from:min(from+step, len(px))]), math.IsNaN); len(known) > 0 {
			xs, ys = append(xs, float64(from)), append(ys, slices.Max(known))
		} else {
			path, xs, ys = path+c.path(xs, ys), nil, nil
		}
	}
	c.Lines = append(c.Lines, line{name, colour, path + c.path(xs, ys)})
}

// markFrames draws a line at each frame that is marked, or a tick if there are many.
func (c *Chart) markFrames(marked []bool) {
	const tallMarks = 30
	top := 0
	if len(keep(marked, func(is bool) bool { return is })) > tallMarks {
		top = 95
	}
	var marks strings.Builder
	for from, step := 0, stride(len(marked)); from < len(marked); from += step {
		if slices.Contains(marked[from:min(from+step, len(marked))], true) {
			fmt.Fprintf(&marks, "M%v 100V%d", c.X.at(float64(from)), top)
		}
	}
	c.Marks = marks.String()
}
