package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// triangle is three corners that do not lie on one line.
type triangle [3]vector

// facet is a triangle of a mesh or a height field that is near a body.
type facet struct {
	triangle
	gap float64
	key int64
	tag uint64
}

// plane is the points whose product with normal, measured from a body's centre, is offset.
type plane struct {
	normal vector
	offset float64
}

// facetKey returns the key of one triangle of the solid that has the given key.
func facetKey(solid int64, triangle uint32) int64 { return solid<<32 - int64(triangle) }

func (t *triangle) normal() vector { return t[1].sub(t[0]).cross(t[2].sub(t[0])) }

// distance returns how far p is from the triangle, and the direction away from it.
func (t *triangle) distance(p vector) (float64, mgl64.Vec3) {
	normal := t.normal()
	away, least := vector{}, math.Inf(1)
	for i := range t {
		edge, from := t[(i+1)%3].sub(t[i]), p.sub(t[i])
		if edge.cross(from).dot(normal) >= 0 {
			continue // p is on the inner side of this edge
		}
		v := from.sub(edge.times(mgl64.Clamp(from.dot(edge)/edge.dot(edge), 0, 1)))
		if square := v.dot(v); square < least {
			away, least = v, square
		}
	}
	if least > 0 && !math.IsInf(least, 1) {
		distance := math.Sqrt(least)
		return distance, away.times(1 / distance).vec3()
	}
	normal = normal.times(1 / normal.length())
	height := p.sub(t[0]).dot(normal)
	return math.Abs(height), normal.times(math.Copysign(1, height)).vec3()
}

// addFacet lists a triangle if it is within limit of a capsule.
func (e *engine) addFacet(t *triangle, key int64, tag uint64, c *capsule, limit float64) {
	if normal := t.normal(); !(normal.dot(normal) > 0) {
		return
	}
	distance, _ := t.distance(vectorOf(c.center))
	if c.half != (mgl64.Vec3{}) && distance-c.radius-c.half.Len() <= limit {
		distance, _ = (&solid{triangle: t}).segmentDistance(c.center, c.half)
	}
	if gap := distance - c.radius; gap <= limit {
		e.facets = append(e.facets, facet{*t, gap, key, tag})
	}
}

// meetFacets adds contacts with the listed facets, nearest first. One that lies behind
// the barrier of a nearer one needs none. So the edges inside a flat floor trip nothing,
// and a fine mesh makes few contacts.
func (e *engine) meetFacets(b *body, view *Kinematics, c *capsule, limit float64) {
	slices.SortFunc(e.facets, func(a, b facet) int { return cmp.Or(cmp.Compare(a.gap, b.gap), cmp.Compare(a.key, b.key)) })
	e.planes = e.planes[:0]
	center := vectorOf(c.center)
	for i := range e.facets {
		f := &e.facets[i]
		p, q, r := f.triangle[0].sub(center), f.triangle[1].sub(center), f.triangle[2].sub(center)
		if slices.ContainsFunc(e.planes, func(before plane) bool {
			return max(p.dot(before.normal), q.dot(before.normal), r.dot(before.normal)) <= before.offset+slop
		}) {
			continue
		}
		gap, normal := (&solid{triangle: &f.triangle}).barrier(c.center, c.half, c.radius, c.move)
		e.planes = append(e.planes, plane{vectorOf(normal), -math.Abs(normal.Dot(c.half)) - c.radius - gap})
		if gap <= limit {
			e.addContact(contact{a: b, with: f.key, tag: f.tag}, view, gap, normal)
		}
	}
}
