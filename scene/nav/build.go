package nav

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// NewMesh builds a mesh from flat convex polygons, each a list of indexes into
// vertices, counted from 0, in either winding. Polygons are joined wherever their
// edges lie within a millimetre of each other, also along part of an edge.
func NewMesh(vertices []mgl64.Vec3, polygons [][]int) (*Mesh, error) {
	if len(vertices) == 0 || len(polygons) == 0 {
		return nil, errors.New("nav: the mesh is empty; give it vertices and at least one polygon")
	}
	m := &Mesh{base: vertices[0]}
	points := make([]mgl64.Vec3, len(vertices))
	for i, v := range vertices {
		if points[i] = v.Sub(m.base); !hp.Finite(mgl64.Vec3{points[i].Len()}) {
			return nil, fmt.Errorf("nav: vertex %d: %w", i, hp.ErrNotFinite)
		}
	}
	byX := weldPoints(points)
	for i, indexes := range polygons {
		g, err := newPolygon(points, indexes)
		if err != nil {
			return nil, fmt.Errorf("nav: polygon %d %w", i, err)
		}
		g.split(byX)
		m.polygons = append(m.polygons, g)
	}
	if err := m.join(); err != nil {
		return nil, err
	}
	m.findCorners()
	m.search = newSearch(m)
	m.tree.Build(len(m.polygons), func(i int) hp.Box { return m.polygons[i].bounds() })
	m.tree.Trim()
	return m, nil
}

// weldPoints moves each point onto the first that is near it, and returns the
// distinct ones in order of X.
func weldPoints(points []mgl64.Vec3) []mgl64.Vec3 {
	var byX []mgl64.Vec3
	for i, p := range points {
		near := between(byX, p[0], p[0])
		if j := slices.IndexFunc(near, func(q mgl64.Vec3) bool { return q.Sub(p).Len() <= weld }); j >= 0 {
			points[i] = near[j]
			continue
		}
		byX = slices.Insert(byX, sort.Search(len(byX), func(j int) bool { return byX[j][0] > p[0] }), p)
	}
	return byX
}

// between returns the points whose X is from a to b, give or take the weld.
func between(byX []mgl64.Vec3, a, b float64) []mgl64.Vec3 {
	first := sort.Search(len(byX), func(i int) bool { return byX[i][0] >= min(a, b)-weld })
	end := sort.Search(len(byX), func(i int) bool { return byX[i][0] > max(a, b)+weld })
	return byX[first:end]
}

func newPolygon(points []mgl64.Vec3, indexes []int) (polygon, error) {
	if len(indexes) < 3 {
		return polygon{}, fmt.Errorf("has %d vertices; give it at least 3", len(indexes))
	}
	ring := make([]mgl64.Vec3, len(indexes))
	for i, index := range indexes {
		if index < 0 || index >= len(points) {
			return polygon{}, fmt.Errorf("uses vertex %d; use an index from 0 to %d", index, len(points)-1)
		}
		ring[i] = points[index]
		if j := slices.IndexFunc(ring[:i], func(q mgl64.Vec3) bool { return span(q.Sub(ring[i])) < weld/2 }); j >= 0 {
			return polygon{}, fmt.Errorf("has vertices %d and %d at one spot seen from above (+Y); remove or move one", indexes[j], index)
		}
	}
	var g polygon
	for i := 2; i < len(ring); i++ {
		g.normal = g.normal.Add(ring[i].Sub(ring[0]).Cross(ring[i-1].Sub(ring[0])))
	}
	if math.Abs(g.normal[1]) <= weld*weld {
		return polygon{}, errors.New("has no area seen from above (+Y); list its vertices in order around a floor")
	}
	if g.normal[1] < 0 {
		slices.Reverse(ring)
	}
	g.normal = g.normal.Normalize()
	for i, p := range ring {
		g.edges = append(g.edges, edge{from: p, to: ring[(i+1)%len(ring)], beyond: none, corner: none})
	}
	for _, index := range indexes {
		p := points[index]
		if slices.ContainsFunc(g.edges, func(e edge) bool { return e.side(p) < -weld }) {
			return polygon{}, fmt.Errorf("is not convex: vertex %d lies outside one of its edges; split it, or list its vertices in order", index)
		}
		if off := math.Abs(p.Sub(ring[0]).Dot(g.normal)); off > 10*weld {
			return polygon{}, fmt.Errorf("is not flat: vertex %d is %.3g m off its plane; split it into triangles", index, off)
		}
	}
	return g, nil
}

// split cuts each edge at the vertices of other polygons that lie on it.
func (g *polygon) split(byX []mgl64.Vec3) {
	var edges []edge
	for _, e := range g.edges {
		var cuts []mgl64.Vec3
		for _, p := range between(byX, e.from[0], e.to[0]) {
			q, share := nearestOn(e.from, e.to, p)
			own := func(o edge) bool { return o.from == p }
			if share > 0 && share < 1 && q.Sub(p).Len() <= weld && !slices.ContainsFunc(g.edges, own) {
				cuts = append(cuts, p)
			}
		}
		slices.SortFunc(cuts, func(a, b mgl64.Vec3) int { return cmp.Compare(a.Sub(e.from).Len(), b.Sub(e.from).Len()) })
		for _, p := range append(cuts, e.to) {
			edges = append(edges, edge{from: e.from, to: p, along: flatten(&p).sub(flatten(&e.from)).unit(), beyond: none, corner: none})
			e.from = p
		}
	}
	g.edges = edges
}

// join links the polygons that share an edge.
func (m *Mesh) join() error {
	owners := map[[2]mgl64.Vec3]int{}
	for i, g := range m.polygons {
		for _, e := range g.edges {
			key := [2]mgl64.Vec3{e.from, e.to}
			if other, ok := owners[key]; ok {
				return fmt.Errorf("nav: polygons %d and %d lie on the same side of the edge from %v to %v; remove the overlap",
					other, i, e.from.Add(m.base), e.to.Add(m.base))
			}
			owners[key] = i
		}
	}
	for _, g := range m.polygons {
		for i, e := range g.edges {
			if other, ok := owners[[2]mgl64.Vec3{e.to, e.from}]; ok {
				g.edges[i].beyond = other
			}
		}
	}
	return nil
}

// findCorners lists the vertices that a shortest path can bend at: those where the
// floor spreads over more than half a turn from one wall to the next.
func (m *Mesh) findCorners() {
	for i, g := range m.polygons {
		for _, wall := range g.edges {
			if wall.beyond != none {
				continue
			}
			fan, angle := m.fan(i, wall.from)
			if angle <= math.Pi+1e-12 {
				continue
			}
			for _, e := range fan {
				e.corner = len(m.corners)
			}
			m.corners = append(m.corners, place{wall.from, i})
		}
	}
}

// fan goes round a vertex from a polygon that has a wall there until it meets the
// next wall. It returns the edges that leave the vertex, and the angle swept.
func (m *Mesh) fan(at int, vertex mgl64.Vec3) (fan []*edge, angle float64) {
	for at != none && len(fan) < len(m.polygons) {
		edges := m.polygons[at].edges
		i := slices.IndexFunc(edges, func(e edge) bool { return e.from == vertex })
		in := edges[(i+len(edges)-1)%len(edges)]
		angle += math.Pi - bend(in.to.Sub(in.from), edges[i].to.Sub(vertex))
		fan, at = append(fan, &edges[i]), in.beyond
	}
	return fan, angle
}
