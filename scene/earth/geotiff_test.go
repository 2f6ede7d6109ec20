//go:build cgo

package earth_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/heights"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/earthtest"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
	"example.com/farplane/scene/earth"
)

type (
	tiffTags = earthtest.Tags
	geoKeys  = map[uint16]uint16
)

// flatTIFF writes 8 by 8 cells of one value.
func flatTIFF[T earthtest.Sample](t *testing.T, value T, tags tiffTags) string {
	return earthtest.GeoTIFF(t, 8, 8, 1, func(_, _, _ int) T { return value }, tags)
}

// bandItems gives the first band some items of GDAL's metadata, each a name and a value.
func bandItems(items ...string) tiffTags {
	text := "<GDALMetadata>"
	for i := 0; i < len(items); i += 2 {
		role := map[string]string{"UNITTYPE": "unittype", "SCALE": "scale", "OFFSET": "offset", "DESCRIPTION": "description"}[items[i]]
		text += fmt.Sprintf(`<Item name="%s" sample="0" role="%s">%s</Item>`, items[i], role, items[i+1])
	}
	return tiffTags{earthtest.Metadata: text + "</GDALMetadata>"}
}

func withVertical(code uint16) tiffTags {
	return tiffTags{earthtest.GeoKeys: earthtest.Keys(geoKeys{earthtest.ModelType: 2, earthtest.GeographicCRS: 4326, earthtest.VerticalCRS: code})}
}

func readLayer(t *testing.T, path string, opts assets.ReadOptions) *scene.Layer {
	t.Helper()
	layer, err := earth.Format{}.Read(t.Context(), path, opts)
	must.OK(t, err)
	return layer
}

// saysOnly reports whether there is one warning with some words in it, or for "" none.
func saysOnly(warnings []string, words string) bool {
	return words == "" && len(warnings) == 0 || words != "" && len(warnings) == 1 && strings.Contains(warnings[0], words)
}

