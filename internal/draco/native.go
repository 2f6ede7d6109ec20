//go:build draco && cgo

package draco

// #cgo pkg-config: draco
// #cgo CXXFLAGS: -std=c++17
// #include "shim.h"
import "C"

import (
	"fmt"
	"slices"
	"strings"
	"unsafe"
)

// Available reports whether this build has the decoder.
const Available = true

// valuesPerElement bounds the numbers in all attributes, for each unit of the limit.
const valuesPerElement = 16

func damaged(reason string) error {
	return fmt.Errorf("the Draco data is damaged or cut off (%s); copy or compress it again", reason)
}

func decode(data []byte, limit int) (*Geometry, error) {
	start, size := (*C.char)(unsafe.Pointer(unsafe.SliceData(data))), C.size_t(len(data))
	declared := int64(C.farplane_draco_declared(start, size))
	if declared < 0 {
		return nil, damaged("its header cannot be read")
	} else if declared > int64(limit) {
		return nil, fmt.Errorf("%d bytes of Draco data declare %d vertices and indices, past the limit of %d; the data is damaged, or needs dividing",
			len(data), declared, limit)
	}
	var native C.farplane_draco
	C.farplane_draco_decode(start, size, &native) //nolint:gocritic // it misreads the code that cgo generates
	if native.geometry == nil {
		return nil, damaged(strings.TrimSuffix(C.GoString(&native.error[0]), "."))
	}
	defer C.farplane_draco_free(native.geometry)

	g := &Geometry{Count: int(native.points), Attributes: map[int]Attribute{}}
	if native.faces > 0 {
		g.Indices = make([]uint32, 3*int(native.faces))
		C.farplane_draco_indices(native.geometry, (*C.uint32_t)(&g.Indices[0]))
		if int(slices.Max(g.Indices)) >= g.Count {
			return nil, damaged("a triangle uses a vertex that does not exist")
		}
	}
	values := 0
	for i := range C.int(native.attributes) {
		a := Attribute{Width: int(C.farplane_draco_width(native.geometry, i))}
		if values += a.Width * g.Count; a.Width <= 0 || values/valuesPerElement > limit {
			return nil, damaged("its attributes are too wide")
		}
		a.Values = make([]float64, a.Width*g.Count)
		if g.Count > 0 && C.farplane_draco_values(native.geometry, i, (*C.double)(&a.Values[0])) == 0 {
			return nil, damaged("an attribute lacks values")
		}
		g.Attributes[int(C.farplane_draco_id(native.geometry, i))] = a
	}
	return g, nil
}
