// Package scalar decodes the binary numbers of glTF, 3D Tiles and PLY.
package scalar

import (
	"encoding/binary"
	"math"
)

// Type is how a number is stored.
type Type uint8

// The types. The zero Type is none.
const (
	Int8 Type = iota + 1
	Uint8
	Int16
	Uint16
	Int32
	Uint32
	Int64
	Uint64
	Float32
	Float64
)

var (
	sizes   = [...]int{Int8: 1, Uint8: 1, Int16: 2, Uint16: 2, Int32: 4, Uint32: 4, Int64: 8, Uint64: 8, Float32: 4, Float64: 8}
	largest = [...]float64{
		Int8: math.MaxInt8, Uint8: math.MaxUint8, Int16: math.MaxInt16, Uint16: math.MaxUint16,
		Int32: math.MaxInt32, Uint32: math.MaxUint32, Int64: math.MaxInt64, Uint64: math.MaxUint64,
	}
)

// Size returns the bytes of one number.
func (t Type) Size() int { return sizes[t] }

// IsInteger reports whether t holds whole numbers only.
func (t Type) IsInteger() bool { return t < Float32 }

// Decode returns the little-endian number at the start of b.
func (t Type) Decode(b []byte) float64 {
	le := binary.LittleEndian
	switch t {
	case Int8:
		return float64(int8(b[0]))
	case Uint8:
		return float64(b[0])
	case Int16:
		return float64(int16(le.Uint16(b)))
	case Uint16:
		return float64(le.Uint16(b))
	case Int32:
		return float64(int32(le.Uint32(b)))
	case Uint32:
		return float64(le.Uint32(b))
	case Int64:
		return float64(int64(le.Uint64(b)))
	case Uint64:
		return float64(le.Uint64(b))
	case Float32:
		return float64(math.Float32frombits(le.Uint32(b)))
	default:
		return math.Float64frombits(le.Uint64(b))
	}
}

// Normalize maps an integer type's range to 0..1, or to -1..1 if it is signed. A float stays as it is.
func (t Type) Normalize(x float64) float64 {
	if !t.IsInteger() {
		return x
	}
	return max(x/largest[t], -1)
}
