package nav

import (
	"container/heap"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// search is A* over the corners of a mesh. A node's neighbours are what it can see,
// found by narrowing a funnel through the shared edges. So the funnel runs inside
// the search, not over one corridor chosen before it, and the path is the shortest.
type search struct {
	mesh   *Mesh
	nodes  []node // the corners, the start and the goal
	open   queue
	sights []sight // one for each node

	eye     int // the node that is looking
	eyeAt   flat
	entered []bool // the polygons that touch it, and those being looked through
	portals []*edge
	seen    []int32 // the corners so far
	listed  []bool  // which are among those
	wanted  int     // the node being traced to, or none
	leg     []mgl64.Vec3
	reached bool // the wanted node was seen
}

// sight is the corners that can be seen from a place.
type sight struct {
	from    place
	corners []int32
	made    bool
}

type node struct {
	place
	cost, estimate float64 // of the way here, and of the whole path through here
	previous       int
	queued         int // its index in the queue
	done, seesGoal bool
}

func newSearch(m *Mesh) search {
	n := len(m.corners)
	return search{mesh: m, nodes: make([]node, n+2), sights: make([]sight, n+2), listed: make([]bool, n), entered: make([]bool, len(m.polygons))}
}

func (s *search) start() int { return len(s.nodes) - 2 }
func (s *search) goal() int  { return len(s.nodes) - 1 }

func (s *search) run(from, to place) bool {
	for i, corner := range s.mesh.corners {
		s.nodes[i] = node{place: corner, cost: math.Inf(1)}
	}
	s.nodes[s.start()] = node{place: from, previous: none}
	s.nodes[s.goal()] = node{place: to, cost: math.Inf(1)}
	if _, straight := s.trace(s.start(), s.goal()); straight {
		s.nodes[s.goal()].previous = s.start()
		return true
	}
	if s.sights[s.goal()].from == from { // a path often starts where the last one ended
		s.sights[s.start()], s.sights[s.goal()] = s.sights[s.goal()], s.sights[s.start()]
	}
	for _, corner := range s.visible(s.goal()) {
		s.nodes[corner].seesGoal = true
	}
	s.open.nodes, s.open.order = s.nodes, s.open.order[:0]
	for at := s.start(); at != s.goal(); at = s.open.take() {
		s.nodes[at].done = true
		for _, next := range s.visible(at) {
			s.relax(at, int(next))
		}
		if s.nodes[at].seesGoal {
			s.relax(at, s.goal())
		}
		if s.open.Len() == 0 {
			return false
		}
	}
	return true
}

// relax goes from one node to another that it sees, if that is the shortest way there so far.
func (s *search) relax(from, to int) {
	n := &s.nodes[to]
	if n.done {
		return
	}
	cost := s.nodes[from].cost + span(n.point.Sub(s.nodes[from].point))
	if !(cost < n.cost-tie) {
		return
	}
	if math.IsInf(n.cost, 1) {
		n.queued, s.open.order = len(s.open.order), append(s.open.order, to)
	}
	n.cost, n.estimate, n.previous = cost, cost+span(s.nodes[s.goal()].point.Sub(n.point)), from
	heap.Fix(&s.open, n.queued)
}

// queue is a heap of the open nodes, by their estimates. They go in and out of order directly, which allocates nothing.
type queue struct {
	nodes []node
	order []int
}

func (q *queue) Len() int { return len(q.order) }
func (q *queue) Less(i, j int) bool {
	return q.nodes[q.order[i]].estimate < q.nodes[q.order[j]].estimate
}
func (q *queue) Push(any) {}
func (q *queue) Pop() any { q.order = q.order[:len(q.order)-1]; return nil }

func (q *queue) Swap(i, j int) {
	q.order[i], q.order[j] = q.order[j], q.order[i]
	q.nodes[q.order[i]].queued, q.nodes[q.order[j]].queued = i, j
}

// take removes the most promising node; of equals, the one with the highest index.
func (q *queue) take() int {
	at := q.highestWithin(0, q.nodes[q.order[0]].estimate+tie)
	heap.Remove(q, q.nodes[at].queued)
	return at
}

// highestWithin returns the highest node under place i of the heap whose estimate is at most limit, or none.
func (q *queue) highestWithin(i int, limit float64) int {
	if i >= len(q.order) || q.nodes[q.order[i]].estimate > limit {
		return none
	}
	return max(q.order[i], q.highestWithin(2*i+1, limit), q.highestWithin(2*i+2, limit))
}
