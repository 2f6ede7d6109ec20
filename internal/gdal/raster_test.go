//go:build cgo

package gdal

import (
	"fmt"
	"image"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"example.com/farplane/internal/must"
)

func openTestRaster(t *testing.T) *Raster {
	t.Helper()
	r, err := OpenRaster(t.Context(), write(t, t.TempDir(), "a.asc", "ncols 3\nnrows 2\nxllcorner 10\nyllcorner 20\ncellsize 5\nNODATA_value -9\n1 2 3\n4 -9 6.5\n"), "")
	must.OK(t, err)
	return r
}

func TestCellsAreReadAsWrittenAlsoAfterACrash(t *testing.T) {
	r := openTestRaster(t)
	defer r.Close()
	for range 2 {
		values, err := r.Read(t.Context(), []int{0}, image.Rect(1, 0, 3, 2), image.Pt(2, 2))
		if must.OK(t, err); fmt.Sprint(values, r.Transform, r.System) != "[[2 3 NaN 6.5]] [10 5 0 30 0 -5]" {
			t.Errorf("got %v at %v in %q", values, r.Transform, r.System)
		}
		if _, err := crashJob.run(t.Context(), r.file, true); err == nil {
			t.Fatal("it did not crash")
		}
	}
	// The next process opens the file again, and must not read another's cells as this one's.
	must.OK(t, os.WriteFile(r.file.path, []byte("ncols 4\nnrows 2\nxllcorner 10\nyllcorner 20\ncellsize 5\n1 2 3 4\n5 6 7 8\n"), 0o666))
	if _, err := r.Read(t.Context(), []int{0}, image.Rect(1, 0, 3, 2), image.Pt(2, 2)); err == nil || !strings.Contains(err.Error(), "has changed") {
		t.Errorf("a file that was replaced gave %v", err)
	}
}

func TestAForgottenRasterIsClosed(t *testing.T) {
	closed := openTestRaster(t).file.closed.Done()
	for range 1000 {
		runtime.GC()
		select {
		case <-closed:
			return
		case <-time.After(10 * time.Millisecond):
		}
	}
	t.Error("it is still open")
}
