package pieces

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
)

// cutter cuts triangles at the walls of a grid.
type cutter struct {
	out       draft.Geometry
	grid      grid
	crossings map[crossing]uint32
	cutsLeft  int
}

// crossing names the vertex where the edge between two others meets a wall.
type crossing struct {
	low, high uint32
	axis      int
	wall      float64
}

// cutAtWalls returns g with no triangle in more than one cell, or nil if that
// is too much work for maxCells cells.
func cutAtWalls(g *draft.Geometry, lattice grid, maxCells int) *draft.Geometry {
	c := cutter{out: *g, grid: lattice, crossings: map[crossing]uint32{}, cutsLeft: len(g.Indices)/3 + 32*maxCells}
	if cuts, cells := c.estimate(); cuts > float64(c.cutsLeft) || cells > float64(maxCells) {
		return nil
	}
	c.cutsLeft *= 4 // the estimate is rough
	c.out.Positions, c.out.Normals = slices.Clip(g.Positions), slices.Clip(g.Normals)
	c.out.UVs, c.out.Colors = slices.Clip(g.UVs), slices.Clip(g.Colors)
	c.out.UVs2, c.out.Tangents, c.out.Features = slices.Clip(g.UVs2), slices.Clip(g.Tangents), slices.Clip(g.Features)
	c.out.Indices = make([]uint32, 0, len(g.Indices))
	for i := 0; i < len(g.Indices); i += 3 {
		if c.cut(g.Indices[i:i+g.VerticesPerPrimitive], 0); c.cutsLeft < 0 {
			return nil
		}
	}
	return &c.out
}

// estimate returns about how many cuts are needed, and a number of cells that
// some one triangle is sure to touch.
func (c *cutter) estimate() (cuts, cells float64) {
	for t := range slices.Chunk(c.out.Indices, 3) {
		var u, v, span mgl64.Vec3 // two edges and the width, in cells
		for axis, size := range c.grid.size {
			if size > 0 {
				a := c.out.Positions[t[0]][axis]
				u[axis], v[axis] = (c.out.Positions[t[1]][axis]-a)/size, (c.out.Positions[t[2]][axis]-a)/size
				span[axis] = max(math.Abs(u[axis]), math.Abs(v[axis]), math.Abs(u[axis]-v[axis]))
			}
		}
		area := u.Cross(v).Len() / 2
		cuts += span[0] + span[1] + span[2] + area
		cells = max(cells, span[0], span[1], span[2], area/math.Sqrt2)
	}
	return cuts, cells
}

// cut slices a convex polygon or a line along this axis and the later ones, and emits the slices.
func (c *cutter) cut(polygon []uint32, axis int) {
	if len(polygon) < c.out.VerticesPerPrimitive {
		return
	}
	if axis == 3 {
		if c.out.VerticesPerPrimitive == 2 {
			c.out.Indices = append(c.out.Indices, polygon[0], polygon[1], polygon[1])
		}
		for i := 2; i < len(polygon); i++ {
			c.out.Indices = append(c.out.Indices, polygon[0], polygon[i-1], polygon[i])
		}
		return
	}
	if size := c.grid.size[axis]; size > 0 {
		low, high := math.Inf(1), math.Inf(-1)
		for _, v := range polygon {
			low, high = min(low, c.out.Positions[v][axis]), max(high, c.out.Positions[v][axis])
		}
		for k := c.grid.index(low, axis) + 1; c.cutsLeft >= 0; k++ {
			wall := c.grid.origin[axis] + float64(k)*size
			if wall >= high {
				break
			}
			if c.cutsLeft--; wall > low {
				var below []uint32
				below, polygon = c.split(polygon, axis, wall)
				c.cut(below, axis+1)
				low = wall
			}
		}
	}
	c.cut(polygon, axis+1)
}

func (c *cutter) split(polygon []uint32, axis int, wall float64) (below, above []uint32) {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		from, to := c.out.Positions[a][axis], c.out.Positions[b][axis]
		if from <= wall {
			below = append(below, a)
		}
		if from >= wall {
			above = append(above, a)
		}
		if min(from, to) < wall && wall < max(from, to) {
			if from > to {
				a, b = b, a
			}
			v := c.vertexAt(crossing{a, b, axis, wall})
			below, above = append(below, v), append(above, v)
		}
	}
	if c.out.VerticesPerPrimitive == 2 { // a line has no edge back to its start
		return below[:2], above[:2]
	}
	return below, above
}

// vertexAt returns the vertex at a crossing, which both triangles of the edge share.
func (c *cutter) vertexAt(x crossing) uint32 {
	if v, ok := c.crossings[x]; ok {
		return v
	}
	g := &c.out
	a, b := g.Positions[x.low], g.Positions[x.high]
	t := (x.wall - a[x.axis]) / (b[x.axis] - a[x.axis])
	p := a.Add(b.Sub(a).Mul(t))
	p[x.axis] = x.wall
	c.crossings[x] = uint32(len(g.Positions))
	g.Positions = append(g.Positions, p)
	if g.Normals != nil {
		n := g.Normals[x.low].Mul(float32(1 - t)).Add(g.Normals[x.high].Mul(float32(t)))
		if n.Len() < 1e-6 {
			n = g.Normals[x.low]
		}
		g.Normals = append(g.Normals, n.Normalize())
	}
	for _, uvs := range [...]*[]mgl64.Vec2{&g.UVs, &g.UVs2} {
		if list := *uvs; list != nil {
			*uvs = append(*uvs, list[x.low].Add(list[x.high].Sub(list[x.low]).Mul(t)))
		}
	}
	if g.Tangents != nil {
		low, high := g.Tangents[x.low], g.Tangents[x.high]
		g.Tangents = append(g.Tangents, low.Vec3().Mul(float32(1-t)).Add(high.Vec3().Mul(float32(t))).Vec4(low[3]))
	}
	if g.Features != nil {
		g.Features = append(g.Features, g.Features[x.low])
	}
	if g.Colors != nil {
		g.Colors = append(g.Colors, blend(g.Colors[x.low], g.Colors[x.high], t))
	}
	return c.crossings[x]
}

// blend mixes two colours in linear light, as a renderer does across a triangle.
func blend(a, b color.NRGBA, t float64) color.NRGBA {
	mix := func(a, b uint8) uint8 { return draft.SRGB(draft.Linear(a)*(1-t) + draft.Linear(b)*t) }
	return color.NRGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), uint8(float64(a.A)*(1-t) + float64(b.A)*t + 0.5)}
}
