package assets

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"example.com/farplane/assets/internal/draft"
)

// gltfChain returns nodes that each hold the next, some number of times.
func gltfChain(length, times int) string {
	var out strings.Builder
	for i := 1; i < length; i++ {
		fmt.Fprintf(&out, `{"children":[%s%d]},`, strings.Repeat(fmt.Sprint(i, ","), times-1), i)
	}
	return "[" + out.String() + `{"mesh":0}]`
}

func TestGLTFErrors(t *testing.T) {
	accessor := func(keys string) string { return `[{"componentType":5126,"type":"VEC3",` + keys + `}]` }
	for _, c := range []struct{ key, value, want string }{
		{"asset", `{"version":"1.0"}`, "convert the file to glTF 2.0"},
		{"extensionsRequired", `["KHR_mesh_quantization","KHR_materials_sheen","KHR_gaussian_splatting"]`, `extension "KHR_gaussian_splatting";`},
		{"extensions", `{"CESIUM_RTC":{"center":[1,2]}}`, "CESIUM_RTC.center has 2 numbers"},
		{"nodes", `[{"mesh":0,"translation":[NaN,0,0]}]`, "line 6, column 35"},
		{"nodes", `[{"mesh":-1}]`, `nodes.mesh: found "-1"`},
		{"nodes", `[{"mesh":1}]`, "nodes[0]: meshes[1] does not exist"},
		{"nodes", `[{"children":[1]},{"children":[7]}]`, "glb: nodes[1].children: nodes[7] does not exist"},
		{"nodes", `[{"mesh":0},{"children":[2]},{"children":[1]}]`, "nodes[1] is its own descendant"},
		{"nodes", `[{"mesh":0,"matrix":[1,0,0,5,0,1,0,0,0,0,1,0,0,0,0,1]}]`, "column by column"},
		{"nodes", `[{"scale":[1e20,1,1],"children":[1]},{"name":"big","mesh":0,"scale":[1e20,1,1]}]`, `node "big"`},
		{"nodes", `[{}]`, "no triangles"},
		{"nodes", gltfChain(1001, 1), "limit of 1000 levels"},
		{"nodes", gltfChain(200, 2), "limit of 2000000 nodes"},
		{"scenes", `[{"nodes":[3]}]`, "nodes[3] does not exist"},
		{"accessors", accessor(`"bufferView":0,"count":4`), "accessors[0]: 4 elements"},
		{"accessors", accessor(`"bufferView":0,"count":3,"byteOffset":1`), "do not fit"},
		{"accessors", accessor(`"bufferView":0,"count":4000000000`), "limit"},
		{"accessors", accessor(`"count":200000000`), "limit"},
		{"accessors", accessor(`"bufferView":2,"count":3`), "accessors[0]: element 1 holds NaN"},
		{"accessors", accessor(`"count":3,"sparse":{"count":1,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":0}}`), "sparse: index 0 is 3"},
		{"accessors", `[{"componentType":5126,"type":"MAT4","count":3}]`, "needs VEC3"},
		{"meshes", `[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}]`, "primitives[0]: accessors[1]: index 0 is 3"},
		{"meshes", `[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}]`, "materials[0] does not exist"},
		{"bufferViews", `[{"buffer":0,"byteLength":999}]`, "bufferViews[0]: it ends at byte 999"},
		{"bufferViews", `[{"buffer":0,"byteLength":36,"byteStride":4}]`, "byteStride 4"},
		{"buffers", `[{"byteLength":999}]`, "cut off"},
		{"buffers", `[{"uri":"gone.bin"}]`, `buffers[0] ("gone.bin"): file does not exist`},
		{"buffers", `[{"uri":"data:;base64,!!!!"}]`, "data URI is damaged"},
	} {
		doc := newGLTFDoc().triangle().view(0, []uint8{3, 1, 0}).view(0, []float32{8: 0, 4: float32(math.NaN())}).
			set("accessors", `[%s,{"bufferView":1,"componentType":5121,"type":"SCALAR","count":3}]`, gltfPositions).set(c.key, "%s", c.value)
		wantModelError(t, modelFiles{"m.glb": doc.glb()}.write(t, "m.glb"), c.want)
	}
	for entry, want := range map[string]string{"{}": "objects for", "0": `materials: found "0"`, "null": `materials: found "null"`} {
		doc := newGLTFDoc().triangle().set("materials", "[%s{}]", strings.Repeat(entry+",", 400_000))
		wantModelError(t, modelFiles{"m.glb": doc.glb()}.write(t, "m.glb"), want)
	}
	newGLTFDoc().triangle().set("nodes", "%s", gltfChain(1000, 1)).read(t)
}

