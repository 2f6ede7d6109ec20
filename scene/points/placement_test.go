//go:build cgo

package points_test

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/heights"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene/earth"
	"example.com/farplane/scene/points"
)

const foot, usFoot = 0.3048, 1200.0 / 3937

// site is a place in some system, with its longitude and latitude and the height of the geoid there, which are from cs2cs.
type site struct{ x, y, lon, lat, geoid float64 }

var (
	utm10       = site{494_000, 4_877_000, -123.0748952, 44.0461377, -22.392}  // EPSG:26910
	utm11       = site{494_000, 4_877_000, -117.0748952, 44.0461377, -17.058}  // EPSG:26911
	oregon      = site{636_000, 849_000, -123.0733954, 44.0500783, -22.391}    // EPSG:2992, in feet
	mississippi = site{2_046_000, 1_268_000, -91.1504946, 32.9833297, -27.283} // EPSG:26995, but in US survey feet
	amersfoort  = site{155_000, 463_000, 5.3872035, 52.1551723, 43.297}        // EPSG:28992
	degrees     = site{-123.0748952, 44.0461377, -123.0748952, 44.0461377, -22.392}
)

const utm10WKT = `PROJCS["NAD83 / UTM zone 10N",GEOGCS["NAD83",DATUM["North_American_Datum_1983",SPHEROID["GRS 1980",6378137,298.257222101],TOWGS84[0,0,0,0,0,0,0]],` +
	`PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["latitude_of_origin",0],PARAMETER["central_meridian",-123],` +
	`PARAMETER["scale_factor",0.9996],PARAMETER["false_easting",500000],PARAMETER["false_northing",0],UNIT["metre",1]]`

// las is a file of one point, at a site and with a z of 1000.
type las struct {
	at      site
	keys    []uint16 // each key, and its value
	raw     []uint16 // whole keys of four words
	doubles []float64
	ascii   string
	wkt     string
	wktBit  bool
}

func (l las) write(t *testing.T) string {
	t.Helper()
	data, records := make([]byte, 375), 0
	put := func(at int, value any) { _, _ = binary.Encode(data[at:], binary.LittleEndian, value) }
	record := func(id uint16, content any) {
		if at := len(data); binary.Size(content) > 0 {
			data, records = append(data, make([]byte, 54+binary.Size(content))...), records+1
			put(at+2, []byte("LASF_Projection"))
			put(at+18, []uint16{id, uint16(binary.Size(content))})
			put(at+54, content)
		}
	}
	if words := slices.Clone(l.raw); l.keys != nil {
		for pair := range slices.Chunk(l.keys, 2) {
			words = append(words, pair[0], 0, 1, pair[1])
		}
		record(34735, append([]uint16{1, 1, 0, uint16(len(words) / 4)}, words...))
	}
	record(34736, l.doubles)
	record(34737, []byte(l.ascii))
	record(2112, []byte(l.wkt))
	if put(0, []byte("LASF")); l.wktBit {
		put(6, uint16(16))
	}
	put(24, []uint8{1, 4})
	put(94, uint16(375))
	put(96, []uint32{uint32(len(data)), uint32(records)})
	put(105, uint16(20))
	put(131, []float64{1, 1, 1, l.at.x, l.at.y, 1000})
	put(247, uint64(1))
	path := filepath.Join(t.TempDir(), "a.las")
	must.OK(t, os.WriteFile(path, append(data, make([]byte, 20)...), 0o600))
	return path
}

// infoOf opens a cloud, and checks that its warnings hold says, or that there are none but of the geoid.
func infoOf(t *testing.T, path string, opts assets.ReadOptions, says string) points.Info {
	t.Helper()
	opts.Projector = earth.Format{}
	c, err := points.Format{}.Open(t.Context(), path, opts)
	must.OK(t, err)
	must.OK(t, c.Close())
	info := c.Info()
	others := slices.DeleteFunc(slices.Clone(info.Warnings), func(w string) bool { return strings.Contains(w, "EGM96 geoid stands in") })
	if !strings.Contains(strings.Join(info.Warnings, "\n"), says) || says == "" && len(others) > 0 {
		t.Errorf("the warnings are %q, want %q", info.Warnings, says)
	}
	return info
}

