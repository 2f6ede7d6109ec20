package gltf

import (
	"cmp"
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
	Asset              *struct{ Version, MinVersion, Copyright json.RawMessage }
	ExtensionsRequired []string
}

// document is the JSON of a glTF file, as far as it is used.
type document struct {
	header
	ExtensionsUsed []string
	Extensions     rootExtensions
	Scene          *whole
	Scenes         []struct{ Nodes []whole }
	Nodes          []node
	Meshes         []mesh
	Accessors      []accessor
	BufferViews    []bufferView
	Buffers        []buffer
	Materials      []materialSource
	Textures       []texture
	Images         []picture
	Samplers       []sampler
	Cameras        []camera
	Animations     []animation
	Skins          []skin
}

// rootExtensions are the top-level extensions, both parsed and as JSON.
type rootExtensions struct {
	knownExtensions
	raw map[string]json.RawMessage
}

type knownExtensions struct {
	RTC    *struct{ Center []float64 } `json:"CESIUM_RTC"`
	Lights struct{ Lights []light }    `json:"KHR_lights_punctual"`
}

// UnmarshalJSON implements json.Unmarshaler.
func (e *rootExtensions) UnmarshalJSON(text []byte) error {
	return cmp.Or(json.Unmarshal(text, &e.knownExtensions), json.Unmarshal(text, &e.raw))
}

type node struct {
	Name                                 string
	Children                             []whole
	Mesh, Camera, Skin                   *whole
	Weights                              []float64
	Matrix, Translation, Rotation, Scale []float64
	Extensions                           struct {
		Instancing *struct{ Attributes map[string]whole } `json:"EXT_mesh_gpu_instancing"`
		Features   featureSets                            `json:"EXT_instance_features"`
		Light      struct{ Light *whole }                 `json:"KHR_lights_punctual"`
	}
}

type mesh struct {
	Name       string
	Primitives []primitive
	Weights    []float64
	Extras     json.RawMessage

	names []string // of the morph targets, once they are taken from Extras
}

type primitive struct {
	Attributes              map[string]whole
	Indices, Material, Mode *whole
	Targets                 []map[string]whole
	Extensions              struct {
		Draco    *dracoPrimitive `json:"KHR_draco_mesh_compression"`
		Features featureSets     `json:"EXT_mesh_features"`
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

type bufferView struct {
	Buffer, ByteOffset, ByteLength, ByteStride whole
	Extensions                                 struct {
		Meshopt    *meshoptView `json:"EXT_meshopt_compression"`
		MeshoptKHR *meshoptView `json:"KHR_meshopt_compression"`
	}
}

type buffer struct {
	URI        string
	ByteLength whole
}
