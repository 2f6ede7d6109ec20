package assets

import "example.com/farplane/assets/material"

// These types are described in package [material].
type (
	// Material says how a surface looks.
	Material = material.Material
	// Shading is a lighting model.
	Shading = material.Shading
	// Maps are a material's textures other than its base colour.
	Maps = material.Maps
	// Map is a texture and the way it lies on a mesh.
	Map = material.Map
	// Texture is an image and the way to sample it.
	Texture = material.Texture
	// Wrap says what lies past the edge of a texture.
	Wrap = material.Wrap
	// Shader is GLSL that changes a material.
	Shader = material.Shader
	// Uniform is a uniform that a Shader declares.
	Uniform = material.Uniform
	// Light is a point, spot or directional light.
	Light = material.Light
	// LightKind says how a light spreads.
	LightKind = material.LightKind
)

// The ways to wrap.
const (
	Repeat = material.Repeat
	Clamp  = material.Clamp
	Mirror = material.Mirror
)

// The lighting models.
const (
	Simple             = material.Simple
	MetallicRoughness  = material.MetallicRoughness
	SpecularGlossiness = material.SpecularGlossiness
)

// The kinds of light.
const (
	PointLight       = material.PointLight
	SpotLight        = material.SpotLight
	DirectionalLight = material.DirectionalLight
)
