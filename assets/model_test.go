package assets

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// modelFiles holds the content of some files by name.
type modelFiles map[string]string

// write puts the files in a new folder and returns the path of one.
func (files modelFiles) write(t testing.TB, main string) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(folder, main)
}

func (files modelFiles) read(t testing.TB, main string, up Axis) *Model {
	t.Helper()
	m, err := ReadModel(files.write(t, main), ReadOptions{Up: up})
	if err != nil {
		t.Fatal(err)
	}
	placeModel(t, m)
	return m
}

func readOBJText(t testing.TB, text string, up Axis) *Model {
	t.Helper()
	return modelFiles{"m.obj": text}.read(t, "m.obj", up)
}

// placeModel checks what every Model promises, and returns its triangles where
// an hp.Tree puts them. A line or a point is a triangle with its last vertex repeated.
func placeModel(t testing.TB, m *Model) (triangles [][3]mgl64.Vec3) {
	t.Helper()
	var tree hp.Tree
	handles := make([]hp.Transform, len(m.Nodes)+1)
	for i, n := range m.Nodes {
		if n.Parent < -1 || n.Parent >= i {
			t.Fatalf("node %d has parent %d", i, n.Parent)
		}
		var err error
		if handles[i+1], err = tree.Add(handles[n.Parent+1], n.Pose); err != nil {
			t.Fatalf("node %d, %+v: %v", i, n.Pose, err)
		}
		if n.Mesh == nil {
			continue
		}
		checkModelMesh(t, n.Mesh)
		universeFromNode, err := hp.Between(hp.Transform{}, handles[i+1])
		if err != nil {
			t.Fatal(err)
		}
		for k := range n.Mesh.Primitives() {
			var corners [3]mgl64.Vec3
			for c := range corners {
				p := n.Mesh.Positions[vertexOf(n.Mesh, k, c)]
				corners[c] = universeFromNode.Point(mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])})
				if !hp.Finite(corners[c]) {
					t.Fatalf("node %d has a vertex at %v", i, corners[c])
				}
			}
			triangles = append(triangles, corners)
		}
	}
	if !hp.Finite(m.Min) || !hp.Finite(m.Max) || m.Triangles < 0 {
		t.Fatalf("%d triangles from %v to %v", m.Triangles, m.Min, m.Max)
	}
	return triangles
}

func vertexOf(mesh *Mesh, primitive, corner int) int {
	switch mesh.Mode {
	case Points:
		return primitive
	case Lines:
		return int(mesh.Indices[2*primitive+min(corner, 1)])
	}
	return int(mesh.Indices[3*primitive+corner])
}

func checkModelMesh(t testing.TB, mesh *Mesh) {
	t.Helper()
	for _, count := range []int{len(mesh.Normals), len(mesh.Tangents), len(mesh.UVs), len(mesh.UVs2), len(mesh.Colors)} {
		if count != 0 && count != len(mesh.Positions) || mesh.Primitives() == 0 || len(mesh.Indices) != mesh.Primitives()*[...]int{Triangles: 3, Lines: 2, Points: 0}[mesh.Mode] {
			t.Fatalf("%d positions, %d of an attribute, %d indices", len(mesh.Positions), count, len(mesh.Indices))
		}
	}
	for _, n := range mesh.Normals {
		if !(math.Abs(float64(n.Len())-1) < 1e-3) {
			t.Fatalf("normal %v", n)
		}
	}
	for _, uv := range mesh.UVs {
		if !hp.Finite(mgl64.Vec3{float64(uv[0]), float64(uv[1])}) {
			t.Fatalf("UV %v", uv)
		}
	}
}

