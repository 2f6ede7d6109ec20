package gltf1

import (
	"bytes"
	"fmt"
	picture "image"
	"image/png"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	materials "example.com/farplane/assets/material"
	"example.com/farplane/internal/must"
	"example.com/farplane/internal/tiletest"
)

// sample is a triangle whose positions, UVs and batch ids are interleaved. It is used by two meshes, one red and one textured.
func sample() []byte {
	body := bytes.NewBuffer(tiletest.Pack[float32](0, 0, 0, 0, 0, 7 /**/, 1, 0, 0, 1, 0, 7 /**/, 0, 2, 0, 0, 1, 7))
	_ = png.Encode(body, picture.NewNRGBA(picture.Rect(0, 0, 2, 3)))
	text := fmt.Sprintf(`{"asset":{"version":"1.0"},"extensions":{"CESIUM_RTC":{"center":[1,2,3]}},"scenes":{"s":{"nodes":["top"]}},
		"nodes":{"top":{"children":["n"]},"n":{"translation":[5,0,0],"meshes":["a","b"]}},
		"meshes":{"a":{"primitives":[{"attributes":{"POSITION":"p","BATCHID":"id"},"material":"red"}]},
			"b":{"primitives":[{"attributes":{"POSITION":"p","TEXCOORD_0":"uv"},"material":"photo"}]}},
		"materials":{"red":{"technique":"t","values":{"diffuse":[1,0,0]}},
			"photo":{"extensions":{"KHR_materials_common":{"technique":"CONSTANT","values":{"diffuse":"tex","doubleSided":true}}}}},
		"techniques":{"t":{"states":{"enable":[2884]}}},"textures":{"tex":{"source":"i","sampler":"clamp"}},"samplers":{"clamp":{"wrapS":33071}},
		"images":{"i":{"uri":"data:,","extensions":{"KHR_binary_glTF":{"bufferView":"png"}}}},
		"accessors":{"p":{"bufferView":"v","byteStride":24,"componentType":5126,"count":3,"type":"VEC3"},
			"uv":{"bufferView":"v","byteOffset":12,"byteStride":24,"componentType":5126,"count":3,"type":"VEC2"},
			"id":{"bufferView":"v","byteOffset":20,"byteStride":24,"componentType":5126,"count":3,"type":"SCALAR"}},
		"bufferViews":{"v":{"buffer":"binary_glTF","byteLength":72},"png":{"buffer":"binary_glTF","byteOffset":72,"byteLength":%d}}}`, body.Len()-72)
	return slices.Concat([]byte("glTF"), tiletest.Pack(1, uint32(20+len(text)+body.Len()), uint32(len(text)), 0), []byte(text), body.Bytes())
}

func TestUpgrade(t *testing.T) {
	data, err := Upgrade(sample())
	must.OK(t, err)
	file, err := assets.DecodeGLTF("sample", data, assets.DecodeOptions{})
	must.OK(t, err)
	m := file.Model
	if !Is(sample()) || Is(data) || m.Triangles != 2 || m.Max != (mgl64.Vec3{6, 2, 0}) || file.Center != (mgl64.Vec3{1, 2, 3}) || len(m.Warnings) > 0 {
		t.Fatalf("%d triangles up to %v around %v, with the warnings %q", m.Triangles, m.Max, file.Center, m.Warnings)
	}
	red, photo := m.Nodes[len(m.Nodes)-2], m.Nodes[len(m.Nodes)-1]
	if red.Color.G != 0 || red.Material.DoubleSided || !slices.Equal(file.Features[len(m.Nodes)-2].PerVertex, []uint32{7, 7, 7}) {
		t.Errorf("the red triangle is %+v, with the features %v", red, file.Features)
	}
	if p := photo.Material; !p.Unlit || !p.DoubleSided || p.Texture.Image.Rect.Dy() != 3 || p.Texture.WrapU != materials.Clamp || photo.Mesh.UVs[1] != (mgl32.Vec2{1, 0}) {
		t.Errorf("the textured triangle is %+v", photo)
	}
}

func FuzzUpgrade(f *testing.F) {
	f.Add(sample())
	f.Fuzz(func(_ *testing.T, data []byte) {
		if upgraded, err := Upgrade(data); err == nil {
			_, _ = assets.DecodeGLTF("fuzz", upgraded, assets.DecodeOptions{})
		}
	})
}
