package scene

import (
	"cmp"
	"context"

	"example.com/farplane/assets"
	"example.com/farplane/internal/fileformat"
)

type modelFormat struct{}

func (modelFormat) Match(path string) bool {
	return fileformat.HasExtension(path, ".gltf", ".glb", ".obj", ".ply")
}

func (modelFormat) Read(ctx context.Context, path string, opts assets.ReadOptions) (*Layer, error) {
	opts.Context = ctx
	model, err := assets.ReadModel(path, opts)
	if err != nil {
		return nil, cmp.Or(fileformat.Unsupported(path), err)
	}
	return &Layer{Model: model, Projection: model.Projection, Heights: model.Heights, Obeys: assets.UpSetting}, nil
}