func TestElevationIsReadAsItDescribesItself(t *testing.T) {
	const geoid, usFoot = 17.16, 1200.0 / 3937 // at 0° N, 0° E, from NGA's table
	plain := flatTIFF[float32](t, 100, nil)
	inCentimetres := earthtest.Elevation(t, earthtest.Square{X: 0, Y: -0.001, Cell: 0.0005, Cells: 2}, func(_, _ float64) float64 { return 1000 })
	must.OK(t, os.WriteFile(inCentimetres+".aux.xml", []byte(`<PAMDataset><PAMRasterBand band="1"><UnitType>cm</UnitType></PAMRasterBand></PAMDataset>`), 0o666))
	inFeet := earthtest.Elevation(t, earthtest.Square{X: 0, Y: -0.001, Cell: 0.0005, Cells: 2}, func(_, _ float64) float64 { return 1000 })
	must.OK(t, os.WriteFile(strings.TrimSuffix(inFeet, "asc")+"prj", []byte("Projection GEOGRAPHIC\nDatum WGS84\nUnits DD\nZunits FEET\nParameters\n"), 0o666))
	scaleZ := withVertical(5773)
	scaleZ[earthtest.PixelScale], scaleZ[earthtest.Tiepoints] = []float64{1e-4, 1e-4, 0.5}, []float64{0, 0, 0, 0, 0, 200}
	for name, c := range map[string]struct {
		file    string
		opts    assets.ReadOptions
		want    float64
		rule    string
		warning string
	}{
		"saying nothing":         {plain, assets.ReadOptions{}, 100 + geoid, "sea true", ""},
		"with an offset":         {plain, assets.ReadOptions{HeightOffset: 5}, 105, "ellipsoid true", ""},
		"on other ground":        {plain, assets.ReadOptions{Heights: heights.Ground, Terrain: func(_, _ float64) float64 { return 300 }}, 400, "ground false", ""},
		"EGM96, with an offset":  {flatTIFF[float32](t, 100, withVertical(5773)), assets.ReadOptions{HeightOffset: 5}, 105 + geoid, "sea false", ""},
		"EGM96, overruled":       {flatTIFF[float32](t, 100, withVertical(5773)), assets.ReadOptions{Heights: heights.Ellipsoid}, 100, "ellipsoid false", ""},
		"ellipsoidal":            {flatTIFF[float32](t, 100, withVertical(4979)), assets.ReadOptions{}, 100, "ellipsoid false", ""},
		"a system of depths":     {flatTIFF[float32](t, 30, withVertical(5715)), assets.ReadOptions{}, geoid - 30, "sea false", "EGM96"},
		"a system in feet":       {flatTIFF[float32](t, 1000, withVertical(8050)), assets.ReadOptions{}, 304.8 + geoid, "sea false", "EGM96"},
		"a scale and tie in z":   {flatTIFF[int16](t, 100, scaleZ), assets.ReadOptions{}, 250 + geoid, "sea false", ""},
		"positive down":          {flatTIFF[float32](t, 30, bandItems("positive", "down")), assets.ReadOptions{}, geoid - 30, "sea true", ""},
		"survey feet":            {flatTIFF[int32](t, 90_000, bandItems("UNITTYPE", "US survey foot")), assets.ReadOptions{}, 90_000*usFoot + geoid, "sea true", ""},
		"fathoms":                {flatTIFF[int16](t, -10, bandItems("UNITTYPE", "fathoms")), assets.ReadOptions{}, geoid - 18.288, "sea true", ""},
		"scaled, in feet":        {flatTIFF[uint8](t, 200, bandItems("UNITTYPE", "ft", "SCALE", "2.5", "OFFSET", "500")), assets.ReadOptions{}, 304.8 + geoid, "sea true", ""},
		"millimetres below zero": {flatTIFF[int32](t, -40_000, bandItems("SCALE", "0.001")), assets.ReadOptions{}, geoid - 40, "sea true", ""},
		"signed bytes":           {flatTIFF[int8](t, -5, bandItems("UNITTYPE", "m a.s.l.")), assets.ReadOptions{}, geoid - 5, "sea true", ""},
		"an unknown unit":        {flatTIFF[float32](t, 100, bandItems("UNITTYPE", "furlong")), assets.ReadOptions{}, 100 + geoid, "sea true", `"furlong"`},
		"a unit beside the file": {inCentimetres, assets.ReadOptions{CRS: "EPSG:4326"}, 10 + geoid, "sea true", ""},
		"ArcInfo's Zunits":       {inFeet, assets.ReadOptions{}, 304.8 + geoid, "sea true", ""},
		"DTED's datum": {flatTIFF[int16](t, 100, tiffTags{earthtest.Metadata: `<GDALMetadata><Item name="DTED_VerticalDatum">MSL</Item></GDALMetadata>`}),
			assets.ReadOptions{HeightOffset: 5}, 105 + geoid, "sea false", ""},
		"the second band": {earthtest.GeoTIFF(t, 8, 8, 3, func(_, _, band int) float32 { return float32(100 * band) },
			tiffTags{earthtest.Metadata: `<GDALMetadata><Item name="DESCRIPTION" sample="1" role="description">Elevation</Item></GDALMetadata>`}),
			assets.ReadOptions{}, 100 + geoid, "sea true", "only band 2 is used"},
	} {
		l := readLayer(t, c.file, c.opts)
		if l.Terrain == nil {
			t.Errorf("%s: it is no terrain: %q", name, l.Warnings)
			continue
		}
		got, err := l.Terrain(t.Context(), -4e-4, 4e-4)
		must.OK(t, err)
		for _, height := range [...]float64{got, l.Geo.Lowest, l.Geo.Highest} {
			if rule := fmt.Sprint(l.Heights.From, l.Heights.Assumed); !(math.Abs(height-c.want) < 0.02) || rule != c.rule || !saysOnly(l.Warnings, c.warning) {
				t.Errorf("%s: %v m from %s, with the warnings %q; want %v m from %s, with %q", name, height, rule, l.Warnings, c.want, c.rule, c.warning)
				break
			}
		}
	}
}

