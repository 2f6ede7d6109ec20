package assets

import "example.com/farplane/assets/material"

// Material says how a surface looks. It is declared in package [material], beside
// its textures, shaders and lights, so that the readers of model files can use it.
type Material = material.Material
