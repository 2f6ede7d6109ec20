package assets

import (
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/meshopt"
	"example.com/farplane/internal/draco"
)

// The files are one made-up survey: as OpenDroneMap lays it out, then with Draco, and as gltfpack -cc writes it.
var compressedSurveys = map[string]struct {
	available bool
	missing   error
}{
	"odm-draco.glb":   {draco.Available, draco.ErrMissing},
	"gltfpack-cc.glb": {meshopt.Available(), meshopt.ErrMissing},
}

func testdata(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestASurveyFromOpenDroneMapLiesFlat(t *testing.T) {
	const center = "[465000.0, 5247000.0, 0.0]"
	for text, at := range map[string]mgl64.Vec3{
		center:                       {465000, 0, -5247000},
		"[500000.0, 6358500.0, 0.0]": {500000, 0, -6358500}, // Sweden, and by chance on the ellipsoid
		"[334000.0, 9990000.0, 0.0]": {334000, 0, -9990000}, // just south of the equator
		"[790000.0,    1200.0, 0.0]": {790000, 0, -1200},    // just north of it
		"[32465000, 5247000.0, 0.0]": {32465000, 0, -5247000},
	} {
		m := modelFiles{"m.glb": strings.Replace(testdata(t, "odm-rtc.glb"), center, text, 1)}.read(t, "m.glb", 0)
		wantModelPoint(t, text+" Min", m.Min, at.Add(mgl64.Vec3{-40, 410, -30}), 1e-6)
		wantModelPoint(t, text+" Max", m.Max, at.Add(mgl64.Vec3{40, 422, 30}), 1e-6)
		if wantModelWarnings(t, m, "OpenDroneMap"); m.Geographic {
			t.Errorf("%s is Geographic", text)
		}
	}
	level := newGLTFDoc().triangle(-40, 410, 30, 40, 410, 30, 0, 422, -30)
	if m := (modelFiles{"m.glb": level.set("extensions", `{"CESIUM_RTC":{"center":%s}}`, center).glb()}).read(t, "m.glb", 0); m.Min[1] != 410 {
		t.Errorf("a y-up survey starts at %v", m.Min)
	}
	if m := level.set("extensions", `{"CESIUM_RTC":{"center":[6378137,0,0]}}`).read(t); !m.Geographic {
		t.Error("a centre on the equator is not Geographic")
	}
}

func TestCompressedFilesEqualThePlainOne(t *testing.T) {
	plain := modelFiles{"m.glb": testdata(t, "odm-rtc.glb")}.read(t, "m.glb", 0)
	want := placeModel(t, plain)
	for name, library := range compressedSurveys {
		m, err := ReadModel("testdata/"+name, ReadOptions{})
		if !library.available {
			if !errors.Is(err, library.missing) || !strings.Contains(err.Error(), "install") {
				t.Errorf("%s with no library: %v", name, err)
			}
			continue
		} else if err != nil {
			t.Fatal(err)
		}
		got, shift := placeModel(t, m), m.Min.Sub(plain.Min) // the second was moved by a metre or so
		if len(got) != len(want) || shift.Len() > 2 || drawnModelNodes(m)[0].Mesh.UVs == nil {
			t.Fatalf("%s has %d triangles from %v", name, len(got), m.Min)
		}
		for _, w := range want {
			if !slices.ContainsFunc(got, func(g [3]mgl64.Vec3) bool {
				miss := math.Inf(1)
				for first := range 3 {
					off := func(k int) float64 { return g[(first+k)%3].Sub(shift).Sub(w[k]).Len() }
					miss = min(miss, max(off(0), off(1), off(2)))
				}
				return miss < 0.1
			}) {
				t.Errorf("%s lacks the triangle %v", name, w)
			}
		}
	}
}

// Attribute 7 of the lattice is bytes from 0 to 240.
func TestDracoIntegersAreNormalizedIfTheAccessorSaysSo(t *testing.T) {
	if !draco.Available {
		t.Skip("this build has no Draco")
	}
	for normalized, want := range map[bool]float64{false: 240, true: 240.0 / 255} {
		m := newGLTFDoc().triangle(0, 0, 0, 1, 0, 0, 0, 1, 0).view(0, []byte(testdata(t, "lattice.drc"))).
			set("accessors", `[{"componentType":5121,"normalized":%v,"type":"VEC3","count":64}]`, normalized).
			primitive(`"mode":0,"attributes":{"POSITION":0},"extensions":{"KHR_draco_mesh_compression":{"bufferView":1,"attributes":{"POSITION":7}}}`).read(t)
		wantModelPoint(t, "Max", m.Max, mgl64.Vec3{want, want, want}, 1e-6)
	}
}

func TestBadCompressedData(t *testing.T) {
	for _, c := range []struct{ file, from, to, want string }{
		{"odm-draco.glb", "DRACO", "DRACU", "bufferViews[0]: the Draco data is damaged"},
		{"odm-draco.glb", `"byteLength":227`, `"byteLength":100`, "damaged or cut off"},
		{"odm-draco.glb", `"TEXCOORD_0":1}`, `"TEXCOORD_0":9}`, "no attribute 9 of 2 components"},
		{"odm-draco.glb", `"TEXCOORD_0":1}`, `"TEXCOORD_0":0}`, "no attribute 0 of 2 components"},
		{"gltfpack-cc.glb", `"byteLength":123`, `"byteLength":100`, "bufferViews[1]: the compressed data is damaged"},
		{"gltfpack-cc.glb", `"byteLength":123`, `"byteLength":  0`, "is empty"},
		{"gltfpack-cc.glb", `"byteLength":123`, `"byteLength":999`, "ends at byte 1115"},
		{"gltfpack-cc.glb", `8,"mode":"ATTRIBUTES","count":24`, `6,"mode":"ATTRIBUTES","count":24`, "multiple of 4"},
		{"gltfpack-cc.glb", `"TRIANGLES","count":42`, `"TRIANGLES","count":41`, "multiple of 3"},
		{"gltfpack-cc.glb", `"TRIANGLES","count":42`, `"INDICES","count":1e12`, "limit"},
		{"gltfpack-cc.glb", `"TRIANGLES"`, `"PENTAGONS"`, `mode "PENTAGONS" is unknown`},
	} {
		if compressedSurveys[c.file].available {
			wantModelError(t, modelFiles{"m.glb": strings.Replace(testdata(t, c.file), c.from, c.to, 1)}.write(t, "m.glb"), c.want)
		}
	}
}

func FuzzCompressedGLB(f *testing.F) {
	for name := range compressedSurveys {
		f.Add(testdata(f, name))
	}
	f.Fuzz(func(t *testing.T, data string) { fuzzModel(t, "m.glb", data, "") })
}
