package terrain

import (
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/stream"
)

// chunk is the float32 data of one cell. It is measured from the root that it was last shifted to.
type chunk struct {
	pieces  []stream.Piece  // each has a mesh of the chunk's own, or parts that place a shared one
	heights []float32       // of the ground's vertices, row by row; no shift changes them
	drawn   *stream.Content // the pieces as they were last handed over; nil once they have moved
}

// content returns the chunk for drawing. A renderer knows a mesh by its address, so moved ones get another.
func (c *chunk) content() *stream.Content {
	if c.drawn == nil {
		c.drawn = &stream.Content{Pieces: slices.Clone(c.pieces), ExtraBytes: bytesOf(c.heights)}
		for i := range c.pieces {
			if p := &c.drawn.Pieces[i]; !p.Shared {
				p.Mesh = new(*p.Mesh)
			}
		}
	}
	return c.drawn
}

// move shifts the chunk in place. The terrain's frame never turns, so there are only points to move.
func (c *chunk) move(m origin.Move) {
	c.drawn = nil
	for _, p := range c.pieces {
		for i := range p.Parts {
			p.Parts[i].SetCol(3, hp.NarrowPoint(&m.NewFromOld, geom.Widen(p.Parts[i].Col(3).Vec3())).M.Vec4(1))
		}
		if !p.Shared {
			for i, position := range p.Mesh.Positions {
				p.Mesh.Positions[i] = hp.NarrowPoint(&m.NewFromOld, geom.Widen(position)).M
			}
		}
	}
}

func (c *chunk) duplicate() *chunk {
	twin := &chunk{pieces: slices.Clone(c.pieces), heights: slices.Clone(c.heights)}
	for i := range twin.pieces {
		p := &twin.pieces[i]
		if p.Parts = slices.Clone(p.Parts); !p.Shared {
			m := p.Mesh
			p.Mesh = &assets.Mesh{
				Positions: slices.Clone(m.Positions), Normals: slices.Clone(m.Normals),
				Colors: slices.Clone(m.Colors), Indices: slices.Clone(m.Indices),
			}
		}
	}
	return twin
}

func (c *chunk) bytes() int64 {
	n := bytesOf(c.heights)
	for _, p := range c.pieces {
		if n += bytesOf(p.Parts); !p.Shared {
			n += bytesOf(p.Mesh.Positions) + bytesOf(p.Mesh.Normals) + bytesOf(p.Mesh.Colors) + bytesOf(p.Mesh.Indices)
		}
	}
	return n
}

func bytesOf[T any](items []T) int64 { return int64(len(items)) * int64(unsafe.Sizeof(items[0])) }

// snapped rounds each coordinate to a multiple of a power of two.
func snapped(p mgl64.Vec3, unit float64) mgl64.Vec3 {
	for axis, v := range p {
		p[axis] = math.Round(v/unit) * unit
	}
	return p
}

// flatLattice returns squares with no floors. The width has been checked.
func flatLattice(width float64) origin.Lattice {
	l, _ := origin.NewLattice([]float64{width}, nil, []float64{width})
	return l
}
