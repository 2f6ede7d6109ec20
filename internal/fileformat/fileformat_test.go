package fileformat

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestUnsupportedNamesTheFormatAndTheRemedy(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range [][3]string{
		{"scan.LAZ", "LASF", `scan.LAZ: this is a compressed LAS point cloud (LAZ), which Farplane does not read; unpack it to LAS, as with "laszip -i scan.LAZ -o scan.las"`},
		{"scan", "ASTM-E57", `E57 point cloud, which Farplane does not read; convert it to LAS, as with "pdal translate scan scan.las"`},
		{"hall.glb", "Kaydara FBX Binary  ", `"assimp export hall.glb hall-converted.glb"`},
		{"my $hall.fbx", "", `"assimp export INPUT.fbx OUTPUT.glb"`},
		{"ride.dat", "12345678.FIT", "a Garmin FIT file"},
		{"log.xlsx", "PK\x03\x04", "a spreadsheet"},
		{"log.csv", "PK\x03\x04", "a ZIP archive"},
		{"big.fbx", "version https://git-lfs.github.com/spec/v1", "git lfs pull"},
		{"scene.yaml", "version: 1", "<nil>"},
		{"empty", "", "<nil>"},
	} {
		if err := os.WriteFile(c[0], []byte(c[1]), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(Unsupported(c[0])); !strings.Contains(got, c[2]) {
			t.Errorf("%s: got %s, want %s", c[0], got, c[2])
		}
	}
}
