package assets

import (
	"encoding/base64"
	"encoding/json"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/material"
)

func TestGLTFWithCesiumRTC(t *testing.T) {
	doc := newGLTFDoc().triangle(1, 2, 3, 0, 0, 0, 2, 4, 5).
		set("nodes", `[{"mesh":0,"translation":[10,0,0]}]`).set("extensionsRequired", `["CESIUM_RTC"]`).
		set("extensions", `{"CESIUM_RTC":{"center":[4100000.125,620000.375,4830000.625]}}`)
	m := modelFiles{"m.gltf": doc.text()}.read(t, "m.gltf", 0)
	p := placeModel(t, m)[0][0]
	wantModelPoint(t, "the Earth-fixed vertex", mgl64.Vec3{p[0], -p[2], p[1]}, mgl64.Vec3{4100011.125, 619997.375, 4830002.625}, 1e-6)
	wantModelPoint(t, "Min", m.Min, p.Sub(mgl64.Vec3{1, 2, 3}), 1e-6)
	wantModelPoint(t, "Max", m.Max, p.Add(mgl64.Vec3{1, 2, 2}), 1e-6)
	wantModelWarnings(t, m)
	if !m.Geographic {
		t.Error("the model is not Geographic")
	}
	if m = doc.set("extensions", `{"CESIUM_RTC":{"center":[612345,5432109,0]}}`).read(t); m.Geographic {
		t.Error("a centre in UTM made the model Geographic")
	}
}

func TestGLTFModes(t *testing.T) {
	a, b, c, d := mgl64.Vec3{}, mgl64.Vec3{1, 0, 0}, mgl64.Vec3{0, 1, 0}, mgl64.Vec3{1, 1, 0}
	doc := newGLTFDoc().triangle(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0).view(0, []uint8{0, 1, 3, 2}).
		set("accessors", `[{"bufferView":0,"componentType":5126,"type":"VEC3","count":4.0},{"bufferView":1,"componentType":5121,"type":"SCALAR","count":4}]`)
	wantModelTriangles(t, doc.primitive(`"attributes":{"POSITION":0},"mode":5`).read(t), 0, [3]mgl64.Vec3{a, b, c}, [3]mgl64.Vec3{b, d, c})
	wantModelTriangles(t, doc.primitive(`"attributes":{"POSITION":0},"indices":1,"mode":6`).read(t), 0, [3]mgl64.Vec3{b, d, a}, [3]mgl64.Vec3{d, c, a})
	wantModelTriangles(t, doc.primitive(`"attributes":{"POSITION":0},"indices":1`).read(t), 0, [3]mgl64.Vec3{a, b, d})
}

func TestGLTFAccessors(t *testing.T) {
	const sparse = `"sparse":{"count":2,"indices":{"bufferView":1,"componentType":5123},"values":{"bufferView":2}}`
	for _, c := range []struct {
		accessor string
		stride   int
		data     any
		want     [3]mgl64.Vec3
	}{
		{`"bufferView":0,"componentType":5126,"byteOffset":4`, 16, []float32{9, 1, 2, 3, 9, 4, 5, 6, 9, 7, 8, 0}, [3]mgl64.Vec3{{1, 2, 3}, {4, 5, 6}, {7, 8, 0}}},
		{`"bufferView":0,"componentType":5120,"normalized":true`, 4, []int8{-128, -127, 127, 9, 0, 0, 0, 9, 0, 127, 0}, [3]mgl64.Vec3{{-1, -1, 1}, {}, {0, 1, 0}}},
		{`"bufferView":0,"componentType":5122`, 0, []int16{-300, 0, 0, 0, 300, 0, 0, 0, 1}, [3]mgl64.Vec3{{-300, 0, 0}, {0, 300, 0}, {0, 0, 1}}},
		{`"bufferView":0,"componentType":5123,"normalized":true`, 0, []uint16{65535, 0, 0, 0, 13107, 0, 0, 0, 0}, [3]mgl64.Vec3{{1, 0, 0}, {0, 0.2, 0}, {}}},
		{`"bufferView":0,"componentType":5130`, 0, []float64{5e7 + 0.1, 0, 0, 5e7, 0, 0, 5e7, 1, 0}, [3]mgl64.Vec3{{5e7 + 0.1, 0, 0}, {5e7, 0, 0}, {5e7, 1, 0}}},
		{`"bufferView":0,"componentType":5126,` + sparse, 0, []float32{9, 9, 9, 7, 7, 7, 9, 9, 9}, [3]mgl64.Vec3{{1, 2, 3}, {7, 7, 7}, {4, 5, 6}}},
		{`"componentType":5126,"sparse":{"count":1,"indices":{"bufferView":1,"byteOffset":2,"componentType":5123},"values":{"bufferView":2,"byteOffset":12}}`,
			0, []float32{9}, [3]mgl64.Vec3{{}, {}, {4, 5, 6}}},
		{`"componentType":5126,` + sparse, 0, []float32{9}, [3]mgl64.Vec3{{1, 2, 3}, {}, {4, 5, 6}}},
	} {
		doc := newGLTFDoc().view(c.stride, c.data).view(0, []uint16{0, 2}).view(0, []float32{1, 2, 3, 4, 5, 6}).
			set("accessors", `[{"type":"VEC3","count":3,%s}]`, c.accessor).primitive(`"attributes":{"POSITION":0}`)
		wantModelTriangles(t, doc.read(t), 1e-7, c.want)
	}
}

