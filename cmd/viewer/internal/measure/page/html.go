package page

import (
	_ "embed"
	"image"
	"io"
	"math"

	"example.com/farplane/cmd/viewer/internal/measure"
	"example.com/farplane/cmd/viewer/internal/report"
	"example.com/farplane/internal/units"
)

//go:embed page.html
var pageText string

// spot is a mark on the picture, in its pixels.
type spot struct {
	X, Y, Radius float64
	Shakes       bool
	Tip          string
}

// WriteHTML writes one page that needs no script and no other file. Call [Report.AddPictures] first.
func (r *Report) WriteHTML(w io.Writer) error {
	t, err := report.Template(pageText, nil)
	if err != nil {
		return err
	}
	return t.Execute(w, struct {
		*Report
		Chart        report.Chart
		Spots        []spot
		Still, First image.Image
		CloseUp      []byte
		Shown        image.Rectangle
		Zoom         int
	}{r, r.chart(), r.spots(), r.pictures.worst, r.pictures.first, r.pictures.closeUp, r.pictures.shown, zoom})
}

func (r *Report) chart() report.Chart {
	series := func(name string, known func(measure.Reading) bool, value func(measure.Reading) float64) report.Series {
		s := report.Series{Name: name}
		for _, f := range r.Frames {
			if s.Px = append(s.Px, math.NaN()); known(f) {
				s.Px[len(s.Px)-1] = value(f)
			}
		}
		return s
	}
	chart := report.TimeChart{Title: "Each frame", YLabel: "px", LimitPx: r.Tolerance, Series: []report.Series{
		series("jitter", hasJitter, func(f measure.Reading) float64 { return f.Jitter }),
		series("noise", func(f measure.Reading) bool { return f.Noise > 0 }, func(f measure.Reading) float64 { return f.Noise }),
	}}
	if r.Reference != "" {
		chart.Series = append(chart.Series, series("error", hasError, func(f measure.Reading) float64 { return f.Error }))
	}
	for _, f := range r.Frames {
		chart.Marked = append(chart.Marked, f.State == measure.Repeated || f.Dropped > 0)
	}
	return chart.Chart()
}

// spots marks each part of the picture that was followed. The area of a mark grows with its jitter.
func (r *Report) spots() (spots []spot) {
	width, height := float64(r.Size.X)/float64(len(r.Places[0])), float64(r.Size.Y)/float64(len(r.Places))
	for row := range r.Places {
		for column, cell := range r.Places[row] {
			s := spot{X: (float64(column) + 0.5) * width, Y: (float64(row) + 0.5) * height, Radius: min(width, height) / 9, Tip: "no shake was found"}
			if s.Shakes = cell.Jitter > r.Tolerance; s.Shakes {
				s.Radius, s.Tip = s.Radius*(1+3.5*math.Sqrt(min(cell.Jitter/r.JitterMax, 1))), units.Pixels(cell.Jitter)
			}
			if cell.Followed {
				spots = append(spots, s)
			}
		}
	}
	return spots
}
