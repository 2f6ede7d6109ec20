package gltf

import (
	"fmt"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/assets/internal/meshopt"
	"example.com/farplane/internal/draco"
)

// meshoptView is where the compressed form of a buffer view lies, and how to decode it.
type meshoptView struct {
	Buffer, ByteOffset, ByteLength, ByteStride, Count whole
	Mode, Filter                                      string
}

// meshoptBytes decodes a buffer view, once.
func (r *reader) meshoptBytes(index whole, m *meshoptView) ([]byte, error) {
	if data, ok := r.decodedViews[index]; ok {
		return data, nil
	}
	data, err := r.bufferRange(m.Buffer, m.ByteOffset, m.ByteLength)
	if err != nil {
		return nil, err
	}
	const bytesPerElement, widest = 8, 256
	r.compressed = true
	if err := r.spend(int(min(m.Count, 3*draft.MaxTriangles+1)) * int(min(m.ByteStride, widest)) / bytesPerElement); err != nil {
		return nil, err
	}
	if m.Count > 3*draft.MaxTriangles {
		return nil, fmt.Errorf("count %d is past the limit of %d", m.Count, 3*draft.MaxTriangles)
	}
	if data, err = meshopt.Decode(data, m.Mode, m.Filter, int(m.Count), int(m.ByteStride)); err != nil {
		return nil, err
	}
	r.decodedViews[index] = data
	return data, nil
}

// dracoPrimitive says which attribute of a Draco stream holds each of a primitive's.
type dracoPrimitive struct {
	BufferView whole
	Attributes map[string]whole
}

// usesDraco reports whether a primitive is to be read from its Draco stream. An
// uncompressed fallback is quicker to read, and needs no library.
func (r *reader) usesDraco(p *primitive) bool {
	if p.Extensions.Draco == nil {
		return false
	}
	a, err := item(r.doc.Accessors, "accessors", p.Attributes["POSITION"])
	return err != nil || a.BufferView == nil
}

// dracoGeometry decodes the stream in a buffer view, once.
func (r *reader) dracoGeometry(view whole) (*draco.Geometry, error) {
	if g := r.dracoStreams[view]; g != nil {
		return g, nil
	}
	data, _, err := r.view(view)
	if err != nil {
		return nil, err
	}
	r.compressed = true
	g, err := draco.Decode(data, int(min(r.elementsLeft(), draft.MaxVertices+3*draft.MaxTriangles)))
	if err == nil {
		err = r.spend(g.Count + len(g.Indices))
	}
	if err != nil {
		return nil, fmt.Errorf("KHR_draco_mesh_compression in bufferViews[%d]: %w", view, err)
	}
	r.dracoStreams[view] = g
	return g, nil
}

// dracoArrayKey names an attribute of a stream as one accessor describes it, or with id -1 the stream's indices.
type dracoArrayKey struct{ view, id, accessor whole }

// dracoAttribute is reader.array for an attribute in a Draco stream. The stream
// gives the count, since exporters often leave that of the uncompressed mesh.
func (r *reader) dracoAttribute(key dracoArrayKey, least, most int) (*array, error) {
	source, width, err := r.accessor(key.accessor, least, most)
	if err != nil || r.dracoArrays[key] != nil {
		return r.dracoArrays[key], err
	}
	g, err := r.dracoGeometry(key.view)
	if err != nil {
		return nil, err
	}
	values, ok := g.Attributes[int(key.id)]
	if !ok || values.Width != width {
		return nil, fmt.Errorf("the Draco data in bufferViews[%d] has no attribute %d of %d components; compress the model again", key.view, key.id, width)
	}
	a := &array{index: key.accessor, count: g.Count, width: width, values: values.Values}
	if a.component, err = componentOf(source.ComponentType); err != nil {
		return nil, fmt.Errorf("accessors[%d]: %w", key.accessor, err)
	}
	a.normalized = source.Normalized && a.component.IsInteger()
	r.dracoArrays[key] = a
	return a, nil
}
