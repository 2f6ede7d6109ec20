package meshopt

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strings"
	"testing"
)

// constant encodes one element, which the format keeps at its end. Each of its bytes differs from that by nothing.
func constant(element []byte) []byte {
	return append(append([]byte{0xa0}, make([]byte, 32)...), element...)
}

func TestFilters(t *testing.T) {
	pack := func(values any) []byte {
		data, err := binary.Append(nil, binary.LittleEndian, values)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	for filter, c := range map[string]struct{ in, want any }{
		"NONE":        {[]int8{1, 2, 3, 4}, []int8{1, 2, 3, 4}},
		"EXPONENTIAL": {[]int8{5, 0, 0, -1}, []float32{2.5}},
		"OCTAHEDRAL":  {[]int8{0, -63, 63, 9}, []int8{0, -127, 0, 9}},
		"QUATERNION":  {[]int16{0, 0, 0, 0x7fc | 1}, []int16{0, 32767, 0, 0}},
	} {
		got, err := Decode(constant(pack(c.in)), "ATTRIBUTES", filter, 1, len(pack(c.in)))
		if !Available() {
			if !errors.Is(err, ErrMissing) {
				t.Errorf("with no library, the error is %v", err)
			}
		} else if err != nil || !bytes.Equal(got, pack(c.want)) {
			t.Errorf("%s gives %v (%v), want %v", filter, got, err, pack(c.want))
		}
	}
}

func TestAFilterMustFitItsData(t *testing.T) {
	for filter, want := range map[string]string{"QUATERNION": "does not apply", "OCTAHEDRAL": "does not apply", "BLUR": "unknown"} {
		if _, err := Decode([]byte{0}, "ATTRIBUTES", filter, 1, 12); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", filter, err)
		}
	}
}
