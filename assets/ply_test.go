package assets

import (
	"encoding/binary"
	"fmt"
	"image/color"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	plyVertices = "ply\nformat ascii 1.0\nelement vertex 4\nproperty double x\nproperty double y\nproperty double z\n"
	plyCorners  = "end_header\n612345.678 0 0\n612347.678 0 0\n612347.678 1 0\n612345.678 1 0\n"
	plyList     = "property list uchar int vertex_indices\n"
	plySquare   = plyVertices + "element face 2\n" + plyList + plyCorners + "3 0 1 2\n3 0 2 3\n"

	plyTextured = plyVertices + "comment TextureFile t.png\ncomment TextureFile u.png\nelement face 3\n" + plyList +
		"property list uchar float texcoord\nproperty int texnumber\n" + plyCorners +
		"3 0 1 2 6 0 0 1 0 1 1 0\n3 0 2 3 6 0.5 0.25 1 1 0 1 0\n3 0 1 3 6 0 0 0 0 0 0 1\n"
)

func binaryPLYSquare(order binary.ByteOrder, format string) string {
	header, _, _ := strings.Cut(strings.Replace(plySquare, "ascii", format, 1), "612345")
	data, _ := binary.Append([]byte(header), order, []float64{612345.678, 0, 0, 612347.678, 0, 0, 612347.678, 1, 0, 612345.678, 1, 0})
	for _, face := range [][]int32{{0, 1, 2}, {0, 2, 3}} {
		data, _ = binary.Append(append(data, 3), order, face)
	}
	return string(data)
}

func readPLYText(t *testing.T, text string) *Model {
	t.Helper()
	return modelFiles{"m.ply": text, "t.png": modelPNG(color.NRGBA{R: 9, A: 255})}.read(t, "m.ply", YUp)
}

func TestPLYMeshesInEveryEncoding(t *testing.T) {
	a, b, c, d := mgl64.Vec3{612345.678, 0, 0}, mgl64.Vec3{612347.678, 0, 0}, mgl64.Vec3{612347.678, 1, 0}, mgl64.Vec3{612345.678, 1, 0}
	for _, text := range []string{
		plySquare, "\ufeff" + strings.ReplaceAll(plySquare, "\n", " \r\n\r\n"), strings.ReplaceAll(plySquare, ".678", ",678"),
		binaryPLYSquare(binary.LittleEndian, "binary_little_endian"), binaryPLYSquare(binary.BigEndian, "binary_big_endian"),
		plyVertices + "element edge 1\nproperty int a\nelement face 2\n" + plyList + plyCorners + "7\n3 0 1 2\n3 0 2 3",
	} {
		m := readPLYText(t, text)
		wantModelWarnings(t, m)
		wantModelTriangles(t, m, 1e-6, [3]mgl64.Vec3{a, b, c}, [3]mgl64.Vec3{a, c, d})
	}
	strip := readPLYText(t, plyVertices+"element tristrips 1\nproperty list int int vertex_indices\n"+plyCorners+"6 0 1 3 2 -1 0\n")
	wantModelTriangles(t, strip, 1e-6, [3]mgl64.Vec3{a, b, d}, [3]mgl64.Vec3{d, b, c})
	if quad := readPLYText(t, plyVertices+"element face 1\n"+plyList+plyCorners+"4 0 1 2 3\n"); quad.Triangles != 2 {
		t.Errorf("a square has %d triangles", quad.Triangles)
	}
}

func TestPLYColoursAndTextures(t *testing.T) {
	const rgb = "property uchar red\nproperty uchar green\nproperty uchar blue\n"
	colors := readPLYText(t, plyVertices+"element face 2\n"+plyList+rgb+plyCorners+"3 0 1 2 1 0 0\n3 0 2 3 0 0 1\n").Nodes[0].Mesh.Colors
	if len(colors) != 6 || colors[0] != (color.NRGBA{1, 0, 0, 255}) || colors[3] != (color.NRGBA{0, 0, 1, 255}) {
		t.Errorf("two coloured faces have %v", colors)
	}
	m := readPLYText(t, plyTextured)
	wantModelWarnings(t, m, `"u.png"`)
	drawn := drawnModelNodes(m)
	if uvs := drawn[0].Mesh.UVs; len(drawn) != 2 || len(uvs) != 5 || uvs[3] != (mgl32.Vec2{0.5, 0.75}) || drawn[0].Material.Texture.Image.Pix[0] != 9 {
		t.Errorf("%d meshes, the first with %v", len(drawn), uvs)
	}
}

func TestPLYVertexColoursAndUVs(t *testing.T) {
	triangle := func(kind, names, values string) *Mesh {
		header := strings.Replace(plyVertices, "vertex 4", "vertex 3", 1) + "comment TextureFile t.png\n"
		for name := range strings.FieldsSeq(names) {
			header += "property " + kind + " " + name + "\n"
		}
		rows := fmt.Sprintf("0 0 0 %s\n1 0 0 %[1]s\n0 1 0 %[1]s\n3 0 1 2\n", values)
		return readPLYText(t, header+"element face 1\n"+plyList+"end_header\n"+rows).Nodes[0].Mesh
	}
	for kind, values := range map[string]string{"uchar": "255 51 0", "ushort": "65535 13107 0", "float": "1 0.2 0"} {
		if got := triangle(kind, "red green blue", values).Colors[0]; got != (color.NRGBA{255, 51, 0, 255}) {
			t.Errorf("%s %s is %v", kind, values, got)
		}
	}
	if got := triangle("float", "s t", "0.5 0.25").UVs[0]; got != (mgl32.Vec2{0.5, 0.75}) { // images start at the top
		t.Errorf("the UV is %v", got)
	}
}

func TestABadPLYRecordIsLeftOut(t *testing.T) {
	for _, c := range [][3]string{
		{"612347.678 0 0", "nan 0 0", "1 of the vertices and 1 of the faces. The first is at line 11"},
		{"3 0 2 3", "3 0 2 4", "1 of the faces. The first is at face 1"},
		{"3 0 2 3", "3 0 2", "The first is at line 15"},
		{"3 0 2 3\n", "", "cut off"},
	} {
		m := readPLYText(t, strings.Replace(plySquare, c[0], c[1], 1))
		if wantModelWarnings(t, m, c[2]); m.Triangles != 1 {
			t.Errorf("%q leaves %d triangles", c[1], m.Triangles)
		}
	}
	for _, c := range [][3]string{
		{"612345.678 0 0", "x 0 0", "line 10: 2 of 2 faces"},
		{"double z", "quad z", `line 6: "property quad z" needs a known type`},
		{"face 2", "face 0", "point cloud"},
		{"face 2", "face 200000000", "limit"},
		{"vertex 4", "vertex 40", "cut off before its first face"},
		{"vertex_indices", "corners", "vertex_indices"},
		{"end_header", "end", "no end_header"},
	} {
		wantModelError(t, modelFiles{"m.ply": strings.Replace(plySquare, c[0], c[1], 1)}.write(t, "m.ply"), c[2])
	}
}

func FuzzPLY(f *testing.F) {
	f.Add(plyTextured)
	f.Add(binaryPLYSquare(binary.BigEndian, "binary_big_endian"))
	f.Add(plyVertices + "element tristrips 1\n" + plyList + plyCorners + "4 0 1 3 2\n")
	f.Fuzz(func(t *testing.T, text string) { fuzzModel(t, "m.ply", text, "") })
}
