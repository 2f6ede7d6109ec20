//go:build cgo

package georef

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/heights"
	"example.com/farplane/internal/must"
)

const (
	usFoot = 1200.0 / 3937
	lonLat = `GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]]`
)

// check places a point and takes it back. The tolerance is that of the height, and the notes must hold says, or be empty.
func check(t *testing.T, p assets.Projection, from, to mgl64.Vec3, tolerance float64, says string) {
	t.Helper()
	got := []mgl64.Vec3{{math.Inf(1), 0, 0}, from}
	if p.ToWGS84(got); !(got[1].Sub(to).Vec2().Len() < 3e-5 && math.Abs(got[1][2]-to[2]) <= tolerance) || !math.IsNaN(got[0][0]) {
		t.Errorf("%v is %v, want %v", from, got, to)
	}
	if p.FromWGS84(got); !(got[1].Sub(from).Len() < 5e-3) {
		t.Errorf("%v came back as %v", from, got[1])
	}
	if notes := strings.Join(p.Notes(), "\n"); !strings.Contains(notes, says) || says == "" && notes != "" {
		t.Errorf("the notes are %q, want %q", notes, says)
	}
}

// Each place is one that follows from the system's own definition, with no library.
func TestSystemsPutEastFirstAndMindTheirUnits(t *testing.T) {
	for code, c := range map[string]struct{ from, to mgl64.Vec3 }{
		"EPSG:32632": {mgl64.Vec3{500_000, 0, 7}, mgl64.Vec3{9, 0, 7}},
		"32756":      {mgl64.Vec3{500_000, 10_000_000, 0}, mgl64.Vec3{153, 0, 0}},
		"epsg:4326":  {mgl64.Vec3{120, -45, 3}, mgl64.Vec3{120, -45, 3}},                                     // defined with latitude first
		"EPSG:3035":  {mgl64.Vec3{4_321_000, 3_210_000, 0}, mgl64.Vec3{10, 52, 0}},                           // and this with north first
		"EPSG:2263":  {mgl64.Vec3{300_000 / usFoot, 0, 100}, mgl64.Vec3{-74, 40 + 10.0/60, 100 * usFoot}},    // feet
		"EPSG:3857":  {mgl64.Vec3{6378137 * math.Pi / 2, 6378137 * math.Asinh(1), 0}, mgl64.Vec3{90, 45, 0}}, // a sphere's Mercator
		"EPSG:4978":  {mgl64.Vec3{0, 6378137 + 5, 0}, mgl64.Vec3{90, 0, 5}},
	} {
		t.Run(code, func(t *testing.T) {
			p, err := New("", code, assets.ReadOptions{Heights: heights.Ellipsoid})
			must.OK(t, err)
			check(t, p, c.from, c.to, 1e-6, "")
			again, err := New("", p.CRS().WKT(), assets.ReadOptions{Heights: heights.Ellipsoid})
			must.OK(t, err)
			check(t, again, c.from, c.to, 1e-6, "")
		})
	}
}

