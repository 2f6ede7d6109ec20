package scene

import (
	"io"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/savefile"
)

var yUp = mgl64.Vec3{0, 1, 0}

// countSystems counts a world's systems and sources, once for each thing that they do.
func countSystems(w *World) int {
	return len(core.All[System](&w.core)) + len(core.All[Painter](&w.core)) + len(core.All[Saver](&w.core)) + len(core.All[io.Closer](&w.core))
}

// countDoorways counts those that a world keeps, closed ones too.
func countDoorways(w *World) int {
	for s := range core.All[Saver](&w.core).Each {
		if s.SaveName() == "doorways" {
			return reflect.ValueOf(s).Elem().FieldByName("all").Len()
		}
	}
	return 0
}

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
