// Package pieces divides float64 geometry into float32 meshes, each near enough
// to a centre of its own to be steady, and small enough to be worth culling.
package pieces

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/hp"
)

const (
	// Width is the side, in metres, of the cells that wide geometry is sorted into.
	// A piece is less than twice as wide, so no vertex is 2,048 m from its centre
	// and narrowing moves none by more than 61 micrometres on an axis.
	Width = 2048.0
	// MaxTriangles is the most triangles, lines or points in a piece.
	MaxTriangles = 32768
)

// Piece is a float32 mesh around a float64 centre.
type Piece struct {
	Center    mgl64.Vec3
	Reach     mgl64.Vec3 // the greatest distance of a vertex from Center on each axis
	Positions []mgl32.Vec3
	Normals   []mgl32.Vec3
	Tangents  []mgl32.Vec4
	UVs, UVs2 []mgl32.Vec2
	Features  []uint32
	Colors    []color.NRGBA
	Indices   []uint32 // nil for points
}

// Plan says how to divide some geometry. Plans are comparable.
type Plan struct {
	// Cell is the size of a cell in the geometry's own units, and zero on an axis
	// that needs no dividing.
	Cell mgl64.Vec3
	// Far is true if the geometry's own origin is too far off to serve as its centre.
	Far bool
	// Whole keeps the geometry in one piece, however large.
	Whole bool
}

// PlanFor returns the plan for geometry with the given bounds, whose unit on
// each axis is scale metres. Similar scales give the same plan.
func PlanFor(bounds hp.Box, scale mgl64.Vec3) (plan Plan) {
	size, reach := bounds.Size(), bounds.Reach()
	for i, s := range scale {
		if size[i]*s > Width {
			plan.Cell[i] = Width / math.Exp2(math.Ceil(math.Log2(s)-1e-6))
		}
		plan.Far = plan.Far || reach[i]*s > Width/2
	}
	return plan
}

// Wide reports whether the plan divides for the sake of precision.
func (p Plan) Wide() bool { return p.Cell != mgl64.Vec3{} }

// Divide returns the pieces of g, which it leaves unchanged. Where the plan
// would take more than maxCells cells, it uses larger ones. It returns nil once the job has been stopped.
func Divide(job *draft.Job, g *draft.Geometry, plan Plan, maxCells int) []Piece {
	keepOrigin := g.Narrow && !plan.Far
	if plan.Whole || !plan.Wide() && g.Primitives() <= MaxTriangles {
		return []Piece{narrow(g, keepOrigin)}
	}
	g = padded(g)
	var groups [][]triangle
	if plan.Wide() {
		g, groups = sortIntoCells(g, plan.Cell, maxCells)
	} else {
		groups = [][]triangle{allTriangles(g.Indices)}
	}
	var leaves [][]triangle
	for _, group := range groups {
		leaves = halve(job, leaves, g, group, 0)
	}
	cutter := extractor{source: g, local: make([]uint32, len(g.Positions)), keepOrigin: keepOrigin}
	out := make([]Piece, len(leaves))
	for i, leaf := range leaves {
		if job.Stopped() != nil {
			return nil
		}
		out[i] = cutter.extract(leaf)
	}
	return out
}

// triangle is also a line or a point, with its last vertex repeated.
type triangle [3]uint32

// padded returns g with three indices for each primitive.
func padded(g *draft.Geometry) *draft.Geometry {
	if g.VerticesPerPrimitive == 3 {
		return g
	}
	out := *g
	out.Indices = make([]uint32, 0, 3*g.Primitives())
	for p := range slices.Chunk(g.Indices, g.VerticesPerPrimitive) {
		out.Indices = append(out.Indices, p[0], p[len(p)-1], p[len(p)-1])
	}
	return &out
}

func allTriangles(indices []uint32) []triangle {
	out := make([]triangle, len(indices)/3)
	for i := range out {
		out[i] = triangle(indices[3*i:])
	}
	return out
}

