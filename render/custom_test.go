package render_test

import (
	"errors"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/assets/material"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/render"
	"example.com/farplane/scene/drawlist"
)

// shaded returns a list that shows one unlit square, 32 pixels wide, with a shader.
func shaded(shader *material.Shader) *drawlist.List {
	item := unlit(square(0.5), nil)
	item.Primitive.Material.Shader = shader
	list := listOf(item)
	list.Draws[0].WorldFromRoot = mgl32.Ident4()
	return list
}

func middle(s *rendertest.Studio, list *drawlist.List) color.RGBA {
	s.T.Helper()
	return s.ShootList(list).RGBAAt(side/2, side/2)
}

func TestEveryTypeOfParameterReachesAShader(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		const source = `
uniform float a = 1.0, table[3] = float[](2.0, 3.0, 4.0);
uniform int count = 5;
uniform bool on = true;
uniform vec2 b = vec2(6.0, 7.0); uniform vec3 color = vec3(8.0); uniform vec4 material = vec4(9.0);
uniform mat2 m2 = mat2(10.0); uniform mat3 m3 = mat3(11.0); uniform mat4 m4 = mat4(12.0);
uniform sampler2D first, instances;
void surface(inout Surface s) {
    float sum = a + table[0] + table[2] + float(count) + float(on) + b.y + color.z + material.w + m2[1][1] + m3[2][2] + m4[3][3];
    s.albedo = srgbToLinear(vec3(sum / 255.0, texture(first, s.uv).g, texture(instances, s.uv).b));
}`
		texture := func(c color.NRGBA) *material.Texture {
			pixels := image.NewNRGBA(image.Rect(0, 0, 1, 1))
			pixels.SetNRGBA(0, 0, c)
			return &material.Texture{Image: pixels}
		}
		textures := map[string]*material.Texture{"first": texture(color.NRGBA{G: 40, A: 255}), "instances": texture(color.NRGBA{B: 90, A: 255})}
		given := shaded(&material.Shader{Source: source, Textures: textures, Params: map[string][]float32{
			"a": {2}, "table": {4, 0, 8}, "count": {10}, "on": {0}, "b": {0, 14}, "color": {0, 0, 16}, "material": {0, 0, 0, 18},
			"m2": {3: 20}, "m3": {8: 22}, "m4": {15: 24},
		}})
		initial := shaded(&material.Shader{Source: source, Textures: textures}) // which shares the program
		if got := middle(s, given); got != (color.RGBA{138, 40, 90, 255}) {
			t.Errorf("the given values draw %v", got)
		}
		if got := middle(s, initial); got != (color.RGBA{70, 40, 90, 255}) {
			t.Errorf("the initial values draw %v", got)
		}
		given.Draws[0].Primitive.Material.Shader.Params["a"][0] = 3
		if got := middle(s, given); got.R != 139 {
			t.Errorf("a changed value draws %v", got)
		}
		if n := testing.AllocsPerRun(5, func() { s.Must(s.Draw(given, image.Point{})) }); n != 0 {
			t.Errorf("%v allocations a draw", n)
		}
	})
}

func TestAShaderMayUseTheRenderersOwnNames(t *testing.T) {
	rendertest.OnBothDepthPaths(t, func(s *rendertest.Studio) {
		list := shaded(&material.Shader{Source: "\ufeff#version 410 core\r\n" + `// “quotes”, and a $
#define UNLIT 7
#define up vec3(0.0, 1.0, 0.0)
#define position 0.25
const vec3 sun = vec3(1.0, 0.0, 0.0);
const float POINTS = 1.0;
struct Placement { float fade; };
float toLinear(vec3 c) { return c.x; }
vec3 shade(vec4 texel) { return fwidth(texel.xyz) + sun * gl_FragCoord.w * POINTS; }
void vertex(inout Vertex v) { v.offset = up * position * Placement(1.0).fade; v.custom.x = v.local.x; }
void surface(inout Surface s) {
    if (s.custom.x < 0.0) { discard; }
    s.albedo = shade(vec4(0.0)) * toLinear(sun);
}`})
		picture := s.ShootList(list)
		moved := picture.SubImage(image.Rect(32, 8, 48, 40)).(*image.RGBA)
		if all, inPlace := rendertest.Count(picture, rendertest.Red), rendertest.Count(moved, rendertest.Red); all != 16*32 || inPlace != all {
			s.T.Errorf("%d pixels are red, and %d of them are in place", all, inPlace)
		}
	})
}

func TestAShadersErrorsNameItsFileAndLine(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		const good = "uniform vec3 tint = vec3(1, 0, 0);\nvoid surface(inout Surface s) { s.albedo = tint; }"
		shader := &material.Shader{Name: "lake.glsl", Source: good}
		list := shaded(shader)
		middle(s, list)
		held := s.Stats().Resources
		for _, c := range []struct {
			source string
			params map[string][]float32
			want   string
		}{
			{"/* one\ntwo */\nvoid surface(inout Surface s) {\n    s.albedo = nothing;\n}", nil, "lake.glsl:4"},
			{"\n\nvoid vertex(inout Vertex v) {\n\n    v.offset = = 1;\n}", nil, "lake.glsl:5"},
			{"void surface(inout Surface s) {\n    s.albedo = sunColor;\n}", nil, "lake.glsl:2"},
			{"void surface(inout Surface s) {\n    s.albedo = vec2(1.0);\n}", nil, "lake.glsl:2"},
			{"void surface(inout Surface s) {", nil, "lake.glsl: it does not fit"},
			{"void surface(float s) {}", nil, "lake.glsl: it does not fit"},
			{"void main() {}", nil, "lake.glsl: the source defines neither"},
			{"\nuniform sampler2D foam;\n" + good, nil, "lake.glsl:2: foam is a sampler2D"},
			{good, map[string][]float32{"tint": {1}}, "lake.glsl:1: tint (vec3) was given 1 numbers; give it 3"},
			{good, map[string][]float32{"tnit": {1, 1, 1}}, `lake.glsl: there is no uniform "tnit"; declare it, or use one of these: tint`},
		} {
			shader.Source, shader.Params = c.source, c.params
			s.Must(s.Begin(side, side))
			err := s.Draw(list, image.Point{})
			var fault *render.ShaderError
			if !errors.As(err, &fault) || fault.Shader != shader || !strings.HasPrefix(err.Error(), c.want) || strings.Contains(err.Error(), "_custom") {
				t.Errorf("%q gave %v, want %s", c.source, err, c.want)
			}
			picture, err := s.Picture()
			if s.Must(err); rendertest.Count(picture, color.RGBA{255, 0, 255, 255}) != 32*32 {
				t.Errorf("%q is not drawn in magenta", c.source)
			}
		}
		shader.Source, shader.Params = good, nil
		for range 3 {
			if got := middle(s, list); got != rendertest.Red {
				t.Errorf("once mended, it draws %v", got)
			}
		}
		if grown := s.Stats().Resources - held; grown != 1 {
			t.Errorf("%d more resources are held, want only the magenta program", grown)
		}
	})
}
