package scenefile

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/internal/glsl"
	"example.com/farplane/scene/internal/strict"
)

// Shader is the value of the keys shader and water.
type Shader struct {
	strict.Place
	File   string           `key:"file" required:"" doc:"GLSL with a surface function, a vertex function or both. The path is relative to the scene file."`
	Params map[string]Param `key:"params" doc:"Values for its uniforms: a number, true or false, a list of numbers, a colour for a vec3 or a vec4, or an image file for a sampler2D."`
	Period Length           `key:"period" min:"1e-6" max:"1e12" doc:"The distance after which its world coordinates wrap. Default 1km."`
	Cycle  Seconds          `key:"cycle" min:"1e-6" max:"1e12" doc:"The time after which its clock wraps. Default 1000s."`
	Margin float64          `key:"margin" min:"0" max:"1e30" doc:"The furthest that it moves a vertex, in the mesh's own units, so that culling can allow for it."`
}

// Param is one value or a list of them. What they mean depends on the uniform's type.
type Param []Value

// Uniform implements strict.Uniform.
func (Param) Uniform() {}

// Value is a number, a boolean or text, as it was written.
type Value string

// SetText implements strict.Scalar.
func (v *Value) SetText(text string) error {
	*v = Value(text)
	return nil
}

// Schema implements strict.Scalar.
func (*Value) Schema() strict.Schema {
	return strict.Schema{AnyOf: []strict.Schema{{Type: "number"}, {Type: "boolean"}, {Type: "string"}}}
}

// shaders reads the shaders of one scene file, and each file that they name once.
type shaders struct {
	made     map[strict.Place]*material.Shader // so that the aliases of one anchor share a material
	sources  map[string]*material.Shader
	textures map[string]*material.Texture
}

// Shader returns the shader that some keys describe, or nil if they are nil, and notes its files as the world's own.
func (b *Builder) Shader(keys *Shader) (*material.Shader, error) {
	if keys == nil {
		return nil, nil
	}
	ss, locate := &b.shaders, func(name string) string {
		b.NeedFile(name)
		return b.Path(name)
	}
	if ss.made == nil {
		*ss = shaders{map[strict.Place]*material.Shader{}, map[string]*material.Shader{}, map[string]*material.Texture{}}
	}
	s, err := once(ss.made, keys.Place, func(strict.Place) (*material.Shader, error) { return ss.read(keys, locate) })
	return s, keys.Wrap(err)
}

// once returns what is known for a key, and reads that if nothing is.
func once[K comparable, V any](known map[K]*V, key K, read func(K) (*V, error)) (v *V, err error) {
	if v = known[key]; v == nil {
		v, err = read(key)
		known[key] = v
	}
	return v, err
}

func (ss *shaders) read(keys *Shader, locate func(string) string) (*material.Shader, error) {
	file, err := once(ss.sources, locate(keys.File), assets.ReadShader)
	if err != nil {
		return nil, err
	}
	s := &material.Shader{
		Name: file.Name, Source: file.Source, Params: map[string][]float32{}, Textures: map[string]*material.Texture{},
		Period: float64(keys.Period), Cycle: float64(keys.Cycle), Margin: float32(keys.Margin),
	}
	uniforms, err := glsl.Uniforms(s.Name, s.Source)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(keys.Params)) {
		param := keys.Params[name]
		switch at := slices.IndexFunc(uniforms, func(u glsl.Uniform) bool { return u.Name == name }); {
		case at < 0:
			s.Params[name] = nil // for Check to refuse, with the names that there are
		case uniforms[at].Numbers > 0:
			s.Params[name], err = param.numbers(uniforms[at].Type)
		case len(param) == 1:
			s.Textures[name], err = once(ss.textures, locate(string(param[0])), assets.ReadTexture)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return s, s.Check()
}

// numbers reads values for a uniform of some type. A colour becomes linear, as an albedo is.
func (p Param) numbers(kind string) (numbers []float32, err error) {
	for _, value := range p {
		text := string(value)
		switch number, err := strconv.ParseFloat(text, 32); {
		case err == nil:
			numbers = append(numbers, float32(number))
		case kind == "bool" && strings.EqualFold(text, "true"):
			numbers = append(numbers, 1)
		case kind == "bool" && strings.EqualFold(text, "false"):
			numbers = append(numbers, 0)
		case (kind == "vec3" || kind == "vec4") && strings.HasPrefix(text, "#"):
			var c HexColor
			if err := c.SetText(text); err != nil {
				return nil, err
			}
			rgb := c.Linear()
			if numbers = append(numbers, rgb[:]...); kind == "vec4" {
				numbers = append(numbers, 1)
			}
		default:
			return nil, fmt.Errorf("%.60q is no value for a %s; write a number such as 2.5, or a list of them", text, kind)
		}
	}
	return numbers, nil
}
