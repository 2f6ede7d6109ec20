package gltf

import (
	"encoding/binary"
	"fmt"
	"slices"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/internal/scalar"
)

// The values of a primitive's mode.
const (
	modePoints whole = iota
	modeLines
	modeLineLoop
	modeLineStrip
	modeTriangles
	modeStrip
	modeFan
)

// verticesPerPrimitive returns the number of vertices in each primitive of a mode.
func verticesPerPrimitive(mode whole) int { return [...]int{1, 2, 2, 2, 3, 3, 3}[mode] }

// primitiveIndices returns checked indices: three for each triangle, two for each line or one for each point.
func (r *reader) primitiveIndices(key *geometryKey) ([]uint32, error) {
	count, corners := key.positions.count, verticesPerPrimitive(key.mode)
	if key.stream != nil {
		count = len(key.stream.Indices)
	} else if key.indices != nil {
		count = key.indices.count
	}
	listed := key.mode == modePoints || key.mode == modeLines || key.mode == modeTriangles
	primitives := max(count-corners+1, 0)
	if listed {
		if primitives = count / corners; count%corners != 0 {
			r.job.Warn("Indices left over after the last whole triangle or line are ignored.")
		}
	} else if key.mode == modeLineLoop && count > 2 {
		primitives++
	}
	if r.primitives += primitives; r.primitives > draft.MaxTriangles {
		return nil, fmt.Errorf("the model passes the limit of %d triangles, lines and points; divide it into several files", draft.MaxTriangles)
	}
	if err := r.spend(corners * primitives); err != nil {
		return nil, err
	}
	order, err := key.order(count)
	if err != nil {
		return nil, err
	} else if listed {
		return order[:corners*primitives], nil
	}
	indices := make([]uint32, 0, corners*primitives)
	for i := range primitives {
		switch key.mode {
		case modeStrip:
			indices = append(indices, order[i], order[i+1+i%2], order[i+2-i%2])
		case modeFan:
			indices = append(indices, order[i+1], order[i+2], order[0])
		default:
			indices = append(indices, order[i], order[(i+1)%count])
		}
	}
	return indices, nil
}

// order returns the vertices in the order that the file lists them.
func (key *geometryKey) order(count int) ([]uint32, error) {
	a, vertices := key.indices, key.positions.count
	if key.stream != nil {
		if vertices < key.stream.Count {
			return nil, fmt.Errorf("POSITION has %d elements and the Draco data has %d; they must agree", vertices, key.stream.Count)
		}
		return slices.Clone(key.stream.Indices), nil
	}
	order := make([]uint32, count)
	plain := a != nil && a.data != nil && a.replaced == nil && !a.normalized
	for i := range order {
		v := float64(i)
		switch {
		case plain && a.component == scalar.Uint16:
			v = float64(binary.LittleEndian.Uint16(a.data[i*a.stride:]))
		case plain && a.component == scalar.Uint32:
			v = float64(binary.LittleEndian.Uint32(a.data[i*a.stride:]))
		case a != nil:
			v = a.at(i)[0]
		}
		if !(v >= 0 && v < float64(vertices)) {
			return nil, fmt.Errorf("accessors[%d]: index %d is %.0f, but there are only %d vertices; export the model again", a.index, i, v, vertices)
		}
		order[i] = uint32(v)
	}
	return order, nil
}

// compact renumbers indices in order of first use, and returns their old numbers.
func (r *reader) compact(indices []uint32, vertices int) (used []uint32) {
	if len(r.local) < vertices {
		r.local = slices.Grow(r.local, vertices-len(r.local))[:vertices]
	}
	used = make([]uint32, 0, min(vertices, len(indices)))
	for i, v := range indices {
		if r.local[v] == 0 {
			used = append(used, v)
			r.local[v] = uint32(len(used))
		}
		indices[i] = r.local[v] - 1
	}
	for _, v := range used {
		r.local[v] = 0
	}
	return used
}
