package hud

import (
	"image"
	"math"

	"example.com/farplane/internal/units"
)

// HistoryLength is the frames that a graph shows.
const HistoryLength = 164

const (
	steadyPixels = 0.1 // an error above this is drawn as a warning

	lowestDecade, highestDecade = -5, 3 // the graph's range, as powers of ten pixels
)

// History holds the error of the latest frames. The zero value is empty.
type History struct {
	samples [HistoryLength]sample
	count   int
}

type sample struct {
	pixels  float64
	height  float64 // on the graph, 0 to 1
	rebased bool
}

// Add records one frame's error in pixels, and whether a rebase came before it.
// NaN counts as an infinite error.
func (h *History) Add(pixels float64, rebased bool) {
	if math.IsNaN(pixels) {
		pixels = math.Inf(1)
	}
	h.samples[h.count%HistoryLength] = sample{pixels, graphHeight(math.Log10(pixels)), rebased}
	h.count++
}

// Reset forgets every frame.
func (h *History) Reset() { h.count = 0 }

// back returns the sample of age frames ago.
func (h *History) back(age int) sample { return h.samples[(h.count-1-age)%HistoryLength] }

// Worst is the largest error of the last few frames. It moves on only
// every few frames, so that the figure can be read.
func (h *History) Worst() (worst float64) {
	const frames = 10
	skip := 0
	if h.count >= frames {
		skip = h.count % frames
	}
	for age := range min(frames, h.count) {
		worst = max(worst, h.back(skip+age).pixels)
	}
	return worst
}

func graphHeight(decade float64) float64 {
	return saturate((decade - lowestDecade) / (highestDecade - lowestDecade))
}

// errors adds the present error to a card and, if asked, its graph.
func (h *HUD) errors(c *card, history *History, graph bool) {
	if history.count == 0 {
		row(c, "error", "–", dim)
	} else {
		worst := history.Worst()
		h.figure = units.AppendPixels(h.figure[:0], worst)
		row(c, "error", h.figure, warnIf(worst > steadyPixels, good))
	}
	if !graph {
		return
	}
	c.y += h.px(4)
	strip := c.next(h.px(52))
	c.y += h.px(3)
	plot := strip
	plot.Min.X += h.px(38) // room for the scale
	c.box(plot, 0, shadow.faded(0.6))
	for i, name := range [...]string{"0.0001", "0.01", "1 px", "100"} {
		y := h.graphY(plot, graphHeight(float64(2*i-4)))
		c.box(rect(plot.Min.X, y, plot.Dx(), h.px(0.6)), 0, hairline)
		write(c.canvas, h.tiny, name, image.Rect(0, y-h.px(6), plot.Min.X-h.px(5), y+h.px(7)), right, dim)
	}
	h.trace(c.canvas, plot, history)
}

func (h *HUD) graphY(plot image.Rectangle, height float64) int {
	return plot.Min.Y + round((1-height)*float64(plot.Dy()-h.px(1.5)))
}

// trace draws the samples, the newest at the right. Each rebase has a tick on
// the floor, and one that stands alone has a line too. Every column has the
// same three marks, so that a rebase never makes the display list grow.
func (h *HUD) trace(c *canvas, plot image.Rectangle, history *History) {
	n := min(history.count, HistoryLength)
	for age := range HistoryLength {
		var marker, tick, stroke image.Rectangle
		col := good
		if age < n {
			s, before := history.back(age), history.back(min(age+1, n-1))
			x0, x1 := plot.Max.X-plot.Dx()*(age+1)/HistoryLength, plot.Max.X-plot.Dx()*age/HistoryLength
			x0 = min(x0, x1-1) // a narrow graph has more samples than pixels
			y0, y1 := h.graphY(plot, before.height), h.graphY(plot, s.height)
			stroke, col = image.Rect(x0, min(y0, y1), x1, max(y0, y1)+h.px(1.5)), warnIf(s.pixels > steadyPixels, good)
			if s.rebased {
				tick = image.Rect(x0, plot.Max.Y-h.px(3), x1, plot.Max.Y)
			}
			if s.rebased && !before.rebased {
				marker = image.Rect(x0, plot.Min.Y, x1, plot.Max.Y)
			}
		}
		c.box(marker, 0, accent.faded(0.5))
		c.box(tick, 0, accent)
		c.box(stroke, 0, col)
	}
}
