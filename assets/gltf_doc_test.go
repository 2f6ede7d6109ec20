package assets

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// gltfDoc builds a glTF file from pieces of JSON and binary data.
type gltfDoc struct {
	keys  map[string]string
	views []string
	bin   []byte
}

func newGLTFDoc() *gltfDoc { return &gltfDoc{keys: map[string]string{"asset": `{"version":"2.0"}`}} }

func (d *gltfDoc) set(key, format string, args ...any) *gltfDoc {
	d.keys[key] = fmt.Sprintf(format, args...)
	return d
}

// view adds a buffer view of a slice of numbers.
func (d *gltfDoc) view(stride int, data any) *gltfDoc {
	start := len(d.bin)
	var err error
	if d.bin, err = binary.Append(d.bin, binary.LittleEndian, data); err != nil {
		panic(err)
	}
	d.views = append(d.views, fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d,"byteStride":%d}`, start, len(d.bin)-start, stride))
	return d
}

const gltfPositions = `{"bufferView":0,"componentType":5126,"type":"VEC3","count":3}`

// triangle adds view, accessor, mesh and node 0: three corners, by default those of a unit triangle.
func (d *gltfDoc) triangle(corners ...float32) *gltfDoc {
	if corners == nil {
		corners = []float32{0, 0, 0, 1, 0, 0, 0, 1, 0}
	}
	return d.view(0, corners).set("accessors", "[%s]", gltfPositions).primitive(`"attributes":{"POSITION":0}`).set("nodes", `[{"mesh":0}]`)
}

func (d *gltfDoc) primitive(keys string) *gltfDoc {
	return d.set("meshes", `[{"primitives":[{%s}]}]`, keys)
}

// withURI returns the JSON, with the binary data at a URI.
func (d *gltfDoc) withURI(uri string) string {
	keys := map[string]string{
		"buffers":     fmt.Sprintf(`[{"byteLength":%d,"uri":%q}]`, len(d.bin), uri),
		"bufferViews": "[" + strings.Join(d.views, ",") + "]",
	}
	maps.Copy(keys, d.keys)
	var members []string
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		members = append(members, fmt.Sprintf("%q:%s", key, keys[key]))
	}
	return "{" + strings.Join(members, ",\n") + "}"
}

func (d *gltfDoc) text() string {
	return d.withURI("data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(d.bin))
}

func (d *gltfDoc) glb() string {
	word := func(n int) string { return string(binary.LittleEndian.AppendUint32(nil, uint32(n))) }
	text := d.withURI("")
	text += "   "[:-len(text)&3]
	return "glTF" + word(2) + word(28+len(text)+len(d.bin)) + word(len(text)) + "JSON" + text + word(len(d.bin)) + "BIN\x00" + string(d.bin)
}

func (d *gltfDoc) read(t testing.TB) *Model {
	t.Helper()
	return modelFiles{"m.glb": d.glb()}.read(t, "m.glb", YUp)
}

// textured gives the triangle material 0, which is textured by an image at a URI.
func (d *gltfDoc) textured(uri string) *gltfDoc {
	return d.triangle().view(0, []float32{0, 0, 1, 0, 1, 1}).
		set("accessors", `[%s,{"bufferView":1,"componentType":5126,"type":"VEC2","count":3}]`, gltfPositions).
		primitive(`"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":0`).
		set("materials", `[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}]`).
		set("textures", `[{"source":0}]`).set("images", `[{"uri":%q}]`, uri)
}
