//go:build cgo

package earth_test

import (
	"image"
	"image/color"
	"math"
	"os"
	"strings"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/earthtest"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
	"example.com/farplane/scene/earth"
	"example.com/farplane/scene/earth/internal/georef"
	"example.com/farplane/scene/earth/internal/raster"
	"example.com/farplane/scene/earth/internal/surface"
)

// paintedAt returns the colour that a raster gives the ground at a place.
func paintedAt(t *testing.T, path string, lat, lon float64) color.RGBA {
	t.Helper()
	quiet := func(int, int) {}
	file, err := raster.Open(t.Context(), path, "", quiet)
	must.OK(t, err)
	defer file.Close()
	projection, err := georef.New(path, file.System, assets.ReadOptions{})
	must.OK(t, err)
	placed, err := raster.New(path, file, projection)
	must.OK(t, err)
	imagery, err := raster.NewImagery(t.Context(), placed, quiet)
	must.OK(t, err)
	picture := image.NewRGBA(image.Rect(0, 0, 2, 2))
	_, err = imagery.Paint(t.Context(), surface.Patch{Rect: surface.Rect{West: lon, South: lat - 1e-9, East: lon + 1e-9, North: lat}, Side: 2}, picture)
	must.OK(t, err)
	return picture.RGBAAt(0, 0)
}

func TestImageryHasTheColoursThatItsFileMeans(t *testing.T) {
	rgb := tiffTags{earthtest.Photometric: []uint16{2}, earthtest.ExtraSamples: nil}
	orange := earthtest.GeoTIFF(t, 8, 8, 3, func(_, _, band int) uint8 { return [...]uint8{240, 120, 20}[band] }, rgb)
	// Each of these is black on the left, and white or opaque on the right.
	thirds := func(values ...uint16) func(column, _, _ int) uint16 {
		return func(column, _, _ int) uint16 { return values[column/3] }
	}
	for name, c := range map[string]struct {
		file string
		want color.RGBA
	}{
		"WebP tiles in a GeoPackage": {convert(t, "a.gpkg", "gdal_translate", "-q", "-outsize", "256", "256", "-co", "TILE_FORMAT=WEBP", orange, "OUT"), color.RGBA{240, 120, 20, 255}},
		"16 bits":                    {earthtest.GeoTIFF(t, 9, 8, 1, thirds(7000, 7500, 8500), nil), color.RGBA{85, 85, 85, 255}},
		"16 bits of alpha": {earthtest.GeoTIFF(t, 9, 8, 2, func(column, row, band int) uint16 {
			return [...]uint16{thirds(0, 900, 900)(column, row, 0), thirds(0, 0x8000, 0xffff)(column, row, 0)}[band]
		}, tiffTags{earthtest.ExtraSamples: []uint16{2}}), color.RGBA{128, 128, 128, 128}},
		"white is zero": {flatTIFF[uint8](t, 55, tiffTags{earthtest.Photometric: []uint16{0}}), color.RGBA{200, 200, 200, 255}},
		"bands by their names": {earthtest.GeoTIFF(t, 8, 8, 3, func(_, _, band int) uint8 { return [...]uint8{20, 120, 240}[band] }, tiffTags{earthtest.Metadata: `<GDALMetadata>` +
			`<Item name="DESCRIPTION" sample="0" role="description">Blue</Item><Item name="DESCRIPTION" sample="1" role="description">Green</Item>` +
			`<Item name="DESCRIPTION" sample="2" role="description">Red</Item></GDALMetadata>`}), color.RGBA{240, 120, 20, 255}},
	} {
		got, want := paintedAt(t, c.file, -4.5e-4, 4.5e-4), c.want
		for _, pair := range [...][2]uint8{{got.R, want.R}, {got.G, want.G}, {got.B, want.B}, {got.A, want.A}} {
			if max(pair[0], pair[1])-min(pair[0], pair[1]) > 3 {
				t.Errorf("%s: got %v, want %v", name, got, want)
				break
			}
		}
	}
}