// Any chain of matrices must put vertices where their plain product does.
func TestGLTFMatrices(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	vector := func() mgl64.Vec3 { return mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()} }
	turn := func() mgl64.Mat4 { return mgl64.HomogRotate3D(random.Float64()*7, vector().Normalize()) }
	kinds := []func() mgl64.Mat4{
		turn,
		func() mgl64.Mat4 { return mgl64.Mat3FromCols(vector(), vector(), vector()).Mat4() },
		func() mgl64.Mat4 { return turn().Mul4(mgl64.Scale3D(2, -3, 1)) },
		func() mgl64.Mat4 { return turn().Mul4(mgl64.Scale3D(2, 0, 1)) },
		func() mgl64.Mat4 { return turn().Mul4(mgl64.Scale3D(0, 1, 1)).Mul4(turn()) },
		func() mgl64.Mat4 { return mgl64.ShearX3D(1, 0) },
		func() (m mgl64.Mat4) {
			for i, x := range turn() {
				m[i] = float64(float32(x))
			}
			return m
		},
	}
	for i := range 5 * len(kinds) * len(kinds) {
		outer, inner := kinds[i%len(kinds)](), kinds[i/len(kinds)%len(kinds)]()
		inner.SetCol(3, vector().Mul(1000).Vec4(1))
		nodes, err := json.Marshal([]map[string]any{{"matrix": outer, "children": []int{1}}, {"matrix": inner, "mesh": 0}})
		if err != nil {
			t.Fatal(err)
		}
		m := newGLTFDoc().triangle(0, 0, 1, 1, 0, 0, 0, 1, 0).set("nodes", "%s", nodes).read(t)
		var want [3]mgl64.Vec3
		for c, p := range []mgl64.Vec4{{0, 0, 1, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}} {
			want[c] = outer.Mul4x1(inner.Mul4x1(p)).Vec3()
		}
		wantModelTriangles(t, m, 5e-6, want)
		for axis := range 3 {
			if low := min(want[0][axis], want[1][axis], want[2][axis]); !(math.Abs(m.Min[axis]-low) < 1e-9) {
				t.Errorf("Min is %v for %v", m.Min, want)
			}
		}
	}
}

func TestGLTFNodes(t *testing.T) {
	m := newGLTFDoc().triangle().set("scene", "1").set("scenes", `[{"nodes":[4]},{"nodes":[0,1,2]}]`).set("nodes", `[
		{"name":"turned","mesh":0,"translation":[5e7,0,0],"rotation":[0,0,2,2],"scale":[2,3,1]},
		{"name":"mirrored","mesh":0,"scale":[-1,1,1]},
		{"name":"hidden","scale":[0,0,0],"children":[3]},{"mesh":0},{"mesh":0}]`).read(t)
	wantModelWarnings(t, m, "default one", "scaled to nothing")
	got, drawn := placeModel(t, m), drawnModelNodes(m)
	if len(drawn) != 2 || m.Triangles != 3 || drawn[0].Mesh != drawn[1].Mesh || drawn[1].Name != "mirrored" || drawn[1].Pose.Scale[0] != -1 {
		t.Fatalf("%d triangles in %+v", m.Triangles, drawn)
	}
	wantModelPoint(t, "X's tip", got[0][1], mgl64.Vec3{5e7, 2, 0}, 1e-8)
	wantModelPoint(t, "Y's tip", got[0][2], mgl64.Vec3{5e7 - 3, 0, 0}, 1e-8)
}

func TestGLTFInstances(t *testing.T) {
	m := newGLTFDoc().triangle().set("nodes", `[{"mesh":0,"scale":[2,2,2],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}}]`).read(t)
	wantModelTriangles(t, m, 0,
		[3]mgl64.Vec3{{}, {2, 0, 0}, {0, 2, 0}}, [3]mgl64.Vec3{{2, 0, 0}, {4, 0, 0}, {2, 2, 0}}, [3]mgl64.Vec3{{0, 2, 0}, {2, 2, 0}, {0, 4, 0}})
}

