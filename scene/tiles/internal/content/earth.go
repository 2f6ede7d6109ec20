package content

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene/stream"
	"example.com/farplane/scene/tiles/internal/tileset"
)

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// meshUses counts the places where each mesh is drawn.
func meshUses(pieces []stream.Piece) map[*assets.Mesh]int {
	uses := map[*assets.Mesh]int{}
	for i := range pieces {
		uses[pieces[i].Mesh] += max(len(pieces[i].Parts), 1)
	}
	return uses
}

// sourceFromUse maps a piece's mesh into the source's space. part is ignored if it has none.
func sourceFromUse(p *stream.Piece, part int) hp.Affine {
	sourceFromPiece := hp.Identity().Child(p.Pose)
	if p.Parts == nil {
		return sourceFromPiece
	}
	x, y, z, at := p.Parts[part].Cols()
	return sourceFromPiece.Mul(hp.Affine{Linear: mgl64.Mat3FromCols(widen(x.Vec3()), widen(y.Vec3()), widen(z.Vec3())), Offset: widen(at.Vec3())})
}

// meshBox returns the least and the greatest of a mesh's coordinates.
func meshBox(m *assets.Mesh) (box [2]mgl32.Vec3) {
	for i, p := range m.Positions {
		if i == 0 {
			box = [2]mgl32.Vec3{p, p}
		}
		for axis, x := range p {
			box[0][axis], box[1][axis] = min(box[0][axis], x), max(box[1][axis], x)
		}
	}
	return box
}

// liftPieces moves each vertex by the lift at its own place, so that neighbouring tiles
// still meet. A mesh that is drawn more than once is moved whole, by the lift at its middle.
func liftPieces(pieces []stream.Piece, lift tileset.Lift) {
	uses, middles := meshUses(pieces), map[*assets.Mesh]mgl64.Vec3{}
	for mesh := range uses {
		box := meshBox(mesh)
		middles[mesh] = widen(box[0]).Add(widen(box[1])).Mul(0.5)
	}
	for i := range pieces {
		p := &pieces[i]
		sourceFromMesh, middle := sourceFromUse(p, 0), middles[p.Mesh]
		shift := lift.At(sourceFromMesh.Point(middle))
		if uses[p.Mesh] == 1 {
			meshFromSource, bent := sourceFromMesh.Inverse(), *p.Mesh // meshes may share their positions
			bent.Positions = make([]mgl32.Vec3, len(p.Mesh.Positions))
			for k, vertex := range p.Mesh.Positions {
				at := widen(vertex)
				bent.Positions[k] = narrow(at.Add(meshFromSource.Vector(lift.At(sourceFromMesh.Point(at)).Sub(shift))))
			}
			p.Mesh = &bent
		}
		for part := 1; part < len(p.Parts); part++ { // a piece with parts is neither turned nor scaled
			more := narrow(lift.At(sourceFromUse(p, part).Point(middle)).Sub(shift))
			p.Parts[part].SetCol(3, p.Parts[part].Col(3).Add(more.Vec4(0)))
		}
		p.Pose.Position = p.Pose.Position.Add(shift)
	}
}

// lowestPoint returns a point that is as low on the Earth as any of the pieces, or zero if there are none.
func lowestPoint(pieces []stream.Piece) (lowest mgl64.Vec3) {
	// On an ellipsoid stretched to a sphere, lower is nearer the centre.
	sphereFromSource := hp.Affine{Linear: mgl64.Diag3(mgl64.Vec3{1, wgs84.Equatorial / wgs84.Polar, 1})}
	least, uses, boxes := math.Inf(1), meshUses(pieces), map[*assets.Mesh][]mgl32.Vec3{}
	for i := range pieces {
		p := &pieces[i]
		points, edge := p.Mesh.Positions, 0.0
		if uses[p.Mesh] == 1 {
			edge = longestEdge(p.Mesh)
		} else if points = boxes[p.Mesh]; points == nil {
			points = cornersOf(meshBox(p.Mesh))
			boxes[p.Mesh] = points
		}
		for part := range max(len(p.Parts), 1) {
			sphereFromMesh := sphereFromSource.Mul(sourceFromUse(p, part))
			x, y, z := sphereFromMesh.Linear.Cols()
			// A flat triangle cuts under its corners: its squared distance from the centre is less by up to a third of an edge's.
			sag := edge * edge * max(x.LenSqr(), y.LenSqr(), z.LenSqr()) / 3
			for _, vertex := range points {
				at := sphereFromMesh.Point(widen(vertex))
				if squared := max(at.LenSqr()-sag, 1); squared < least {
					least, lowest = squared, at
				}
			}
		}
	}
	if lowest == (mgl64.Vec3{}) {
		return lowest
	}
	return sphereFromSource.Inverse().Vector(lowest.Normalize().Mul(math.Sqrt(least)))
}

func cornersOf(box [2]mgl32.Vec3) (corners []mgl32.Vec3) {
	for i := range 8 {
		corners = append(corners, mgl32.Vec3{box[i&1][0], box[i>>1&1][1], box[i>>2][2]})
	}
	return corners
}

// longestEdge returns the length of a mesh's longest line, or edge of a triangle.
func longestEdge(m *assets.Mesh) float64 {
	corners, most := [...]int{assets.Triangles: 3, assets.Lines: 2, assets.Points: 1}[m.Mode], float32(0)
	for rest := m.Indices; corners > 1 && len(rest) >= corners; rest = rest[corners:] {
		before := m.Positions[rest[corners-1]]
		for _, index := range rest[:corners] {
			most, before = max(most, m.Positions[index].Sub(before).LenSqr()), m.Positions[index]
		}
	}
	return math.Sqrt(float64(most))
}
