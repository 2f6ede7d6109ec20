package gltf

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/internal/draco"
	"example.com/farplane/internal/scalar"
)

// geometryKey is all that decides a primitive's geometry. A missing array is nil.
type geometryKey struct {
	positions, normals, tangents, colors, indices *array
	uvs                                           [2]*array
	uvSources                                     [2]uvSource
	features                                      featureSource
	stream                                        *draco.Geometry // gives the indices, if not nil
	mode                                          whole
	deformed                                      *primitive // if it has skin weights or morph targets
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
	key := geometryKey{mode: *cmp.Or(p.Mode, new(modeTriangles))}
	if key.mode > modeFan {
		return surface, fmt.Errorf("mode %d is unknown; use one from 0 to 6", key.mode)
	}
	if _, ok := p.Attributes["POSITION"]; !ok {
		r.job.Warn("Primitives with no POSITION are ignored.")
		return surface, nil
	}
	if r.deforms(p) {
		key.deformed = p
	}
	appearance, err := r.appearance(p)
	if err != nil {
		return surface, err
	}
	surface.Material, surface.Color = appearance.Material, appearance.color
	if err := cmp.Or(r.findIndices(&key, p), r.findAttributes(&key, p, appearance)); err != nil {
		return surface, err
	}
	key.features, surface.FeatureTable, err = r.featureSource(p.Extensions.Features, func(name string) (*array, error) { return r.attribute(p, name, 1, 1) })
	if err != nil {
		return surface, err
	}
	g, done := r.geometries[key]
	if !done {
		if g, err = r.geometry(&key); err != nil {
			return surface, err
		}
		r.geometries[key] = g
	}
	surface.Geometry = g
	return surface, nil
}

// attribute returns a primitive's attribute, which must have from least to most components, or nil if it has none.
func (r *reader) attribute(p *primitive, name string, least, most int) (a *array, err error) {
	index, ok := p.Attributes[name]
	if !ok {
		return nil, nil
	}
	var id whole
	if ok = r.usesDraco(p); ok {
		id, ok = p.Extensions.Draco.Attributes[name]
	}
	if ok {
		a, err = r.dracoAttribute(dracoArrayKey{p.Extensions.Draco.BufferView, id, index}, least, most)
	} else {
		a, err = r.array(index, least, most)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return a, nil
}

// findAttributes puts in the key those attributes that the appearance needs.
func (r *reader) findAttributes(key *geometryKey, p *primitive, appearance *appearance) (err error) {
	find := func(name string, least, most int) (a *array) {
		if err != nil {
			return nil
		}
		if a, err = r.attribute(p, name, least, most); a != nil && key.positions != nil && a.count < key.positions.count {
			err = fmt.Errorf("%s has %d elements and POSITION has %d; they must agree", name, a.count, key.positions.count)
		}
		return a
	}
	key.positions = find("POSITION", 3, 3)
	key.normals = find("NORMAL", 3, 4)
	key.colors = find("COLOR_0", 3, 4)
	if key.normals != nil && appearance.Maps != nil && appearance.Maps.Normal.Texture != nil {
		key.tangents = find("TANGENT", 3, 4)
	}
	key.uvSources = appearance.uvs
	for i, source := range appearance.uvs {
		if source.attribute != "" {
			key.uvs[i] = find(source.attribute, 2, 3)
		}
	}
	return err
}

func (r *reader) findIndices(key *geometryKey, p *primitive) (err error) {
	if r.usesDraco(p) {
		stream, err := r.dracoGeometry(p.Extensions.Draco.BufferView)
		if err == nil && stream.Indices != nil {
			key.stream, key.mode = stream, modeTriangles // strips are stored as lists too
		}
		return err
	}
	if p.Indices != nil {
		if key.indices, err = r.array(*p.Indices, 1, 1); err != nil {
			return fmt.Errorf("indices: %w", err)
		}
	}
	return nil
}

// geometry returns nil if there is nothing to draw.
func (r *reader) geometry(key *geometryKey) (*draft.Geometry, error) {
	indices, err := r.primitiveIndices(key)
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
	g := &draft.Geometry{Indices: indices, VerticesPerPrimitive: verticesPerPrimitive(key.mode), Periodic: key.uvSources[0].periodic}
	g.Narrow = key.positions.component == scalar.Float32 || key.positions.component.Size() <= 2
	if g.Positions, err = gather(key.positions, used, func(e [4]float64) mgl64.Vec3 { return mgl64.Vec3(e[:3]) }); err != nil {
		return nil, fmt.Errorf("POSITION: %w", err)
	}
	for i, dest := range [...]*[]mgl64.Vec2{&g.UVs, &g.UVs2} {
		m := &key.uvSources[i].imageFromUV
		uv := func(e [4]float64) mgl64.Vec2 {
			return mgl64.Vec2{m[0]*e[0] + m[3]*e[1] + m[6], m[1]*e[0] + m[4]*e[1] + m[7]}
		}
		if *dest, err = gather(key.uvs[i], used, uv); err != nil {
			return nil, fmt.Errorf("%s: %w", key.uvSources[i].attribute, err)
		}
	}
	if g.Colors, err = gather(key.colors, used, func(e [4]float64) color.NRGBA { return vertexColor(key.colors, e) }); err != nil {
		return nil, fmt.Errorf("COLOR_0: %w", err)
	}
	if key.features.present {
		g.Features = make([]uint32, len(used))
		for i, v := range used {
			g.Features[i] = key.features.at(int(v))
		}
	}
	r.setDirections(g, key, used)
	if key.deformed != nil {
		return g, r.readDeformation(g, key.deformed, used, key.positions.count)
	}
	return g, nil
}

// setDirections reads the normals and tangents, in which exporters often leave zeros or NaN.
func (r *reader) setDirections(g *draft.Geometry, key *geometryKey, used []uint32) {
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
	if key.tangents != nil {
		g.Tangents = make([]mgl32.Vec4, len(used))
		for i, v := range used {
			e := key.tangents.at(int(v))
			g.Tangents[i] = draft.Direction(mgl64.Vec3(e[:3])).Vec4(float32(math.Copysign(1, e[3])))
		}
	}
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
	for i := 0; !a.normalized && i < len(e); i++ { // integer colours can only mean normalized ones
		e[i] = a.component.Normalize(e[i])
	}
	if a.width == 3 {
		e[3] = 1
	}
	return encodeColor(e)
}

func encodeColor(linear [4]float64) color.NRGBA {
	return color.NRGBA{draft.SRGB(linear[0]), draft.SRGB(linear[1]), draft.SRGB(linear[2]), draft.Byte(linear[3])}
}
