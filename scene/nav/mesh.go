// Package nav finds shortest paths over an authored navigation mesh, and walks agents along them.
//
// Everything is float64 metres in the space of one node, with +Y up. No root is
// involved, so a rebase changes no path and no agent. Agents are points: draw the
// mesh an agent's radius away from the walls.
package nav

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/bvh"
)

const (
	weld = 1e-3 // metres within which vertices are one
	// tie is the difference in metres below which two lengths are equal. It is far above
	// the rounding of a vertex at 50,000 km, so where a mesh lies decides nothing.
	tie = 1e-6
	// edgeOn is how near to an edge's line, in metres, an eye sees nothing through it.
	// Without it, rounding could put the eye behind the edge from both sides.
	edgeOn = 1e-10
)

// Mesh is a walkable surface. It may have holes, ramps and floors above one another.
// Its methods may be called from any goroutine.
type Mesh struct {
	base     mgl64.Vec3 // every other position is measured from here
	polygons []polygon
	corners  []place
	tree     bvh.Tree // of the polygons

	mu     sync.Mutex
	search search
}

// polygon is flat and convex, with its inside on the positive side of each edge.
type polygon struct {
	edges  []edge
	normal mgl64.Vec3
}

type edge struct {
	from, to mgl64.Vec3
	along    flat // the unit vector from one to the other
	beyond   int  // the polygon on its other side, or none
	corner   int  // the corner at from, or none
}

const none = -1

// place is a point and a polygon that holds it.
type place struct {
	point   mgl64.Vec3
	polygon int
}

// Nearest returns the point of the mesh that is nearest to p.
func (m *Mesh) Nearest(p mgl64.Vec3) mgl64.Vec3 {
	if len(m.polygons) == 0 {
		return p
	}
	return m.locate(p).point.Add(m.base)
}

// Polygons returns the corners of each polygon, with those added where a neighbour meets part of an edge.
func (m *Mesh) Polygons() [][]mgl64.Vec3 {
	all := make([][]mgl64.Vec3, len(m.polygons))
	for i, g := range m.polygons {
		for _, e := range g.edges {
			all[i] = append(all[i], e.from.Add(m.base))
		}
	}
	return all
}

// locate returns the nearest place on the mesh; of equals, that on the first polygon.
func (m *Mesh) locate(p mgl64.Vec3) place {
	p = p.Sub(m.base)
	best, least := place{point: m.polygons[0].edges[0].from}, math.Inf(1)
	// Search a growing box, until it holds all that could be nearer than the best in it.
	for reach := 0.01; ; reach = min(8*reach, least+tie) {
		m.tree.Overlapping(hp.SphereBox(p, reach), func(i int) {
			q := m.polygons[i].nearest(p)
			if d := q.Sub(p).Len(); d < least-tie/10 || d < least+tie/10 && i < best.polygon {
				best, least = place{q, i}, d
			}
		})
		if reach >= least+tie {
			return best
		}
	}
}

func (g *polygon) bounds() hp.Box {
	b := hp.EmptyBox()
	for _, e := range g.edges {
		around := hp.SphereBox(e.from, 20*weld) // its plane may be that far from a corner
		b.Include(around)
	}
	return b
}

func (g *polygon) nearest(p mgl64.Vec3) mgl64.Vec3 {
	onPlane := p.Sub(g.normal.Mul(p.Sub(g.edges[0].from).Dot(g.normal)))
	inside, onEdge, least := true, g.edges[0].from, math.Inf(1)
	for _, e := range g.edges {
		inside = inside && e.side(onPlane) >= 0
		q, _ := nearestOn(e.from, e.to, p)
		if d := q.Sub(p).Len(); d < least {
			onEdge, least = q, d
		}
	}
	if inside {
		return onPlane
	}
	return onEdge
}

// side returns how far inside the edge's line p is, seen from above.
func (e *edge) side(p mgl64.Vec3) float64 {
	along := e.to.Sub(e.from)
	return cross(along, p.Sub(e.from)) / span(along)
}

// nearestOn returns the point between a and b that is nearest to p, and its share of the way.
func nearestOn(a, b, p mgl64.Vec3) (mgl64.Vec3, float64) {
	along := b.Sub(a)
	if along == (mgl64.Vec3{}) {
		return a, 0
	}
	share := min(max(p.Sub(a).Dot(along)/along.Dot(along), 0), 1)
	return a.Add(along.Mul(share)), share
}

// cross, span and level work on vectors as seen from above.
func cross(a, b mgl64.Vec3) float64 { return a[0]*b[2] - a[2]*b[0] }
func span(a mgl64.Vec3) float64     { return math.Sqrt(a[0]*a[0] + a[2]*a[2]) }
func level(a mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{a[0], 0, a[2]} }

// bend returns the angle from a to b seen from above, with the sign of cross.
func bend(a, b mgl64.Vec3) float64 { return math.Atan2(cross(a, b), level(a).Dot(b)) }
