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
			if name := match[1]; !slices.Contains(switches, name) && !strings.Contains(plain.Text, "#define "+name) {
				switches = append(switches, name)
			}
		}
		for _, name := range switches {
			common := slices.Compact(slices.Sorted(slices.Values([]string{name, "LOG_DEPTH", "HIGH_QUALITY", "HAZE", "SHADOWS", "CLIP"})))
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
	compile := exec.CommandContext(t.Context(), "glslangValidator", paths...)
	compile.Dir = folder
	if out, err := compile.CombinedOutput(); err != nil {
		t.Errorf("glslangValidator (from glslang-tools): %v\n%s", err, out)
	}
}

var smoothstepEdges = regexp.MustCompile(`smoothstep\((-?[\d.]+), (-?[\d.]+),`)

// Both Mesa and glslang let these pass, and GLSL 4.10 does not.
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