func TestGLTFCutOffAnywhere(t *testing.T) {
	doc := newGLTFDoc().triangle()
	for _, whole := range []string{doc.text(), doc.glb()} {
		for n := range len(whole) {
			_, err := decodeModel(&draft.Job{Path: "m.glb", Files: &modelStore{}}, []byte(whole[:n]), ReadOptions{})
			if err == nil || n >= 4 && !strings.Contains(err.Error(), "cut off") {
				t.Fatalf("%d of %d bytes: %v", n, len(whole), err)
			}
		}
	}
}

func TestGLTFLimitsOnReuse(t *testing.T) {
	const indices = `{"bufferView":1,"componentType":5121,"type":"SCALAR","count":300000}`
	doc := newGLTFDoc().triangle().view(0, make([]uint8, 300000)).set("accessors", "[%s%s]", gltfPositions, strings.Repeat(","+indices, 100))
	var primitives []string
	for i := range 100 {
		primitives = append(primitives, fmt.Sprintf(`{"attributes":{"POSITION":0},"indices":%d}`, i+1))
	}
	doc.set("meshes", `[{"primitives":[%s]}]`, strings.Join(primitives, ","))
	wantModelError(t, modelFiles{"m.glb": doc.glb()}.write(t, "m.glb"), "share whole meshes")

	doc.set("meshes", `[{"primitives":[%s]}]`, primitives[0]).set("nodes", "%s", gltfChain(15, 2))
	wantModelError(t, modelFiles{"m.glb": doc.glb()}.write(t, "m.glb"), "limit of 1000000000 triangles")
}

func TestATinyModelCannotAskForGigabytes(t *testing.T) {
	instanced := func(accessor string) *gltfDoc {
		return newGLTFDoc().triangle().set("accessors", `[%s,{"componentType":5126,"type":"VEC3",%s}]`, gltfPositions, accessor).
			set("nodes", `[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1}}}}]`)
	}
	for _, doc := range []*gltfDoc{instanced(`"count":1000000`), newGLTFDoc().triangle().set("nodes", "%s", gltfChain(20, 2))} {
		wantModelError(t, modelFiles{"m.glb": doc.glb()}.write(t, "m.glb"), "past the limit of 100", "use fewer copies")
	}
	forest := instanced(`"bufferView":1,"count":120000`).view(0, make([]float32, 3*120_000))
	if m := (modelFiles{"m.gltf": forest.withURI("m.bin"), "m.bin": string(forest.bin)}).read(t, "m.gltf", YUp); m.Triangles != 120_000 {
		t.Errorf("instances that are really in a buffer gave %d triangles", m.Triangles)
	}

	var blank strings.Builder
	if err := png.Encode(&blank, image.NewPaletted(image.Rect(0, 0, 9000, 9000), color.Palette{color.Black})); err != nil {
		t.Fatal(err)
	}
	files := modelFiles{"m.glb": newGLTFDoc().textured("t.png").glb(), "t.png": blank.String()}
	wantModelWarnings(t, files.read(t, "m.glb", 0), "may unpack to")
}

func TestModelImageLimits(t *testing.T) {
	declaring := func(side uint32) modelFiles {
		data := []byte(modelPNG(color.NRGBA{}))
		binary.BigEndian.PutUint32(data[16:], side)
		binary.BigEndian.PutUint32(data[20:], side)
		binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
		return modelFiles{"m.glb": newGLTFDoc().textured("t.png").glb(), "t.png": string(data)}
	}
	wantModelError(t, declaring(16385).write(t, "m.glb"), "t.png", "limit of 16384")
	wantModelWarnings(t, declaring(8192).read(t, "m.glb", 0), "cannot hold")
	wantModelWarnings(t, declaring(2).read(t, "m.glb", 0), "damaged")
}

func TestModelNeverUsesTheNetwork(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s was fetched", r.URL) }))
	defer server.Close()
	for _, uri := range []string{server.URL + "/x", strings.TrimPrefix(server.URL, "http:") + "/x", `\\` + server.Listener.Addr().String() + `\x`} {
		const want = "network is never used"
		wantModelError(t, modelFiles{"m.gltf": newGLTFDoc().triangle().withURI(uri)}.write(t, "m.gltf"), want)
		wantModelWarnings(t, newGLTFDoc().textured(uri).read(t), want)
		wantModelWarnings(t, readOBJText(t, "mtllib "+uri+"\n"+objTriangle, 0), want)
	}
}
