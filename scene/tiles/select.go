package tiles

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/farplane/assets/fetch"
	"example.com/farplane/scene/stream"
	"example.com/farplane/scene/tiles/internal/tileset"
)

const (
	// maxVisits bounds one selection, whatever a tileset says of its errors.
	maxVisits = 100_000
	// maxMissing is how many files a selection asks for before it stops looking below the missing ones.
	maxMissing = 512
	// prefetchLevels is how far a prefetch looks below empty tiles.
	prefetchLevels = 2
	// retryAfter is the least time before a tile is asked for again, if its server was down or busy.
	retryAfter = 10 * time.Second
	// A sweep keeps the tiles that the last so many selections reached, which covers every view of a frame.
	recentSelections = 64
	minSweep         = 4096 // nodes
)

// traversal chooses tiles for each view. It is the state of a Source.
type traversal struct {
	root       node
	selections uint64
	nodes      int // about how many there are
	swept      int // how many the last sweep left

	// Of the selection under way.
	*stream.Selection
	chosen          []choice
	visits, missing int
}

// choice is a file to draw.
type choice struct {
	tile     *stream.Tile
	distance float64
	joined   bool // it is not the first of its tile
}

func (t *traversal) run(s *stream.Selection) {
	t.selections++
	t.Selection, t.visits, t.missing = s, 0, 0
	if t.visible(&t.root) {
		t.visit(&t.root, descent{priority: math.MaxFloat32})
	}
	// From near to far, so that the depth test saves the shading of what is hidden.
	slices.SortStableFunc(t.chosen, func(a, b choice) int { return cmp.Compare(a.distance, b.distance) })
	for _, c := range t.chosen {
		if c.joined {
			s.DrawJoined(c.tile)
		} else {
			s.Draw(c.tile)
		}
	}
	clear(t.chosen)
	t.chosen, t.Selection = t.chosen[:0], nil
	if t.nodes > max(minSweep, 2*t.swept) {
		t.swept, _ = t.root.sweep(t.selections - min(t.selections, recentSelections))
		t.nodes = t.swept
	}
}

func (t *traversal) visible(n *node) bool {
	n.visited = t.selections
	t.visits++
	return t.Sees(n.tile.Volume.Box) && t.requestable(n)
}

func (t *traversal) requestable(n *node) bool {
	return n.tile.RequestVolume == nil || n.tile.RequestVolume.Contains(t.Eye())
}

// pixels returns the screen-space error of a geometric error within a tile.
func (t *traversal) pixels(geometricError float64, n *node) float64 {
	return t.ErrorPixels(geometricError, n.tile.Volume.Nearest(t.Eye()))
}

// cover says how well what was chosen fills the view of a tile. Of several, the greatest counts.
type cover uint8

const (
	whole   cover = iota
	broken        // there is a hole, since something has failed
	pending       // there is a hole, since something has yet to load
)

// descent is what a tile's visit is told by those above it.
type descent struct {
	priority     float64 // the error in pixels that the tile removes
	replacing    bool    // it takes the place of something that would be drawn
	parentFailed bool
}

// visit chooses what to draw for a tile that is in view.
//
// Every level down to the wanted one is requested at once, and the coarser load first.
// A tile is drawn until all that replaces it is there. One that is empty or has
// failed replaces nothing, so the tiles below it must, whatever its own error.
func (t *traversal) visit(n *node, from descent) cover {
	own, start := t.request(n, from.priority), len(t.chosen)
	result, pixels := own.cover(), t.pixels(n.tile.Error, n)
	passing := !own.drawable && !own.missing && (from.replacing || own.failed && !n.tile.Additive)
	// An empty tile with no error would hide all below it for ever.
	refine := pixels > t.MaxError() || passing || n.tile.Error == 0 && len(n.files) == 0
	// What lies below a missing tile is often missing too, and there may be no end of it.
	if own.failed && from.parentFailed || own.missing && t.missing > maxMissing {
		refine = false
	}
	switch {
	case !refine:
	case t.visits > maxVisits || n.tile.Level >= tileset.MaxDepth:
		if t.Warn(tooManyTiles); passing && len(n.files) == 0 { // so that the parent stays
			result = pending
		}
	case t.expand(n):
		to := descent{min(pixels, from.priority), passing || (own.drawable || own.missing) && !n.tile.Additive, own.failed}
		if passing { // its own error may be slight, but the parent waits for them
			to.priority = from.priority
		}
		children := t.visitChildren(n, to)
		switch {
		case n.tile.Additive && own.drawable:
		case n.tile.Additive:
			result = max(result, children)
		case children == whole:
			return whole
		case children == broken && own.drawable && t.outdone(n, start):
			return whole
		case result == whole && own.drawable:
			t.chosen = t.chosen[:start]
		default:
			result = max(result, children)
		}
	}
	return max(result, t.choose(n, descent{priority: from.priority, replacing: passing}))
}

