package nav

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// ErrNoPath is returned for two points on parts of a mesh that are not joined.
var ErrNoPath = errors.New("nav: no path joins the two points; make the polygons between them share edges")

// Path appends to dst the shortest path between the points of the mesh nearest to
// from and to, measured as seen from above. It has a point at each end, at each
// corner and wherever the slope changes, so it lies on the mesh throughout.
// Once its buffers and dst have grown, it allocates nothing.
func (m *Mesh) Path(dst []mgl64.Vec3, from, to mgl64.Vec3) ([]mgl64.Vec3, error) {
	first := len(dst)
	dst, err := m.path(dst, from, to)
	for i := first; i < len(dst); i++ {
		dst[i] = dst[i].Add(m.base)
	}
	return dst, err
}

// path is Path with a result that is measured from the base.
func (m *Mesh) path(dst []mgl64.Vec3, from, to mgl64.Vec3) ([]mgl64.Vec3, error) {
	if !hp.Finite(from) || !hp.Finite(to) {
		return dst, fmt.Errorf("nav: path: %w", hp.ErrNotFinite)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	s := &m.search
	if !s.run(m.locate(from), m.locate(to)) {
		return dst, ErrNoPath
	}
	first := len(dst)
	dst = append(dst, s.nodes[s.goal()].point)
	for at := s.goal(); s.nodes[at].previous != none; at = s.nodes[at].previous {
		for _, p := range s.trace(s.nodes[at].previous, at) {
			if n := len(dst); n >= first+2 {
				if q, _ := nearestOn(dst[n-2], p, dst[n-1]); q.Sub(dst[n-1]).Len() < 10*tie {
					dst = dst[:n-1]
				}
			}
			dst = append(dst, p)
		}
	}
	slices.Reverse(dst[first:])
	return dst, nil
}

// search is A* over the corners of a mesh. A node's neighbours are what it can see,
// found by narrowing a funnel through the shared edges. So the funnel runs inside
// the search, not over one corridor chosen before it, and the path is the shortest.
type search struct {
	mesh  *Mesh
	nodes []node // the corners, the start and the goal
	open  []int

	eye     int    // the node that is looking
	entered []bool // the polygons that touch it, and those being looked through
	portals []*edge
	wanted  int // the node being traced to, or none
	leg     []mgl64.Vec3
}

type node struct {
	place
	cost     float64
	previous int
	done     bool
}

func (s *search) goal() int { return len(s.nodes) - 1 }

func (s *search) run(from, to place) bool {
	start := len(s.mesh.corners)
	for i, corner := range s.mesh.corners {
		s.nodes[i] = node{place: corner, cost: math.Inf(1)}
	}
	s.nodes[start] = node{place: from, previous: none}
	s.nodes[s.goal()] = node{place: to, cost: math.Inf(1)}
	s.open = append(s.open[:0], start)
	for len(s.open) > 0 {
		at := s.pop()
		if at == s.goal() {
			return true
		}
		s.look(at, none)
	}
	return false
}

// pop takes the most promising open node; of equals, the one with the highest index.
func (s *search) pop() int {
	best, least := 0, math.Inf(1)
	for i, at := range s.open {
		n := &s.nodes[at]
		estimate := n.cost + span(s.nodes[s.goal()].point.Sub(n.point))
		if estimate < least-tie || estimate < least+tie && at > s.open[best] {
			best, least = i, estimate
		}
	}
	at := s.open[best]
	s.open = slices.Delete(s.open, best, best+1)
	s.nodes[at].done = true
	return at
}

// trace returns where the straight line between two nodes crosses edges, from the
// far end back, and last the point it starts at.
func (s *search) trace(from, to int) []mgl64.Vec3 {
	s.leg = s.leg[:0]
	s.look(from, to)
	s.leg = append(s.leg, s.nodes[from].point)
	return s.leg
}

func (s *search) look(eye, wanted int) {
	s.eye, s.wanted = eye, wanted
	clear(s.entered)
	s.around(s.nodes[eye].polygon)
}

// around looks in all directions from a polygon that the eye touches.
func (s *search) around(at int) {
	eye := s.nodes[s.eye].point
	s.entered[at] = true
	s.seeAll(at, mgl64.Vec3{}, mgl64.Vec3{})
	edges := s.mesh.polygons[at].edges
	for i := range edges {
		e := &edges[i]
		if e.beyond == none {
			continue
		}
		if q, _ := nearestOn(level(e.from), level(e.to), level(eye)); span(q.Sub(eye)) <= tie {
			if !s.entered[e.beyond] {
				s.around(e.beyond)
			}
		} else if e.side(eye) > edgeOn {
			s.through(e, e.from.Sub(eye), e.to.Sub(eye))
		}
	}
}

// through looks past an edge, within the funnel between two directions.
func (s *search) through(portal *edge, first, last mgl64.Vec3) {
	if s.entered[portal.beyond] || cross(first, last) <= 1e-12*span(first)*span(last) {
		return
	}
	s.entered[portal.beyond] = true
	eye := s.nodes[s.eye].point
	s.portals = append(s.portals, portal)
	s.seeAll(portal.beyond, first, last)
	edges := s.mesh.polygons[portal.beyond].edges
	for i := range edges {
		e := &edges[i]
		if e.beyond == none || e.side(eye) <= edgeOn {
			continue
		}
		a, b := e.from.Sub(eye), e.to.Sub(eye)
		if cross(first, a) < 0 {
			a = first
		}
		if cross(b, last) < 0 {
			b = last
		}
		if ahead(a, first, last) && ahead(b, first, last) {
			s.through(e, a, b)
		}
	}
	s.entered[portal.beyond] = false
	s.portals = s.portals[:len(s.portals)-1]
}

// ahead tells a direction in a thin funnel from its opposite, which cross cannot.
func ahead(v, first, last mgl64.Vec3) bool {
	return level(v).Dot(first) >= 0 || level(v).Dot(last) >= 0
}

// seeAll visits the nodes of a polygon that lie in a funnel. Zero directions admit all.
func (s *search) seeAll(at int, first, last mgl64.Vec3) {
	if s.nodes[s.goal()].polygon == at {
		s.see(s.goal(), first, last)
	}
	for _, e := range s.mesh.polygons[at].edges {
		if e.corner != none {
			s.see(e.corner, first, last)
		}
	}
}

func (s *search) see(at int, first, last mgl64.Vec3) {
	eye, n := &s.nodes[s.eye], &s.nodes[at]
	sight := n.point.Sub(eye.point)
	if cross(first, sight) < -tie*span(first) || cross(sight, last) < -tie*span(last) || !ahead(sight, first, last) {
		return
	}
	if at == s.wanted && len(s.leg) == 0 {
		s.noteCrossings(eye.point, sight)
	}
	if cost := eye.cost + span(sight); s.wanted == none && !n.done && cost < n.cost-tie {
		if math.IsInf(n.cost, 1) {
			s.open = append(s.open, at)
		}
		n.cost, n.previous = cost, s.eye
	}
}

// noteCrossings lists where a line of sight meets the edges it passes through, furthest first.
func (s *search) noteCrossings(eye, sight mgl64.Vec3) {
	before := level(sight).Dot(sight)
	for _, e := range slices.Backward(s.portals) {
		along := e.to.Sub(e.from)
		slant := cross(along, sight)
		if math.Abs(slant) <= 1e-6*span(along)*span(sight) {
			continue // the line runs along this edge, and crosses others at its ends
		}
		p := e.from.Add(along.Mul(min(max(cross(eye.Sub(e.from), sight)/slant, 0), 1)))
		if progress := level(sight).Dot(p.Sub(eye)); progress > 0 && progress < before {
			s.leg, before = append(s.leg, p), progress
		}
	}
}
