package gltf

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
)

// The values of a primitive's mode. Those below are points and lines.
const (
	modeTriangles = 4
	modeStrip     = 5
	modeFan       = 6
)

// geometryKey is all that decides a primitive's geometry. A missing array is nil.
type geometryKey struct {
	positions, normals, uvs, colors, indices *array
	mode                                     whole
	imageFromUV                              mgl64.Mat3
	periodic                                 [2]bool
}

// mesh returns the surfaces of a mesh, the same ones each time.
func (r *reader) mesh(index whole) ([]draft.Surface, error) {
	surfaces, done := r.surfaces[index]
	if done {
		return surfaces, nil
	}
	m, err := item(r.doc.Meshes, "meshes", index)
	if err != nil {
		return nil, err
	}
	for i := range m.Primitives {
		surface, err := r.primitive(&m.Primitives[i])
		if err != nil {
			return nil, fmt.Errorf("meshes[%d].primitives[%d]: %w", index, i, err)
		}
		if surface.Geometry != nil {
			surfaces = append(surfaces, surface)
		}
		r.job.Report(len(r.surfaces)*len(m.Primitives)+i+1, len(r.doc.Meshes)*len(m.Primitives))
	}
	r.surfaces[index] = surfaces
	return surfaces, nil
}

// primitive returns a surface with no geometry if there is nothing to draw.
func (r *reader) primitive(p *primitive) (surface draft.Surface, err error) {
	key := geometryKey{mode: modeTriangles}
	if p.Mode != nil {
		key.mode = *p.Mode
	}
	if key.mode > modeFan {
		return surface, fmt.Errorf("mode %d is unknown; use 4, 5 or 6 for triangles", key.mode)
	}
	if key.mode < modeTriangles {
		r.job.Warn("Points and lines are ignored.")
		return surface, nil
	}
	position, ok := p.Attributes["POSITION"]
	if !ok {
		r.job.Warn("Primitives with no POSITION are ignored.")
		return surface, nil
	}
	if a, _ := item(r.doc.Accessors, "accessors", position); bool(p.Extensions.Draco) && a != nil && a.BufferView == nil {
		return surface, unsupported("KHR_draco_mesh_compression") // though the file does not say that it is required
	}
	if p.Targets {
		r.job.Warn("Morph targets are ignored.")
	}
	look, err := r.look(p.Material)
	if err != nil {
		return surface, err
	}
	if err := r.findArrays(&key, p, &look); err != nil {
		return surface, err
	}
	g, done := r.geometries[key]
	if !done {
		if g, err = r.geometry(key); err != nil {
			return surface, err
		}
		r.geometries[key] = g
	}
	return draft.Surface{Geometry: g, Material: look.Material}, nil
}

// findArrays fills in the key. It takes the texture off the look if there are no UVs for it.
func (r *reader) findArrays(key *geometryKey, p *primitive, look *look) (err error) {
	attribute := func(name string, least, most int) (a *array) {
		index, ok := p.Attributes[name]
		if !ok || err != nil {
			return nil
		}
		if a, err = r.array(index, least, most); err != nil {
			err = fmt.Errorf("%s: %w", name, err)
		} else if key.positions != nil && a.count < key.positions.count {
			err = fmt.Errorf("%s has %d elements and POSITION has %d; they must agree", name, a.count, key.positions.count)
		}
		return a
	}
	key.positions = attribute("POSITION", 3, 3)
	key.normals = attribute("NORMAL", 3, 4)
	key.colors = attribute("COLOR_0", 3, 4)
	if look.Texture.Image != nil {
		if key.uvs = attribute(fmt.Sprintf("TEXCOORD_%d", look.uvSet), 2, 3); key.uvs == nil {
			r.job.Warn("Textures are left off primitives that lack their texture coordinates.")
			look.Texture = draft.Texture{}
		}
		key.imageFromUV, key.periodic = look.imageFromUV, look.Texture.Periodic()
	}
	if p.Indices != nil && err == nil {
		if key.indices, err = r.array(*p.Indices, 1, 1); err != nil {
			err = fmt.Errorf("indices: %w", err)
		}
	}
	return err
}