func TestHeightsWithNoUnitAreInThatOfTheMapWithAWarning(t *testing.T) {
	l := readLayer(t, flatTIFF[float32](t, 1000, tiffTags{
		earthtest.GeoKeys:   earthtest.Keys(geoKeys{earthtest.ModelType: 1, earthtest.ProjectedCRS: 2263}),
		earthtest.Tiepoints: []float64{0, 0, 0, 988_000, 212_000, 0}, earthtest.PixelScale: []float64{10, 10, 0},
	}), assets.ReadOptions{Heights: heights.Ellipsoid})
	if !(math.Abs(l.Geo.Lowest-304.8) < 0.01) || !strings.Contains(strings.Join(l.Warnings, ""), "0.3048 m") {
		t.Errorf("it is %v m high, with the warnings %q", l.Geo.Lowest, l.Warnings)
	}
}

func TestEachWayOfPlacingAGeoTIFFIsObeyed(t *testing.T) {
	ramp := func(column, row, _ int) float32 { return float32(column + 100*row) }
	// Each says that the middle of the cell in column 3, row 5 is at 10° E, 20° N.
	ties := func(bend float64) (points []float64) {
		for _, p := range [...][2]float64{{0, 0}, {8, 0}, {0, 8}, {8, 8}, {4, 4}} {
			points = append(points, p[0], p[1], 0, 10+(p[0]-3.5)*0.01, 20-(p[1]-5.5)*0.01, 0)
		}
		points[len(points)-3] += bend
		return points
	}
	for name, c := range map[string]struct {
		tags tiffTags
		says string
	}{
		"pixel is area": {tiffTags{earthtest.Tiepoints: []float64{3.5, 5.5, 0, 10, 20, 0}, earthtest.PixelScale: []float64{0.01, 0.02, 0}}, ""},
		"pixel is point": {tiffTags{earthtest.Tiepoints: []float64{3, 5, 0, 10, 20, 0}, earthtest.PixelScale: []float64{0.01, 0.02, 0},
			earthtest.GeoKeys: earthtest.Keys(geoKeys{earthtest.ModelType: 2, earthtest.RasterType: 2, earthtest.GeographicCRS: 4326})}, ""},
		"turned and sheared": {tiffTags{earthtest.Tiepoints: nil, earthtest.PixelScale: nil, earthtest.Transformation: []float64{
			0.01, 0.02, 0, 10 - 3.5*0.01 - 5.5*0.02, 0.03, -0.01, 0, 20 - 3.5*0.03 + 5.5*0.01, 0, 0, 0, 0, 0, 0, 0, 1}}, ""},
		"south up": {tiffTags{earthtest.Tiepoints: nil, earthtest.PixelScale: nil, earthtest.Transformation: []float64{
			0.01, 0, 0, 10 - 3.5*0.01, 0, 0.01, 0, 20 - 5.5*0.01, 0, 0, 0, 0, 0, 0, 0, 1}}, ""},
		"control points": {tiffTags{earthtest.Tiepoints: ties(0), earthtest.PixelScale: nil}, "5 ground control points"},
	} {
		l := readLayer(t, earthtest.GeoTIFF(t, 8, 8, 1, ramp, c.tags), assets.ReadOptions{Heights: heights.Ellipsoid})
		if got, err := l.Terrain(t.Context(), 20, 10); !(math.Abs(got-503) < 1e-3) || !saysOnly(l.Warnings, c.says) {
			t.Errorf("%s: the cell there holds %v (%v), with the warnings %q", name, got, err, l.Warnings)
		}
	}
	bent := earthtest.GeoTIFF(t, 8, 8, 1, ramp, tiffTags{earthtest.Tiepoints: ties(0.04), earthtest.PixelScale: nil})
	if _, err := (earth.Format{}).Read(t.Context(), bent, assets.ReadOptions{}); err == nil || !strings.Contains(err.Error(), "gdalwarp -tps") {
		t.Errorf("control points that no affine transform fits gave %v", err)
	}
}

