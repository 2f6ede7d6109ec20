// Package tiletest makes small tiles and tilesets for tests.
package tiletest

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Pack returns numbers in little-endian order.
func Pack[T int8 | uint8 | int16 | uint16 | uint32 | uint64 | float32 | float64](numbers ...T) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, numbers)
	return data
}

func padded(data []byte, with byte) []byte {
	return append(data[:len(data):len(data)], bytes.Repeat([]byte{with}, -len(data)&7)...)
}

// Square is a glTF model: a square of two triangles that faces up, in glTF's axes.
type Square struct {
	East, North, Height, Half float64 // of its centre, and half its width; 0 means 1
	Color                     string  // linear RGBA, as in "1,0,0,1"; white if empty
	// IDs names an attribute that is 0 at the corners of the first triangle and 1 at the second's.
	IDs string
	// Asset, Primitive and Root are more JSON members for those objects, each with a comma before it.
	Asset, Primitive, Root string
	Views                  [][]byte // more buffer views, numbered from 2
}

// GLB returns the model as a file.
func (s Square) GLB() []byte {
	h := float32(cmp.Or(s.Half, 1))
	positions := Pack(-h, 0, h, h, 0, h, h, 0, -h, -h, 0, h, h, 0, -h, -h, 0, -h)
	var body []byte
	var views []string
	for _, view := range append([][]byte{positions, Pack[float32](0, 0, 0, 1, 1, 1)}, s.Views...) {
		views = append(views, fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d}`, len(body), len(view)))
		body = append(body, padded(view, 0)...)
	}
	attributes := `"POSITION":0`
	if s.IDs != "" {
		attributes += fmt.Sprintf(`,%q:1`, s.IDs)
	}
	text := padded(fmt.Appendf(nil, `{"asset":{"version":"2.0"%s},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0,"translation":[%v,%v,%v]}],
		"meshes":[{"primitives":[{"attributes":{%s},"material":0%s}]}],
		"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[%s]},"extensions":{"KHR_materials_unlit":{}}}],
		"accessors":[{"bufferView":0,"componentType":5126,"count":6,"type":"VEC3"},{"bufferView":1,"componentType":5126,"count":6,"type":"SCALAR"}],
		"bufferViews":[%s],"buffers":[{"byteLength":%d}]%s}`,
		s.Asset, s.East, s.Height, -s.North, attributes, s.Primitive, cmp.Or(s.Color, "1,1,1,1"), strings.Join(views, ","), len(body), s.Root), ' ')
	return bytes.Join([][]byte{
		[]byte("glTF"), Pack(2, uint32(28+len(text)+len(body)), uint32(len(text))), []byte("JSON"), text, Pack(uint32(len(body))), []byte("BIN\x00"), body,
	}, nil)
}

// Tile is a b3dm, i3dm or pnts file.
type Tile struct {
	Magic                      string
	Features, Batch            string // the JSON of the two tables
	FeatureBinary, BatchBinary []byte
	Body                       []byte // a GLB or, in an i3dm, a URI
}

// Bytes returns the file.
func (t Tile) Bytes() []byte {
	parts := [][]byte{padded([]byte(t.Features), ' '), padded(t.FeatureBinary, 0), padded([]byte(t.Batch), ' '), padded(t.BatchBinary, 0)}
	var words []uint32
	for _, part := range parts {
		words = append(words, uint32(len(part)))
	}
	if t.Magic == "i3dm" {
		if words = append(words, 0); bytes.HasPrefix(t.Body, []byte("glTF")) {
			words[4] = 1
		}
	}
	return withHeader(t.Magic, append(append([][]byte{Pack(words...)}, parts...), t.Body))
}

// Composite returns a cmpt file.
func Composite(tiles ...[]byte) []byte {
	return withHeader("cmpt", append([][]byte{Pack(uint32(len(tiles)))}, tiles...))
}

func withHeader(magic string, parts [][]byte) []byte {
	rest := bytes.Join(parts, nil)
	return bytes.Join([][]byte{[]byte(magic), Pack(1, uint32(12+len(rest))), rest}, nil)
}

// Subtree returns a binary subtree file.
func Subtree(json string, internal []byte) []byte {
	text, body := padded([]byte(json), ' '), padded(internal, 0)
	return bytes.Join([][]byte{[]byte("subt"), Pack[uint32](1), Pack(uint64(len(text)), uint64(len(body))), text, body}, nil)
}

// Files are the files of a tileset, by their paths.
type Files map[string][]byte

// Write writes them to a new folder, and returns the path of its tileset.json.
func (files Files) Write(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for name, data := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, "tileset.json")
}

// Tileset returns tileset JSON with the given members in its root tile.
func Tileset(root string) []byte {
	return fmt.Appendf(nil, `{"asset":{"version":"1.1"},"geometricError":1e6,"root":{%s}}`, root)
}

// Box returns the boundingVolume member for a level square.
func Box(east, north, half float64) string {
	return fmt.Sprintf(`"boundingVolume":{"box":[%v,%v,0,%v,0,0,0,%[3]v,0,0,0,1]}`, east, north, half)
}

// Quadtree returns a level square of the given width around the origin, refined by replacement.
// Its tiles are named as in "2_0_3.glb", and each has an error of an eighth of its width.
// root is more members for the root tile, each with a comma before it.
func Quadtree(levels int, width float64, root string) Files {
	files := Files{}
	var tile func(level, x, y int) string
	tile = func(level, x, y int) string {
		size := width / float64(int(1)<<level)
		east, north := (float64(x)+0.5)*size-width/2, (float64(y)+0.5)*size-width/2
		name := fmt.Sprintf("%d_%d_%d.glb", level, x, y)
		files[name] = Square{East: east, North: north, Half: size / 2, Color: fmt.Sprintf("%d,%d,0.5,1", x%2, y%2)}.GLB()
		text := fmt.Sprintf(`%s,"content":{"uri":%q},"geometricError":`, Box(east, north, size/2), name)
		if level+1 == levels {
			return text + "0"
		}
		var children []string
		for corner := range 4 {
			children = append(children, "{"+tile(level+1, 2*x+corner%2, 2*y+corner/2)+"}")
		}
		return fmt.Sprintf(`%s%v,"children":[%s]`, text, size/8, strings.Join(children, ","))
	}
	files["tileset.json"] = Tileset(tile(0, 0, 0) + `,"refine":"REPLACE"` + root)
	return files
}