// checkPlace allows 3e-5 degrees, for the ways to shift NAD83 to WGS84.
func checkPlace(t *testing.T, info points.Info, at site, height float64) {
	t.Helper()
	if g := info.Geo; g == nil || !(math.Hypot(g.West-at.lon, g.South-at.lat) < 3e-5 && math.Abs(g.Lowest-height) < 0.1) {
		t.Errorf("it is at %+v, want %v, %v at %.2f m", g, at.lat, at.lon, height)
	}
}

func TestALASIsReadAsItDescribesItself(t *testing.T) {
	const aboveEllipsoid = true
	utm := func(more ...uint16) []uint16 { return append([]uint16{1024, 1, 3072, 26910}, more...) }
	compound := func(vertical string) string { return `COMPD_CS["both",` + utm10WKT + `,` + vertical + `]` }
	lambert := las{
		at: oregon, keys: []uint16{1024, 1, 2048, 4269, 3072, 32767, 3074, 32767, 3075, 8, 3076, 9002}, doubles: []float64{43, 45.5, -120.5, 41.75, 1312335.958, 0},
		raw: []uint16{3078, 34736, 1, 0, 3079, 34736, 1, 1, 3084, 34736, 1, 2, 3085, 34736, 1, 3, 3086, 34736, 1, 4, 3087, 34736, 1, 5, 0, 0, 0, 0, 1026, 34737, 99, 7},
	}
	override := func(crs string) assets.ReadOptions { return assets.ReadOptions{CRS: crs, OverrideCRS: true} }
	for name, c := range map[string]struct {
		las
		unit        float64 // of z
		ellipsoidal bool
		says        string
		opts        assets.ReadOptions
	}{
		"a code":                   {las: las{at: utm10, keys: utm()}, unit: 1},
		"a code in feet":           {las: las{at: oregon, keys: []uint16{3072, 2992}}, unit: foot},
		"a code and a unit":        {las: las{at: mississippi, keys: []uint16{1024, 1, 3072, 26995, 3076, 9003}}, unit: usFoot},
		"a code and stray keys":    {las: las{at: utm10, keys: utm(2048, 4267, 2052, 9003, 3075, 1)}, unit: 1},
		"a code and a unit's size": {las: las{at: site{2 * utm10.x, 2 * utm10.y, utm10.lon, utm10.lat, utm10.geoid}, keys: utm(3076, 32767), raw: []uint16{3077, 34736, 1, 0}, doubles: []float64{0.5}}, unit: 0.5},
		"a code and an angle":      {las: las{at: utm10, keys: utm(3076, 9102)}, unit: 1, says: "no length"},
		"a code and a projection":  {las: las{at: utm10, keys: utm(3075, 8), raw: lambert.raw, doubles: lambert.doubles}, unit: 1, says: "spell out another"},
		"a code, spelled out too":  {las: las{at: oregon, keys: []uint16{3072, 2992, 3075, 8, 3076, 9002}, raw: lambert.raw, doubles: lambert.doubles}, unit: foot},
		"a zone and no datum":      {las: las{at: utm10, keys: []uint16{1024, 1, 3074, 16010}}, unit: 1, says: "WGS84 is assumed"},
		"a code and a wrong unit":  {las: las{at: oregon, keys: []uint16{3072, 2992, 3076, 9001}}, unit: foot, says: "does not fit"},
		"a datum and a zone":       {las: las{at: utm10, keys: []uint16{1024, 1, 2048, 4269, 3072, 32767, 3074, 16010, 3076, 9001}}, unit: 1},
		"its own projection":       {las: lambert, unit: foot},
		"degrees":                  {las: las{at: degrees, keys: []uint16{1024, 2, 2048, 4326, 4099, 9002}}, unit: foot},
		"degrees, misplaced":       {las: las{at: degrees, keys: []uint16{1024, 1, 3072, 4326}}, unit: 1},
		"a projection, misplaced":  {las: las{at: utm10, keys: []uint16{1024, 2, 2048, 26910}}, unit: 1},
		"a compound code":          {las: las{at: amersfoort, keys: []uint16{1024, 1, 3072, 7415, 4099, 9002}}, unit: foot, says: `no model of "NAP height"`},
		"heights in feet":          {las: las{at: utm10, keys: utm(4099, 9002)}, unit: foot},
		"heights in metres":        {las: las{at: oregon, keys: []uint16{1024, 1, 3072, 2992, 4099, 9001}}, unit: 1},
		"NAVD88 in feet":           {las: las{at: utm10, keys: utm(4096, 5703, 4099, 9003)}, unit: usFoot, says: `no model of "NAVD88 height"`},
		"a height system's unit":   {las: las{at: utm10, keys: utm(4096, 6360)}, unit: usFoot, says: "NAVD88"},
		"GeoTIFF 1.0's NAVD88":     {las: las{at: oregon, keys: []uint16{3072, 2992, 4096, 5103}}, unit: foot, says: "NAVD88"},
		"GeoTIFF 1.0's ellipsoid":  {las: las{at: utm10, keys: utm(4096, 5030, 4099, 9002)}, unit: foot, ellipsoidal: aboveEllipsoid},
		"GeoTIFF 1.1's ellipsoid":  {las: las{at: oregon, keys: []uint16{3072, 2992, 4096, 4979}}, unit: 1, ellipsoidal: aboveEllipsoid},
		"a vertical datum":         {las: las{at: utm10, keys: utm(4096, 32767, 4098, 5103)}, unit: 1, says: "NAVD88"},
		"a citation":               {las: las{at: utm10, keys: utm(), raw: []uint16{4097, 34737, 16, 0}, ascii: "WGS84 Ellipsoid\x00"}, unit: 1, ellipsoidal: aboveEllipsoid},
		"depths in feet":           {las: las{at: utm10, keys: utm(4096, 5715, 4099, 9002)}, unit: -foot, says: "MSL depth"},
		"unknown heights":          {las: las{at: utm10, keys: utm(4096, 1234, 4099, 9002)}, unit: foot, says: "unknown height system 1234"},
		"an unknown unit":          {las: las{at: utm10, keys: utm(4099, 9102)}, unit: 1, says: "unknown unit 9102"},
		"WKT and height keys":      {las: las{at: utm10, wkt: utm10WKT, wktBit: true, keys: []uint16{4096, 6360, 4099, 9003}}, unit: usFoot, says: "NAVD88"},
		"keys and WKT's heights":   {las: las{at: utm10, keys: utm(), wkt: compound(`VERT_CS["h",VERT_DATUM["Ellipsoid",2002],UNIT["foot",0.3048]]`)}, unit: foot, ellipsoidal: aboveEllipsoid},
		"two units":                {las: las{at: utm10, keys: utm(4099, 9001), wktBit: true, wkt: compound(`VERT_CS["h",VERT_DATUM["d",2005],UNIT["foot",0.3048]]`)}, unit: foot, says: "different units"},
		"the WKT bit is set":       {las: las{at: utm10, wkt: utm10WKT, wktBit: true, keys: []uint16{3072, 26911}}, unit: 1, says: "different systems"},
		"the WKT bit is clear":     {las: las{at: utm11, wkt: utm10WKT, keys: []uint16{3072, 26911}}, unit: 1, says: "different systems"},
		"damaged WKT":              {las: las{at: utm10, wkt: utm10WKT[:99], wktBit: true, keys: utm()}, unit: 1, says: "placed by its GeoKeys"},
		"damaged heights":          {las: las{at: utm10, wkt: compound(`VERT_CS["NAVD88",UNIT["foot",0.3048]]`)}, unit: foot, says: "is damaged"},
		"heights inside the projection": {
			las:  las{at: utm10, wkt: strings.TrimSuffix(utm10WKT, "]") + `,VERTCS["NAVD88",VERT_DATUM["NAVD88",2005],UNIT["US survey foot",1.0],AXIS["H",UP]]]`},
			unit: usFoot, says: "NAVD88",
		},
		"another system":    {las: las{at: utm11, keys: utm(4099, 9002)}, opts: override("EPSG:26911"), unit: foot, says: "in place of its own"},
		"other heights":     {las: las{at: utm10, keys: utm(4099, 9002)}, opts: override("EPSG:26910+5773"), unit: 1, says: "in place of its own"},
		"only height keys":  {las: las{at: utm10, keys: []uint16{4096, 5030, 4099, 9002}}, opts: override("EPSG:26910"), unit: foot, ellipsoidal: aboveEllipsoid},
		"an unknown code":   {las: las{at: utm10, keys: []uint16{3072, 1, 4099, 9002}}, opts: assets.ReadOptions{CRS: "EPSG:26910"}, unit: foot, says: "cannot be used"},
		"a unit that loses": {las: las{at: utm10, keys: []uint16{3076, 9002}}, opts: override("EPSG:26910"), unit: 1, says: "a unit of 0.3048 m"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			height := 1000 * c.unit
			if !c.ellipsoidal {
				height += c.at.geoid
			}
			checkPlace(t, infoOf(t, c.write(t), c.opts, c.says), c.at, height)
		})
	}
	lambert.doubles = lambert.doubles[:5]
	for says, file := range map[string]las{
		"GeoKey 3087 is missing":    lambert,
		"a datum but no projection": {keys: []uint16{1024, 1, 2048, 4269}},
		"private system 40000":      {keys: []uint16{1024, 1, 3072, 40000}},
		"not tied to the Earth":     {wkt: `LOCAL_CS["site",UNIT["metre",1]]`},
	} {
		if info := infoOf(t, file.write(t), assets.ReadOptions{}, says); info.Geo != nil {
			t.Errorf("%s: it is at %+v", says, info.Geo)
		}
	}
	local := infoOf(t, las{at: site{x: 100, y: 200}, keys: []uint16{1024, 1, 3076, 9002, 4099, 9001}}.write(t), assets.ReadOptions{}, "")
	if want := (mgl64.Vec3{100 * foot, 1000, -200 * foot}); !(local.Min.Sub(want).Len() < 1e-9) {
		t.Errorf("with units and no system it is at %v, want %v", local.Min, want)
	}
}