// The places, and the geoid's heights, are from cs2cs with its EGM96 grid.
func TestHeightsGoThroughTheRule(t *testing.T) {
	type place struct{ x, y, lon, lat, geoid float64 }
	zurich, northSea := place{465_000, 5_248_000, 8.5362909, 47.3845192, 47.348}, place{500_000, 6_000_000, 3, 54.1481041, 41.480}
	newYork, degrees := place{988_000, 212_000, -73.9864659, 40.7485668, -32.658}, place{8.5362909, 47.3845192, 8.5362909, 47.3845192, 47.348}
	compound := func(vertical string) string {
		return `COMPD_CS["both",` + lonLat + `,VERT_CS[` + vertical + `,AXIS["Up",UP]]]`
	}
	hill := func(_, _ float64) float64 { return 500 }
	for name, c := range map[string]struct {
		named  string
		opts   assets.ReadOptions
		stated heights.Reference
		unit   float64
		at     place
		height float64 // of z = 100, less the geoid's if from is Sea
		from   heights.Reference
		says   string
	}{
		"nothing is said":      {named: "32632", at: zurich, height: 100, from: heights.Sea},
		"an offset stands in":  {named: "32632", opts: assets.ReadOptions{HeightOffset: 40}, at: zurich, height: 140, from: heights.Ellipsoid},
		"EGM96 and an offset":  {named: "32632+5773", opts: assets.ReadOptions{HeightOffset: 2}, at: zurich, height: 102, from: heights.Sea},
		"the user wins":        {named: "32632+5773", opts: assets.ReadOptions{Heights: heights.Ellipsoid}, at: zurich, height: 100, from: heights.Ellipsoid},
		"the ground":           {named: "32632+5773", opts: assets.ReadOptions{Heights: heights.Ground, Terrain: hill}, at: zurich, height: 600, from: heights.Ground},
		"take-off":             {named: "32632", opts: assets.ReadOptions{Terrain: hill}, stated: heights.TakeOff, at: zurich, height: 600, from: heights.TakeOff},
		"a column says more":   {named: "32632+5773", stated: heights.Ellipsoid, unit: 0.3048, at: zurich, height: 30.48, from: heights.Ellipsoid},
		"depths":               {named: "32631+5715", at: northSea, height: -100, from: heights.Sea, says: `no model of "MSL depth"`},
		"an old save's depths": {named: "32631+5715", opts: assets.ReadOptions{Rule: assets.ReadOptions{}.HeightRule}, at: northSea, height: 100, from: heights.Sea, says: "MSL depth"},
		"feet above a geoid":   {named: "2263+6360", at: newYork, height: 100 * usFoot, from: heights.Sea, says: "EGM96 geoid stands in"},
		"metres beside feet":   {named: "2263+5773", at: newYork, height: 100, from: heights.Sea},
		"three axes":           {named: "4979", at: degrees, height: 100, from: heights.Ellipsoid},
		"three axes, as asked": {named: "4979", opts: assets.ReadOptions{Heights: heights.Sea}, at: degrees, height: 100, from: heights.Sea},
		"ellipsoidal feet":     {named: compound(`"h",VERT_DATUM["Ellipsoid",2002],UNIT["foot",0.3048]`), at: degrees, height: 30.48, from: heights.Ellipsoid},
		"ellipsoidal by name":  {named: compound(`"Ellipsoidal Heights",VERT_DATUM["unknown",2005],UNIT["metre",1]`), at: degrees, height: 100, from: heights.Ellipsoid},
		"only a unit":          {named: compound(`"unknown",VERT_DATUM["unknown",2005],UNIT["foot",0.3048]`), at: degrees, height: 30.48, from: heights.Sea},
		"the file's system":    {named: "32632", opts: assets.ReadOptions{CRS: "32631"}, at: zurich, height: 100, from: heights.Sea},
		"the same system":      {named: "32632+5773", opts: assets.ReadOptions{CRS: "32632", OverrideCRS: true}, at: zurich, height: 100, from: heights.Sea},
		"another system":       {named: "32632+5715", opts: assets.ReadOptions{CRS: "32631", OverrideCRS: true}, at: northSea, height: -100, from: heights.Sea, says: "in place of its own"},
		"other heights":        {named: "32631+5715", opts: assets.ReadOptions{CRS: "32631+5773", OverrideCRS: true}, at: northSea, height: 100, from: heights.Sea, says: "in place of its own"},
		"a system of no use":   {named: `LOCAL_CS["site",UNIT["metre",1]]`, opts: assets.ReadOptions{CRS: "32632"}, at: zurich, height: 100, from: heights.Sea, says: "cannot be used"},
	} {
		t.Run(name, func(t *testing.T) {
			own, err := New("", c.named, c.opts)
			must.OK(t, err)
			p := own.Stating(c.stated, c.unit)
			if c.from == heights.Sea {
				c.height += c.at.geoid
			}
			check(t, p, mgl64.Vec3{c.at.x, c.at.y, 100}, mgl64.Vec3{c.at.lon, c.at.lat, c.height}, 0.1, c.says)
			if p.Heights().From != c.from {
				t.Errorf("the heights are from %v, want %v", p.Heights().From, c.from)
			}
		})
	}
}

