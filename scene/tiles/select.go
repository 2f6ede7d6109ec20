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
		t.visit(&t.root, math.MaxFloat32, false)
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
	return t.Sees(n.tile.Volume.Box) && (n.tile.RequestVolume == nil || n.tile.RequestVolume.Contains(t.Eye()))
}

// pixels returns the screen-space error of a geometric error within a tile.
func (t *traversal) pixels(geometricError float64, n *node) float64 {
	return t.ErrorPixels(geometricError, n.tile.Volume.Nearest(t.Eye()))
}

// visit chooses what to draw for a tile that is in view, and reports whether that
// leaves no hole. priority is the error in pixels that the tile removes.
//
// Every level down to the wanted one is requested at once, and the coarser load first.
// A tile is drawn until all that replaces it is there.
func (t *traversal) visit(n *node, priority float64, parentFailed bool) (complete bool) {
	own := t.request(n, priority)
	complete, start := !own.missing && !own.failed, len(t.chosen)
	pixels := t.pixels(n.tile.Error, n)
	// An empty tile with no error would hide all below it for ever.
	refine := pixels > t.MaxError() || n.tile.Error == 0 && len(n.files) == 0
	// What lies below a missing tile is often missing too, and there may be no end of it.
	if own.failed && parentFailed || own.missing && t.missing > maxMissing {
		refine = false
	}
	if refine && t.expand(n) {
		covered := t.visitChildren(n, min(pixels, priority), own)
		switch {
		case n.tile.Additive && own.drawable:
		case n.tile.Additive:
			complete = complete && covered
		case covered:
			return true
		case complete && own.drawable:
			t.chosen = t.chosen[:start]
		default:
			complete = false
		}
	}
	return t.choose(n, priority) && complete
}

// visitChildren reports whether the children that are in view leave no hole.
func (t *traversal) visitChildren(n *node, priority float64, own status) (covered bool) {
	covered = true
	seen, requestable := false, !own.drawable // a parent stays while the eye is outside all its children's request volumes
	for i := range n.children {
		child := &n.children[i]
		requestable = requestable || child.tile.RequestVolume == nil || child.tile.RequestVolume.Contains(t.Eye())
		if !t.visible(child) {
			continue
		}
		urgency := priority
		if n.tile.Additive && n.tile.Error > 0 {
			// The error that this child removes is its parent's, but only within its own volume.
			if urgency = t.pixels(n.tile.Error, child); urgency <= t.MaxError() {
				continue
			}
		}
		seen, covered = true, t.visit(child, min(urgency, priority), own.failed) && covered
	}
	if seen && !n.tile.Additive {
		for i := range n.children {
			if child := &n.children[i]; !t.Sees(child.tile.Volume.Box) && child.tile.RequestVolume == nil {
				t.prefetch(child, -1/(1+priority))
			}
		}
	}
	return covered && requestable
}

// prefetch requests a tile that is out of view, after all that are in view. Without
// it, a turn of the camera would bring back the coarse parent until the tile had loaded.
func (t *traversal) prefetch(n *node, priority float64) {
	n.visited = t.selections
	for i := range n.files {
		if f := &n.files[i]; t.Prefetch(&f.Tile, priority) == stream.Loaded && f.nested != nil {
			t.prefetch(f.nested, priority)
		}
	}
}

// choose adds a tile's own loaded contents to what is drawn, and visits those that are tilesets.
func (t *traversal) choose(n *node, priority float64) (complete bool) {
	complete, joined := true, false
	for i := range n.files {
		switch f := &n.files[i]; {
		case f.State() != stream.Loaded:
		case f.nested != nil:
			if t.visible(f.nested) {
				complete = t.visit(f.nested, priority, false) && complete
			}
		case f.content.Volume == nil || t.Sees(f.content.Volume.Box):
			t.chosen, joined = append(t.chosen, choice{&f.Tile, f.Bounds.Center.Sub(t.Eye()).LenSqr(), joined}), true
		}
	}
	return complete
}

// status says what some of a tile's files are.
type status struct{ missing, failed, drawable bool }

func (t *traversal) request(n *node, priority float64) (s status) {
	for i := range n.files {
		f := &n.files[i]
		switch {
		case f.State() == stream.Failed && !t.retry(f):
			s.failed = true
		case t.Request(&f.Tile, priority) != stream.Loaded:
			s.missing = true
			t.missing++
		default:
			s.drawable = s.drawable || f.nested == nil
		}
	}
	return s
}

// retry reports a failed file once, and later makes it ready for another try if that may
// succeed. The camera must have moved, so that a wait for full detail always ends.
func (t *traversal) retry(f *file) bool {
	if f.failedAt.IsZero() {
		f.failedAt, f.failedEye = time.Now(), t.Eye()
		if !f.reported {
			f.reported = true
			t.Warn(fmt.Sprintf("%v. The tile is left out.", f.Err()))
		}
	}
	if t.Eye() == f.failedEye || time.Since(f.failedAt) < retryAfter {
		return false
	}
	f.failedAt = time.Time{}
	return fetch.Transient(f.Err()) && f.Unload()
}

// expand makes a tile's children if need be, and reports whether there are any to visit.
func (t *traversal) expand(n *node) bool {
	if t.visits > maxVisits || n.tile.Level >= tileset.MaxDepth {
		t.Warn(tooManyTiles)
		return false
	}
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
