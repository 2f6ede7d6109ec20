package origin

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// Grid makes the focus's cell the origin cell, once the focus is a margin past
// the border. It is the default strategy.
type Grid struct {
	Cell   float64 // metres; 0 means the frame's [Config.Lattice]
	Margin float64 // metres; 0 means 50, or a quarter of the cell if that is less
}

// layout is the part of a [Config] that describes cells.
type layout struct {
	lattice  Lattice
	position mgl64.Vec3
	boundary mgl64.Vec3
}

// latticeFor returns the cells in use under a strategy.
func (c layout) latticeFor(s Strategy) Lattice {
	if g, ok := s.(Grid); ok && g.Cell != 0 {
		return cubes(g.Cell)
	}
	return c.lattice
}

// Next implements [Strategy].
func (g Grid) Next(s State) (hp.Root, error) {
	lattice := s.cells.latticeFor(g)
	p, err := lattice.Locate(s.Position)
	if err != nil {
		return hp.Root{}, err
	}
	o := s.Origin
	if o.Lattice != lattice { // g is part of a strategy of the user's
		o = atRoot(o.Root, lattice, s.cells.position)
	}
	if !s.Teleported && g.holds(o, s.cells, p) {
		return s.Origin.Root, nil
	}
	return atCell(s.Anchor, lattice, Start{p.Cell, s.cells.position}).Root, nil
}

// holds reports whether p is within the boundary around the origin cell.
func (g Grid) holds(o Origin, cells layout, p CellPos) bool {
	if p.Cell == o.Cell {
		return true
	}
	offset, size := o.Lattice.Sub(p, CellPos{Cell: o.Cell}), o.Lattice.Size(o.Cell)
	for i := range offset {
		margin := cmp.Or(cells.boundary[i], g.Margin, min(50, size[i]/4))
		if p.Cell[i] != o.Cell[i] && (offset[i] < -margin || offset[i] > size[i]+margin) {
			return false
		}
	}
	return true
}
