// Package shaders embeds Farplane's GLSL 4.10 sources.
package shaders

import (
	"embed"

	"example.com/farplane/internal/glsl"
)

//go:embed *.vert *.frag *.glsl
var files embed.FS

// Shader is one shader stage. Its field Text is the whole source.
type Shader glsl.Shader

// Load returns a shader with its #include lines expanded, its comments removed and
// the given names defined. Each file is included once, however often it is asked for.
func Load(name string, defines ...string) (Shader, error) {
	s, err := glsl.Load(files, name, defines...)
	return Shader(s), err
}

// Explain rewrites the places in a compiler's log as file names and lines.
func (s Shader) Explain(log string) string { return glsl.Shader(s).Explain(log) }
