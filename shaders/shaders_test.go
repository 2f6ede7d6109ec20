package shaders

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/farplane/internal/glsl"
)

var tested = regexp.MustCompile(`(?:#ifdef |#ifndef |defined\()([A-Z_]+)`)

// Mesa forgives much that other drivers do not, so the reference compiler reads
// every stage with each of its switches on alone, and each again with the common ones.
func TestGlslangAcceptsEveryShader(t *testing.T) {
	stages, err := fs.Glob(files, "*.[vf][er][ra][tg]")
	if err != nil || len(stages) < 8 {
		t.Fatalf("found the stages %v (%v)", stages, err)
	}
	folder, paths := t.TempDir(), []string{}
	for _, stage := range stages {
		plain, err := Load(stage)
		if err != nil {
			t.Fatal(err)
		}
		switches := []string{"NOTHING"}
		for _, match := range tested.FindAllStringSubmatch(plain.Text, -1) {
			if name := match[1]; !slices.Contains(switches, name) && !strings.Contains(plain.Text, "#define "+name) && !strings.HasPrefix(name, "CUSTOM_") {
				switches = append(switches, name)
			}
		}
		for _, name := range switches {
			common := slices.Compact(slices.Sorted(slices.Values([]string{name, "LOG_DEPTH", "FLOAT_TARGET", "HIGH_QUALITY", "HAZE", "SHADOWS", "CLIP"})))
			for _, defines := range [][]string{{name}, common} {
				shader, err := Load(stage, defines...)
				if err != nil {
					t.Fatal(err)
				}
				paths = append(paths, fmt.Sprintf("%s-%d-%s", name, len(defines), stage))
				if err := os.WriteFile(filepath.Join(folder, paths[len(paths)-1]), []byte(shader.Text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	validate(t, folder, paths)
}

func validate(t *testing.T, folder string, args []string) {
	t.Helper()
	compile := exec.CommandContext(t.Context(), "glslangValidator", args...)
	compile.Dir = folder
	if out, err := compile.CombinedOutput(); err != nil {
		t.Errorf("glslangValidator (from glslang-tools): %v\n%s", err, out)
	}
}

func TestGlslangAcceptsAUsersCode(t *testing.T) {
	custom := glsl.Custom{Name: "own.glsl", Period: 1000, Cycle: 1000, Code: `
uniform vec3 sun;
void vertex(inout Vertex v) { v.offset = v.up * sin(waveAngle(v.world, v.time, sun, 2.0, 1.0)); }
void surface(inout Surface s) { if (fwidth(s.uv.x) > gl_FragCoord.x) { discard; } s.albedo *= worldNoise(s.world, 1.0); }`}
	folder, paths := t.TempDir(), []string{}
	for i, switches := range []string{
		"CUSTOM_VERTEX", "CUSTOM_VERTEX SHADOW_CASTER", "CUSTOM_SURFACE SHADOW_CASTER CUTOFF", "CUSTOM_SURFACE UNLIT FLAT_SHADED POINTS",
		"CUSTOM_VERTEX CUSTOM_SURFACE GLOSS PBR PUNCTUAL_LIGHTS BLEND LOG_DEPTH FLOAT_TARGET HIGH_QUALITY HAZE SHADOWS CLIP",
	} {
		stages := map[string]*glsl.Shader{}
		for _, name := range []string{"object.vert", "object.frag"} {
			stage, err := glsl.Load(files, name, strings.Fields(switches)...)
			if err != nil {
				t.Fatal(err)
			}
			stages[name] = &stage
		}
		if _, err := custom.Insert(stages["object.vert"], stages["object.frag"]); err != nil {
			t.Fatal(err)
		}
		for name, stage := range stages {
			paths = append(paths, fmt.Sprint(i, name))
			if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(i, name)), []byte(stage.Text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	validate(t, folder, paths)
}

var perSample = regexp.MustCompile(`gl_SampleID|gl_SamplePosition|\bsample (?:in|VARYING)\b`)

var smoothstepEdges = regexp.MustCompile(`smoothstep\((-?[\d.]+), (-?[\d.]+),`)

// Both Mesa and glslang let these pass, and GLSL 4.10 does not, or a GPU pays dearly for them.
func TestShadersKeepToTheSpecification(t *testing.T) {
	names, err := fs.Glob(files, "*")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		shader, err := Load(name)
		if err != nil {
			t.Fatal(err)
		}
		if i := strings.IndexFunc(shader.Text, func(c rune) bool { return c > '~' || strings.ContainsRune("\"'`$@\\", c) }); i >= 0 {
			t.Errorf("%s: %.20q is outside the character set", name, shader.Text[i:])
		}
		if found := perSample.FindString(shader.Text); found != "" {
			t.Errorf("%s: %s makes the shader run for each sample", name, found)
		}
		for _, match := range smoothstepEdges.FindAllStringSubmatch(shader.Text, -1) {
			var low, high float64
			if _, err := fmt.Sscan(match[1]+" "+match[2], &low, &high); err != nil || low >= high {
				t.Errorf("%s: %s has no defined result", name, match[0])
			}
		}
	}
}

func TestLogsNameTheFileAndTheLine(t *testing.T) {
	shader, err := Load("sky.frag")
	if err != nil {
		t.Fatal(err)
	}
	got := shader.Explain("0:3(1): error: a\n1(14) : error: b\nERROR: 2:7: c\n99:1: d")
	if want := "sky.frag:3(1): error: a\natmosphere.glsl:14 : error: b\nERROR: frame.glsl:7: c\n99:1: d"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if _, err := Load("missing.frag"); err == nil {
		t.Error("a missing file was loaded")
	}
}
