package track

import (
	"image"
	"runtime"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
)

// Patch is a square of the picture that is being followed.
type Patch struct {
	ID     int        // it rises with each new patch
	At     mgl64.Vec2 // its middle, in pixels from the top left
	Side   int        // pixels
	Step   Match      // from the frame before
	Edges  [2]Edges
	Offset Match // to another recording; see [Tracker.Compare]
}

func (p *Patch) box() image.Rectangle {
	middle := nearest(p.At)
	return image.Rectangle{middle, middle}.Inset(-p.Side / 2)
}

// Tracker follows patches through the frames of a recording, which must all have one size. The zero Tracker is ready.
type Tracker struct {
	last             *Picture
	patches          []Patch // in the order of their ids
	lastID           int
	frame, sincePick int
	matchers         []matcher
}

// Advance follows the patches into the next frame, and starts new ones. It returns them in the order
// of their ids, until the next call, and how many changed too much to be followed.
func (t *Tracker) Advance(next *Picture) (patches []Patch, lost int) {
	const pickEvery, edgesEvery = 5, 3 // frames
	t.each(func(m *matcher, p *Patch) {
		guess := p.Step.Shift
		if p.Step = m.match(t.last, next, p.box(), guess); p.Step.Found {
			p.At = p.At.Add(p.Step.Shift)
		} else if leaving := !p.box().Add(nearest(guess)).In(next.levels[0].inner()); leaving {
			p.At = p.At.Add(guess)
		}
	})
	before := len(t.patches)
	t.patches = slices.DeleteFunc(t.patches, func(p Patch) bool {
		inside := p.box().In(next.levels[0].inner())
		if inside && !p.Step.Found {
			lost++
		}
		return !inside || !p.Step.Found
	})
	if t.sincePick++; t.sincePick >= pickEvery || len(t.patches) <= before*3/4 {
		t.sincePick = 0
		t.pick(next)
	}
	t.frame++
	t.each(func(_ *matcher, p *Patch) {
		if !p.Step.Found || (t.frame+p.ID)%edgesEvery == 0 {
			p.Edges = next.edges(p.box())
		}
	})
	t.last = next
	return t.patches, lost
}

// Compare sets each patch's Offset to where it lies in another picture of the same view. With nil it does nothing.
func (t *Tracker) Compare(other *Picture) {
	if other != nil {
		t.each(func(m *matcher, p *Patch) { p.Offset = m.match(t.last, other, p.box(), p.Offset.Shift) })
	}
}

// each shares the patches among the cores.
func (t *Tracker) each(work func(*matcher, *Patch)) {
	if t.matchers == nil {
		t.matchers = make([]matcher, runtime.GOMAXPROCS(0))
	}
	var group sync.WaitGroup
	for first := range t.matchers {
		group.Go(func() {
			for i := first; i < len(t.patches); i += len(t.matchers) {
				work(&t.matchers[first], &t.patches[i])
			}
		})
	}
	group.Wait()
}