// outdone reports whether what was chosen from start on is more than a level finer than a tile. The tile
// is then too coarse to stand in for a branch that has failed: all the other branches would lose their detail.
func (t *traversal) outdone(n *node, start int) bool {
	return slices.ContainsFunc(t.chosen[start:], func(c choice) bool { return c.tile.Level > n.tile.Level+1 })
}

// visitChildren visits the children that are in view.
func (t *traversal) visitChildren(n *node, to descent) (result cover) {
	// A parent stays while the eye is outside all its children's request volumes, and if they are all empty.
	seen, replaceable := false, !to.replacing
	for i := range n.children {
		child := &n.children[i]
		replaceable = replaceable || t.requestable(child) && !child.tile.Barren()
		if !t.visible(child) {
			continue
		}
		next := to
		if n.tile.Additive && n.tile.Error > 0 && !to.replacing {
			// The error that this child removes is its parent's, but only within its own volume.
			urgency := t.pixels(n.tile.Error, child)
			if next.priority = min(urgency, to.priority); urgency <= t.MaxError() {
				continue
			}
		}
		seen, result = true, max(result, t.visit(child, next))
	}
	if seen && !n.tile.Additive {
		levels := 0
		if to.replacing {
			levels = prefetchLevels
		}
		for i := range n.children {
			if child := &n.children[i]; !t.Sees(child.tile.Volume.Box) && child.tile.RequestVolume == nil {
				t.prefetch(child, -1/(1+to.priority), levels)
			}
		}
	}
	if !replaceable {
		return max(result, broken)
	}
	return result
}

// prefetch requests a tile that is out of view, after all that are in view. Without
// it, a turn of the camera would bring back the coarse parent until the tile had loaded.
// In place of an empty tile, it requests those below it, down to some levels.
func (t *traversal) prefetch(n *node, priority float64, levels int) {
	n.visited = t.selections
	if len(n.files) == 0 && levels > 0 && t.visits <= maxVisits && t.expand(n) {
		t.visits += len(n.children)
		for i := range n.children {
			t.prefetch(&n.children[i], priority, levels-1)
		}
	}
	for i := range n.files {
		if f := &n.files[i]; t.Prefetch(&f.Tile, priority) == stream.Loaded && f.nested != nil {
			t.prefetch(f.nested, priority, levels)
		}
	}
}

// choose adds a tile's own loaded contents to what is drawn, and visits those that are tilesets.
func (t *traversal) choose(n *node, to descent) (result cover) {
	joined := false
	for i := range n.files {
		switch f := &n.files[i]; {
		case f.State() != stream.Loaded:
		case f.nested == nil:
			if f.content.Volume == nil || t.Sees(f.content.Volume.Box) {
				t.chosen, joined = append(t.chosen, choice{&f.Tile, f.Bounds.Center.Sub(t.Eye()).LenSqr(), joined}), true
			}
		case t.visible(f.nested):
			result = max(result, t.visit(f.nested, to))
		case to.replacing && !t.requestable(f.nested):
			result = max(result, broken)
		}
	}
	return result
}

// status says what some of a tile's files are.
type status struct{ missing, failed, drawable bool }

func (s status) cover() cover {
	switch {
	case s.missing:
		return pending
	case s.failed:
		return broken
	}
	return whole
}

func (t *traversal) request(n *node, priority float64) (s status) {
	for i := range n.files {
		f := &n.files[i]
		if f.State() == stream.Failed {
			t.retry(f)
		}
		switch t.Request(&f.Tile, priority) {
		case stream.Failed:
			s.failed = true
		case stream.Loaded:
			s.drawable = s.drawable || f.nested == nil
		default:
			s.missing = true
			t.missing++
		}
	}
	return s
}

// retry reports a failed file once, and later makes it ready for another try if that may
// succeed. The camera must have moved, so that a wait for full detail always ends.
func (t *traversal) retry(f *file) {
	if f.failedAt.IsZero() {
		f.failedAt, f.failedEye = time.Now(), t.Eye()
		if !f.reported {
			f.reported = true
			t.Warn(fmt.Sprintf("%v. The tile is left out.", f.Err()))
		}
	}
	if t.Eye() == f.failedEye || time.Since(f.failedAt) < retryAfter {
		return
	}
	if f.failedAt = (time.Time{}); fetch.Transient(f.Err()) {
		f.Retry()
	}
}

// expand makes a tile's children if need be, and reports whether there are any to visit.
func (t *traversal) expand(n *node) bool {
	if !n.expanded {
		tiles := n.tile.Children()
		n.children, n.expanded = make([]node, len(tiles)), true
		for i := range tiles {
			n.children[i].init(&tiles[i])
		}
		t.nodes += len(tiles)
	}
	return len(n.children) > 0
}

const tooManyTiles = "The view needs more than 100,000 tiles, or more than 256 levels, so some detail is left out. Raise --max-error."
