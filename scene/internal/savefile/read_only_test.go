package savefile_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/farplane/internal/must"
	"example.com/farplane/scene/internal/scenetest"
)

func TestAReadOnlySaveIsKept(t *testing.T) {
	w, path := scenetest.LoadFiles(t, "a.yaml", "version: 1").World, filepath.Join(t.TempDir(), "a.save")
	must.OK(t, w.Save(path), os.Chmod(path, 0o444), w.Step(1))
	before, _ := os.ReadFile(path)
	err := w.Save(path)
	if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), "read-only") || string(after) != string(before) {
		t.Errorf("got %v, and %d bytes for %d", err, len(after), len(before))
	}
}
