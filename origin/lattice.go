package origin

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// ErrRange refuses a position whose cell index does not fit in an int64.
var ErrRange = errors.New("origin: the position is more than 2^63 cells out; use larger cells, or an anchor near it")

// The lengths that a cell or a threshold may have, in metres, and the longest pattern of widths.
const (
	minLength = 1e-3
	maxLength = 1e18
	maxWidths = 4096
)

// Cell is the index of a cell on each axis. Cell 0 starts at zero, and cell -1 ends there.
type Cell [3]int64

// CellPos is a position as a cell and an offset. Its precision is the same everywhere.
type CellPos struct {
	Cell   Cell
	Offset mgl64.Vec3 // metres from the cell's least corner
}

// Lattice divides space into cells. Each holds its least border and not its
// greatest. The zero Lattice has 1,024 m cubes. Lattices can be compared with ==.
type Lattice struct{ axes [3]axis }

// Cubes returns a lattice of cubes of the given size in metres.
func Cubes(size float64) (Lattice, error) {
	if err := checkLength("cell size", size); err != nil {
		return Lattice{}, fmt.Errorf("origin: %w", err)
	}
	return cubes(size), nil
}

func cubes(size float64) Lattice {
	a := uniform(size)
	return Lattice{[3]axis{a, a, a}}
}

// NewLattice returns a lattice with the given cell widths in metres, from cell 0
// on. Each list repeats endlessly in both directions. An empty list leaves its
// axis undivided: the index is always 0, and the offset is the coordinate.
func NewLattice(x, y, z []float64) (Lattice, error) {
	var l Lattice
	for i, widths := range [3][]float64{x, y, z} {
		var err error
		if l.axes[i], err = newAxis(widths); err != nil {
			return Lattice{}, fmt.Errorf("origin: axis %c: %w", 'X'+i, err)
		}
	}
	return l, nil
}

func newAxis(widths []float64) (axis, error) {
	if len(widths) == 0 {
		return axis{length: math.Inf(1)}, nil
	}
	if len(widths) > maxWidths {
		return axis{}, fmt.Errorf("%d widths are too many; list at most %d, and they will repeat", len(widths), maxWidths)
	}
	var end float64
	var borders []byte
	for _, width := range widths {
		if err := checkLength("cell width", width); err != nil {
			return axis{}, err
		}
		if end+width == end {
			return axis{}, fmt.Errorf("a width of %g m is lost in float64 after %g m; use widths that are more alike", width, end)
		}
		end += width
		borders = binary.LittleEndian.AppendUint64(borders, math.Float64bits(end))
	}
	a := uniform(end)
	a.inner = string(borders[:len(borders)-8])
	return a, nil
}

func checkLength(what string, metres float64) error {
	if metres >= minLength && metres <= maxLength {
		return nil
	}
	return fmt.Errorf("a %s of %g m is out of range; use one from 1mm to %gm", what, metres, maxLength)
}

// Locate returns the cell that holds a position, and the offset into it.
func (l Lattice) Locate(position mgl64.Vec3) (CellPos, error) { return l.Add(CellPos{}, position) }

// Position is the opposite of [Lattice.Locate].
func (l Lattice) Position(p CellPos) mgl64.Vec3 { return l.Sub(p, CellPos{}) }

// Corner returns the position of a cell's least corner.
func (l Lattice) Corner(c Cell) mgl64.Vec3 { return l.Position(CellPos{Cell: c}) }

// Size returns a cell's widths in metres, with +Inf on an undivided axis.
func (l Lattice) Size(c Cell) (size mgl64.Vec3) {
	for i, a := range l.axes {
		size[i] = a.width(c[i])
	}
	return size
}

// Add moves p by some metres and returns it in the cell where it ends up.
func (l Lattice) Add(p CellPos, metres mgl64.Vec3) (CellPos, error) {
	if metres = metres.Add(p.Offset); !hp.Finite(metres) {
		return CellPos{}, hp.ErrNotFinite
	}
	for i, a := range l.axes {
		var ok bool
		if p.Cell[i], p.Offset[i], ok = a.locate(p.Cell[i], metres[i]); !ok {
			return CellPos{}, ErrRange
		}
	}
	return p, nil
}

// Sub returns p - q in metres. It is as precise far out as it is at zero.
func (l Lattice) Sub(p, q CellPos) (metres mgl64.Vec3) {
	for i, a := range l.axes {
		metres[i] = a.span(q.Cell[i], p.Cell[i], p.Offset[i]-q.Offset[i])
	}
	return metres
}

// AppendLocated appends [Lattice.Locate] of each position to dst. Like the other
// batch conversions, it allocates nothing if dst has room.
func (l Lattice) AppendLocated(dst []CellPos, positions []mgl64.Vec3) ([]CellPos, error) {
	out := dst
	for i, position := range positions {
		p, err := l.Locate(position)
		if err != nil {
			return dst, fmt.Errorf("position %d: %w", i, err)
		}
		out = append(out, p)
	}
	return out, nil
}

// AppendPositions appends [Lattice.Position] of each cell position to dst.
func (l Lattice) AppendPositions(dst []mgl64.Vec3, src []CellPos) []mgl64.Vec3 {
	for _, p := range src {
		dst = append(dst, l.Position(p))
	}
	return dst
}

// nearest returns the cell whose least corner is nearest to a position.
func (l Lattice) nearest(position mgl64.Vec3) (Cell, error) {
	p, err := l.Locate(position)
	for i, a := range l.axes {
		if p.Offset[i] >= a.width(p.Cell[i])/2 && p.Cell[i] < math.MaxInt64 {
			p.Cell[i]++
		}
	}
	return p.Cell, err
}

// Start is where a frame begins. The zero Start has cell 0's least corner on the root.
type Start struct {
	Cell     Cell       // the first origin cell
	Position mgl64.Vec3 // the origin position: where every origin cell's least corner sits, from the root
}

// CenterCell returns the start that would centre the largest cell on the root,
// which halves the greatest float32 coordinate.
func (l Lattice) CenterCell() (s Start) {
	for i, a := range l.axes {
		if a.divided() {
			s.Position[i] = -a.widest() / 2
		}
	}
	return s
}

// CenterWorld returns the start that centres the cells from least to greatest,
// both included, on the root. It suits a small world that never shifts.
func (l Lattice) CenterWorld(least, greatest Cell) Start {
	s := Start{Cell: least}
	for i, a := range l.axes {
		if a.divided() {
			s.Position[i] = -a.span(least[i], greatest[i], a.width(greatest[i])) / 2
		}
	}
	return s
}
