package assets

import (
	"image/color"
	"io/fs"
	"strings"
	"testing"

	"example.com/farplane/assets/internal/draft"
)

// modelStore keeps a fuzzed model's references off the disk.
type modelStore map[string]*draft.File

func (s modelStore) Find(_, name string) (*draft.File, error) {
	if s[name] == nil {
		return nil, fs.ErrNotExist
	}
	return s[name], nil
}

// fuzzModel checks that a file gives an error that names it, or a sound model.
func fuzzModel(t *testing.T, name, content, library string) {
	store := modelStore{
		"m.mtl": {Path: "m.mtl", Data: []byte(library)},
		"t.png": {Path: "t.png", Data: []byte(modelPNG(color.NRGBA{1, 2, 3, 4}))},
		"u.png": {Path: "u.png", Data: []byte(modelPNG(color.NRGBA{A: 255}, color.NRGBA{A: 255}))},
	}
	m, err := decodeModel(&draft.Job{Path: name, Files: store}, []byte(content), ReadOptions{})
	if err != nil && !strings.HasPrefix(err.Error(), name+":") {
		t.Errorf("the error does not name the file: %v", err)
	} else if err == nil && m.Triangles < 1e6 {
		placeModel(t, m)
	}
}

const (
	fuzzedOBJ = "mtllib m.mtl\no a\ng b\nv 0 0 0 1 0 0\nv 9000 0 0\nv 9 1 0\nv 9 9 0\nv 0 9 \\\n1\nvt 0 1\nvn 0 0 1\n" +
		"usemtl a\nf 1/1/1 2/1/1 3/1/1 -2/-1/1 5/1/1\ns 1\nf 1 2 6\nv 1 1 1"
	fuzzedMTL = "newmtl a\nKd 1 0 0\nKs 1\nKe 2 2 0\nNs 9\nd 0.5\nmap_Kd -s 1 2 -o 1 -clamp on t.png\nmap_d u.png"
)

func FuzzOBJ(f *testing.F) {
	f.Add(fuzzedOBJ)
	f.Add(objInUTF16(objTriangle, false))
	f.Fuzz(func(t *testing.T, text string) { fuzzModel(t, "m.obj", text, fuzzedMTL) })
}

func FuzzMTL(f *testing.F) {
	f.Add(fuzzedMTL)
	f.Fuzz(func(t *testing.T, library string) { fuzzModel(t, "m.obj", fuzzedOBJ, library) })
}

func fuzzedGLTF() *gltfDoc {
	return newGLTFDoc().textured("t.png").view(0, []uint8{0, 2, 1, 0}).
		set("accessors", `[%s,{"bufferView":1,"componentType":5126,"type":"VEC2","count":3},{"bufferView":2,"componentType":5121,"type":"SCALAR","count":4},
			{"componentType":5122,"normalized":true,"type":"VEC3","count":3,"sparse":{"count":2,"indices":{"bufferView":2,"componentType":5121},"values":{"bufferView":0}}}]`, gltfPositions).
		primitive(`"attributes":{"POSITION":0,"TEXCOORD_0":1,"NORMAL":3,"COLOR_0":3},"indices":2,"mode":5,"material":0`).
		set("extensions", `{"CESIUM_RTC":{"center":[6378137,0,0]}}`).set("scenes", `[{"nodes":[0]}]`).
		set("nodes", `[{"children":[1],"matrix":[1,2,0,0,0,1,0,0,0,0,1,0,5,6,7,1]},
			{"mesh":0,"scale":[9e3,1,0],"rotation":[0,1,0,1],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}}]`)
}

func FuzzGLTF(f *testing.F) {
	f.Add(fuzzedGLTF().text())
	f.Fuzz(func(t *testing.T, text string) { fuzzModel(t, "m.gltf", text, "") })
}

func FuzzGLB(f *testing.F) {
	f.Add(fuzzedGLTF().glb())
	f.Fuzz(func(t *testing.T, data string) { fuzzModel(t, "m.glb", data, "") })
}

// Changing bytes seldom leaves valid JSON, so this changes the numbers alone.
func FuzzGLTFNumbers(f *testing.F) {
	text := fuzzedGLTF().text()
	values := strings.Fields("0 1 2 3 4 6 12 -1 1e-300 1e-20 1e-9 1e9 1e15 1e29 4294967296 1099511627776 5120 5123 5125 5130")
	var starts []int
	for i := 1; i < len(text); i++ {
		if strings.ContainsRune(":,[", rune(text[i-1])) && '0' <= text[i] && text[i] <= '9' {
			starts = append(starts, i)
		}
	}
	f.Add([]byte{60, 9, 70, 13})
	f.Fuzz(func(t *testing.T, edits []byte) {
		changes := map[int]string{}
		for ; len(edits) >= 2; edits = edits[2:] {
			changes[starts[int(edits[0])%len(starts)]] = values[int(edits[1])%len(values)]
		}
		changed := text
		for i := len(starts) - 1; i >= 0; i-- {
			if value, at := changes[starts[i]], starts[i]; value != "" {
				changed = changed[:at] + value + strings.TrimLeft(changed[at:], "0123456789e")
			}
		}
		fuzzModel(t, "m.gltf", changed, "")
	})
}
