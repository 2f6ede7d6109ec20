package assets

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/material"
)

// withMaterial reads a triangle that has two sets of UVs, normals and tangents. Textures 0 and 1 can be read, and 2 is missing.
func withMaterial(t *testing.T, material string) *Model {
	t.Helper()
	const uvs = `{"bufferView":%d,"componentType":5126,"type":"VEC2","count":3}`
	doc := newGLTFDoc().textured("").view(0, []float32{5, 5, 6, 6, 7, 7}).view(0, []float32{2, 0, 0, -1, 2, 0, 0, -1, 2, 0, 0, -1}).
		set("accessors", `[%s,`+uvs+`,`+uvs+`,{"bufferView":3,"componentType":5126,"type":"VEC4","count":3}]`, gltfPositions, 1, 2).
		primitive(`"attributes":{"POSITION":0,"TEXCOORD_0":1,"TEXCOORD_1":2,"TEXCOORD_2":2,"NORMAL":3,"TANGENT":3},"material":0`).
		set("images", `[{"uri":"a.png"},{"uri":"b.png"},{"uri":"gone.png"}]`).set("samplers", `[{"wrapS":5,"magFilter":9987}]`).
		set("textures", `[{"source":0},{"source":1},{"source":2},{"source":0,"sampler":0}]`).set("materials", "[{%s}]", material)
	return modelFiles{"m.glb": doc.glb(), "a.png": modelPNG(color.NRGBA{R: 1}), "b.png": modelPNG(color.NRGBA{R: 2})}.read(t, "m.glb", YUp)
}

func TestGLTFMaterialFactors(t *testing.T) {
	const plastic = `"pbrMetallicRoughness":{"metallicFactor":0,"baseColorFactor":[1,0,0,0.2]}`
	red := color.NRGBA{255, 0, 0, 255}
	for _, c := range []struct {
		json  string
		want  Material
		color color.NRGBA
	}{
		{``, Material{Shading: material.MetallicRoughness, Metallic: 1}, color.NRGBA{255, 255, 255, 255}},
		{plastic, Material{}, red},
		{plastic + `,"alphaMode":"BLEND"`, Material{Blend: true}, color.NRGBA{255, 0, 0, 51}},
		{plastic + `,"extensions":{"KHR_materials_transmission":{"transmissionFactor":1}}`, Material{Blend: true}, color.NRGBA{255, 0, 0, 38}},
		{
			plastic + `,"emissiveFactor":[0,0.5,1],"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":4}}`,
			Material{Shading: material.MetallicRoughness, Emissive: mgl32.Vec3{0, 2, 4}}, red,
		},
		{
			plastic + `,"extensions":{"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[0,1,0,1],"specularFactor":[0.5,0,1],"glossinessFactor":0.25}}`,
			Material{Shading: material.SpecularGlossiness, Specular: mgl32.Vec3{0.5, 0, 1}, Gloss: 0.25}, color.NRGBA{0, 255, 0, 255},
		},
		{ // factors that were to scale missing textures
			`"emissiveFactor":[1,1,1],"emissiveTexture":{"index":2},"pbrMetallicRoughness":{"metallicRoughnessTexture":{"index":2}}`,
			Material{}, color.NRGBA{255, 255, 255, 255},
		},
	} {
		if n := withMaterial(t, c.json).Nodes[0]; n.Material != c.want || n.Color != c.color {
			t.Errorf("%s\ngives %+v in %v", c.json, n.Material, n.Color)
		}
	}
}

func TestGLTFMapsFindTheirOwnUVs(t *testing.T) {
	m := withMaterial(t, `"emissiveFactor":[1,1,1],"emissiveTexture":{"index":0,"texCoord":2},
		"normalTexture":{"index":1,"scale":2,"extensions":{"KHR_texture_transform":{"offset":[3,4],"scale":[5,6]}}},
		"occlusionTexture":{"index":1,"texCoord":1,"strength":0.5},
		"pbrMetallicRoughness":{"metallicRoughnessTexture":{"index":0},
			"baseColorTexture":{"index":0,"extensions":{"KHR_texture_transform":{"offset":[1,0],"rotation":0.5,"scale":[2,2]}}}}`)
	wantModelWarnings(t, m, "third set")
	mesh, maps := m.Nodes[0].Mesh, m.Nodes[0].Material.Maps
	if maps.NormalScale != 2 || maps.OcclusionStrength != 0.5 || maps.Normal.Texture != maps.Occlusion.Texture || maps.Normal.Texture.Image.Pix[0] != 2 ||
		maps.Roughness.Texture != m.Nodes[0].Material.Texture || mesh.Tangents[2] != (mgl32.Vec4{1, 0, 0, -1}) {
		t.Errorf("maps %+v, tangents %v", maps, mesh.Tangents)
	}
	for source, want := range map[*material.Map]mgl32.Vec2{&maps.Roughness: {1, 1}, &maps.Normal: {8, 10}, &maps.Occlusion: {7, 7}} {
		uv := mesh.UVs[2]
		if source.SecondUVs {
			uv = mesh.UVs2[2]
		}
		if source.ImageFromUV != (mgl32.Mat3{}) {
			uv = source.ImageFromUV.Mul3x1(uv.Vec3(1)).Vec2()
		}
		if !(uv.Sub(want).Len() < 1e-5) {
			t.Errorf("%+v is read at %v, want %v", source, uv, want)
		}
	}
}

