package gltf

import (
	"encoding/json"
	"math"
	"reflect"
	"strconv"
)

// whole is an index, count or offset. Some exporters write one as 3.0.
type whole int

// UnmarshalJSON implements json.Unmarshaler.
func (w *whole) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	x, err := strconv.ParseFloat(string(text), 64)
	if err != nil || x != math.Trunc(x) || x < 0 || x > min(1<<40, math.MaxInt) {
		return &json.UnmarshalTypeError{Value: string(text[:min(len(text), 40)]), Type: reflect.TypeFor[whole]()}
	}
	*w = whole(x)
	return nil
}

// present stands for a value of which only the presence matters.
type present bool

// UnmarshalJSON implements json.Unmarshaler.
func (p *present) UnmarshalJSON(text []byte) error {
	*p = string(text) != "null" && string(text) != "[]"
	return nil
}

// header is the part of a document that says whether the rest can be read.
type header struct {
	Asset              *struct{ Version, MinVersion json.RawMessage }
	ExtensionsRequired []string
}

// document is the JSON of a glTF file, as far as it is used.
type document struct {
	header
	ExtensionsUsed []string
	Extensions     struct {
		RTC *struct{ Center []float64 } `json:"CESIUM_RTC"`
	}
	Scene       *whole
	Scenes      []struct{ Nodes []whole }
	Nodes       []node
	Meshes      []mesh
	Accessors   []accessor
	BufferViews []bufferView
	Buffers     []buffer
	Materials   []material
	Textures    []texture
	Images      []picture
	Samplers    []sampler

	Animations, Skins, Cameras present
}

type node struct {
	Name                                 string
	Children                             []whole
	Mesh                                 *whole
	Matrix, Translation, Rotation, Scale []float64
	Extensions                           struct {
		Instancing *struct{ Attributes map[string]whole } `json:"EXT_mesh_gpu_instancing"`
	}
}

type mesh struct {
	Name       string
	Primitives []primitive
}

type primitive struct {
	Attributes              map[string]whole
	Indices, Material, Mode *whole
	Targets                 present
	Extensions              struct {
		Draco present `json:"KHR_draco_mesh_compression"`
	}
}

type accessor struct {
	BufferView                       *whole
	ByteOffset, ComponentType, Count whole
	Normalized                       bool
	Type                             string
	Sparse                           *sparse
}

type sparse struct {
	Count           whole
	Indices, Values struct{ BufferView, ByteOffset, ComponentType whole }
}

type bufferView struct{ Buffer, ByteOffset, ByteLength, ByteStride whole }

type buffer struct {
	URI        string
	ByteLength whole
}

type material struct {
	PBRMetallicRoughness struct {
		BaseColorFactor          []float64
		BaseColorTexture         *textureUse
		RoughnessFactor          *float64
		MetallicRoughnessTexture present
	}
	EmissiveFactor                                   []float64
	NormalTexture, OcclusionTexture, EmissiveTexture present
	AlphaMode                                        string
	AlphaCutoff                                      *float64
	DoubleSided                                      bool
	Extensions                                       struct {
		Unlit    present                              `json:"KHR_materials_unlit"`
		Emissive *struct{ EmissiveStrength *float64 } `json:"KHR_materials_emissive_strength"`
		Diffuse  *struct {
			DiffuseFactor  []float64
			DiffuseTexture *textureUse
		} `json:"KHR_materials_pbrSpecularGlossiness"`
	}
}

type textureUse struct {
	Index, TexCoord whole
	Extensions      struct {
		Transform *struct {
			Offset, Scale []float64
			Rotation      float64
			TexCoord      *whole
		} `json:"KHR_texture_transform"`
	}
}

type texture struct {
	Sampler, Source *whole
	Extensions      struct {
		WebP struct{ Source *whole } `json:"EXT_texture_webp"`
	}
}

type picture struct {
	URI        string
	BufferView *whole
}

type sampler struct{ MagFilter, WrapS, WrapT whole }
