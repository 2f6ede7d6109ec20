package gltf

import (
	"encoding/binary"
	"fmt"
	"math"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/assets/internal/input"
)

// The values of componentType.
const (
	typeInt8    = 5120
	typeUint8   = 5121
	typeInt16   = 5122
	typeUint16  = 5123
	typeInt32   = 5124
	typeUint32  = 5125
	typeFloat32 = 5126
	typeFloat64 = 5130 // not in glTF 2.0, but OpenGL's number for it, which geospatial tools use
)

// format is the type of a component.
type format struct {
	code whole
	size int     // in bytes
	full float64 // the value that stands for 1 when normalized; 0 for floats
}

func formatOf(code whole) (format, error) {
	switch code {
	case typeInt8:
		return format{code, 1, math.MaxInt8}, nil
	case typeUint8:
		return format{code, 1, math.MaxUint8}, nil
	case typeInt16:
		return format{code, 2, math.MaxInt16}, nil
	case typeUint16:
		return format{code, 2, math.MaxUint16}, nil
	case typeInt32:
		return format{code, 4, math.MaxInt32}, nil
	case typeUint32:
		return format{code, 4, math.MaxUint32}, nil
	case typeFloat32:
		return format{code, 4, 0}, nil
	case typeFloat64:
		return format{code, 8, 0}, nil
	}
	return format{}, fmt.Errorf("componentType %d is unknown; use one from 5120 to 5126", code)
}

func (f *format) decode(b []byte) float64 {
	switch f.code {
	case typeFloat32:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(b)))
	case typeUint32:
		return float64(binary.LittleEndian.Uint32(b))
	case typeUint16:
		return float64(binary.LittleEndian.Uint16(b))
	case typeUint8:
		return float64(b[0])
	case typeInt8:
		return float64(int8(b[0]))
	case typeInt16:
		return float64(int16(binary.LittleEndian.Uint16(b)))
	case typeInt32:
		return float64(int32(binary.LittleEndian.Uint32(b)))
	default:
		return math.Float64frombits(binary.LittleEndian.Uint64(b))
	}
}

// array is a checked accessor. Elements are decoded when asked for, because a
// primitive may use only a few of them.
type array struct {
	format
	index                whole
	count, width, stride int
	normalized           bool
	data                 []byte         // nil for zeros
	replaced             map[int]uint32 // from an element to its place in replacements
	replacements         []byte
	values               []float64 // in place of data, from a Draco stream
}

// bytesOf returns the bytes from an element on, or nil if it is all zeros.
func (a *array) bytesOf(i int) (b []byte) {
	if a.data != nil {
		b = a.data[i*a.stride:]
	}
	if a.replaced != nil {
		if place, ok := a.replaced[i]; ok {
			b = a.replacements[int(place)*a.width*a.size:]
		}
	}
	return b
}

// at returns an element, with zeros after its last component.
func (a *array) at(i int) (element [4]float64) {
	switch b := a.bytesOf(i); {
	case a.values != nil:
		copy(element[:], a.values[i*a.width:][:a.width])
	case b != nil && a.code == typeFloat32:
		for c := range a.width {
			element[c] = float64(math.Float32frombits(binary.LittleEndian.Uint32(b[4*c:])))
		}
	case b != nil:
		for c := range a.width {
			element[c] = a.decode(b[c*a.size:])
		}
	}
	for c := 0; a.normalized && c < a.width; c++ {
		element[c] = max(element[c]/a.full, -1)
	}
	return element
}

// finite is at, with an error for NaN and for what is too large.
func (a *array) finite(i int) ([4]float64, error) {
	element := a.at(i)
	for _, x := range &element {
		if !draft.InRange(x) {
			return element, fmt.Errorf("accessors[%d]: element %d holds %g, not a finite number within ±%g; export the model again", a.index, i, x, draft.MaxCoordinate)
		}
	}
	return element, nil
}

// accessor returns an accessor and its number of components, which must be from least to most.
func (r *reader) accessor(index whole, least, most int) (source *accessor, width int, err error) {
	if source, err = item(r.doc.Accessors, "accessors", index); err != nil {
		return nil, 0, err
	}
	types := [...]string{1: "SCALAR", "VEC2", "VEC3", "VEC4"}
	for width := least; width <= most; width++ {
		if types[width] == source.Type {
			return source, width, nil
		}
	}
	return nil, 0, fmt.Errorf("accessors[%d] has type %s and needs %s", index, input.Quote(source.Type), types[least])
}

// array returns the elements of an accessor, which must have from least to most components.
func (r *reader) array(index whole, least, most int) (*array, error) {
	source, width, err := r.accessor(index, least, most)
	if err != nil {
		return nil, err
	}
	if r.arrays[index] == nil {
		a := &array{index: index, count: int(source.Count), width: width}
		if err := r.bind(a, source); err != nil {
			return nil, fmt.Errorf("accessors[%d]: %w", index, err)
		}
		r.arrays[index] = a
	}
	return r.arrays[index], nil
}

func (r *reader) bind(a *array, source *accessor) (err error) {
	if a.format, err = formatOf(source.ComponentType); err != nil {
		return err
	}
	a.normalized = source.Normalized && a.full != 0
	if a.count > 3*draft.MaxTriangles {
		return fmt.Errorf("count %d is past the limit of %d", a.count, 3*draft.MaxTriangles)
	}
	if source.BufferView == nil {
		err = r.spend(a.count)
	} else {
		a.data, a.stride, err = r.span(*source.BufferView, source.ByteOffset, a.count, a.width*a.size)
	}
	if err == nil && source.Sparse != nil {
		if err = r.bindSparse(a, source.Sparse); err != nil {
			err = fmt.Errorf("sparse: %w", err)
		}
	}
	return err
}

// span returns the bytes from the first of count elements of a view, and their stride.
func (r *reader) span(view, offset whole, count, size int) (data []byte, stride int, err error) {
	if data, stride, err = r.view(view); err != nil || count == 0 {
		return nil, 0, err
	}
	if stride == 0 {
		stride = size
	}
	if stride < size {
		return nil, 0, fmt.Errorf("bufferViews[%d] has byteStride %d, less than an element's %d bytes", view, stride, size)
	}
	if room := len(data) - int(offset) - size; room < 0 || count-1 > room/stride {
		return nil, 0, fmt.Errorf("%d elements, %d bytes apart from byte %d, do not fit the %d bytes of bufferViews[%d]", count, stride, offset, len(data), view)
	}
	return data[offset:], stride, nil
}

func (r *reader) bindSparse(a *array, s *sparse) error {
	count := int(s.Count)
	if count > a.count {
		return fmt.Errorf("count %d is more than the accessor's %d", count, a.count)
	}
	f, err := formatOf(s.Indices.ComponentType)
	if err != nil {
		return err
	}
	indices, _, err := r.span(s.Indices.BufferView, s.Indices.ByteOffset, count, f.size)
	if err != nil {
		return err
	}
	if a.replacements, _, err = r.span(s.Values.BufferView, s.Values.ByteOffset, count, a.width*a.size); err != nil {
		return err
	}
	if err := r.spend(count); err != nil {
		return err
	}
	a.replaced = make(map[int]uint32, count)
	for i := range count {
		target := f.decode(indices[i*f.size:])
		if !(target >= 0 && target < float64(a.count)) {
			return fmt.Errorf("index %d is %.0f; use one below %d", i, target, a.count)
		}
		a.replaced[int(target)] = uint32(i)
	}
	return nil
}
