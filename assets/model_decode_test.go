package assets

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"
)

func decoded(t testing.TB, data string, opts DecodeOptions) *GLTF {
	t.Helper()
	g, err := DecodeGLTF("tile.glb", []byte(data), opts)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestDecodeGLTFOpensOnlyThroughItsCaller(t *testing.T) {
	doc := newGLTFDoc().textured("a%20b.png?key=1").set("asset", `{"version":"2.0","copyright":"A; B"}`).
		set("extensions", `{"CESIUM_RTC":{"center":[7e6,1,2]},"EXT_structural_metadata":{"schema":{}}}`)
	var opened []string
	g := decoded(t, doc.withURI("../x.bin"), DecodeOptions{Up: ZUp, Open: func(uri string) ([]byte, error) {
		if opened = append(opened, uri); uri == "../x.bin" {
			return doc.bin, nil
		}
		return []byte(modelPNG(color.NRGBA{})), nil
	}})
	wantModelTriangles(t, g.Model, 1e-12, [3]mgl64.Vec3{{}, {1, 0, 0}, {0, 0, -1}})
	view, err := g.BufferView(1)
	if err != nil || !slices.Equal(view, doc.bin[36:]) || !slices.Equal(opened, []string{"a%20b.png?key=1", "../x.bin"}) {
		t.Errorf("opened %q; view 1 is %v (%v)", opened, view, err)
	}
	if g.Center != (mgl64.Vec3{7e6, 1, 2}) || g.Copyright != "A; B" || string(g.Extensions["EXT_structural_metadata"]) != `{"schema":{}}` {
		t.Errorf("decoded %+v", g)
	}
	if _, err := g.BufferView(-1); err == nil {
		t.Error("there is a view -1")
	}
	if _, err := DecodeGLTF("tile.gltf", []byte(doc.withURI("testdata/odm-rtc.glb")), DecodeOptions{}); err == nil || !strings.Contains(err.Error(), "does not exist") {
		t.Errorf("with no Open, a file on disk gives %v", err)
	}
}

func TestDecodeGLTFNeitherGuessesNorDivides(t *testing.T) {
	corners := [3]mgl64.Vec3{{400e3, 5000e3, 0}, {500e3, 5000e3, 0}, {400e3, 5100e3, 9}}
	wantModelTriangles(t, decoded(t, newGLTFDoc().triangle(400e3, 5000e3, 0, 500e3, 5000e3, 0, 400e3, 5100e3, 9).glb(), DecodeOptions{}).Model, 0, corners)
	if m := decoded(t, newGLTFDoc().glb(), DecodeOptions{}).Model; len(m.Nodes) != 0 || m.Min != m.Max {
		t.Errorf("an empty file gives %+v", m)
	}
}

func TestDecodeGLTFKeepsFeatureIDs(t *testing.T) {
	const plain, instanced = `[{"mesh":0}]`, `[{"mesh":0,"extensions":{"EXT_instance_features":{"featureIds":[{"attribute":0,"propertyTable":4}]},
		"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0,"_FEATURE_ID_0":1}}}}]`
	for _, c := range []struct {
		nodes, attribute, sets string
		want                   map[int]Features
	}{
		{plain, "_OTHER", "", nil},
		{plain, "_BATCHID", "", map[int]Features{0: {PerVertex: []uint32{1, 2, 0}, Table: -1}}},
		{plain, "_FEATURE_ID_1", `{"texture":{}},{"attribute":1,"propertyTable":3,"nullFeatureId":2}`, map[int]Features{0: {PerVertex: []uint32{1, NoFeature, 0}, Table: 3}}},
		{plain, "_OTHER", `{"propertyTable":0}`, map[int]Features{0: {PerVertex: []uint32{2, 0, 1}}}},
		{instanced, "_BATCHID", "", map[int]Features{1: {ID: 2, Table: 4}, 2: {ID: 0, Table: 4}, 3: {ID: 1, Table: 4}}},
	} {
		// Accessor 1 is both the indices and the ids, so the vertices come in the order 2, 0, 1.
		doc := newGLTFDoc().triangle().view(0, []uint8{2, 0, 1}).set("nodes", "%s", c.nodes).
			set("accessors", `[%s,{"bufferView":1,"componentType":5121,"type":"SCALAR","count":3}]`, gltfPositions).
			primitive(`"attributes":{"POSITION":0,"` + c.attribute + `":1},"indices":1,"extensions":{"EXT_mesh_features":{"featureIds":[` + c.sets + `]}}`)
		if diff := cmp.Diff(c.want, decoded(t, doc.glb(), DecodeOptions{}).Features); diff != "" {
			t.Errorf("%s %s: %s", c.attribute, c.sets, diff)
		}
	}
}
