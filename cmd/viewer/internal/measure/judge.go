package measure

import (
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// finding is what the patches of one frame show of one quantity.
type finding struct {
	singles []*series
	// departing are the patches and the pools that surely depart from the model, and worst the one that does so most. It may be nil.
	departing []*series
	worst     *series
	whole     *series // the pool that best shows the whole picture, or nil
	noise     float64 // the most that the whole picture could depart unseen; +Inf if nothing was fit to show it
	jump      float64 // a lone jump of the whole picture, which noise may explain but which may as well be a pop
	moves     bool
}

// gauge is a way to judge a frame.
type gauge struct {
	of      quantity
	model   model
	fewest  int     // values in a series
	caution float64 // how much further than usual a patch must depart, to count by itself
}

// examine judges the middle one of some frames, in a picture of some size.
func (g gauge) examine(around []*frame, middle int, size mgl64.Vec2) finding {
	f := finding{noise: math.Inf(1)}
	first, end := len(around), 0
	for _, p := range around[middle].patches {
		if s := newSeries(around, middle, p.ID, g.of); s != nil && s.end-s.first >= g.fewest {
			s.explain(g.model, middle)
			s.aloneNoise = mgl64.Vec2(s.aloneNoise).Mul(g.caution)
			f.singles, first, end = append(f.singles, s), min(first, s.first), max(end, s.end)
			f.moves = f.moves || s.moves()
		}
	}
	bySide := map[int][]*series{}
	for _, s := range f.singles {
		if s.first == first && s.end == end && s.moves() == f.moves {
			bySide[s.side] = append(bySide[s.side], s)
		} else if s.moves() == f.moves && len(f.singles) <= 4 {
			f.noise = min(f.noise, s.hidden())
		}
		if s.first != first || s.end != end { // it is at the edge of something that moves, where two motions mix
			s.aloneNoise = mgl64.Vec2(s.aloneNoise).Mul(caution)
		}
		if s.departs(s.aloneNoise) {
			f.weigh(s)
		}
	}
	for _, side := range slices.Sorted(maps.Keys(bySide)) {
		all := pools(bySide[side], size)
		for _, p := range all {
			if p.explain(g.model, middle); p.departs(p.noise) {
				f.weigh(p)
			}
		}
		if whole := all[len(all)-1]; whole.hidden() <= f.noise {
			f.whole, f.noise = whole, whole.hidden()
		}
	}
	f.allowForHidden(g.model, around[middle], middle)
	f.weighThoseInTime()
	return f
}

// weighThoseInTime adds the patches that keep time with what is sure, and so need no caution. A pool waters down the shake of its nearest patches.
func (f *finding) weighThoseInTime() {
	sure := f.worst
	for _, s := range f.singles {
		if sure != nil && s.departs(s.noise) && !s.departs(s.aloneNoise) && inTime(sure, s) > 0.85 {
			f.weigh(s)
		}
	}
}

// allowForHidden notes what a picture that does not surely depart could still hide.
func (f *finding) allowForHidden(m model, of *frame, middle int) {
	w := f.whole
	if w == nil || w.departs(w.noise) {
		return
	}
	if of.isVideo() {
		f.noise = max(f.noise, w.hiddenByVideo(m, middle))
	}
	if w.departures[w.mainAxis()].alone {
		f.jump = w.size()
	}
}

// weigh keeps the series whose departure is surely the greatest, so that the noisiest does not win by its noise.
func (f *finding) weigh(s *series) {
	atLeast := func(s *series) float64 { return s.size() - 3*hypot(s.noise) }
	if f.departing = append(f.departing, s); f.worst == nil || atLeast(s) > atLeast(f.worst) {
		f.worst = s
	}
}

// trustWhole takes the whole picture's departure as it is, if nothing departs surely and its noise is small. That suits a
// comparison with a reference, whose aliasing is the recording's own until something is out of place.
func (f *finding) trustWhole() {
	const mostNoise = 0.06
	if w := f.whole; f.worst == nil && w != nil && max(w.noise[0], w.noise[1]) < mostNoise && w.size() > leastNoise {
		f.worst, f.departing = w, []*series{w}
	}
}

// disagreement is twice the mean distance of the nearer patches from their pool, less the furthest tenth, which may be smoke or a HUD's figures.
// Against a reference, it shows vertices that are rounded one by one: those cancel in a pool, and one by one they pass for aliasing.
func (f *finding) disagreement() float64 {
	if f.whole == nil {
		return 0
	}
	var distances []float64
	for _, m := range f.whole.members {
		distances = append(distances, m.departure().Sub(f.whole.departure()).Len())
	}
	slices.Sort(distances)
	distances = distances[:len(distances)-len(distances)/10]
	mean := 0.0
	for _, d := range distances {
		mean += d / float64(len(distances))
	}
	return 2 * mean
}

func (f *finding) size() float64 {
	if f.worst == nil {
		return 0
	}
	return f.worst.size()
}

// shared reports whether most patches that could show the worst one's shake do shake in time with it, as they do when the camera shakes.
func (f *finding) shared() bool {
	w, axis := f.worst, f.worst.mainAxis()
	witnesses, agreeing := 0, 0
	for _, s := range f.singles {
		// A patch that moves less is further off, and a move of the camera shifts it less.
		expected := w.departures[axis].scatter * min(s.step.Len()/(w.step.Len()+leastStep), 1)
		if !s.moves() && w.moves() || w.moves() && expected < 2*min(hypot(s.noise), s.hidden()) {
			continue
		}
		if witnesses++; inTime(w, s) > 0.6 {
			agreeing++
		}
	}
	return 2*agreeing >= witnesses
}

// inTime returns how well either axis of a series follows the shake of another, from 0 to 1.
func inTime(shaking, s *series) float64 {
	return max(correlation(shaking, shaking.mainAxis(), s, 0), correlation(shaking, shaking.mainAxis(), s, 1))
}

// correlation is the absolute one of the changes of two series, each along an axis. Smooth motion has little part in those.
func correlation(a *series, axisA int, b *series, axisB int) float64 {
	var ab, aa, bb float64
	x, y := &a.values[axisA], &b.values[axisB]
	for i := max(a.first, b.first) + 1; i < min(a.end, b.end); i++ {
		dx, dy := x[i]-x[i-1], y[i]-y[i-1]
		ab, aa, bb = ab+dx*dy, aa+dx*dx, bb+dy*dy
	}
	return math.Abs(ab) / math.Sqrt(aa*bb+1e-12)
}
