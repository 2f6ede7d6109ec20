// Package divide cuts long shapes and long repeats into pieces, as the readers cut long models.
// Float32 vertices and parts that are far from their node shake however near the root is.
package divide

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/spatial"
)

// Past these limits, pieces are made larger.
const (
	maxPerObject = 4096
	maxPerScene  = 32768
	maxParts     = 1_000_000 // that cutting the shapes of repeats may add to a scene
)

// Cutter cuts the objects of one scene. The zero Cutter is ready to use.
type Cutter struct{ pieces, parts int }

// Cut returns the pieces of a shape, or of its copies if there are any, or nil if it needs none.
// The map gives the size of the object's space.
func (c *Cutter) Cut(shape assets.Shape, universeFromObject *hp.Affine, copies []mgl64.Mat4) (pieces []spatial.Piece) {
	limit := min(maxPerObject, maxPerScene-c.pieces)
	if shape == assets.NoShape || limit < 2 {
		return nil
	}
	if copies == nil {
		for _, n := range shape.Pieces(sizeOf(universeFromObject.Linear), limit) {
			pieces = append(pieces, spatial.Piece{Position: n.Pose.Position, Mesh: n.Mesh})
		}
	} else {
		pieces = c.cutRepeat(shape, universeFromObject.Linear, copies, limit)
	}
	c.pieces += len(pieces)
	return pieces
}

// Parts narrows the copies of a repeat, whole.
func Parts(copies []mgl64.Mat4) []mgl32.Mat4 {
	parts := make([]mgl32.Mat4, len(copies))
	for i := range copies {
		parts[i] = hp.Narrow(hp.Affine{Linear: copies[i].Mat3(), Offset: copies[i].Col(3).Vec3()})
	}
	return parts
}

// sizeOf returns the lengths that a map gives to the three axes.
func sizeOf(m mgl64.Mat3) mgl64.Vec3 {
	return mgl64.Vec3{m.Col(0).Len(), m.Col(1).Len(), m.Col(2).Len()}
}

func (c *Cutter) cutRepeat(shape assets.Shape, universeFromObject mgl64.Mat3, copies []mgl64.Mat4, limit int) (pieces []spatial.Piece) {
	scale := sizeOf(universeFromObject)
	meshes := shape.Pieces(sizeOf(universeFromObject.Mul3(copies[0].Mat3())), min(limit, (maxParts-c.parts)/len(copies)))
	if c.parts += len(meshes) * len(copies); meshes == nil {
		if !reachesFar(copies, scale) {
			return nil
		}
		meshes = []assets.Node{{}}
	}
	for _, n := range meshes {
		centers := make([]mgl64.Vec3, len(copies))
		for i := range copies {
			centers[i] = copies[i].Mul4x1(n.Pose.Position.Vec4(1)).Vec3()
		}
		for _, members := range group(centers, scale, max(limit/len(meshes), 1)) {
			piece := spatial.Piece{Position: centers[members[len(members)/2]], Mesh: n.Mesh, Parts: make([]mgl32.Mat4, len(members))}
			for k, i := range members {
				piece.Parts[k] = hp.Narrow(hp.Affine{Linear: copies[i].Mat3(), Offset: centers[i].Sub(piece.Position)})
			}
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

func reachesFar(copies []mgl64.Mat4, scale mgl64.Vec3) bool {
	for i := range copies {
		for axis := range scale {
			if math.Abs(copies[i][12+axis])*scale[axis] > assets.PieceWidth {
				return true
			}
		}
	}
	return false
}

// group sorts points into cells, which it makes larger until there are at most limit. It returns the indexes in each.
func group(points []mgl64.Vec3, scale mgl64.Vec3, limit int) (groups [][]int) {
	for width := assets.PieceWidth; ; width *= 2 {
		numbers := map[mgl64.Vec3]int{}
		groups = nil
		for i := 0; i < len(points) && len(groups) <= limit; i++ {
			cell := points[i].Sub(points[0])
			for axis := range cell {
				cell[axis] = math.Round(cell[axis] * scale[axis] / width)
			}
			if _, known := numbers[cell]; !known {
				numbers[cell], groups = len(groups), append(groups, nil)
			}
			groups[numbers[cell]] = append(groups[numbers[cell]], i)
		}
		if len(groups) <= limit || math.IsInf(width, 1) {
			return groups
		}
	}
}
