package bvh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
)

// Mesh is a tree over the triangles, lines or points of a mesh. It reads the
// mesh's own positions and indices, and adds about 25 bytes for each primitive.
type Mesh struct {
	mesh *assets.Mesh
	tree tree[float32]
	scan bool // the tree is not to be used: try every primitive
}

// NewMesh builds the tree of a mesh whose indices are in range.
func NewMesh(mesh *assets.Mesh) *Mesh {
	m := &Mesh{mesh: mesh}
	m.tree.build(mesh.Primitives(), m.bounds)
	m.tree.Trim()
	return m
}

// Update fits the tree to a mesh that has changed, or to another. It reuses the tree's memory.
func (m *Mesh) Update(mesh *assets.Mesh) {
	m.mesh = mesh
	m.tree.update(mesh.Primitives(), m.bounds)
}

// Bounds returns the box around the vertices that the mesh uses.
func (m *Mesh) Bounds() hp.Box { return m.tree.Bounds() }

// corners returns the three vertices of a primitive. A line or a point repeats its last.
func (m *Mesh) corners(i int) (a, b, c *mgl32.Vec3) {
	p, indices := m.mesh.Positions, m.mesh.Indices
	switch {
	case m.mesh.Mode == assets.Triangles:
		return &p[indices[3*i]], &p[indices[3*i+1]], &p[indices[3*i+2]]
	case m.mesh.Mode == assets.Lines:
		return &p[indices[2*i]], &p[indices[2*i+1]], &p[indices[2*i+1]]
	case len(indices) > 0:
		i = int(indices[i])
	}
	return &p[i], &p[i], &p[i]
}

func (m *Mesh) bounds(i int) bounds[float32] {
	a, b, c := m.corners(i)
	box := bounds[float32]{*a, *a}
	box.addPoint((*[3]float32)(b))
	box.addPoint((*[3]float32)(c))
	return box
}

// Triangle returns the corners of a primitive.
func (m *Mesh) Triangle(i int) Triangle {
	a, b, c := m.corners(i)
	return Triangle{widen(a), widen(b), widen(c)}
}

func widen(p *mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])} }

// Overlapping calls visit for every primitive whose box overlaps b.
func (m *Mesh) Overlapping(b hp.Box, visit func(primitive int)) {
	m.tree.Overlapping(b, func(i int) {
		if own := m.bounds(i); own.overlaps(&b) {
			visit(i)
		}
	})
}

// Hit is where a ray meets a mesh.
type Hit struct {
	T         float64
	Primitive int
	Back      bool       // it met the back of a triangle
	Normal    mgl64.Vec3 // of the face, on the ray's side and of any length; for what has no faces, back along the ray
}

// Scan is [Mesh.Cast] without a tree, for a mesh within some bounds. It takes about a fortieth of the time to build one.
func Scan(mesh *assets.Mesh, box hp.Box, ray Ray, backFaces bool) (Hit, bool) {
	return (&Mesh{mesh: mesh, scan: true}).cast(box, ray, backFaces)
}

func (m *Mesh) first(ray Ray, hit func(primitive int) float64) (primitive int, t float64, found bool) {
	if !m.scan {
		return m.tree.Cast(ray, hit)
	}
	for i := range m.mesh.Primitives() {
		if at := hit(i); at < ray.Max {
			primitive, ray.Max, found = i, at, true
		}
	}
	return primitive, ray.Max, found
}

// Cast returns the first hit of a ray, which meets the backs of triangles only if it is told to.
// A ray's thickness counts only for lines, points and ribbons; a ribbon's own width is added to it.
func (m *Mesh) Cast(ray Ray, backFaces bool) (Hit, bool) {
	return m.cast(m.tree.Bounds(), ray, backFaces)
}

func (m *Mesh) cast(box hp.Box, ray Ray, backFaces bool) (Hit, bool) {
	faces := m.mesh.Mode == assets.Triangles && m.mesh.Ribbon == 0
	if ray.Radius += float64(m.mesh.Ribbon) / 2; faces {
		ray.Radius, ray.Spread = 0, 0
	}
	// Start at the box, so that the tests work on small numbers.
	prepared, around := ray.slabs(), boundsFrom(box)
	start := around.entry(&prepared) * (1 - 0x1p-30)
	if box.Empty() || !(start <= ray.Max) || math.IsInf(start, 1) {
		return Hit{}, false
	}
	ray.Origin, ray.Max, ray.Radius = ray.Origin.Add(ray.Direction.Mul(start)), ray.Max-start, ray.Radius+ray.Spread*start

	if !faces {
		i, t, found := m.first(ray, func(i int) float64 {
			corners := m.Triangle(i)
			return min(ray.passes(corners[0], corners[1]), ray.passes(corners[1], corners[2]))
		})
		return Hit{start + t, i, false, ray.Direction.Mul(-1)}, found
	}
	sheared := Shear(ray.Origin, ray.Direction)
	i, t, found := m.first(ray, func(i int) float64 {
		corners := m.Triangle(i)
		return sheared.Hit(&corners, backFaces)
	})
	if !found {
		return Hit{}, false
	}
	corners := m.Triangle(i)
	hit := Hit{start + t, i, false, corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))}
	if hit.Normal.Dot(ray.Direction) > 0 {
		hit.Back, hit.Normal = true, hit.Normal.Mul(-1)
	}
	return hit, true
}

// passes returns the t at which a thick ray is nearest to the line from a to b, or +Inf if it misses that.
func (r *Ray) passes(a, b mgl64.Vec3) float64 {
	along := func(v mgl64.Vec3) float64 { return v.Dot(r.Direction) / r.Direction.Dot(r.Direction) }
	start, run := a.Sub(r.Origin), b.Sub(a)
	startAside, runAside := start.Sub(r.Direction.Mul(along(start))), run.Sub(r.Direction.Mul(along(run)))
	share := 0.0
	if square := runAside.Dot(runAside); square > 0 {
		share = mgl64.Clamp(-startAside.Dot(runAside)/square, 0, 1)
	}
	t := along(start.Add(run.Mul(share)))
	if t >= 0 && startAside.Add(runAside.Mul(share)).Len() <= r.Radius+r.Spread*t {
		return t
	}
	return math.Inf(1)
}
