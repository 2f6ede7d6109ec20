//go:build cgo

package gdal

import (
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/must"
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

func TestAPointFarOffTheMapIsNotPlaced(t *testing.T) {
	crs, err := ParseCRS("EPSG:3857")
	must.OK(t, err)
	points := []mgl64.Vec3{{1e150, 0, 0}, {0, 0, 0}, {math.Inf(-1), 0, 0}}
	if crs.ToWGS84(points); !math.IsNaN(points[0][0]) || points[1] != (mgl64.Vec3{}) || !math.IsNaN(points[2][0]) {
		t.Errorf("they are at %v", points)
	}
}