func TestAnIndexIsUsedOnlyForTheSamePlacement(t *testing.T) {
	path, format := writeSlope(t, 400), points.Format{CacheDir: t.TempDir()}
	const geoid = 47.71 // from cs2cs
	// Flat under the first thousands of points, which are the southernmost.
	step := func(drop float64) heights.Terrain {
		return func(lat, _ float64) float64 { return 100 - drop*float64(min(max(int((lat-49.0315)*1e9), 0), 1)) }
	}
	for i, c := range []struct {
		opts    assets.ReadOptions
		lowest  float64
		indexed bool
	}{
		{assets.ReadOptions{}, 400 + geoid, true},
		{assets.ReadOptions{Heights: heights.Sea, Terrain: step(0)}, 400 + geoid, false},
		{assets.ReadOptions{Heights: heights.Ellipsoid}, 400, true},
		{assets.ReadOptions{Heights: heights.Ground, Terrain: step(0)}, 500, true},
		{assets.ReadOptions{Heights: heights.Ground, Terrain: step(30)}, 470, true},
		{assets.ReadOptions{Heights: heights.Ellipsoid}, 400, false},
		{assets.ReadOptions{Heights: heights.Ground, Terrain: step(0), TerrainKey: "flat"}, 500, true},
		{assets.ReadOptions{Heights: heights.Ground, Terrain: step(0), TerrainKey: "flat"}, 500, false},
		{assets.ReadOptions{Heights: heights.Ground, Terrain: step(30), TerrainKey: "step"}, 470, true},
		{assets.ReadOptions{Heights: heights.Ground, Terrain: step(math.NaN()), TerrainKey: "none"}, 400 + geoid, true},
		{assets.ReadOptions{Heights: heights.Ground, Terrain: step(math.NaN()), TerrainKey: "none"}, 400 + geoid, true},
	} {
		indexed := false
		c.opts.CRS, c.opts.Projector, c.opts.Progress = "EPSG:32632", earth.Format{}, func(_, _ int64) { indexed = true }
		layer, err := format.Read(t.Context(), path, c.opts)
		must.OK(t, err)
		if !(math.Abs(layer.Geo.Lowest-c.lowest) < 0.1) || indexed != c.indexed || layer.Heights.From != c.opts.HeightRule(heights.Unstated).From {
			t.Errorf("opening %d: the lowest point is at %v m, from %v, and indexed is %v; want %v m", i, layer.Geo.Lowest, layer.Heights.From, indexed, c.lowest)
		}
	}
}

