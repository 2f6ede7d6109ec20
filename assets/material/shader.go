package material

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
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
	Name   string // for error messages; usually the file's name
	Source string
	// Params holds values for the source's uniforms: one number for a float, an int or a bool,
	// three for a vec3, and so on. A uniform that is left out keeps its initial value.
	Params map[string][]float32
	// Textures holds one for each sampler2D of the source.
	Textures map[string]*Texture

	// Period is the metres after which the shader's world coordinates wrap; 0 means 1,000.
	Period float64
	// Cycle is the seconds after which its time wraps; 0 means 1,000.
	Cycle float64
	// Margin is the furthest that vertex moves a vertex, in the mesh's own units.
	// Culling allows for that much.
	Margin float32
}

// Wraps returns Period and Cycle, or their defaults.
func (s *Shader) Wraps() (metres, seconds float64) {
	return cmp.Or(s.Period, 1000), cmp.Or(s.Cycle, 1000)
}

// Uniform is one that a shader's source declares.
type Uniform struct {
	Name, Type string
	Count      int // of elements: 1 unless it is an array
	Numbers    int // in all its elements together; 0 for a sampler2D
	Line       int
}

// The limits of a shader. OpenGL 4.1 promises a stage 16 textures and 1,024 numbers, and the renderer needs some.
const (
	maxShaderBytes    = 1 << 20
	maxShaderTextures = 8
	maxShaderNumbers  = 512
)

var (
	numbersInType = map[string]int{"float": 1, "int": 1, "bool": 1, "vec2": 2, "vec3": 3, "vec4": 4, "mat2": 4, "mat3": 9, "mat4": 16, "sampler2D": 0}

	glslComment     = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)
	glslUniform     = regexp.MustCompile(`\buniform\s+(?:(?:lowp|mediump|highp)\s+)?(\w+)([^;]*);`)
	glslDeclarator  = regexp.MustCompile(`^\s*(\w+)\s*(?:\[\s*([1-9]\d{0,3})\s*\])?\s*(?:=|$)`)
	glslEntryPoints = regexp.MustCompile(`\bvoid\s+(?:surface|vertex)\s*\(`)
)

// Code returns the source with no comments and no byte order mark. Every line keeps its number.
func (s *Shader) Code() string {
	code := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(s.Source)
	return glslComment.ReplaceAllStringFunc(code, func(comment string) string {
		return " " + strings.Repeat("\n", strings.Count(comment, "\n"))
	})
}

// Uniforms returns those that the source declares, in order.
func (s *Shader) Uniforms() ([]Uniform, error) {
	var uniforms []Uniform
	code, line, counted, numbers := s.Code(), 1, 0, 0
	if at := strings.IndexFunc(code, func(c rune) bool { return c > '~' || c < ' ' && !unicode.IsSpace(c) }); at >= 0 {
		c, _ := utf8.DecodeRuneInString(code[at:])
		return nil, s.errorf(1+strings.Count(code[:at], "\n"), "GLSL allows the character %+q only in comments; type the line again in plain ASCII", c)
	}
	for _, at := range glslUniform.FindAllStringSubmatchIndex(code, -1) {
		line, counted = line+strings.Count(code[counted:at[0]], "\n"), at[0]
		kind := code[at[2]:at[3]]
		size, known := numbersInType[kind]
		if !known {
			return nil, s.errorf(line, "a uniform cannot be of type %.40s; use one of %s", kind, strings.Join(slices.Sorted(maps.Keys(numbersInType)), ", "))
		}
		for _, declarator := range splitDeclarators(code[at[4]:at[5]]) {
			part := glslDeclarator.FindStringSubmatch(declarator)
			if part == nil || size == 0 && part[2] != "" {
				return nil, s.errorf(line, "this uniform cannot be read; write it as `uniform float a;`, `uniform float a = 1.0;` or `uniform float a[4];`, and declare samplers one by one")
			}
			count, _ := strconv.Atoi(cmp.Or(part[2], "1")) // the pattern allows only digits
			uniforms = append(uniforms, Uniform{Name: part[1], Type: kind, Count: count, Numbers: size * count, Line: line})
			if numbers += max(size*count, 1); numbers > maxShaderNumbers {
				return nil, s.errorf(line, "the uniforms hold more than %d numbers; put large tables in a texture", maxShaderNumbers)
			}
		}
	}
	return uniforms, nil
}

// splitDeclarators splits at the commas that are outside parentheses.
func splitDeclarators(list string) (parts []string) {
	depth, start := 0, 0
	for i, c := range list {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ',' && depth == 0:
			parts, start = append(parts, list[start:i]), i+1
		}
	}
	return append(parts, list[start:])
}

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
	case !glslEntryPoints.MatchString(s.Code()):
		return s.errorf(0, "the source defines neither `void surface(inout Surface s)` nor `void vertex(inout Vertex v)`; add one")
	case len(s.Textures) > maxShaderTextures:
		return s.errorf(0, "there are %d textures; use at most %d", len(s.Textures), maxShaderTextures)
	}
	uniforms, err := s.Uniforms()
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

func (s *Shader) checkValue(u Uniform) error {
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

// errorf names the shader and, unless it is 0, a line of it.
func (s *Shader) errorf(line int, format string, args ...any) error {
	place := cmp.Or(s.Name, "shader")
	if line > 0 {
		place += ":" + strconv.Itoa(line)
	}
	return fmt.Errorf("%s: %s", place, fmt.Sprintf(format, args...))
}
