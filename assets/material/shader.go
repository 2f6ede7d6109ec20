package material

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"example.com/farplane/internal/glsl"
)

// Shader is a material of your own, in GLSL 4.10. Its source defines one or both of
//
//	void vertex(inout Vertex v)   // moves a vertex
//	void surface(inout Surface s) // describes the surface at a pixel
//
// and the renderer adds placing, light, shadows, haze and depth. The page on materials in
// the manual lists the members of the two structs.
//
// Source, Params and Textures may be changed between frames. The rest is fixed once
// the shader has been added to a scene.
type Shader struct {
	Name   string `json:"Name"` // for error messages; usually the file's name
	Source string `json:"Source"`
	// Params holds values for the source's uniforms: one number for a float, an int or a bool,
	// three for a vec3, and so on. A uniform that is left out keeps its initial value.
	Params map[string][]float32 `json:"Params"`
	// Textures holds one for each sampler2D of the source.
	Textures map[string]*Texture `json:"Textures"`

	// Period is the metres after which the shader's world coordinates wrap; 0 means 1,000.
	Period float64 `json:"Period"`
	// Cycle is the seconds after which its time wraps; 0 means 1,000.
	Cycle float64 `json:"Cycle"`
	// Margin is the furthest that vertex moves a vertex, in the mesh's own units.
	// Culling allows for that much.
	Margin float32 `json:"Margin"`
}

// Wraps returns Period and Cycle, or their defaults.
func (s *Shader) Wraps() (metres, seconds float64) {
	return cmp.Or(s.Period, 1000), cmp.Or(s.Cycle, 1000)
}

// The limits of a shader. OpenGL 4.1 promises a stage 16 textures, and the renderer needs some.
const (
	maxShaderBytes    = 1 << 20
	maxShaderTextures = 8
)

var entryPoint = regexp.MustCompile(`\bvoid\s+(?:surface|vertex)\s*\(`)

// Check reports what is wrong with a shader, short of compiling it: that takes a renderer.
func (s *Shader) Check() error {
	for _, v := range [...]float64{s.Period, s.Cycle} {
		if v != 0 && !(v >= 1e-6 && v <= 1e12) {
			return s.errorf(0, "the period or the cycle is %v; use from 1e-6 to 1e12, or 0 for the default", v)
		}
	}
	switch {
	case !(s.Margin >= 0 && s.Margin <= math.MaxFloat32):
		return s.errorf(0, "the margin is %v; use a finite number of zero or more", s.Margin)
	case len(s.Source) > maxShaderBytes:
		return s.errorf(0, "the source has %d bytes; use at most %d", len(s.Source), maxShaderBytes)
	case !entryPoint.MatchString(glsl.Code(s.Source)):
		return s.errorf(0, "the source defines neither `void surface(inout Surface s)` nor `void vertex(inout Vertex v)`; add one")
	case len(s.Textures) > maxShaderTextures:
		return s.errorf(0, "there are %d textures; use at most %d", len(s.Textures), maxShaderTextures)
	}
	uniforms, err := glsl.Uniforms(s.Name, s.Source)
	if err != nil {
		return err
	}
	var names []string
	for _, u := range uniforms {
		names = append(names, u.Name)
	}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(s.Params)), slices.Sorted(maps.Keys(s.Textures))) {
		if !slices.Contains(names, name) {
			return s.errorf(0, "there is no uniform %.40q; declare it, or use one of these: %s", name, cmp.Or(strings.Join(names, ", "), "none"))
		}
	}
	for _, u := range uniforms {
		if err := s.checkValue(u); err != nil {
			return err
		}
	}
	return nil
}

func (s *Shader) checkValue(u glsl.Uniform) error {
	values, hasValues := s.Params[u.Name]
	texture, hasTexture := s.Textures[u.Name]
	switch {
	case u.Numbers == 0 && (hasValues || !texture.hasPixels()):
		return s.errorf(u.Line, "%s is a sampler2D; give it a texture that has pixels, and no numbers", u.Name)
	case u.Numbers > 0 && hasTexture:
		return s.errorf(u.Line, "%s is a %s and was given a texture; give it numbers", u.Name, u.Type)
	case hasValues && len(values) != u.Numbers:
		return s.errorf(u.Line, "%s (%s) was given %d numbers; give it %d", u.Name, u.Type, len(values), u.Numbers)
	}
	for _, v := range values {
		if v*0 != 0 {
			return s.errorf(u.Line, "%s was given %v; use finite numbers", u.Name, v)
		}
		if u.Type == "int" && v != float32(math.Trunc(float64(v))) {
			return s.errorf(u.Line, "%s is an int and was given %v; use whole numbers", u.Name, v)
		}
	}
	return nil
}

func (s *Shader) errorf(line int, format string, args ...any) error {
	return glsl.Errorf(s.Name, line, format, args...)
}