func TestGLTFColorsBecomeSRGB(t *testing.T) {
	n := newGLTFDoc().triangle().view(0, []uint16{65535, 32768, 0, 32768, 0, 0, 0, 0, 0, 0, 0, 0}).
		set("accessors", `[%s,{"bufferView":1,"componentType":5123,"normalized":true,"type":"VEC4","count":3}]`, gltfPositions).
		primitive(`"attributes":{"POSITION":0,"COLOR_0":1},"material":0`).
		set("materials", `[{"pbrMetallicRoughness":{"baseColorFactor":[0.5,0.002,1,0.1],"roughnessFactor":0.25}}]`).read(t).Nodes[0]
	if n.Mesh.Colors[0] != (color.NRGBA{255, 188, 0, 128}) || n.Color != (color.NRGBA{188, 7, 255, 255}) || n.Material != (Material{Gloss: 0.75, Metallic: 1, Shading: material.MetallicRoughness}) {
		t.Errorf("vertices %v, node %+v", n.Mesh.Colors, n)
	}
}

func TestGLTFClearBlackIsNotTheZeroColor(t *testing.T) {
	n := newGLTFDoc().triangle().primitive(`"attributes":{"POSITION":0},"material":0`).
		set("materials", `[{"alphaMode":"MASK","pbrMetallicRoughness":{"baseColorFactor":[0,0,0,0]}}]`).read(t).Nodes[0]
	if n.Color == (color.NRGBA{}) || n.Color.A != 0 {
		t.Errorf("the colour is %v", n.Color)
	}
}

func TestGLTFTextures(t *testing.T) {
	pixel := color.NRGBA{10, 20, 30, 40}
	doc := newGLTFDoc().textured("").view(0, []byte(modelPNG(pixel))).set("images", `[{"bufferView":2}]`).
		set("samplers", `[{"wrapS":33071,"wrapT":33648,"magFilter":9728}]`).set("textures", `[{"source":0,"sampler":0}]`).
		primitive(`"attributes":{"POSITION":0,"TEXCOORD_1":1},"material":0`).
		set("materials", `[{"alphaMode":"MASK","alphaCutoff":0.25,"doubleSided":true,"extensions":{"KHR_materials_unlit":{}},
			"pbrMetallicRoughness":{"baseColorTexture":{"index":0,"extensions":{"KHR_texture_transform":
			{"texCoord":1,"offset":[0,1],"rotation":1.5707963267949,"scale":[0.5,0.25]}}}}}]`)
	n := doc.read(t).Nodes[0]
	x := n.Material.Texture
	if n.Material != (Material{Texture: x, Cutoff: 0.25, Unlit: true, DoubleSided: true}) || *x != (material.Texture{Image: x.Image, WrapU: material.Clamp, WrapV: material.Mirror, Nearest: true}) || x.Image.NRGBAAt(0, 0) != pixel {
		t.Errorf("material %+v, texture %+v", n.Material, x)
	}
	for i, want := range []mgl32.Vec2{{0, 1}, {0, 0.5}, {0.25, 0.5}} {
		if !(n.Mesh.UVs[i].Sub(want).Len() <= 1e-6) {
			t.Errorf("UV %d is %v, want %v", i, n.Mesh.UVs[i], want)
		}
	}
}

func TestGLTFURIs(t *testing.T) {
	image := modelPNG(color.NRGBA{1, 2, 3, 255})
	for _, uri := range []string{"a b/ü.png", "a%20b/%C3%BC.png", `a b\Ü.PNG`, "100%.png", "a%20c.png", "data:image/png;base64," + base64.RawURLEncoding.EncodeToString([]byte(image))} {
		doc := newGLTFDoc().textured(uri)
		m := modelFiles{
			"m.gltf": doc.withURI("the%20data.bin"), "the data.bin": string(doc.bin), "a b/ü.png": image, "100%.png": image, "a%20c.png": image,
		}.read(t, "m.gltf", 0)
		if m.Nodes[0].Material.Texture == nil {
			t.Errorf("%s: %q", uri, m.Warnings)
		}
	}
}

func TestGLTFWarnsOnceOfWhatItIgnores(t *testing.T) {
	const blended = `{"attributes":{"POSITION":0},"material":0,"targets":[{}]}`
	m := newGLTFDoc().triangle().set("animations", "[{},{}]").set("skins", "[{}]").set("cameras", "[]").
		set("extensionsUsed", `["KHR_materials_unlit","KHR_materials_sheen"]`).set("materials", `[{"alphaMode":"BLEND"}]`).
		set("meshes", `[{"primitives":[%s,%[1]s]}]`, blended).read(t)
	wantModelWarnings(t, m, "KHR_materials_sheen")
	if n := drawnModelNodes(m); len(n) != 2 || !n[0].Material.Blend {
		t.Errorf("nodes are %+v", n)
	}
}