// halve appends runs of at most MaxTriangles, made by cutting across the longest side.
func halve(job *draft.Job, leaves [][]triangle, g *draft.Geometry, group []triangle, depth int) [][]triangle {
	if len(group) <= MaxTriangles || job.Stopped() != nil {
		return append(leaves, group)
	}
	const samples, deepest = 1024, 32
	box := hp.EmptyBox()
	for i := 0; i < len(group); i += len(group) / samples {
		box.Add(g.Positions[group[i][0]])
	}
	size, axis := box.Size(), 0
	for i := range size {
		if size[i] > size[axis] {
			axis = i
		}
	}
	middle, low := 3*box.Center()[axis], 0
	for i, t := range group {
		if g.Positions[t[0]][axis]+g.Positions[t[1]][axis]+g.Positions[t[2]][axis] < middle {
			group[i], group[low] = group[low], t
			low++
		}
	}
	if low == 0 || low == len(group) || depth >= deepest {
		low = len(group) / 2
	}
	return halve(job, halve(job, leaves, g, group[:low], depth+1), g, group[low:], depth+1)
}

// extractor makes pieces of one geometry.
type extractor struct {
	source     *draft.Geometry
	keepOrigin bool
	local      []uint32 // for each vertex of the source, its index in the piece plus 1, or 0
	used       []uint32
	positions  []mgl64.Vec3
}

func (e *extractor) extract(triangles []triangle) Piece {
	g := e.source
	indices := make([]uint32, 0, g.VerticesPerPrimitive*len(triangles))
	e.used = e.used[:0]
	for i := range triangles {
		for _, v := range triangles[i][:g.VerticesPerPrimitive] {
			if e.local[v] == 0 {
				e.used = append(e.used, v)
				e.local[v] = uint32(len(e.used))
			}
			indices = append(indices, e.local[v]-1)
		}
	}
	for _, v := range e.used {
		e.local[v] = 0
	}
	e.positions = e.positions[:0]
	for _, v := range e.used {
		e.positions = append(e.positions, g.Positions[v])
	}
	part := *g
	part.Indices, part.Positions = indices, e.positions
	part.Normals, part.Tangents, part.Colors = pick(g.Normals, e.used), pick(g.Tangents, e.used), pick(g.Colors, e.used)
	part.UVs, part.UVs2, part.Features = pick(g.UVs, e.used), pick(g.UVs2, e.used), pick(g.Features, e.used)
	return narrow(&part, e.keepOrigin)
}

// narrow makes one piece of all of g. The two share what needs no narrowing.
func narrow(g *draft.Geometry, keepOrigin bool) Piece {
	piece := Piece{
		Normals: g.Normals, Tangents: g.Tangents, Colors: g.Colors, Features: g.Features,
		UVs: narrowUVs(g.UVs, g.Periodic), UVs2: narrowUVs(g.UVs2, [2]bool{}),
	}
	if g.VerticesPerPrimitive > 1 {
		piece.Indices = g.Indices
	}
	box := hp.BoxOf(g.Positions...)
	if !keepOrigin {
		piece.Center = roundCenter(box)
	}
	piece.Reach = hp.Box{Min: box.Min.Sub(piece.Center), Max: box.Max.Sub(piece.Center)}.Reach()
	piece.Positions = make([]mgl32.Vec3, len(g.Positions))
	for i := range g.Positions {
		p, c := &g.Positions[i], &piece.Center
		piece.Positions[i] = mgl32.Vec3{float32(p[0] - c[0]), float32(p[1] - c[1]), float32(p[2] - c[2])}
	}
	return piece
}

// roundCenter returns a point near the middle of a box that has few digits, so
// that neighbouring pieces round the vertices they share alike.
func roundCenter(box hp.Box) mgl64.Vec3 {
	center := box.Center()
	for i, size := range box.Size() {
		if size > 1e-30 {
			step := math.Ldexp(1, math.Ilogb(size)-4)
			center[i] = math.Round(center[i]/step)*step + 0 // adding zero turns -0 into 0
		}
	}
	return center
}

// narrowUVs first takes off any whole periods, which would waste digits.
func narrowUVs(uvs []mgl64.Vec2, periodic [2]bool) []mgl32.Vec2 {
	if uvs == nil {
		return nil
	}
	var shift mgl64.Vec2
	for i, x := range uvs[0] {
		if periodic[i] && math.Abs(x) > 16 {
			shift[i] = 2 * math.Round(x/2)
		}
	}
	out := make([]mgl32.Vec2, len(uvs))
	for i, uv := range uvs {
		out[i] = mgl32.Vec2{float32(uv[0] - shift[0]), float32(uv[1] - shift[1])}
	}
	return out
}

func pick[T any](values []T, indices []uint32) []T {
	if values == nil {
		return nil
	}
	out := make([]T, len(indices))
	for i, v := range indices {
		out[i] = values[v]
	}
	return out
}
