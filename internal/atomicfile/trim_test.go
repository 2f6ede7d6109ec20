package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestTrimRemovesTheOldestOfItsOwn(t *testing.T) {
	const block = 4096
	dir := t.TempDir()
	hoursOld := map[string]int{
		"a.kind": 1, "b.kind": 3, "c.kind": 2, "kept.kind": 50, "other": 50, ".farplane-crashed.tmp": 25, ".farplane-writing.tmp": 23,
	}
	for name, hours := range hoursOld {
		path := filepath.Join(dir, name)
		if os.WriteFile(path, []byte("1"), 0o600) != nil || os.Chtimes(path, time.Time{}, time.Now().Add(-time.Duration(hours)*time.Hour)) != nil {
			t.Fatal("cannot write ", path)
		}
	}
	for _, c := range []struct {
		limit, target, size int64
		left                string
	}{
		{4, 1, 4, ".farplane-writing.tmp a.kind b.kind c.kind kept.kind other"},
		{3, 2, 2, ".farplane-writing.tmp a.kind kept.kind other"},
		{0, 0, 1, ".farplane-writing.tmp kept.kind other"},
	} {
		size := Trim(filepath.Join(dir, "kept.kind"), c.limit*block, c.target*block)
		entries, _ := os.ReadDir(dir)
		var left []string
		for _, entry := range entries {
			left = append(left, entry.Name())
		}
		if size != c.size*block || strings.Join(left, " ") != c.left {
			t.Errorf("%+v: %d bytes are left, in %v", c, size, left)
		}
	}
}
