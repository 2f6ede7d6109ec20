package docs

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/farplane/scene"
	"example.com/farplane/scene/earth"
)

// bare is code without its blank lines, its indentation and its alignment.
func bare(code string) string {
	text := "\n"
	for line := range strings.Lines(code) {
		if words := strings.Fields(line); len(words) > 0 {
			text += strings.Join(words, " ") + "\n"
		}
	}
	return text
}

// testedCode returns each file that has an Example with an output, and each of an example program that has a test.
func testedCode(t *testing.T) (files []string) {
	runs := regexp.MustCompile(`(?s)\nfunc Example.*// (Unordered o|O)utput:`)
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		inProgram := strings.Contains(filepath.ToSlash(path), "/docs/examples/") && len(must(filepath.Glob(filepath.Join(filepath.Dir(path), "*_test.go")))) > 0
		if inProgram || strings.HasSuffix(path, "_test.go") && runs.MatchString(readText(path)) {
			files = append(files, bare(readText(path)))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestGoBlocksAreInTestedExamples(t *testing.T) {
	files, checked := testedCode(t), 0
	for _, p := range manual(t) {
		for _, b := range p.blocksIn("go") {
			checked++
			if code := bare(b.text); !slices.ContainsFunc(files, func(file string) bool { return strings.Contains(file, code) }) {
				t.Errorf("%s: no Example with an output, and no tested example program, has these lines in a row:\n%s", b.place, b.text)
			}
		}
	}
	if checked == 0 {
		t.Error("no block was found")
	}
}

// asSceneFile gives an excerpt of a scene file the one key that it must have.
func asSceneFile(excerpt string) string {
	if regexp.MustCompile(`(?m)^version:`).MatchString(excerpt) {
		return excerpt
	}
	return "version: 1\n" + excerpt
}

func TestYAMLBlocksLoad(t *testing.T) {
	checked := 0
	for _, p := range manual(t) {
		for _, b := range p.blocksIn("yaml") {
			checked++
			folder := t.TempDir()
			writeSamples(t, folder, b.text, "")
			w, err := scene.Loader{Formats: []scene.Format{earth.Format{}}}.Parse(t.Context(), filepath.Join(folder, "block.yaml"), []byte(asSceneFile(b.text)))
			if err != nil {
				t.Errorf("%s: %v", b.place, err)
				continue
			}
			if err := w.Step(0.1); err != nil || w.Close() != nil {
				t.Errorf("%s: it does not run: %v", b.place, err)
			}
		}
	}
	if checked == 0 {
		t.Error("no block was found")
	}
}
