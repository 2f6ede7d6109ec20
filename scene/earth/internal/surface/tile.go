package surface

import (
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene/stream"
)

const (
	quads  = 32        // along each side of a tile
	side   = quads + 1 // vertices
	texels = 256

	// At the default of 16 px of error, these give texels of at most 1.5 px, and quads of at most 12.
	texelError, quadError = 16 / 1.5, 16 / 12.0
	// lift is the part of its size by which a tile stays above the Earth's own surface, so that the two
	// never fight for a pixel. Tiles are refined until that looks a third of a pixel.
	lift, liftError = 6e-5, 16 * 3
)

// clearance returns how far above the Earth's surface a tile's vertices must be for all of its triangles to be.
func clearance(r Rect) float64 {
	step := r.Size() / quads
	return r.Size()*lift + step*step/(2*wgs84.Polar)
}

// vertexGrid is the vertices of a tile, with one more on every side, so that neighbours agree on the normals along their edge.
type vertexGrid struct {
	heights    []float64 // NaN where no layer has one
	points     []mgl64.Vec3
	center     mgl64.Vec3
	leastSlope float64 // the height from which the slope at the edge of the data is drawn
}

func gridIndex(column, row int) int { return (row+1)*(side+2) + column + 1 }

// onGround reports whether a quad has relief: elevation at each corner, or at the edge of the data a slope that is high enough to see.
func (n *vertexGrid) onGround(column, row int) bool {
	i := gridIndex(column, row)
	corners := [...]float64{n.heights[i], n.heights[i+1], n.heights[i+side+2], n.heights[i+side+3]}
	return !slices.ContainsFunc(corners[:], math.IsNaN) || slices.ContainsFunc(corners[:], func(h float64) bool { return h > n.leastSlope })
}

// makeTile makes up to two pieces: relief, which is opaque, and what imagery there is over the bare Earth around it.
func (g *Ground) makeTile(ctx context.Context, r Rect) (*stream.Content, metrics, error) {
	patch := Patch{r.Padded(1.0 / quads), side + 2}
	heights, finestHeights, err := g.heights(ctx, patch)
	if err != nil {
		return nil, metrics{}, err
	}
	n, f := &vertexGrid{heights: heights, points: make([]mgl64.Vec3, len(heights))}, metrics{low: math.Inf(1), high: math.Inf(-1), spacing: finestHeights}
	floor := g.base + clearance(r)
	n.leastSlope = floor + r.Size()/quads/8
	for i, height := range heights {
		if !(height > floor) {
			height = floor
		}
		lon, lat := patch.At(float64(i%patch.Side), float64(i/patch.Side))
		n.points[i] = wgs84.Geo{Lat: lat, Lon: lon, Height: height}.Universe()
		f.low, f.high = min(f.low, height), max(f.high, height)
	}
	n.center = n.points[gridIndex(quads/2, quads/2)]
	texture, err := g.makeTexture(ctx, r, n)
	if err != nil {
		return nil, metrics{}, err
	}

	content, size := new(stream.Content), r.Size()
	for _, l := range g.layers {
		if l.Credit != "" && l.Bounds.Overlaps(r) {
			content.Credits = append(content.Credits, l.Credit)
		}
	}
	for _, relief := range [...]bool{true, false} {
		material := assets.Material{Texture: texture.Texture, Blend: !relief && !texture.opaque}
		if mesh := n.mesh(texture, relief, material.Blend, max(size/quads, (f.high-f.low)/4)); mesh != nil {
			content.Pieces = append(content.Pieces, stream.Piece{Mesh: mesh, Material: material, Pose: hp.Pose{Position: n.center}})
		}
	}
	if content.Pieces != nil {
		f.error = liftError * clearance(r)
	}
	if step := size / quads; step > finestHeights/2 {
		// The children may find peaks and valleys between these vertices.
		f.error, f.low, f.high = max(f.error, step*quadError), max(f.low-step, g.base), max(f.high, min(f.high+step, g.high))
	}
	for _, l := range g.layers { // one that falls between the vertices is looked for, once it would cover two pixels
		if small := l.Bounds.Size(); l.Elevation != nil && small < size/2 && l.Bounds.Overlaps(r) {
			f.error = max(f.error, 8*small)
		}
	}
	if texel := size / (texels - 1); texel > texture.finest/1.5 {
		f.error = max(f.error, texel*texelError)
	}
	f.low = max(f.low-clearance(r), g.base)
	return content, f, nil
}

// mesh returns the quads that have relief, or those that have none and are not clear; or nil if there are no such quads.
// Unless it is blended, a skirt hangs from its edges, to close the cracks beside tiles of other levels.
func (n *vertexGrid) mesh(t *tileTexture, relief, blended bool, skirt float64) *assets.Mesh {
	m := new(assets.Mesh)
	var numbers [2][side * side]uint32 // each vertex's index plus one, and that of the skirt's under it
	vertex := func(column, row, hanging int) uint32 {
		number := &numbers[hanging][row*side+column]
		if *number == 0 {
			n.addVertex(m, column, row, float64(hanging)*skirt, t.Image.Rect.Dx())
			*number = uint32(len(m.Positions))
		}
		return *number - 1
	}
	for i := range quads * quads {
		x, y := i%quads, i/quads
		if n.onGround(x, y) != relief || !relief && !t.painted[i] {
			continue
		}
		corners := [5][2]int{{x, y}, {x, y + 1}, {x + 1, y + 1}, {x + 1, y}, {x, y}} // counter-clockwise from above
		for _, k := range [...]int{0, 1, 2, 0, 2, 3} {
			m.Indices = append(m.Indices, vertex(corners[k][0], corners[k][1], 0))
		}
		for k, outer := range [4]bool{x == 0, y == quads-1, x == quads-1, y == 0} {
			if a, b := corners[k], corners[k+1]; outer && !blended {
				m.Indices = append(m.Indices,
					vertex(a[0], a[1], 0), vertex(a[0], a[1], 1), vertex(b[0], b[1], 1),
					vertex(a[0], a[1], 0), vertex(b[0], b[1], 1), vertex(b[0], b[1], 0))
			}
		}
	}
	if m.Indices == nil {
		return nil
	}
	return m
}

func (n *vertexGrid) addVertex(m *assets.Mesh, column, row int, drop float64, texels int) {
	i := gridIndex(column, row)
	up := n.points[i].Normalize()
	normal := n.points[i+1].Sub(n.points[i-1]).Cross(n.points[i-side-2].Sub(n.points[i+side+2]))
	if length := normal.Len(); length > 0 && normal.Dot(up) > 0.02*length {
		normal = normal.Mul(1 / length)
	} else { // at a pole
		normal = up
	}
	centerFromUniverse := hp.Affine{Linear: mgl64.Ident3(), Pivot: n.center}
	uv := func(k int) float32 { return (0.5 + float32(k)/quads*float32(texels-1)) / float32(texels) }
	at := n.points[i]
	if drop > 0 { // a skirt leans out a little, so that no upright ray slips between two tiles
		at = at.Add(at.Sub(n.center).Mul(1e-3)).Sub(up.Mul(drop))
	}
	m.Positions = append(m.Positions, hp.NarrowPoint(&centerFromUniverse, at).M)
	m.Normals = append(m.Normals, mgl32.Vec3{float32(normal[0]), float32(normal[1]), float32(normal[2])})
	m.UVs = append(m.UVs, mgl32.Vec2{uv(column), uv(row)})
}