// The places are those that the release which wrote such saves gives these files.
func TestASaveOfVersion1KeepsItsCloudsWhereTheyWere(t *testing.T) {
	old := assets.ReadOptions{Rule: func(stated heights.Reference) heights.Rule {
		return heights.Choose(heights.Unstated, cmp.Or(stated, heights.Ellipsoid), 0, nil)
	}}
	checkPlace(t, infoOf(t, las{at: utm10, keys: []uint16{3072, 26910, 4096, 5703, 4099, 9002}}.write(t), old, "NAVD88"), utm10, 1000+utm10.geoid)
	checkPlace(t, infoOf(t, las{at: utm10, wkt: utm10WKT, keys: []uint16{4096, 6360}}.write(t), old, ""), utm10, 1000)
	if info := infoOf(t, las{at: utm10, keys: []uint16{3072, 26910, 4096, 5103}}.write(t), old, "not placed"); info.Geo != nil {
		t.Errorf("with GeoTIFF 1.0's code it is at %+v", info.Geo)
	}
	if info := infoOf(t, las{keys: []uint16{3076, 9002}}.write(t), old, ""); info.Min[1] != 1000 {
		t.Errorf("with only a unit it is at %v", info.Min)
	}
	old.CRS, old.Projector = "EPSG:32632", earth.Format{}
	for header, wasTrack := range map[string]bool{"E,N,H": true, "x,y,alt": true, "Easting,Northing,Elevation (m)": false} {
		path := filepath.Join(t.TempDir(), "a.csv")
		must.OK(t, os.WriteFile(path, []byte(header+"\n500000,5200000,400\n500010,5200010,401\n"), 0o600))
		layer, err := points.Format{}.Read(t.Context(), path, old)
		if must.OK(t, err); (layer.Track != nil) != wasTrack || !(math.Abs(layer.Geo.Lowest-400) < 0.01) {
			t.Errorf("%s: the track is %v, from %v m", header, layer.Track, layer.Geo.Lowest)
		}
	}
}