func TestEveryTableOfAGeoPackageIsRead(t *testing.T) {
	at := func(west float64) tiffTags { return tiffTags{earthtest.Tiepoints: []float64{0, 0, 0, west, 0, 0}} }
	path := convert(t, "site.gpkg", "gdal_translate", "-q", "-co", "RASTER_TABLE=photo", flatTIFF[uint8](t, 90, at(0)), "OUT")
	for table, file := range map[string]string{"low": flatTIFF[float32](t, 100, at(0.01)), "high: new": flatTIFF[float32](t, 200, at(0.02))} {
		convert(t, "", "gdal_translate", "-q", "-a_nodata", "-1", "-co", "APPEND_SUBDATASET=YES", "-co", "RASTER_TABLE="+table, file, path)
	}
	convert(t, "", "ogr2ogr", "-update", path, earthtest.Write(t, "hut.geojson", []byte(`{"type": "Feature", "properties": {"name": "hut"}, "geometry": {"type": "Point", "coordinates": [0.03, 0]}}`)))
	w, layer := loadOnEllipsoid(t, "", path), readLayer(t, path, assets.ReadOptions{HeightOffset: 1})
	for lon, want := range map[float64]float64{0.0104: 100, 0.0204: 200} {
		drawn, err := earth.HeightAt(t.Context(), w, -4e-4, lon)
		if forOthers, _ := layer.Terrain(t.Context(), -4e-4, lon); !(math.Abs(drawn-want) < 1e-3 && math.Abs(forOthers-want-1) < 1e-3) {
			t.Errorf("at %v° it is %v m high (%v), and %v m for other layers; want %v", lon, drawn, err, forOthers, want)
		}
	}
	b, _ := w.GeoBounds()
	if _, found := w.Find("hut"); !found || !(math.Abs(b.West) < 1e-9 && math.Abs(b.East-0.03) < 1e-9 && b.Lowest == 100 && b.Highest == 200) || strings.Contains(strings.Join(w.Warnings, ""), "left out") {
		t.Errorf("the hut is found: %v; the bounds are %+v, and the warnings %q", found, b, w.Warnings)
	}

	convert(t, "", "gdal_translate", "-q", "-co", "APPEND_SUBDATASET=YES", "-co", "RASTER_TABLE=photo2", flatTIFF[uint8](t, 30, at(0)), path)
	convert(t, "", "gdal_translate", "-q", "-co", "APPEND_SUBDATASET=YES", "-co", "RASTER_TABLE=void", "-a_nodata", "5", flatTIFF[float32](t, 5, at(0)), path)
	convert(t, "", "ogrinfo", "-q", path, "-sql", "UPDATE low SET tile_data = x'00112233'")
	warnings := strings.Join(readLayer(t, path, assets.ReadOptions{}).Warnings, "\n")
	if !strings.Contains(warnings, `"photo" and its raster "photo2" overlap`) || !strings.Contains(warnings, `"void" is left out`) || !strings.Contains(warnings, `"low" is left out: `+path+": rows") {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestWhatGoesWrongWhileARasterStreamsReachesTheUser(t *testing.T) {
	// It has an overview of its own, so its cells at full detail are first read for a close view.
	path := convert(t, "tiled.tif", "gdal_translate", "-q", "-of", "COG", "-co", "COMPRESS=DEFLATE", "-outsize", "2100", "600", "-a_ullr", "0", "0", "0.021", "-0.006", flatTIFF[float32](t, 100, nil), "OUT")
	data, err := os.ReadFile(path)
	must.OK(t, err, os.WriteFile(path, data[:len(data)-100], 0o666))
	w := loadOnEllipsoid(t, "", path)
	var warnings []string
	w.Streaming.Warn = func(text string) { warnings = append(warnings, text) }
	earthtest.Look(w, wgs84.Geo{Lat: -0.0057, Lon: 0.0207, Height: 100}, 3, 0)
	view, err := scene.NewView(w, nil)
	must.OK(t, err)
	_, err = view.Update(64, 64)
	must.OK(t, err)
	hit, _ := view.Pick(32, 32)
	if all := strings.Join(warnings, "\n"); !strings.Contains(all, path+": rows") || !(math.Abs(hit.Distance-3) < 0.1) {
		t.Errorf("a coarser tile is drawn %v m away, want 3; the warnings are %q", hit.Distance, warnings)
	}
}

func TestGDALsWarningsReachTheUser(t *testing.T) {
	l := readLayer(t, earthtest.GeoTIFF(t, 8, 8, 1, func(_, _, _ int) float32 { return 1 }, tiffTags{earthtest.PixelScale: []float64{1e-4, -1e-4, 0}}), assets.ReadOptions{})
	if !saysOnly(l.Warnings, "GDAL warns: ") {
		t.Errorf("a negative scale gave the warnings %q", l.Warnings)
	}
}
