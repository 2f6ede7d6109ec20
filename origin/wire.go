package origin

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// ErrFormat refuses data that is cut off, damaged, or of an unknown version.
var ErrFormat = errors.New("origin: unreadable data")

const wireVersion = 1

func unreadable(format string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrFormat, fmt.Errorf(format, args...))
}

// Rounded returns p with a float32 offset, which both wire forms write in less
// space. It rounds towards zero, so that p stays in its cell: by under 62
// micrometres in a 1,024 m cell.
func (p CellPos) Rounded() CellPos {
	for i, wide := range p.Offset {
		narrow := float32(wide)
		if math.Abs(float64(narrow)) > math.Abs(wide) {
			narrow = math.Nextafter32(narrow, 0)
		}
		if math.Abs(wide) <= math.MaxFloat32 {
			p.Offset[i] = float64(narrow)
		}
	}
	return p
}

// offsetBits returns the size of float that holds the offset without loss.
func (p CellPos) offsetBits() int {
	for _, x := range p.Offset {
		if float64(float32(x)) != x {
			return 64
		}
	}
	return 32
}

// AppendBinary appends p's wire form, which loses nothing and takes 16 to 55
// bytes: one that holds the version times 16 plus the bytes in a float, 4 or 8;
// the cell as three zig-zag varints; and the offset as three little-endian floats.
func (p CellPos) AppendBinary(dst []byte) ([]byte, error) {
	if !hp.Finite(p.Offset) {
		return dst, hp.ErrNotFinite
	}
	bits := p.offsetBits()
	dst = append(dst, byte(wireVersion<<4|bits/8))
	for _, k := range p.Cell {
		dst = binary.AppendVarint(dst, k)
	}
	for _, x := range p.Offset {
		if bits == 32 {
			dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(float32(x)))
		} else {
			dst = binary.LittleEndian.AppendUint64(dst, math.Float64bits(x))
		}
	}
	return dst, nil
}

// MarshalBinary returns what [CellPos.AppendBinary] appends.
func (p CellPos) MarshalBinary() ([]byte, error) { return p.AppendBinary(nil) }

// UnmarshalBinary reads data that holds exactly one position.
func (p *CellPos) UnmarshalBinary(data []byte) error {
	q, rest, err := CutCellPos(data)
	if err != nil {
		return err
	}
	if len(rest) > 0 {
		return unreadable("%d bytes follow the cell position; read a run of them with CutCellPos", len(rest))
	}
	*p = q
	return nil
}

// CutCellPos reads the position at the start of data and returns what follows it.
func CutCellPos(data []byte) (p CellPos, rest []byte, err error) {
	if len(data) == 0 {
		return CellPos{}, data, unreadable("the cell position is missing")
	}
	version, size := int(data[0]>>4), int(data[0]&15)
	if version != wireVersion {
		return CellPos{}, data, wrongWireVersion(version)
	}
	if size != 4 && size != 8 {
		return CellPos{}, data, unreadable("the cell position has floats of %d bytes, not 4 or 8", size)
	}
	rest = data[1:]
	for i := range p.Cell {
		var n int
		if p.Cell[i], n = binary.Varint(rest); n <= 0 {
			return CellPos{}, data, unreadable("the cell index is cut off or too large")
		}
		rest = rest[n:]
	}
	if len(rest) < 3*size {
		return CellPos{}, data, unreadable("the offset is cut off")
	}
	for i := range p.Offset {
		if size == 4 {
			p.Offset[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(rest[4*i:])))
		} else {
			p.Offset[i] = math.Float64frombits(binary.LittleEndian.Uint64(rest[8*i:]))
		}
	}
	if !hp.Finite(p.Offset) {
		return CellPos{}, data, unreadable("the offset: %w", hp.ErrNotFinite)
	}
	return p, rest[3*size:], nil
}

func wrongWireVersion(version int) error {
	return unreadable("the cell position has version %d and this program reads version %d; update the older peer", version, wireVersion)
}

// MarshalJSON writes {"version":1,"cell":["4882","0","-1"],"offset":[850.25,0,3],"bits":32}.
// Indexes are strings because many readers hold numbers as float64, which would
// round them; bits is 32 or 64, the size of float to read the offset as.
func (p CellPos) MarshalJSON() ([]byte, error) {
	if !hp.Finite(p.Offset) {
		return nil, hp.ErrNotFinite
	}
	bits := p.offsetBits()
	number := func(i int) string { return strconv.FormatFloat(p.Offset[i], 'g', -1, bits) }
	return fmt.Appendf(nil, `{"version":%d,"cell":["%d","%d","%d"],"offset":[%s,%s,%s],"bits":%d}`,
		wireVersion, p.Cell[0], p.Cell[1], p.Cell[2], number(0), number(1), number(2), bits), nil
}

// UnmarshalJSON reads what [CellPos.MarshalJSON] writes. It also takes indexes
// as plain numbers, and 64 where bits is left out.
func (p *CellPos) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	// The fourth slots show a list that is too long, without storing it.
	form := struct {
		Version, Bits int
		Cell, Offset  [4]json.Number
	}{Bits: 64}
	if err := json.Unmarshal(data, &form); err != nil {
		return unreadable("the cell position: %w", err)
	}
	if form.Version != wireVersion {
		return wrongWireVersion(form.Version)
	}
	if form.Bits != 32 && form.Bits != 64 {
		return unreadable(`"bits" is %d; use 32 or 64`, form.Bits)
	}
	var cell Cell
	var offset mgl64.Vec3
	for i := range cell {
		var err error
		if cell[i], err = form.Cell[i].Int64(); err != nil || form.Cell[3] != "" {
			return unreadable(`"cell" must be three whole numbers that fit in an int64`)
		}
		if offset[i], err = strconv.ParseFloat(string(form.Offset[i]), form.Bits); err != nil || form.Offset[3] != "" {
			return unreadable(`"offset" must be three numbers that fit in a float%d`, form.Bits)
		}
	}
	*p = CellPos{cell, offset}
	return nil
}