// geometry returns nil if there are no triangles.
func (r *reader) geometry(key geometryKey) (*draft.Geometry, error) {
	indices, err := r.triangleIndices(key)
	if err != nil || len(indices) == 0 {
		return nil, err
	}
	used := r.compact(indices, key.positions.count)
	if r.vertices += len(used); r.vertices > draft.MaxVertices {
		return nil, fmt.Errorf("the model passes the limit of %d vertices; divide it into several files", draft.MaxVertices)
	}
	if err := r.spend(len(used)); err != nil {
		return nil, err
	}
	g := &draft.Geometry{Indices: indices, Periodic: key.periodic}
	g.Narrow = key.positions.code == typeFloat32 || key.positions.size <= 2
	if g.Positions, err = gather(key.positions, used, func(e [4]float64) mgl64.Vec3 { return mgl64.Vec3(e[:3]) }); err != nil {
		return nil, fmt.Errorf("POSITION: %w", err)
	}
	uv := func(e [4]float64) mgl64.Vec2 { return key.imageFromUV.Mul3x1(mgl64.Vec3{e[0], e[1], 1}).Vec2() }
	if g.UVs, err = gather(key.uvs, used, uv); err != nil {
		return nil, fmt.Errorf("TEXCOORD: %w", err)
	}
	if g.Colors, err = gather(key.colors, used, func(e [4]float64) color.NRGBA { return vertexColor(key.colors, e) }); err != nil {
		return nil, fmt.Errorf("COLOR_0: %w", err)
	}
	if key.normals != nil {
		g.Normals = make([]mgl32.Vec3, len(used))
		for i, v := range used {
			e := key.normals.at(int(v))
			g.Normals[i] = draft.Direction(mgl64.Vec3(e[:3]))
		}
	}
	if g.MendNormals() {
		r.job.Warn("Normals that are zero or NaN are replaced by those of their faces.")
	}
	return g, nil
}

// gather returns the used elements of an array, or nil for no array.
func gather[T any](a *array, used []uint32, convert func([4]float64) T) ([]T, error) {
	if a == nil {
		return nil, nil
	}
	out := make([]T, len(used))
	for i, v := range used {
		element, err := a.finite(int(v))
		if err != nil {
			return nil, err
		}
		out[i] = convert(element)
	}
	return out, nil
}

func vertexColor(a *array, e [4]float64) color.NRGBA {
	if a.full != 0 && !a.normalized { // integer colours can only mean normalized ones
		e = mgl64.Vec4(e).Mul(1 / a.full)
	}
	if a.width == 3 {
		e[3] = 1
	}
	return encodeColor(e)
}

func encodeColor(linear [4]float64) color.NRGBA {
	return color.NRGBA{draft.SRGB(linear[0]), draft.SRGB(linear[1]), draft.SRGB(linear[2]), draft.Byte(linear[3])}
}

// triangleIndices returns three checked indices for each triangle.
func (r *reader) triangleIndices(key geometryKey) ([]uint32, error) {
	count := key.positions.count
	if key.indices != nil {
		count = key.indices.count
	}
	triangles := max(count-2, 0)
	if key.mode == modeTriangles {
		if triangles = count / 3; count%3 != 0 {
			r.job.Warn("Indices left over after the last whole triangle are ignored.")
		}
	}
	if r.triangles += triangles; r.triangles > draft.MaxTriangles {
		return nil, fmt.Errorf("the model passes the limit of %d triangles; divide it into several files", draft.MaxTriangles)
	}
	if err := r.spend(3 * triangles); err != nil {
		return nil, err
	}
	order := make([]uint32, count)
	for i := range order {
		v := float64(i)
		if key.indices != nil {
			v = key.indices.at(i)[0]
		}
		if !(v >= 0 && v < float64(key.positions.count)) {
			return nil, fmt.Errorf("accessors[%d]: index %d is %.0f, but there are only %d vertices", key.indices.index, i, v, key.positions.count)
		}
		order[i] = uint32(v)
	}
	if key.mode == modeTriangles {
		return order[:3*triangles], nil
	}
	indices := make([]uint32, 0, 3*triangles)
	for i := range triangles {
		if key.mode == modeStrip {
			indices = append(indices, order[i], order[i+1+i%2], order[i+2-i%2])
		} else {
			indices = append(indices, order[i+1], order[i+2], order[0])
		}
	}
	return indices, nil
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
