// Package shaders embeds Farplane's GLSL 4.10 sources.
package shaders

import (
	"embed"

	"example.com/farplane/internal/glsl"
)

//go:embed *.vert *.frag *.glsl
var files embed.FS

// Load returns a shader with its #include lines expanded, its comments removed and
// the given names defined. Each file is included once, however often it is asked for.
// The result's Text is the whole source, and its Explain rewrites a compiler's log with file names and lines.
func Load(name string, defines ...string) (glsl.Shader, error) {
	return glsl.Load(files, name, defines...)
}
