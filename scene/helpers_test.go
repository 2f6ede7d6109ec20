package scene

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/savefile"
)

var yUp = mgl64.Vec3{0, 1, 0}

// saveText returns what Save writes.
func saveText(t testing.TB, w *World, views ...*View) ([]byte, error) {
	path := filepath.Join(t.TempDir(), "a.save")
	if err := w.Save(path, views...); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// loadLines loads the lines of a save, with a checksum that fits them.
func loadLines(t testing.TB, lines string) (*World, error) {
	return worldOf(Loader{}.loader().Resume(t.Context(), "a.save", savefile.Records{Text: []byte(lines)}))
}

func parsedText(t testing.TB, text string) *World {
	t.Helper()
	w, err := Parse("a.yaml", []byte(text), assets.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Close() })
	return w
}

func namedInFile(t testing.TB, w *World, name string) hp.Transform {
	t.Helper()
	object, found := w.Find(name)
	if !found {
		t.Fatalf("there is no object %q", name)
	}
	return object
}

func withObject(keys string) string { return "version: 1\nobjects:\n  - {" + keys + "}\n" }

func bytesAllocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
