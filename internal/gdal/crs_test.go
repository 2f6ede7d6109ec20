//go:build cgo

package gdal

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// PROJ looks for its database once, so this needs a process of its own.
func TestAMissingDatabaseIsNamed(t *testing.T) {
	const variable = "FARPLANE_TEST_NO_DATABASE"
	if folder := os.Getenv(variable); folder != "" {
		if _, err := ParseCRS("EPSG:32632"); err == nil || !strings.Contains(err.Error(), "proj.db, is missing") || !strings.Contains(err.Error(), "PROJ_DATA is") {
			t.Fatal(err)
		}
		return
	}
	child, empty := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$"), t.TempDir()
	child.Env = append(os.Environ(), variable+"="+empty, "PROJ_DATA="+empty, "PROJ_LIB="+empty)
	if out, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}
