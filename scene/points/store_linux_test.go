package points_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/farplane/internal/must"
	"example.com/farplane/scene/points"
	"example.com/farplane/scene/stream"
)

func TestAFullDiskCostsOnlyTheCache(t *testing.T) {
	path, format, temporary := writeSlope(t, 400), points.Format{CacheDir: t.TempDir()}, t.TempDir()
	open(t, path, format)
	cached, err := filepath.Glob(filepath.Join(format.CacheDir, "*"))
	must.OK(t, err, os.Remove(cached[0]), os.Symlink("/dev/full", cached[0])) // it opens, and then has no room
	for _, folder := range []string{temporary, filepath.Join(temporary, "missing")} {
		t.Setenv("TMPDIR", folder)
		c, _ := open(t, path, format)
		l := stream.Loader{Options: stream.Options{MaxError: 0.1}}
		_, count := drawn(t, c, &l, new(stream.Selection), above(100), true)
		l.Close()
		left, err := os.ReadDir(temporary)
		if warnings := c.Info().Warnings; err != nil || count != 160_000 || len(left) > 0 || len(warnings) != 1 || !strings.Contains(warnings[0], "cannot be cached") {
			t.Errorf("with TMPDIR %s: %d points are drawn, with the warnings %q, leaving %v, %v", folder, count, warnings, left, err)
		}
	}
}
