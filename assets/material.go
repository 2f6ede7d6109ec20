package assets

import "example.com/farplane/assets/material"

// These types are described in package [material], beside maps, shaders and lights.
type (
	// Material says how a surface looks.
	Material = material.Material
	// Texture is an image and the way to sample it.
	Texture = material.Texture
	// Wrap says what lies past the edge of a texture.
	Wrap = material.Wrap
)

// The ways to wrap.
const (
	Repeat = material.Repeat
	Clamp  = material.Clamp
	Mirror = material.Mirror
)
