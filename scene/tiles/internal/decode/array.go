package decode

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"

	"example.com/farplane/internal/scalar"
	"example.com/farplane/internal/textfile"
)

// ParseComponent reads the name of a type, as 3D Tiles 1.0 or 1.1 spells it.
func ParseComponent(name string) (scalar.Type, error) {
	for c, names := range [...][2]string{
		{"INT8", "BYTE"}, {"UINT8", "UNSIGNED_BYTE"}, {"INT16", "SHORT"}, {"UINT16", "UNSIGNED_SHORT"}, {"INT32", "INT"},
		{"UINT32", "UNSIGNED_INT"}, {"INT64", "INT64"}, {"UINT64", "UINT64"}, {"FLOAT32", "FLOAT"}, {"FLOAT64", "DOUBLE"},
	} {
		if name == names[0] || name == names[1] {
			return scalar.Int8 + scalar.Type(c), nil
		}
	}
	return 0, fmt.Errorf("the component type %s is unknown", textfile.Quote(name))
}

// Width returns how many numbers a type such as VEC3 has.
func Width(name string) (int, error) {
	switch name {
	case "SCALAR":
		return 1, nil
	case "VEC2", "VEC3", "VEC4":
		return int(name[3] - '0'), nil
	case "MAT2", "MAT3", "MAT4":
		return int(name[3]-'0') * int(name[3]-'0'), nil
	}
	return 0, fmt.Errorf("the type %s is unknown", textfile.Quote(name))
}

// Array is packed little-endian numbers. The zero Array is empty.
type Array struct {
	Data      []byte
	Component scalar.Type
}

// Slice returns the count numbers that start at a byte offset.
func Slice(data []byte, offset, count uint64, c scalar.Type) (Array, error) {
	if size := uint64(c.Size()); offset > uint64(len(data)) || count > (uint64(len(data))-offset)/size {
		return Array{}, fmt.Errorf("%d values of %d bytes at byte %d do not fit in %d bytes; the data is damaged or cut off", count, size, offset, len(data))
	}
	return Array{data[offset:][:int(count)*c.Size()], c}, nil
}

// Len returns how many numbers there are.
func (a Array) Len() int { return len(a.Data) / max(a.Component.Size(), 1) }

// At returns a number.
func (a Array) At(i int) float64 { return a.Component.Decode(a.Data[i*a.Component.Size():]) }

// Text returns a number as its shortest exact decimal. Unlike At, it keeps every digit of a 64-bit integer.
func (a Array) Text(i int) string {
	switch a.Component {
	case scalar.Int64:
		return strconv.FormatInt(int64(binary.LittleEndian.Uint64(a.Data[8*i:])), 10)
	case scalar.Uint64:
		return strconv.FormatUint(binary.LittleEndian.Uint64(a.Data[8*i:]), 10)
	case scalar.Float32:
		return Format(a.At(i), 32)
	default:
		return Format(a.At(i), 64)
	}
}

// Format returns the shortest decimal for a float of 32 or 64 bits, with an exponent only if it is extreme.
func Format(x float64, bits int) string {
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(x, 'g', -1, bits)
	}
	return strconv.FormatFloat(x, 'f', -1, bits)
}

// Bit returns bit i of a bitstream, counted from the low bit of the first byte. Past the end it is false.
func Bit(data []byte, i uint64) bool { return i/8 < uint64(len(data)) && data[i/8]>>(i%8)&1 != 0 }
