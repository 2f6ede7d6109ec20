package nav

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// flat is a vector as seen from above. The compiler keeps a struct in registers, but not an array.
type flat struct{ x, z float64 }

func flatten(v *mgl64.Vec3) flat { return flat{v[0], v[2]} }

func (a flat) sub(b flat) flat      { return flat{a.x - b.x, a.z - b.z} }
func (a flat) dot(b flat) float64   { return a.x*b.x + a.z*b.z }
func (a flat) cross(b flat) float64 { return a.x*b.z - a.z*b.x }

func (a flat) unit() flat {
	scale := 1 / math.Sqrt(a.dot(a))
	return flat{a.x * scale, a.z * scale}
}

// funnel is the directions from first round to last, which are unit vectors. The zero funnel holds all.
type funnel struct{ first, last flat }

// holds reports whether the end of v is in the funnel, or within a tie of it.
func (f funnel) holds(v flat) bool {
	return f.first.cross(v) >= -tie && v.cross(f.last) >= -tie && f.ahead(v)
}

// ahead tells a direction in a thin funnel from its opposite, which cross cannot.
func (f funnel) ahead(v flat) bool { return v.dot(f.first) >= 0 || v.dot(f.last) >= 0 }

// visible returns the corners that a node can see. It looks only if the node has moved since it last did.
func (s *search) visible(eye int) []int32 {
	known := &s.sights[eye]
	if !known.made || known.from != s.nodes[eye].place {
		s.seen = s.seen[:0]
		s.look(eye, none)
		for _, corner := range s.seen {
			s.listed[corner] = false
		}
		*known = sight{s.nodes[eye].place, append(known.corners[:0], s.seen...), true}
	}
	return known.corners
}

// trace returns where the straight line between two nodes crosses edges, from the
// far end back, and last the point it starts at. It also reports whether the line is clear.
func (s *search) trace(from, to int) ([]mgl64.Vec3, bool) {
	s.leg, s.reached = s.leg[:0], false
	s.look(from, to)
	s.leg = append(s.leg, s.nodes[from].point)
	return s.leg, s.reached
}

// look lists the corners that a node sees or, if one node is wanted, traces the line to it.
func (s *search) look(eye, wanted int) {
	s.eye, s.eyeAt, s.wanted = eye, flatten(&s.nodes[eye].point), wanted
	clear(s.entered)
	s.around(s.nodes[eye].polygon)
}

// around looks in all directions from a polygon that the eye touches.
func (s *search) around(at int) {
	eye := s.nodes[s.eye].point
	s.entered[at] = true
	s.see(at, funnel{})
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
			s.through(e, funnel{flatten(&e.from).sub(s.eyeAt).unit(), flatten(&e.to).sub(s.eyeAt).unit()})
		}
	}
}

// through looks past an edge, within a funnel.
func (s *search) through(portal *edge, f funnel) {
	if s.entered[portal.beyond] || f.first.cross(f.last) <= 1e-12 ||
		s.wanted != none && !f.holds(flatten(&s.nodes[s.wanted].point).sub(s.eyeAt)) {
		return
	}
	s.entered[portal.beyond] = true
	s.portals = append(s.portals, portal)
	s.see(portal.beyond, f)
	edges := s.mesh.polygons[portal.beyond].edges
	for i := range edges {
		e := &edges[i]
		if e.beyond == none {
			continue
		}
		a, b := flatten(&e.from).sub(s.eyeAt), flatten(&e.to).sub(s.eyeAt)
		if a.cross(e.along) <= edgeOn || f.first.cross(b) <= 0 && f.first.cross(a) < 0 {
			continue // the eye is not on its inner side, or it lies before the funnel
		}
		narrowed := f
		if f.first.cross(a) >= 0 {
			narrowed.first = a.unit()
		}
		if b.cross(f.last) >= 0 {
			narrowed.last = b.unit()
		}
		if f.ahead(narrowed.first) && f.ahead(narrowed.last) {
			s.through(e, narrowed)
		}
	}
	s.entered[portal.beyond] = false
	s.portals = s.portals[:len(s.portals)-1]
}

// see notes the nodes of a polygon that lie in a funnel.
func (s *search) see(at int, f funnel) {
	edges := s.mesh.polygons[at].edges
	if s.wanted == none {
		for i := range edges {
			if e := &edges[i]; e.corner != none && !s.listed[e.corner] && f.holds(flatten(&e.from).sub(s.eyeAt)) {
				s.seen, s.listed[e.corner] = append(s.seen, int32(e.corner)), true
			}
		}
		return
	}
	eye, n := s.nodes[s.eye].point, &s.nodes[s.wanted]
	here := n.polygon == at || slices.ContainsFunc(edges, func(e edge) bool { return e.corner == s.wanted })
	if here && len(s.leg) == 0 && f.holds(flatten(&n.point).sub(s.eyeAt)) {
		s.reached = true
		s.noteCrossings(eye, n.point.Sub(eye))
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
