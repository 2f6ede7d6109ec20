package gltf

import (
	"encoding/binary"
	"fmt"
	"math"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/internal/scalar"
	"example.com/farplane/internal/textfile"
)

// componentOf returns the type that a componentType stands for.
func componentOf(code whole) (scalar.Type, error) {
	const first, double = 5120, 5130 // the latter is not in glTF 2.0, but geospatial tools use OpenGL's number
	types := [...]scalar.Type{scalar.Int8, scalar.Uint8, scalar.Int16, scalar.Uint16, scalar.Int32, scalar.Uint32, scalar.Float32}
	switch {
	case code >= first && int(code-first) < len(types):
		return types[code-first], nil
	case code == double:
		return scalar.Float64, nil
	}
	return 0, fmt.Errorf("componentType %d is unknown; use one from 5120 to 5126", code)
}

// array is a checked accessor. Elements are decoded when asked for, because a
// primitive may use only a few of them.
type array struct {
	component            scalar.Type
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
			b = a.replacements[int(place)*a.width*a.component.Size():]
		}
	}
	return b
}

// at returns an element, with zeros after its last component.
func (a *array) at(i int) (element [4]float64) {
	switch b := a.bytesOf(i); {
	case a.values != nil:
		copy(element[:], a.values[i*a.width:][:a.width])
	case b != nil && a.component == scalar.Float32:
		for c := range a.width {
			element[c] = float64(math.Float32frombits(binary.LittleEndian.Uint32(b[4*c:])))
		}
	case b != nil:
		for c := range a.width {
			element[c] = a.component.Decode(b[c*a.component.Size():])
		}
	}
	for c := 0; a.normalized && c < a.width; c++ {
		element[c] = a.component.Normalize(element[c])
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
	return nil, 0, fmt.Errorf("accessors[%d] has type %s and needs %s", index, textfile.Quote(source.Type), types[least])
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
	if a.component, err = componentOf(source.ComponentType); err != nil {
		return err
	}
	a.normalized = source.Normalized && a.component.IsInteger()
	if a.count > 3*draft.MaxTriangles {
		return fmt.Errorf("count %d is past the limit of %d", a.count, 3*draft.MaxTriangles)
	}
	if source.BufferView == nil {
		err = r.spend(a.count)
	} else {
		a.data, a.stride, err = r.span(*source.BufferView, source.ByteOffset, a.count, a.width*a.component.Size())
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
		return nil, 0, fmt.Errorf("bufferViews[%d] has byteStride %d, less than an element's %d bytes; export the model again", view, stride, size)
	}
	if room := len(data) - int(offset) - size; room < 0 || count-1 > room/stride {
		return nil, 0, fmt.Errorf("%d elements, %d bytes apart from byte %d, do not fit the %d bytes of bufferViews[%d]; export the model again", count, stride, offset, len(data), view)
	}
	return data[offset:], stride, nil
}

func (r *reader) bindSparse(a *array, s *sparse) error {
	count := int(s.Count)
	if count > a.count {
		return fmt.Errorf("count %d is more than the accessor's %d", count, a.count)
	}
	f, err := componentOf(s.Indices.ComponentType)
	if err != nil {
		return err
	}
	indices, _, err := r.span(s.Indices.BufferView, s.Indices.ByteOffset, count, f.Size())
	if err != nil {
		return err
	}
	if a.replacements, _, err = r.span(s.Values.BufferView, s.Values.ByteOffset, count, a.width*a.component.Size()); err != nil {
		return err
	}
	if err := r.spend(count); err != nil {
		return err
	}
	a.replaced = make(map[int]uint32, count)
	for i := range count {
		target := f.Decode(indices[i*f.Size():])
		if !(target >= 0 && target < float64(a.count)) {
			return fmt.Errorf("index %d is %.0f; use one below %d", i, target, a.count)
		}
		a.replaced[int(target)] = uint32(i)
	}
	return nil
}
