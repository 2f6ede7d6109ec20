package origin

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// Origin is where a frame stands between two shifts. It converts between cell
// positions and root-relative ones, and being a plain value it can go to another
// goroutine and stays right there after the frame has moved on.
type Origin struct {
	Root    hp.Root
	Lattice Lattice // the cells, in the space of the root's anchor
	Cell    Cell    // the origin cell

	// Position is that cell's least corner less the root's position. Under
	// [Grid] it is the fixed origin position of [Start].
	Position mgl64.Vec3

	rootFromAnchor mgl64.Mat3 // the root's turn and the anchor's scale; zero for neither
}

// atCell returns the origin that has a cell's least corner on the origin position.
func atCell(anchor hp.Transform, l Lattice, s Start) Origin {
	for i, a := range l.axes {
		if !a.divided() {
			s.Cell[i] = 0
		}
	}
	root := hp.Root{Anchor: anchor, Position: l.Corner(s.Cell).Sub(s.Position)}
	return Origin{Root: root, Lattice: l, Cell: s.Cell, Position: s.Position}
}

// atRoot returns the origin for any root. One that [atCell] could have made gets
// the same state from here; another gets the cell that it lies in.
func atRoot(root hp.Root, l Lattice, position mgl64.Vec3) Origin {
	if cell, err := l.nearest(root.Position.Add(position)); err == nil {
		if o := atCell(root.Anchor, l, Start{cell, position}); o.Root == root {
			return o
		}
	}
	p, err := l.Locate(root.Position)
	if err != nil {
		p = CellPos{Offset: root.Position} // past the last cell, measure from cell 0
	}
	return Origin{Root: root, Lattice: l, Cell: p.Cell, Position: mgl64.Vec3{}.Sub(p.Offset)}
}

// oriented checks the root and notes how its axes lie in its anchor's space.
func (o Origin) oriented() (Origin, error) {
	rootFromAnchor, err := o.Root.From(o.Root.Anchor)
	if o.rootFromAnchor = rootFromAnchor.Linear; o.rootFromAnchor == mgl64.Ident3() {
		o.rootFromAnchor = mgl64.Mat3{}
	}
	return o, err
}

// samePlace reports whether both have one root. Far out, cells tell apart roots that float64 cannot.
func (o Origin) samePlace(other Origin) bool {
	return sameRoot(o.Root, other.Root) &&
		o.Lattice.Sub(CellPos{o.Cell, other.Position}, CellPos{other.Cell, o.Position}).Len() < minLength/2
}

func sameRoot(a, b hp.Root) bool {
	unturned := a.Rotation.V == mgl64.Vec3{} && b.Rotation.V == mgl64.Vec3{}
	return a.Anchor == b.Anchor && a.Position == b.Position && (unturned || a.Rotation == b.Rotation)
}

// Grouping returns the same origin for a sub-grid with other cells. Its origin
// cell is the one that holds the least corner of o's.
func (o Origin) Grouping(sub Lattice) (Origin, error) {
	if sub == o.Lattice {
		return o, nil
	}
	var corner CellPos
	for i, a := range o.Lattice.axes {
		for _, term := range a.startTerms(o.Cell[i]) {
			cell, offset, whole := sub.axes[i].locate(corner.Cell[i], term)
			cell, offset, rest := sub.axes[i].locate(cell, offset+corner.Offset[i])
			if !whole || !rest {
				return Origin{}, ErrRange
			}
			corner.Cell[i], corner.Offset[i] = cell, offset
		}
	}
	o.Lattice, o.Cell, o.Position = sub, corner.Cell, o.Position.Sub(corner.Offset)
	return o, nil
}

// FromCell returns rootFromCell: the map from offsets in a cell to root-relative coordinates.
func (o Origin) FromCell(c Cell) hp.Affine {
	corner := o.Lattice.Sub(CellPos{c, o.Position}, CellPos{Cell: o.Cell})
	if o.rootFromAnchor == (mgl64.Mat3{}) {
		return hp.Affine{Linear: mgl64.Ident3(), Offset: corner}
	}
	return hp.Affine{Linear: o.rootFromAnchor, Offset: o.rootFromAnchor.Mul3x1(corner)}
}

// FromOrigin returns the map from other's root-relative coordinates to o's: across
// a shift, or through a doorway between two frames. Origins with one anchor and
// one lattice are related by their cells, exactly at any distance from zero.
func (o Origin) FromOrigin(other Origin) (hp.Affine, error) {
	if o.Root.Anchor != other.Root.Anchor || o.Lattice != other.Lattice {
		return o.Root.FromRoot(other.Root)
	}
	return o.FromCell(other.Cell).Mul(other.FromCell(other.Cell).Inverse()), nil
}

// Narrow returns a cell position relative to the root.
func (o Origin) Narrow(p CellPos) hp.RootPos {
	rootFromCell := o.FromCell(p.Cell)
	return hp.NarrowPoint(&rootFromCell, p.Offset)
}

// Locate returns the cell position of a root-relative one.
func (o Origin) Locate(p hp.RootPos) (CellPos, error) {
	return o.Lattice.Add(CellPos{Cell: o.Cell}, o.FromCell(o.Cell).Inverse().Point(widen(p)))
}

// AppendNarrowed appends [Origin.Narrow] of each cell position to dst.
func (o Origin) AppendNarrowed(dst []hp.RootPos, src []CellPos) []hp.RootPos {
	for _, p := range src {
		dst = append(dst, o.Narrow(p))
	}
	return dst
}

// AppendLocated appends [Origin.Locate] of each root-relative position to dst.
func (o Origin) AppendLocated(dst []CellPos, src []hp.RootPos) ([]CellPos, error) {
	cellFromRoot, out := o.FromCell(o.Cell).Inverse(), dst
	for i, position := range src {
		p, err := o.Lattice.Add(CellPos{Cell: o.Cell}, cellFromRoot.Point(widen(position)))
		if err != nil {
			return dst, fmt.Errorf("position %d: %w", i, err)
		}
		out = append(out, p)
	}
	return out, nil
}

func widen(p hp.RootPos) mgl64.Vec3 {
	return mgl64.Vec3{float64(p.M[0]), float64(p.M[1]), float64(p.M[2])}
}
