package assets

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/assets/internal/gltf"
)

// DecodeOptions adjusts DecodeGLTF. The zero value is ready.
type DecodeOptions struct {
	Up Axis // zero means YUp; it is never guessed
	// Open returns the content of a buffer or an image, given its URI as the file
	// writes it. It is called at most once for each. If it is nil, such files are missing.
	Open func(uri string) ([]byte, error)
}

// GLTF is a glTF file decoded from memory, with what 3D Tiles keep in one beside the model.
type GLTF struct {
	// Model has one mesh for each primitive, and may have none. It does not include Center.
	Model *Model
	// Center is the centre of CESIUM_RTC as the file writes it, or zero.
	Center    mgl64.Vec3
	Copyright string
	// Extensions holds the JSON of each top-level extension, such as EXT_structural_metadata.
	Extensions map[string]json.RawMessage
	// Features holds the feature ids of those of Model.Nodes that have any, by index.
	Features map[int]Features
	// BufferView returns the bytes of a buffer view, which must not be changed. It may
	// call Open, is not safe for concurrent use, and keeps the whole file in memory.
	BufferView func(index int) ([]byte, error)
}

// Features says which features a node's mesh shows. The ids come from
// EXT_instance_features, EXT_mesh_features or _BATCHID, in that order.
type Features struct {
	PerVertex []uint32 // an id for each position of the mesh, or nil if all have ID
	ID        uint32
	Table     int // an index into EXT_structural_metadata's property tables, or -1
}

// NoFeature is the id of what belongs to no feature.
const NoFeature = draft.NoFeature

// DecodeGLTF reads a glTF or GLB file from memory. name is for errors. Unlike
// ReadModel it touches no disk, guesses nothing and divides no mesh, so it suits streamed tiles.
func DecodeGLTF(name string, data []byte, opts DecodeOptions) (*GLTF, error) {
	if opts.Up > ZUp {
		return nil, fmt.Errorf("%s: up axis %d is unknown; use YUp, ZUp or zero", name, opts.Up)
	}
	job := &draft.Job{Path: name, Files: &draft.Opener{Open: opts.Open}, Bytes: int64(len(data)), Features: true}
	source, extras, err := gltf.Decode(job, data)
	if err != nil {
		return nil, err
	}
	b, err := newModelBuilder(job, source)
	if err == nil {
		b.undivided = true
		err = b.build(source, modelFrame{zUp: opts.Up == ZUp})
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	b.model.Warnings = job.Warnings
	return &GLTF{
		Model: b.model, Center: *cmp.Or(source.Center, new(mgl64.Vec3)), Features: b.features,
		Copyright: extras.Copyright, Extensions: extras.Extensions, BufferView: extras.BufferView,
	}, nil
}