func TestGLTFBadSamplers(t *testing.T) {
	m := withMaterial(t, `"pbrMetallicRoughness":{"baseColorTexture":{"index":3}}`)
	if wantModelWarnings(t, m, "samplers[0], magFilter is 9987", "samplers[0], wrapS is 5"); m.Nodes[0].Material.Texture.WrapU != material.Repeat {
		t.Error("the texture does not repeat")
	}
	doc := newGLTFDoc().textured("t.png").set("textures", `[{"source":0,"sampler":1}]`).set("samplers", "[{}]")
	wantModelError(t, modelFiles{"m.glb": doc.glb()}.write(t, "m.glb"), "materials[0]: textures[0]: samplers[1] does not exist")
	wantModelError(t, modelFiles{"m.glb": doc.set("samplers", `[{"wrapS":"REPEAT"}]`).glb()}.write(t, "m.glb"), "samplers.wrapS: found a string")
}

func TestGLTFDrawsWithoutRequiredExtensionsThatOnlyChangeLooks(t *testing.T) {
	m := newGLTFDoc().textured("").set("textures", `[{"extensions":{"KHR_texture_basisu":{"source":0}}}]`).
		set("extensionsRequired", `["KHR_materials_transmission","KHR_materials_variants","KHR_texture_basisu"]`).read(t)
	wantModelWarnings(t, m, "no refraction", "KHR_materials_variants", "KHR_texture_basisu", "supported format")
}

func TestGLTFLightsAndCameras(t *testing.T) {
	lights := func(list string) *gltfDoc {
		return newGLTFDoc().triangle().set("extensions", `{"KHR_lights_punctual":{"lights":[%s]}}`, list).
			set("cameras", `[{"perspective":{"yfov":0.5,"znear":0.25}},{"name":"plan","orthographic":{}}]`).
			set("nodes", `[{"mesh":0,"camera":1},{"name":"cockpit","camera":0,"extensions":{"KHR_lights_punctual":{"light":0}}}]`)
	}
	m := lights(`{"type":"spot","color":[1,0.5,0],"intensity":70,"range":9,"spot":{"innerConeAngle":0,"outerConeAngle":1.5707964}}`).read(t)
	wantModelWarnings(t, m, "Orthographic")
	if got := *m.Nodes[1].Light; got != (material.Light{Kind: material.SpotLight, Color: mgl32.Vec3{1, 0.5, 0}, Intensity: 70, Range: 9, OuterAngle: 90}) {
		t.Errorf("the light is %+v", got)
	}
	if c := m.Nodes[1].Camera; c.Name != "cockpit" || !(math.Abs(c.FOV-28.648) < 1e-3) || c.Near != 0.25 || *m.Nodes[0].Camera != (Camera{Name: "plan"}) {
		t.Errorf("the cameras are %+v and %+v", c, m.Nodes[0].Camera)
	}
	for list, want := range map[string]string{
		``: "lights[0] does not exist", `{"type":"area"}`: `lights[0]: type "area" is unknown`, `{"type":"point","intensity":-1}`: "intensity is -1",
	} {
		wantModelError(t, modelFiles{"m.glb": lights(list).glb()}.write(t, "m.glb"), "nodes[1]", want)
	}
}

func TestGLTFPointsAndLines(t *testing.T) {
	a, b, c := mgl64.Vec3{}, mgl64.Vec3{1, 0, 0}, mgl64.Vec3{0, 1, 0}
	for mode, want := range map[string][][3]mgl64.Vec3{
		"0": {{a, a, a}, {b, b, b}, {c, c, c}}, "1": {{a, b, b}}, "2": {{a, b, b}, {b, c, c}, {c, a, a}}, "3": {{a, b, b}, {b, c, c}},
	} {
		m := newGLTFDoc().triangle().primitive(`"attributes":{"POSITION":0},"mode":` + mode).read(t)
		if got := placeModel(t, m); !slices.Equal(got, want) || m.Triangles != 0 || (m.Points == 3) != (mode == "0") {
			t.Errorf("mode %s is %v, with %d triangles and %d points", mode, got, m.Triangles, m.Points)
		}
	}
}

func TestLongLinesAndWideCloudsAreDivided(t *testing.T) {
	for mode, wantLength := range map[string]float64{"0": 0, "3": 50e3 + 13e3} {
		m := newGLTFDoc().triangle(0, 0, 0, 30e3, 0, 40e3, 18e3, 5e3, 40e3).primitive(`"attributes":{"POSITION":0},"mode":` + mode).read(t)
		length := 0.0
		for _, ends := range placeModel(t, m) {
			length += ends[1].Sub(ends[0]).Len()
		}
		if !(math.Abs(length-wantLength) < 0.01) {
			t.Errorf("mode %s is %v m long", mode, length)
		}
		for _, n := range drawnModelNodes(m) {
			for _, p := range n.Mesh.Positions {
				if p.Len() > 2048 {
					t.Fatalf("mode %s has a vertex at %v from its node", mode, p)
				}
			}
		}
	}
}

func TestMTLOpacity(t *testing.T) {
	for lines, want := range map[string]uint8{"d 0.2": 51, "Tr 0.2": 204, "d 0.2\nTr 0.2": 51, "Tr 0.2\nd 1": 255, "d 0": 255, "Tr 1": 255} {
		n := modelFiles{"m.obj": "mtllib m.mtl\nusemtl a\n" + objTriangle, "m.mtl": "newmtl a\n" + lines}.read(t, "m.obj", YUp).Nodes[0]
		if n.Color.A != want || n.Material.Blend != (want < 255) {
			t.Errorf("%q gives alpha %d, Blend %v", lines, n.Color.A, n.Material.Blend)
		}
	}
}