func TestATablesHeaderIsObeyed(t *testing.T) {
	write := func(header string, x, y float64) string {
		path := filepath.Join(t.TempDir(), "a.xyz")
		must.OK(t, os.WriteFile(path, fmt.Appendf(nil, "%s\n%.7f,%.7f,1000\n", header, x, y), 0o600))
		return path
	}
	const inFeet = "Easting (ft),Northing (ft),Elevation (ft)"
	feet, lonLat := write(inFeet, utm10.x/foot, utm10.y/foot), write("longitude,latitude,elevation", utm10.lon, utm10.lat)
	checkPlace(t, infoOf(t, feet, assets.ReadOptions{CRS: "26910"}, ""), utm10, 1000*foot+utm10.geoid)
	checkPlace(t, infoOf(t, write(inFeet, oregon.x, oregon.y), assets.ReadOptions{CRS: "2992+5773"}, ""), oregon, 1000*foot+oregon.geoid)
	checkPlace(t, infoOf(t, write("easting,northing,ellipsoidal height", utm10.x, utm10.y), assets.ReadOptions{CRS: "26910"}, ""), utm10, 1000)
	for _, forOtherFiles := range []string{"", "auto", "26910"} {
		checkPlace(t, infoOf(t, lonLat, assets.ReadOptions{CRS: forOtherFiles}, ""), utm10, 1000+utm10.geoid)
	}
	if got, want := infoOf(t, feet, assets.ReadOptions{}, "").Min, (mgl64.Vec3{utm10.x, 1000 * foot, -utm10.y}); !(got.Sub(want).Len() < 1e-6) {
		t.Errorf("with no system it is at %v, want %v", got, want)
	}
	for path, crs := range map[string]string{feet: "4326", lonLat: "26910"} {
		if _, err := (points.Format{}).Open(t.Context(), path, assets.ReadOptions{CRS: crs, OverrideCRS: true, Projector: earth.Format{}}); err == nil || !strings.Contains(err.Error(), "its header") {
			t.Errorf("in %s: %v", crs, err)
		}
	}
}
