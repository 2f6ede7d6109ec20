package gltf1

import (
	"encoding/json"
	"slices"
	"strings"
)

func (u *upgrader) nodes(names []string) (indices []int) {
	for _, name := range names {
		indices = append(indices, index(u, "nodes", u.Nodes, name, u.node))
	}
	return indices
}

// node gives each of a node's meshes a child of its own, since glTF 2.0 allows only one.
func (u *upgrader) node(n node) object {
	children := u.nodes(n.Children)
	for _, name := range n.Meshes {
		children = append(children, u.add("nodes", with(object{}, "mesh", index(u, "meshes", u.Meshes, name, u.mesh))))
	}
	o := with(object{}, "children", children)
	for name, numbers := range map[string][]float64{"matrix": n.Matrix, "translation": n.Translation, "rotation": n.Rotation, "scale": n.Scale} {
		if numbers != nil {
			with(o, name, numbers)
		}
	}
	return o
}

func (u *upgrader) mesh(m mesh) object {
	var primitives []object
	for _, p := range m.Primitives {
		attributes := map[string]int{}
		for name, accessor := range p.Attributes {
			switch name {
			case "TEXCOORD", "COLOR":
				name += "_0"
			case "BATCHID":
				name = "_BATCHID"
			}
			attributes[name] = index(u, "accessors", u.Accessors, accessor, u.accessor)
		}
		o := with(with(object{}, "attributes", attributes), "mode", p.Mode)
		if p.Indices != "" {
			with(o, "indices", index(u, "accessors", u.Accessors, p.Indices, u.accessor))
		}
		if p.Material != "" {
			with(o, "material", index(u, "materials", u.Materials, p.Material, u.material))
		}
		primitives = append(primitives, o)
	}
	return with(object{}, "primitives", primitives)
}

// accessor gets a buffer view of its own, since that is where glTF 2.0 keeps the stride.
func (u *upgrader) accessor(a accessor) object {
	view := u.view(u.BufferViews[a.BufferView])
	if a.ByteStride != 0 {
		with(view, "byteStride", a.ByteStride)
	}
	o := with(with(object{}, "bufferView", u.add("bufferViews", view)), "byteOffset", a.ByteOffset)
	return with(with(with(o, "componentType", a.ComponentType), "count", a.Count), "type", a.Type)
}

func (u *upgrader) view(v bufferView) object {
	buffer := index(u, "buffers", u.Buffers, v.Buffer, func(b buffer) object { return with(object{}, "uri", b.URI) })
	return with(with(with(object{}, "buffer", buffer), "byteOffset", v.ByteOffset), "byteLength", v.ByteLength)
}

func (u *upgrader) material(m material) object {
	const cullFace, blend = 2884, 3042
	values, enabled := m.Values, u.Techniques[m.Technique].States.Enable
	doubleSided, blended := m.Technique != "" && !slices.Contains(enabled, cullFace), slices.Contains(enabled, blend)
	if common := m.Extensions.Common; common.Technique != "" {
		values = common.Values
		doubleSided, blended = string(values["doubleSided"]) == "true", string(values["transparent"]) == "true"
	}
	pbr := with(object{}, "metallicFactor", 0)
	// The names are the shader's own. These are the ones that exporters use, the most telling last.
	for _, name := range [...]string{"tex", "diffuseTex", "diffuse"} {
		var texture string
		var color []float64
		if json.Unmarshal(values[name], &texture) == nil {
			with(pbr, "baseColorTexture", with(object{}, "index", index(u, "textures", u.Textures, texture, u.texture)))
		} else if json.Unmarshal(values[name], &color) == nil && len(color) >= 3 {
			with(pbr, "baseColorFactor", append(color, 1)[:4])
		}
	}
	o := with(with(object{}, "pbrMetallicRoughness", pbr), "doubleSided", doubleSided)
	if blended {
		with(o, "alphaMode", "BLEND")
	}
	if strings.EqualFold(m.Extensions.Common.Technique, "CONSTANT") {
		with(o, "extensions", map[string]object{"KHR_materials_unlit": {}})
	}
	return o
}

func (u *upgrader) texture(t texture) object {
	o := with(object{}, "source", index(u, "images", u.Images, t.Source, func(i image) object {
		if view := i.Extensions.Binary.BufferView; view != "" {
			return with(object{}, "bufferView", index(u, "bufferViews", u.BufferViews, view, u.view))
		}
		return with(object{}, "uri", i.URI)
	}))
	if t.Sampler != "" {
		with(o, "sampler", index(u, "samplers", u.Samplers, t.Sampler, func(sampler object) object { return sampler }))
	}
	return o
}
