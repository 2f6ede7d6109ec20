package assets

import (
	"fmt"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/assets/material"
	"example.com/farplane/internal/textfile"
)

// ReadShader reads a file of GLSL. It is checked when it is added to a scene, by
// when it must have its textures, and compiled when it is first drawn.
func ReadShader(path string) (*material.Shader, error) {
	data, err := new(draft.Disk).Read(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &material.Shader{Name: path, Source: string(textfile.Unpad(textfile.Decode(data))), Params: map[string][]float32{}, Textures: map[string]*material.Texture{}}, nil
}

// ReadTexture reads a PNG, JPEG, WebP, GIF, BMP or TIFF image as a texture that repeats.
func ReadTexture(path string) (*material.Texture, error) {
	data, err := new(draft.Disk).Read(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	job := draft.Job{Path: path, Bytes: int64(len(data))}
	pixels, err := job.Image(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &material.Texture{Image: pixels}, nil
}