func drawnModelNodes(m *Model) (nodes []Node) {
	for _, n := range m.Nodes {
		if n.Mesh != nil {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

func wantModelPoint(t testing.TB, what string, got, want mgl64.Vec3, tolerance float64) {
	t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		t.Errorf("%s is %v, want %v within %g", what, got, want, tolerance)
	}
}

func wantModelTriangles(t testing.TB, m *Model, tolerance float64, want ...[3]mgl64.Vec3) {
	t.Helper()
	got := placeModel(t, m)
	if len(got) != len(want) || m.Triangles != len(want) {
		t.Fatalf("%d triangles drawn and %d counted, want %d", len(got), m.Triangles, len(want))
	}
	for i := range want {
		for c := range 3 {
			wantModelPoint(t, "a corner", got[i][c], want[i][c], tolerance)
		}
	}
}

// wantModelWarnings checks that there is one warning for each fragment, in order.
func wantModelWarnings(t testing.TB, m *Model, fragments ...string) {
	t.Helper()
	if len(m.Warnings) != len(fragments) {
		t.Fatalf("warnings are %q, want %q", m.Warnings, fragments)
	}
	for i, fragment := range fragments {
		if !strings.Contains(m.Warnings[i], fragment) {
			t.Errorf("warning %q lacks %q", m.Warnings[i], fragment)
		}
	}
}

func wantModelError(t testing.TB, path string, fragments ...string) {
	t.Helper()
	_, err := ReadModel(path, ReadOptions{})
	for _, fragment := range append(fragments, path) {
		if err == nil || !strings.Contains(err.Error(), fragment) {
			t.Errorf("error is %v, want one with %q", err, fragment)
		}
	}
}

// modelPNG returns an image of one row.
func modelPNG(pixels ...color.NRGBA) string {
	row := image.NewNRGBA(image.Rect(0, 0, len(pixels), 1))
	for x, c := range pixels {
		row.SetNRGBA(x, 0, c)
	}
	var out bytes.Buffer
	if err := png.Encode(&out, row); err != nil {
		panic(err)
	}
	return out.String()
}

func modelFacing(t [3]mgl64.Vec3) mgl64.Vec3 { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Mul(0.5) }

const objTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

func TestModelFormatIsToldByContent(t *testing.T) {
	doc := newGLTFDoc().triangle()
	for name, content := range map[string]string{
		"A.OBJ": objTriangle, "obj.txt": objTriangle, "obj.glb": objTriangle,
		"a.GlTf": doc.text(), "json.glb": doc.text(), "bom.gltf": "\uFEFF\r\n" + doc.text(),
		"glb.gltf": doc.glb(), "glb.obj": doc.glb(), "bare": doc.glb(),
	} {
		wantModelTriangles(t, modelFiles{name: content}.read(t, name, 0), 0, [3]mgl64.Vec3{{}, {1, 0, 0}, {0, 1, 0}})
	}
	for name, c := range map[string][2]string{
		"a.obj": {" \n", "empty"}, "a.glb": {"version https://git-lfs\n", "Git LFS"}, "a.fbx": {"Kaydara\x00\x00", "not a glTF"},
		"b.glb": {"\x1f\x8b\x08\x00", "compressed"}, "a.json": {`{"type":"x"}`, "not a glTF"}, "b.obj": {"d\x86\x03\x00\x00\x00x", "not text"},
	} {
		wantModelError(t, modelFiles{name: c[0]}.write(t, name), c[1])
	}
	wantModelError(t, t.TempDir(), "not a regular file")
}

func TestModelProgressRisesToTheFileSize(t *testing.T) {
	text := strings.Repeat("v 0 0 0\n", 200_000) + objTriangle
	var last int64
	calls := 0
	_, err := ReadModel(modelFiles{"m.obj": text}.write(t, "m.obj"), ReadOptions{Progress: func(done, total int64) {
		if done <= last || total != int64(len(text)) {
			t.Errorf("%d of %d after %d", done, total, last)
		}
		last, calls = done, calls+1
	}})
	if err != nil || last != int64(len(text)) || calls < 4 {
		t.Errorf("%d calls ended at %d of %d: %v", calls, last, len(text), err)
	}
}
