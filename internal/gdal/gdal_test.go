//go:build cgo

package gdal

import (
	"errors"
	"fmt"
	"image"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/farplane/internal/must"
)

func write(t *testing.T, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	must.OK(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func TestBadSystemsAndAMissingLibraryAreExplained(t *testing.T) {
	for _, text := range []string{"", "EPSG:99999999", "UTM", `PROJCS["cut`, `LOCAL_CS["site",UNIT["metre",1]]`, write(t, t.TempDir(), "a.prj", "EPSG:4326")} {
		if _, err := ParseCRS(text); err == nil || !strings.Contains(err.Error(), "; give a") {
			t.Errorf("%q: %v", text, err)
		}
	}
	if _, err := open([]string{"libnot-gdal.so"}); !errors.Is(err, ErrMissing) || !strings.Contains(err.Error(), "install ") {
		t.Errorf("with no library: %v", err)
	}
}

func TestALocalFileCausesNoRequest(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	folder, url := t.TempDir(), server.URL+"/a.tif"
	const grid = "ncols 4\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3 4\n"
	vrt := `<VRTDataset rasterXSize="2" rasterYSize="1"><GeoTransform>0,1,0,0,0,-1</GeoTransform><VRTRasterBand dataType="Byte" band="1"><SimpleSource><SourceFilename>/vsicurl/` + url + `</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>`
	write(t, folder, "a.asc.aux.xml", `<PAMDataset><Metadata domain="OVERVIEWS"><MDI key="OVERVIEW_FILE">/vsicurl/`+url+`</MDI></Metadata></PAMDataset>`)
	write(t, folder, "b.asc.ovr", vrt)
	read := 0
	for _, path := range []string{write(t, folder, "a.asc", grid), write(t, folder, "b.asc", grid), write(t, folder, "c.tif", vrt), url, "/vsicurl/" + url} {
		if r, err := OpenRaster(t.Context(), path, ""); err == nil {
			_, err = r.Read(t.Context(), []int{0}, image.Rect(0, 0, 4, 1), image.Pt(2, 1))
			must.OK(t, err)
			r.Close()
			read++
		}
	}
	for name, text := range map[string]string{
		"a.geojson": `{"type": "FeatureCollection", "crs": {"type": "link", "properties": {"href": "` + url + `"}}, "features": []}`,
		"b.geojson": `{"type": "FeatureCollection", "crs": {"type": "name", "properties": {"name": "` + url + `"}}, "features": []}`,
		"a.kml":     `<kml xmlns="http://www.opengis.net/kml/2.2"><Document><NetworkLink><Link><href>` + url + `</href></Link></NetworkLink><Placemark><styleUrl>` + url + `#s</styleUrl><Point><coordinates>1,2</coordinates></Point></Placemark></Document></kml>`,
	} {
		_ = ReadVector(write(t, folder, name, text), func(*Feature) error { return nil }) // it may be refused
	}
	if _, err := ParseCRS(url); err == nil || requests.Load() != 0 || read != 2 {
		t.Errorf("%d requests were made, and %d rasters read; want 0 and 2", requests.Load(), read)
	}
}

func TestFeaturesAreReadAsWritten(t *testing.T) {
	folder := t.TempDir()
	var got []string
	must.OK(t, ReadVector(write(t, folder, "a.geojson", `{"type": "FeatureCollection", "features": [
		{"type": "Feature", "properties": {"name": "Zürich"}, "geometry": {"type": "MultiPoint", "coordinates": [[8, 47, 400], [9, 48, 500]]}},
		{"type": "Feature", "properties": {}, "geometry": null},
		{"type": "Feature", "properties": {}, "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [4, 0], [0, 4], [0, 0]], [[1, 1], [1, 2], [2, 1], [1, 1]]]}}]}`),
		func(f *Feature) error {
			got = append(got, fmt.Sprint(f.Fields, f.Points, f.Polygons, f.HasZ, f.CRS.Geographic))
			return nil
		}))
	if want := "[{name Zürich}] [[8 47 400] [9 48 500]] [] true true; [] [] [] false true; [] [] [[[[0 0 0] [4 0 0] [0 4 0] [0 0 0]] [[1 1 0] [1 2 0] [2 1 0] [1 1 0]]]] false true"; strings.Join(got, "; ") != want {
		t.Errorf("got %q", got)
	}
}

func TestTheSettingsOutlastACallWithinACall(t *testing.T) {
	g, err := load()
	must.OK(t, err)
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	check := func(want bool) {
		for _, s := range settings {
			if set := g.CPLGetThreadLocalConfigOption(s[0], nil) != nil; set != want {
				t.Errorf("%s is set: %v", s[0], set)
			}
		}
	}
	must.OK(t, g.call(func() error {
		defer check(true)
		return g.call(func() error { return nil })
	}))
	check(false)
}
