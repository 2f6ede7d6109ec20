package track

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Match is where a patch of one picture lies in another. The zero Match says that it was not found.
type Match struct {
	Found     bool
	Shift     mgl64.Vec2 // pixels, right and down
	Deviation mgl64.Vec2 // the standard error of that, from what differs between the two
}

const (
	// Misfits, in pixels: one that needs no wider search, and the most for which a patch is still the same thing.
	closeMisfit, mostMisfit = 0.15, 0.55
	settled                 = 0.004
	coarseRadius            = 6
)

// matcher holds the memory of one goroutine.
type matcher struct{ fine, coarse template }

// match finds a box of one picture in another, from a guess and, unless that fits closely, from coarse to fine.
func (m *matcher) match(from, to *Picture, box image.Rectangle, guess mgl64.Vec2) (best Match) {
	m.fine.take(from.levels[0], box)
	if least, most := m.fine.slope.eigenvalues(); !(least > leastDetail/2 && least > leastRoundness/3*most) {
		return best
	}
	leastMisfit := mostMisfit
	try := func(start mgl64.Vec2) {
		if best.Found && start.Sub(best.Shift).Len() < 1 {
			return
		}
		if shift, ok := m.fine.align(to.levels[0], start, settled); ok {
			// A rival must be clearly better, or a repeating pattern would be matched at any of its repeats.
			if misfit, deviation := m.fine.residual(); misfit < leastMisfit && (!best.Found || misfit < 0.7*leastMisfit) {
				best, leastMisfit = Match{true, shift, deviation}, misfit
			}
		}
	}
	if try(guess); leastMisfit > closeMisfit {
		try(m.search(from, to, box, guess, min(2, len(from.levels)-1)))
	}
	if leastMisfit > 2*closeMisfit {
		try(mgl64.Vec2{})
		wide := m.search(from, to, box, mgl64.Vec2{}, len(from.levels)-1)
		if try(wide); !best.Found {
			return m.matchCrumpled(from, to, box, wide)
		}
	}
	return best
}

// matchCrumpled finds a large patch whose shape has changed by more than a pixel, at the first level that is too small to show that.
func (m *matcher) matchCrumpled(from, to *Picture, box image.Rectangle, guess mgl64.Vec2) Match {
	const deepest, leastSide = 2, 16
	for level := 1; level <= min(deepest, len(from.levels)-1) && box.Dx()>>level >= leastSide; level++ {
		scale := 1 << level
		m.coarse.take(from.levels[level], image.Rectangle{box.Min.Div(scale), box.Max.Div(scale)}.Intersect(from.levels[level].inner()))
		if shift, ok := m.coarse.align(to.levels[level], guess.Mul(1/float64(scale)), settled); ok {
			if misfit, deviation := m.coarse.residual(); misfit < mostMisfit/2 || level == deepest && misfit < mostMisfit {
				return Match{true, shift.Mul(float64(scale)), deviation.Mul(float64(scale))}
			}
		}
	}
	return Match{}
}

// search refines a shift through the smaller levels, starting at one of them.
func (m *matcher) search(from, to *Picture, box image.Rectangle, shift mgl64.Vec2, top int) mgl64.Vec2 {
	for level := top; level > 0; level-- {
		scale, p := 1<<level, from.levels[level]
		center := box.Min.Add(box.Max).Div(2 * scale)
		around := image.Rectangle{center, center}.Inset(-max(coarseRadius, box.Dx()/(2*scale))).Intersect(p.inner())
		if around.Dx() < coarseRadius || around.Dy() < coarseRadius {
			continue
		}
		m.coarse.take(p, around)
		if found, ok := m.coarse.align(to.levels[level], shift.Mul(1/float64(scale)), 0.05); ok {
			shift = found.Mul(float64(scale))
		}
	}
	return shift
}

func nearest(v mgl64.Vec2) image.Point { return image.Pt(int(math.Round(v[0])), int(math.Round(v[1]))) }