func TestARasterOfTheWholeEarthHasItsCapsAndFollowsTheGeoid(t *testing.T) {
	for _, west := range [...]float64{-181.25, -1.25, 18.75} {
		// Its rows are centred on the poles, and it falls toward the east from Greenwich.
		land := func(lon float64) float64 { return 7200 - 20*math.Mod(lon+360, 360) }
		file := earthtest.GeoTIFF(t, 144, 73, 1, func(column, _, _ int) float32 { return float32(land(west + 1.25 + 2.5*float64(column))) },
			tiffTags{earthtest.Tiepoints: []float64{0, 0, 0, west, 91.25, 0}, earthtest.PixelScale: []float64{2.5, 2.5, 0}})
		w := load(t, "", file)
		// The geoid's heights are from PROJ's grid.
		for _, c := range []struct{ lat, lon, geoid float64 }{{90, 40, 13.61}, {-90, 100, -29.53}, {5, 77.5, -103.46}, {-7.5, 147.5, 75.41}, {0, -180, 21.15}, {0, 10, 9.00}, {0, -20, 12.60}} {
			want := land(c.lon) + c.geoid
			if got, err := earth.HeightAt(t.Context(), w, c.lat, c.lon); !(math.Abs(got-want) < 0.15) {
				t.Errorf("from %v°: at %v it is %v m high (%v), want %v", west, c, got, err, want)
			}
			if b, _ := w.GeoBounds(); b.South != -90 || b.North != 90 || !(b.Lowest <= want && want <= b.Highest) {
				t.Errorf("from %v°: the bounds %+v do not hold %v", west, b, c)
			}
		}
		// What is drawn from afar is in tiles that reach over the raster's edge.
		for _, at := range [...]wgs84.Geo{{Lat: 0, Lon: 10, Height: land(10) + 9}, {Lat: 89.5, Lon: 40, Height: land(40) + 14}} {
			earthtest.Look(w, at, 200_000, 0)
			view, err := scene.NewView(w, nil)
			must.OK(t, err)
			_, err = view.Update(32, 32)
			must.OK(t, err)
			if hit, _ := view.Pick(16, 16); !earth.IsTerrain(w, hit.Object) || !(math.Abs(hit.Distance-200_000) < 150) {
				t.Errorf("from %v°: the ground at %v is drawn %v m off", west, at, 200_000-hit.Distance)
			}
		}
	}
}

func TestEachKindOfHoleIsDrawnFilledAndHasNoHeight(t *testing.T) {
	inHole := func(column, row int) bool { return column/2 == 1 && row/2 == 1 }
	holed := func(mark float64) func(column, row, _ int) float64 {
		return func(column, row, _ int) float64 {
			if inHole(column, row) {
				return mark
			}
			return 400
		}
	}
	withAlpha := earthtest.GeoTIFF(t, 8, 8, 2, func(column, row, band int) float32 { return float32(holed(0)(column, row, band)) }, tiffTags{earthtest.ExtraSamples: []uint16{2}})
	for name, file := range map[string]string{
		"a no-data value": earthtest.GeoTIFF(t, 8, 8, 1, holed(0), tiffTags{earthtest.NoData: "0"}),
		"the least float": earthtest.GeoTIFF(t, 8, 8, 1, holed(-math.MaxFloat64), tiffTags{earthtest.NoData: "-1.7976931348623157e+308"}),
		"NaN":             earthtest.GeoTIFF(t, 8, 8, 1, holed(math.NaN()), nil),
		"an unsaid -9999": earthtest.GeoTIFF(t, 8, 8, 1, holed(-9999), nil),
		"an alpha band":   withAlpha,
		"a mask":          convert(t, "mask.tif", "gdal_translate", "-q", "--config", "GDAL_TIFF_INTERNAL_MASK", "YES", "-b", "1", "-mask", "2", withAlpha, "OUT"),
	} {
		w := loadOnEllipsoid(t, "", file)
		_, inside := earth.HeightAt(t.Context(), w, -3e-4, 3e-4)
		beside, err := earth.HeightAt(t.Context(), w, -3e-4, 4.1e-4)
		must.OK(t, err)
		drawn, err := earth.TerrainOf(w).Heights(t.Context(), []mgl64.Vec2{{3e-4, -3e-4}})
		must.OK(t, err)
		warnings := strings.Join(w.Warnings, "\n")
		if !errors.Is(inside, earth.ErrNoData) || !(math.Abs(beside-400) < 1e-3) || !(math.Abs(drawn[0]-400) < 1e-3) ||
			!strings.Contains(warnings, "4 of its cells lie in holes") || strings.Contains(warnings, "such as") != strings.Contains(name, "unsaid") {
			t.Errorf("%s: in the hole %v, drawn at %v; beside it %v; the warnings are %q", name, inside, drawn, beside, w.Warnings)
		}
	}
	trench := earthtest.GeoTIFF(t, 8, 8, 1, func(column, _, _ int) float32 { return float32(-9996 - column) }, nil)
	if got, err := earth.HeightAt(t.Context(), loadOnEllipsoid(t, "", trench), -3.5e-4, 3.5e-4); !(math.Abs(got+9999) < 1e-3) {
		t.Errorf("a trench is %v m high (%v) where it is 9999 m deep", got, err)
	}
}

