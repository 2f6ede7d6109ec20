// Package gltf1 upgrades binary glTF 1.0, which older tiles hold, to glTF 2.0.
//
// It keeps the nodes, the meshes and each material's diffuse colour or texture. The
// shaders of a 1.0 file are ignored.
package gltf1

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/farplane/internal/textfile"
	"example.com/farplane/scene/tiles/internal/decode"
)

// Is reports whether data is binary glTF 1.0.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte("glTF\x01\x00\x00\x00")) }

// document is glTF 1.0, in which things refer to each other by name.
type document struct {
	Asset          struct{ Copyright string }
	Accessors      map[string]accessor
	BufferViews    map[string]bufferView
	Buffers        map[string]buffer
	Images         map[string]image
	Samplers       map[string]object
	Textures       map[string]texture
	Materials      map[string]material
	Meshes         map[string]mesh
	Nodes          map[string]node
	Scene          string
	Scenes         map[string]struct{ Nodes []string }
	Techniques     map[string]struct{ States struct{ Enable []uint32 } }
	Extensions     object
	ExtensionsUsed []string
}

type accessor struct {
	BufferView, Type                             string
	ByteOffset, ByteStride, ComponentType, Count uint32
}

type bufferView struct {
	Buffer                 string
	ByteOffset, ByteLength uint32
}

type buffer struct{ URI string }

type image struct {
	URI        string
	Extensions struct {
		Binary struct{ BufferView string } `json:"KHR_binary_glTF"`
	}
}

type texture struct{ Sampler, Source string }

type mesh struct{ Primitives []primitive }

type node struct {
	Children, Meshes                     []string
	Matrix, Translation, Rotation, Scale []float64
}

type material struct {
	Technique  string
	Values     object
	Extensions struct {
		Common struct {
			Technique string
			Values    object
		} `json:"KHR_materials_common"`
	}
}

type primitive struct {
	Attributes        map[string]string
	Indices, Material string
	Mode              *uint32
}

// object is JSON that is copied, or that is being written.
type object map[string]json.RawMessage

// with sets a member. Its value is always plain data, which cannot fail to be written.
func with[T any](o object, name string, value T) object {
	o[name], _ = json.Marshal(value)
	return o
}

// upgrader builds the lists of glTF 2.0.
type upgrader struct {
	document
	lists   map[string][]object
	indices map[[2]string]int // by the list and the old name
	err     error
}

func (u *upgrader) add(list string, o object) int {
	u.lists[list] = append(u.lists[list], o)
	return len(u.lists[list]) - 1
}

// index returns the place in a new list of what had the given name, and converts that the first time.
func index[T any](u *upgrader, list string, old map[string]T, name string, convert func(T) object) int {
	i, done := u.indices[[2]string{list, name}]
	if done {
		return i
	}
	item, found := old[name]
	if !found {
		u.err = cmp.Or(u.err, fmt.Errorf("%s has no %s", list, textfile.Quote(name)))
		return 0
	}
	i = u.add(list, nil)
	u.indices[[2]string{list, name}] = i
	converted := convert(item) // which may grow the list
	u.lists[list][i] = converted
	return i
}

// Upgrade returns a GLB file of glTF 2.0.
func Upgrade(data []byte) ([]byte, error) {
	const headerSize, maxNodes = 20, 100_000
	if len(data) < headerSize || int64(binary.LittleEndian.Uint32(data[12:])) > int64(len(data)-headerSize) {
		return nil, errors.New("the glTF 1.0 is cut off")
	}
	end := headerSize + int(binary.LittleEndian.Uint32(data[12:]))
	body := data[end:]
	u := &upgrader{lists: map[string][]object{}, indices: map[[2]string]int{}}
	if err := decode.JSON(data[headerSize:end], &u.document); err != nil {
		return nil, fmt.Errorf("the glTF 1.0: %w", err)
	}
	if slices.Contains(u.ExtensionsUsed, "WEB3D_quantized_attributes") || len(u.Nodes) > maxNodes {
		return nil, errors.New(`the glTF 1.0 is quantized or has too many nodes; convert the tileset with "npx 3d-tiles-tools upgrade"`)
	}
	u.add("buffers", with(object{}, "byteLength", len(body)))
	u.indices[[2]string{"buffers", "binary_glTF"}], u.indices[[2]string{"buffers", "KHR_binary_glTF"}] = 0, 0
	if _, found := u.Scenes[u.Scene]; !found && len(u.Scenes) > 0 {
		u.Scene = slices.Min(slices.Collect(maps.Keys(u.Scenes)))
	}
	u.add("scenes", with(object{}, "nodes", u.nodes(u.Scenes[u.Scene].Nodes)))
	if u.err != nil {
		return nil, fmt.Errorf("the glTF 1.0: %w", u.err)
	}
	root := with(object{}, "asset", map[string]string{"version": "2.0", "copyright": u.Asset.Copyright})
	for name, list := range u.lists {
		with(root, name, list)
	}
	text, err := json.Marshal(with(root, "extensions", u.Extensions))
	text = append(text, "   "[:-len(text)&3]...)
	word := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	return slices.Concat([]byte("glTF"), word(2), word(28+len(text)+len(body)), word(len(text)), []byte("JSON"), text, word(len(body)), []byte("BIN\x00"), body), err
}
