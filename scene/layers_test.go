package scene_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
)

func TestLayersAreAddedToASceneFile(t *testing.T) {
	t.Chdir(t.TempDir())
	must.OK(t, os.Mkdir("site", 0o700))
	const triangle = "v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n"
	must.OK(t, os.WriteFile("sail.obj", []byte(triangle), 0o600))
	must.OK(t, os.WriteFile("site/hull.obj", []byte(triangle), 0o600))
	load := func(text string, layers ...string) (*scene.World, error) {
		must.OK(t, os.WriteFile("site/yard.yaml", []byte(text), 0o600))
		return scene.Loader{}.LoadLayers(t.Context(), append([]string{"site/yard.yaml"}, layers...)...)
	}
	for text, want := range map[string]string{
		"version: 1\ntemplates: [&far {position: [9000km, 0, 0]}]\nobjects:\n  - {<<: *far, name: hull, model: hull.obj} # moored\n": "hull sail.obj",
		`{"version": 1, "objects": [{"name": "hull", "model": "hull.obj"}]}`:                                                         "hull sail.obj",
		"version: 1\ntemplates: &all [{name: hull, model: hull.obj}]\nobjects: *all\n":                                               "hull sail.obj",
		"version: 1\nobjects:\n": "sail.obj",
		"version: 1\n":           "sail.obj",
	} {
		w, err := load(text, "sail.obj")
		must.OK(t, err)
		must.OK(t, w.Save("yard.save"))
		resumed, err := scene.Loader{}.Load(t.Context(), "yard.save")
		must.OK(t, err)
		for _, w := range []*scene.World{w, resumed} {
			var names []string
			for _, l := range w.Layers() {
				names = append(names, w.Name(l.Node))
			}
			if got := strings.Join(names, " "); got != want || strings.Contains(text, "far") != (w.Contents().Max[0] > 9e6) {
				t.Errorf("%q has the layers %q up to %v, want %q", text, got, w.Contents().Max, want)
			}
			must.OK(t, w.Close())
		}
	}
	for _, c := range []struct{ text, layer, want string }{
		{"version: 1\n\n\nobjects: [{model: gone.obj}]\n", "sail.obj", "site/yard.yaml:4:"},
		{"version: 1\n\nobjcts: []\n", "sail.obj", "site/yard.yaml:3:"},
		{"version: 1\n", "site/yard.yaml", "site/yard.yaml: it cannot be a layer"},
	} {
		if _, err := load(c.text, c.layer); err == nil || !strings.HasPrefix(filepath.ToSlash(err.Error()), c.want) {
			t.Errorf("%q and %s give %v, want %s", c.text, c.layer, err, c.want)
		}
	}
}
