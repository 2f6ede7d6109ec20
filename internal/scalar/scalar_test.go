package scalar

import (
	"encoding/binary"
	"math"
	"testing"
)

func check[T int8 | uint8 | int16 | uint16 | int32 | uint32 | int64 | uint64 | float32 | float64](t *testing.T, kind Type, value T, normalized float64) {
	t.Helper()
	data, _ := binary.Append(nil, binary.LittleEndian, value)
	if got := kind.Decode(data); got != float64(value) || kind.Size() != len(data) || kind.Normalize(got) != normalized {
		t.Errorf("%T %[1]v: decoded %v from %d bytes, and normalized %v; want %v", value, got, kind.Size(), kind.Normalize(got), normalized)
	}
}

func TestEachType(t *testing.T) {
	check(t, Int8, int8(-128), -1)
	check(t, Int8, int8(-100), -100.0/127)
	check(t, Uint8, uint8(204), 0.8)
	check(t, Int16, int16(-300), -300.0/32767)
	check(t, Uint16, uint16(40000), 40000.0/65535)
	check(t, Int32, int32(-70000), -70000.0/2147483647)
	check(t, Uint32, uint32(3e9), 3e9/4294967295.0)
	check(t, Int64, int64(-1<<62), -0.5)
	check(t, Uint64, uint64(3<<62), 0.75)
	check(t, Float32, float32(-2.5), -2.5)
	check(t, Float64, -math.Pi, -math.Pi)
}
