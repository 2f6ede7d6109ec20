package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/assets"
)

// hasWideLines reports whether a mesh needs wider lines than core OpenGL draws.
func hasWideLines(mesh *assets.Mesh) bool {
	return mesh.Mode == assets.Lines && mesh.SizePixels > 1 && mesh.Rig == nil
}

// wideLines is scratch space for turning lines into quads.
type wideLines struct {
	quads      assets.Mesh
	toOtherEnd []mgl32.Vec4 // and in W, which way from that direction the vertex moves: 1 or -1
}

// toQuads returns a mesh with a quad of no width for each line, which the vertex stage
// widens across its direction. It is valid until the next call.
func (w *wideLines) toQuads(lines *assets.Mesh) *assets.Mesh {
	ends, q := lines.Indices[:2*lines.Primitives()], &w.quads
	q.Positions, q.Normals = twiceEach(q.Positions, lines.Positions, ends), twiceEach(q.Normals, lines.Normals, ends)
	q.UVs, q.Colors = twiceEach(q.UVs, lines.UVs, ends), twiceEach(q.Colors, lines.Colors, ends)
	q.Indices, w.toOtherEnd = q.Indices[:0], w.toOtherEnd[:0]
	for i := uint32(0); int(i) < len(q.Positions); i += 4 {
		along := q.Positions[i+2].Sub(q.Positions[i])
		w.toOtherEnd = append(w.toOtherEnd, along.Vec4(1), along.Vec4(-1), along.Mul(-1).Vec4(-1), along.Mul(-1).Vec4(1))
		q.Indices = append(q.Indices, i, i+1, i+2, i+2, i+1, i+3)
	}
	return q
}

// twiceEach refills out with two copies of each indexed value.
func twiceEach[T any](out, values []T, indices []uint32) []T {
	out = out[:0]
	if len(values) > 0 {
		for _, i := range indices {
			out = append(out, values[i], values[i])
		}
	}
	return out
}