func TestAFinerGeoidIsUsedWherePROJHasIt(t *testing.T) {
	// A GTX grid of 2 by 2 nodes from 47° N, 8° E, a degree apart.
	grid, _ := binary.Append(nil, binary.BigEndian, struct {
		Corner, Step [2]float64
		Size         [2]int32
		Heights      [4]float32
	}{[2]float64{47, 8}, [2]float64{1, 1}, [2]int32{2, 2}, [4]float32{12, 12, 12, 12}})
	path := filepath.Join(t.TempDir(), "local.gtx")
	must.OK(t, os.WriteFile(path, grid, 0o666))
	named := fmt.Sprintf(`COMPD_CS["both",%s,VERT_CS["local",VERT_DATUM["local",2005,EXTENSION["PROJ4_GRIDS","%s"]],UNIT["foot",0.3048],AXIS["Up",UP]]]`, lonLat, path)
	p, err := New("", named, assets.ReadOptions{HeightOffset: 1})
	must.OK(t, err)
	check(t, p, mgl64.Vec3{8.5, 47.5, 100}, mgl64.Vec3{8.5, 47.5, 30.48 + 12 + 1}, 1e-6, "")
	check(t, p, mgl64.Vec3{3, 54.1481041, 100}, mgl64.Vec3{3, 54.1481041, 30.48 + 41.48 + 1}, 0.1, "stands in")
}

func TestAnUncertainDatumGetsANote(t *testing.T) {
	on := func(spheroid, shift string) string {
		return `GEOGCS["old",DATUM["old",SPHEROID["s",` + spheroid + `]` + shift + `],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]]`
	}
	for _, c := range []struct {
		named string
		at    mgl64.Vec3
		says  string
	}{
		{on("6378388,297", ""), mgl64.Vec3{8, 47}, "several hundred metres"},
		{on("6378137,298.257222101", ""), mgl64.Vec3{8, 47}, "about 2 m"},
		{on("6378388,297", ",TOWGS84[-87,-98,-121,0,0,0,0]"), mgl64.Vec3{8, 47}, ""},
		{"EPSG:4205", mgl64.Vec3{45, 3}, "within 50 m"},                // the EPSG dataset gives 44 m
		{"EPSG:4230", mgl64.Vec3{-100, -40}, "several hundred metres"}, // ED50, far from Europe
		{"EPSG:27700", mgl64.Vec3{530_000, 180_400}, ""},
		{"EPSG:2056", mgl64.Vec3{2_683_111, 1_247_222}, ""},
	} {
		p, err := New("", c.named, assets.ReadOptions{})
		must.OK(t, err)
		p.CRS().ToWGS84([]mgl64.Vec3{c.at})
		if notes := strings.Join(p.Notes(), "\n"); !strings.Contains(notes, c.says) || c.says == "" && notes != "" {
			t.Errorf("%s: the notes are %q, want %q", c.named, notes, c.says)
		}
	}
}

func TestAnotherBodyIsNamedAsSuch(t *testing.T) {
	_, err := New("", `GEOGCS["Moon 2000",DATUM["D_Moon_2000",SPHEROID["Moon",1737400,0]],PRIMEM["Zero",0],UNIT["degree",0.0174532925199433]]`, assets.ReadOptions{})
	if err == nil || !strings.Contains(err.Error(), `"Moon 2000" is that of another body, with a radius of 1737 km`) || strings.Contains(err.Error(), "[") {
		t.Error(err)
	}
}