func TestWhatARasterIsComesFromTheUserTheFileOrElseItsValues(t *testing.T) {
	const elevation, picture = assets.ElevationRaster, assets.ImageRaster
	checks := func(low, high uint16) func(column, row, _ int) uint16 {
		return func(column, row, _ int) uint16 { return low + (high-low)*uint16((column/8+row/8)%2) }
	}
	pan, metreCells := earthtest.GeoTIFF(t, 64, 64, 1, checks(7000, 8500), nil), tiffTags{earthtest.PixelScale: []float64{9e-6, 9e-6, 0}}
	ortho := withVertical(5773)
	ortho[earthtest.Photometric], ortho[earthtest.ExtraSamples] = []uint16{2}, nil
	bands := func(count int, tags tiffTags) string {
		return earthtest.GeoTIFF(t, 8, 8, count, func(_, _, _ int) uint8 { return 9 }, tags)
	}
	for name, c := range map[string]struct {
		file        string
		asked, want assets.RasterKind
		says        string
	}{
		"steps of 1.5 km":         {pan, 0, picture, "steeper than any land; --raster elevation"},
		"the same, as asked":      {pan, elevation, elevation, ""},
		"values above any land":   {flatTIFF[uint16](t, 20_000, nil), 0, picture, "above any land"},
		"a town's roofs":          {earthtest.GeoTIFF(t, 64, 64, 1, checks(400, 420), metreCells), 0, elevation, "--raster image"},
		"floats":                  {flatTIFF[float32](t, 1, nil), 0, elevation, ""},
		"floats, as asked":        {flatTIFF[float32](t, 1, nil), picture, picture, ""},
		"temperatures":            {flatTIFF[float32](t, 290, bandItems("UNITTYPE", "K")), 0, picture, ""},
		"speeds":                  {flatTIFF[float32](t, 9, bandItems("UNITTYPE", "m s-1")), 0, picture, ""},
		"bytes":                   {flatTIFF[uint8](t, 83, nil), 0, picture, "8 bits; --raster elevation"},
		"bytes, as asked":         {flatTIFF[uint8](t, 83, nil), elevation, elevation, ""},
		"bytes named for heights": {flatTIFF[uint8](t, 83, bandItems("DESCRIPTION", "canopy_height")), 0, elevation, ""},
		"bytes with a datum":      {flatTIFF[uint8](t, 83, withVertical(5773)), 0, elevation, ""},
		"colours with a datum":    {bands(3, ortho), 0, picture, ""},
		"colours, as asked":       {bands(3, ortho), elevation, elevation, "only band 1 is used"},
		"five bands":              {bands(5, nil), 0, picture, "of its 5 bands, only 1, 2 and 3 are shown"},
	} {
		l := readLayer(t, c.file, assets.ReadOptions{Raster: c.asked})
		if isElevation := c.want == elevation; l.Draped == isElevation || (l.Heights.From != 0) != isElevation || !saysOnly(l.Warnings, c.says) {
			t.Errorf("%s: draped is %v, with the warnings %q; want kind %d, with %q", name, l.Draped, l.Warnings, c.want, c.says)
		}
	}
}

