package scene

import (
	"errors"
	"path"
	"slices"
	"strings"

	"example.com/farplane/assets/material"
	"example.com/farplane/scene/internal/scenefile"
)

// shader reads a user's material, and notes its files as the world's own. Nil keys give nil.
func (b *builder) shader(keys *scenefile.Shader) (*material.Shader, error) {
	return b.shaders.Read(keys, func(name string) string {
		w := b.world
		name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
		file := joinSlashed(b.folder, name)
		if !slices.Contains(w.files, file) {
			w.files, w.needs = append(w.files, file), append(w.needs, name)
		}
		return file
	})
}

// shaded returns a layer with a shader, if there are keys for one, in every material of its model.
func (b *builder) shaded(layer *Layer, keys *scenefile.Shader) (*Layer, error) {
	shader, err := b.shader(keys)
	if shader == nil || err != nil {
		return layer, err
	}
	if layer.Model == nil {
		return nil, errors.New("streamed data cannot have a shader; remove the key")
	}
	own, model := *layer, *layer.Model
	own.Model, model.Nodes = &model, slices.Clone(model.Nodes)
	for i := range model.Nodes {
		model.Nodes[i].Material.Shader = shader
	}
	return &own, nil
}
