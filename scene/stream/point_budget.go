package stream

import (
	"math"
	"sort"
)

// fitPoints raises the error allowed, in steps of 9%, until the view is within [Tree.MaxPoints].
// It counts nodes whether or not they have loaded, so a still camera never loads one that it will not draw.
func (t *traversal) fitPoints() {
	const stepsPerDoubling, maxSteps = 8, 255
	least := t.maxError
	errorAt := func(step int) float64 { return least * math.Exp2(float64(step)/stepsPerDoubling) }
	fits := func(step int) bool {
		t.maxError, t.visits = errorAt(step), 0
		room := t.tree.MaxPoints
		for _, root := range t.tree.Roots {
			if t.enter(root, true) {
				room -= t.points(root, descent{}, room)
			}
		}
		return room >= 0 && t.visits <= maxVisits
	}
	if !fits(0) {
		if step := sort.Search(maxSteps, fits); step < maxSteps {
			t.maxError = errorAt(step)
		} else {
			t.maxError = math.Inf(1)
		}
	}
	t.visits = 0
}

// points returns the most points that a visit of a node may choose, in any state of loading. It stops counting beyond room.
func (t *traversal) points(n *Node, from descent, room int64) int64 {
	status := n.status()
	to, refine, passing := t.plan(n, status, from)
	own, below := n.Points, int64(0)
	for i := range n.Tiles {
		if root := n.Tiles[i].subtree(); root != nil && t.enter(root, true) {
			own += t.points(root, descent{replacing: passing}, room-own)
		}
	}
	if n.Additive {
		room -= own
	}
	if refine && room >= 0 && t.visits <= maxVisits && n.Level < maxLevel && t.tree.expand(n) {
		for _, child := range n.children {
			if next, wanted := t.enterChild(n, child, to); wanted && below <= room {
				below += t.points(child, next, room-below)
			}
		}
	}
	if n.Additive {
		return own + below
	}
	return max(own, below)
}