func TestAHeightBesideAWallIsThatOfTheRoofOrOfTheStreet(t *testing.T) {
	// Cells of 1 m: a street that rises 0.5 m in each toward the north, and a roof 20 m above it.
	w := loadOnEllipsoid(t, "", earthtest.GeoTIFF(t, 8, 8, 1, func(column, row, _ int) float32 { return float32(400+column/4*20) - float32(row)/2 },
		tiffTags{earthtest.PixelScale: []float64{9e-6, 9e-6, 0}}))
	for column, want := range map[float64]float64{3.6: 398.25, 3.99: 398.25, 4.01: 418.25, 4.4: 418.25} {
		if got, err := earth.HeightAt(t.Context(), w, -4*9e-6, column*9e-6); !(math.Abs(got-want) < 1e-3) {
			t.Errorf("%v cells east it is %v m high (%v), want %v", column, got, err, want)
		}
	}
}

func TestARasterOfAnOldSaveIsWhatItWasThen(t *testing.T) {
	old := assets.ReadOptions{Rule: func(heights.Reference) heights.Rule { return heights.Rule{From: heights.Ellipsoid} }}
	for file, want := range map[string]float64{
		flatTIFF[uint16](t, 20_000, nil):                        20_000,
		flatTIFF[float32](t, 30, bandItems("positive", "down")): 30,
		flatTIFF[float32](t, 30, withVertical(5715)):            30,
		flatTIFF[uint8](t, 83, withVertical(5773)):              0,
	} {
		if l := readLayer(t, file, old); l.Geo.Highest != want {
			t.Errorf("it is %v m high, want %v", l.Geo.Highest, want)
		}
	}
}

func TestTheGroundIsTheSameForOnePointAsForMany(t *testing.T) {
	steep := func(column, row, _ int) float32 { return float32(column*7%5*100 + row%3*100) }
	for code, c := range map[uint16]struct{ x, y, lat, lon float64 }{
		32633: {499_000, 7_767_000, 70.004, 15},
		3031:  {-1000, 1000, -89.9965, 0},
		3857:  {-20_037_508.35, 1000, 0, 180.004}, // it starts where the projection jumps
	} {
		file := earthtest.GeoTIFF(t, 20, 20, 1, steep, tiffTags{
			earthtest.GeoKeys:   earthtest.Keys(geoKeys{earthtest.ModelType: 1, earthtest.ProjectedCRS: code}),
			earthtest.Tiepoints: []float64{0, 0, 0, c.x, c.y, 0}, earthtest.PixelScale: []float64{100, 100, 0},
		})
		random, places, terrain := rand.New(rand.NewPCG(5, 6)), make([]mgl64.Vec2, 500), earth.TerrainOf(load(t, "", file))
		for i := range places {
			places[i] = mgl64.Vec2{c.lon + 0.00399*(2*random.Float64()-1), c.lat + 0.00349*(2*random.Float64()-1)}
		}
		want, err := terrain.Heights(t.Context(), places)
		must.OK(t, err)
		for i := range places {
			if got, err := terrain.Heights(t.Context(), places[i:i+1]); err != nil || !(math.Abs(got[0]-want[i]) < 0.005) {
				t.Fatalf("EPSG:%d: at %v it is %v m high (%v), and among many points %v", code, places[i], got, err, want[i])
			}
		}
	}
}

// Tracks and point clouds that lie on the ground ask for it one point at a time.
func BenchmarkTheGroundUnderAPoint(b *testing.B) {
	file := earthtest.GeoTIFF(b, 3000, 1000, 1, func(column, row, _ int) float32 { return float32(column+row) / 10 }, tiffTags{
		earthtest.GeoKeys:   earthtest.Keys(geoKeys{earthtest.ModelType: 1, earthtest.ProjectedCRS: 32632}),
		earthtest.Tiepoints: []float64{0, 0, 0, 500_000, 1000, 0}, earthtest.PixelScale: []float64{1, 1, 0},
	})
	l, err := earth.Format{}.Read(b.Context(), file, assets.ReadOptions{})
	must.OK(b, err)
	random := rand.New(rand.NewPCG(1, 2))
	for b.Loop() {
		if height, err := l.Terrain(b.Context(), 0.009*random.Float64(), 9+0.026*random.Float64()); math.IsNaN(height) {
			b.Fatal("there is no ground", err)
		}
	}
}
