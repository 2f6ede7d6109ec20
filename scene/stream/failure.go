package stream

import (
	"math"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
)

// Fail is Warn for a source that has nothing to show, although none of its tiles has Failed.
// [Stats.Failing] is then set until the source makes a selection that does not call it.
func (s *Selection) Fail(text string) {
	if s.loader == nil {
		return
	}
	if s.Warn(text); s.loader.failed == nil {
		s.loader.failed = map[hp.Transform]bool{}
	}
	s.loader.failed[s.Node] = true
}

// mostlyFailed reports whether more of the tiles in view have failed than have loaded. Those that are coarser than
// any failure are mostly just the way to the detail. They count only if they are drawn, and not at all if
// the camera looks straight at a failure: a coarse box is loose, and what it holds may be behind the Earth.
func (s *Selection) mostlyFailed() bool {
	if s.failures == 0 {
		return false
	}
	var middle geom.Volume
	narrow := geom.Lens{Tan: s.Tan.Mul(1e-3), Near: s.Near, Far: s.Far}.Frustum()
	middle.SetSeenFrom(&narrow, narrow.Used, &s.ViewFromSource)
	inView := func(t *Tile) bool { return t.needed == s.number && (t.Bounds == Box{} || s.Sees(t.Bounds)) }
	failed, loaded, coarsest, ahead := 0, 0, math.MaxInt, false
	for _, t := range s.wanted {
		if t.state == Failed && inView(t) {
			failed, coarsest = failed+1, min(coarsest, t.Level)
			ahead = ahead || t.Bounds != Box{} && middle.TouchesOriented(t.Bounds.Center, &t.Bounds.HalfAxes)
		}
	}
	for _, t := range s.wanted {
		if t.state == Loaded && t.Level >= coarsest && len(t.content.Pieces) > 0 && inView(t) {
			loaded++
		}
	}
	for _, d := range s.drawn {
		if !ahead && d.Tile.Level < coarsest && inView(d.Tile) {
			loaded++
		}
	}
	return failed > loaded
}
