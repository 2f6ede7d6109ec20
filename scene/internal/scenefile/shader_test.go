package scenefile_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
)

func shaderFolder(t *testing.T) string {
	folder := t.TempDir()
	var picture bytes.Buffer
	must.OK(t, png.Encode(&picture, image.NewNRGBA(image.Rect(0, 0, 3, 2))))
	for name, text := range map[string]string{
		"plain.glsl": "uniform float a;\nuniform int n;\nuniform vec3 c;\nvoid surface(inout Surface s) {}",
		"all.glsl": "// uniform float gone;\nuniform float a, b[2];\nuniform bool on = bool(max(1, 2)), off;\nuniform vec3 c; uniform vec4 d;\n" +
			"uniform sampler2D foam;\nvoid surface(inout Surface s) {}",
		"image.glsl":  "uniform sampler2D foam;\nvoid surface(inout Surface s) {}",
		"double.glsl": "\n\nuniform dvec3 a;\nvoid surface(inout Surface s) {}",
		"pasted.glsl": "// caf\u00e9\nvoid surface(inout Surface s) {\u00a0}",
		"empty.glsl":  "",
		"foam.png":    picture.String(),
		"one.obj":     "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
	} {
		must.OK(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	return folder
}

func TestASceneFileGivesAShaderToShapesModelsAndWater(t *testing.T) {
	folder := shaderFolder(t)
	path := filepath.Join(folder, "a.yaml")
	must.OK(t, os.WriteFile(path, []byte(`version: 1
camera: {position: [0, 500, 900], look_at: [0, 0, 0]}
objects:
  - shape: cube
    shader: &all {file: all.glsl, period: 2km, cycle: 1m, margin: 3, params: {a: 1.5, b: [2, 3], "on": true, "off": false, c: "#ff0000", d: "#00f", foam: foam.png}}
  - {model: one.obj, shader: *all}
  - {model: one.obj}
terrain: {radius: 2km, detail: 2, water: *all}
`), 0o600))
	w, err := scene.Load(path, assets.ReadOptions{})
	must.OK(t, err)
	save := filepath.Join(folder, "a.save")
	must.OK(t, w.Save(save))
	for _, name := range []string{"all.glsl", "foam.png"} {
		if !slices.Contains(w.Files(), filepath.Join(folder, name)) {
			t.Errorf("%s is not among %v, so a change would not reload it", name, w.Files())
		}
	}
	resumed, err := scene.Load(save, assets.ReadOptions{})
	must.OK(t, err)
	for _, w := range []*scene.World{w, resumed} {
		view, err := scene.NewView(w, nil)
		must.OK(t, err)
		list, err := view.Update(64, 64)
		must.OK(t, err)
		var shader *material.Shader
		var cubes, triangles, plainTriangles, water int
		for _, d := range list.Draws {
			s := d.Primitive.Material.Shader
			switch isModel := len(d.Mesh.Indices) == 3 && d.Mesh.Colors == nil; {
			case s == nil && isModel:
				plainTriangles++
			case s == nil:
			case shader != nil && s != shader:
				t.Error("the aliases of one anchor have different shaders")
			case d.Primitive.Shape == assets.Cube:
				shader, cubes = s, cubes+1
			case isModel:
				triangles++
			default:
				water++
			}
		}
		if cubes != 1 || triangles != 1 || plainTriangles != 1 || water == 0 {
			t.Fatalf("the shader is on %d cubes, %d models and %d pieces of water; %d models have none", cubes, triangles, water, plainTriangles)
		}
		want := map[string][]float32{"a": {1.5}, "b": {2, 3}, "on": {1}, "off": {0}, "c": {1, 0, 0}, "d": {0, 0, 1, 1}}
		if !reflect.DeepEqual(shader.Params, want) || shader.Textures["foam"].Image.Rect.Dx() != 3 || shader.Period != 2000 || shader.Cycle != 60 || shader.Margin != 3 {
			t.Errorf("the shader is %+v", shader)
		}
		must.OK(t, w.Close())
	}
}

func TestBadShadersAreRefusedWithBothPlaces(t *testing.T) {
	folder := shaderFolder(t)
	for keys, want := range map[string]string{
		"{file: gone.glsl}":                           "gone.glsl: ",
		"{file: pasted.glsl}":                         `pasted.glsl:2: GLSL allows the character '\u00a0' only`,
		"{file: empty.glsl}":                          "empty.glsl: the source defines neither",
		"{file: double.glsl}":                         "double.glsl:3: a uniform cannot be of type dvec3",
		"{file: plain.glsl, params: {b: 1}}":          `there is no uniform "b"; declare it, or use one of these: a, n, c`,
		"{file: plain.glsl, params: {c: [1, 2]}}":     "plain.glsl:3: c (vec3) was given 2 numbers",
		"{file: plain.glsl, params: {n: 1.5}}":        "plain.glsl:2: n is an int",
		"{file: plain.glsl, params: {a: NaN}}":        "plain.glsl:1: a was given NaN",
		"{file: plain.glsl, params: {a: 1e99}}":       `"1e99" is no value for a float`,
		`{file: plain.glsl, params: {a: "#fff"}}`:     "is no value for a float",
		"{file: plain.glsl, params: {a: 1, a: 2}}":    "given twice",
		"{file: plain.glsl, params: [1]}":             "names with values",
		"{file: image.glsl}":                          "image.glsl:1: foam is a sampler2D",
		"{file: image.glsl, params: {foam: one.obj}}": "one.obj: it is not a PNG",
	} {
		_, err := scene.Parse(filepath.Join(folder, "a.yaml"), []byte("version: 1\nobjects:\n- {shape: cube, shader: "+keys+"}"), assets.ReadOptions{})
		if err == nil || !strings.Contains(err.Error(), "a.yaml:3:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", keys, err, want)
		}
	}
	if _, err := scene.New().Add(scene.Object{Shape: assets.Cube, Material: assets.Material{Shader: new(material.Shader)}}); err == nil {
		t.Error("a program added an empty shader")
	}
}
