package scenetest

import (
	"context"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene"
	"example.com/farplane/scene/stream"
)

// Sheet is a square of triangles that faces up, and reaches n squares to each side of its origin.
func Sheet(n int, spacing float64, height func(x, z float64) float64) *assets.Mesh {
	mesh, row := new(assets.Mesh), uint32(2*n+1)
	for k := range row * row {
		x, z := float64(int(k%row)-n)*spacing, float64(int(k/row)-n)*spacing
		mesh.Positions = append(mesh.Positions, mgl32.Vec3{float32(x), float32(height(x, z)), float32(z)})
		if k%row < row-1 && k/row < row-1 {
			mesh.Indices = append(mesh.Indices, k, k+row+1, k+1, k, k+row, k+row+1)
		}
	}
	return mesh
}

// ValleyHeight is that of a V-shaped valley, lowest at the origin.
func ValleyHeight(x, z float64) float64 { return math.Abs(x) + math.Abs(z)/2 }

type squares struct{ coarse, fine [20]stream.Tile }

// NewSquares returns a source of level ground in tiles 100 m wide. They are 5 m high from afar, and 7 m in full detail.
func NewSquares() scene.Source {
	s := new(squares)
	for i := range s.fine {
		for tile, y := range map[*stream.Tile]float64{&s.coarse[i]: 5, &s.fine[i]: 7} {
			tile.Load = func(context.Context) (*stream.Content, error) {
				mesh := Sheet(2, 25, func(_, _ float64) float64 { return y })
				return &stream.Content{Pieces: []stream.Piece{{Mesh: mesh, Pose: hp.Pose{Position: mgl64.Vec3{100 * float64(i), 0, 0}}}}}, nil
			}
		}
	}
	return s
}

func (s *squares) Select(choice *stream.Selection) error {
	for i := range s.fine {
		box := stream.Box{Center: mgl64.Vec3{100 * float64(i), 6, 0}, HalfAxes: mgl64.Diag3(mgl64.Vec3{50, 1, 50})}
		if !choice.Sees(box) {
			continue
		}
		if choice.Request(&s.coarse[i], 2); choice.ErrorPixels(2, box) > choice.MaxError() && choice.Request(&s.fine[i], 1) == stream.Loaded {
			choice.Draw(&s.fine[i])
		} else {
			choice.Draw(&s.coarse[i])
		}
	}
	return nil
}
