package glsl

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxNumbers limits the uniforms of a user's shader. OpenGL 4.1 promises a stage 1,024 numbers, and the renderer needs some.
const maxNumbers = 512

var (
	numbersInType = map[string]int{"float": 1, "int": 1, "bool": 1, "vec2": 2, "vec3": 3, "vec4": 4, "mat2": 4, "mat3": 9, "mat4": 16, "sampler2D": 0}

	commentPattern    = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)
	uniformPattern    = regexp.MustCompile(`\buniform\s+(?:(?:lowp|mediump|highp)\s+)?(\w+)([^;]*);`)
	declaratorPattern = regexp.MustCompile(`^\s*(\w+)\s*(?:\[\s*([1-9]\d{0,3})\s*\])?\s*(?:=|$)`)
)

// Uniform is one that a shader's source declares.
type Uniform struct {
	Name, Type string
	Count      int // of elements: 1 unless it is an array
	Numbers    int // in all its elements together; 0 for a sampler2D
	Line       int
}

// Code returns a source with no comments and no byte order mark. Every line keeps its number.
func Code(source string) string {
	code := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(source)
	return commentPattern.ReplaceAllStringFunc(code, func(comment string) string {
		return " " + strings.Repeat("\n", strings.Count(comment, "\n"))
	})
}

// Uniforms returns those that a source declares, in order. The name is for errors.
func Uniforms(name, source string) ([]Uniform, error) {
	var uniforms []Uniform
	code, line, counted, numbers := Code(source), 1, 0, 0
	if at := strings.IndexFunc(code, func(c rune) bool { return c > '~' || c < ' ' && !unicode.IsSpace(c) }); at >= 0 {
		c, _ := utf8.DecodeRuneInString(code[at:])
		return nil, Errorf(name, 1+strings.Count(code[:at], "\n"), "GLSL allows the character %+q only in comments; type the line again in plain ASCII", c)
	}
	for _, at := range uniformPattern.FindAllStringSubmatchIndex(code, -1) {
		line, counted = line+strings.Count(code[counted:at[0]], "\n"), at[0]
		kind := code[at[2]:at[3]]
		size, known := numbersInType[kind]
		if !known {
			return nil, Errorf(name, line, "a uniform cannot be of type %.40s; use one of %s", kind, strings.Join(slices.Sorted(maps.Keys(numbersInType)), ", "))
		}
		for _, declarator := range splitDeclarators(code[at[4]:at[5]]) {
			part := declaratorPattern.FindStringSubmatch(declarator)
			if part == nil || size == 0 && part[2] != "" {
				return nil, Errorf(name, line, "this uniform cannot be read; write it as `uniform float a;`, `uniform float a = 1.0;` or `uniform float a[4];`, and declare samplers one by one")
			}
			count, _ := strconv.Atoi(cmp.Or(part[2], "1")) // the pattern allows only digits
			uniforms = append(uniforms, Uniform{Name: part[1], Type: kind, Count: count, Numbers: size * count, Line: line})
			if numbers += max(size*count, 1); numbers > maxNumbers {
				return nil, Errorf(name, line, "the uniforms hold more than %d numbers; put large tables in a texture", maxNumbers)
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

// Errorf returns an error that names a shader and, unless it is 0, a line of it.
func Errorf(name string, line int, format string, args ...any) error {
	place := cmp.Or(name, "shader")
	if line > 0 {
		place += ":" + strconv.Itoa(line)
	}
	return fmt.Errorf("%s: %s", place, fmt.Sprintf(format, args...))
}
