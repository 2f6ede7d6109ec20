package main

import (
	"encoding/csv"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
	"example.com/farplane/scene/earth"
)

// readTable returns the rows of a file of tab-separated values, each by the names in its header.
func readTable(t *testing.T, path string) (rows []map[string]string) {
	t.Helper()
	text, err := os.ReadFile(path)
	must.OK(t, err)
	reader := csv.NewReader(strings.NewReader(string(text)))
	reader.Comma = '\t'
	lines, err := reader.ReadAll()
	must.OK(t, err)
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, name := range lines[0] {
			row[name] = line[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// figures is the JSON of inspect.
type figures map[string]json.RawMessage

func inspectFigures(t *testing.T, args ...string) (found figures) {
	t.Helper()
	must.OK(t, json.Unmarshal([]byte(callWithin(t, append([]string{"inspect", "--json"}, args...)...).mustSucceed(t)), &found))
	return found
}

// want checks the number at a path of keys, as in geo_bounds.south.
func (f figures) want(t *testing.T, path string, want, tolerance float64) {
	t.Helper()
	key := path
	if outer, inner, nested := strings.Cut(path, "."); nested {
		group := f[outer]
		f, key = nil, inner
		_ = json.Unmarshal(group, &f) // one that is missing has no number
	}
	if got, err := strconv.ParseFloat(string(f[key]), 64); err != nil || !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %s, want %v within %v", path, f[key], want, tolerance)
	}
}

func number(t *testing.T, text string) float64 {
	t.Helper()
	value, err := strconv.ParseFloat(text, 64)
	must.OK(t, err)
	return value
}

func TestFilesLieWhereTheySay(t *testing.T) {
	t.Chdir("testdata/cases")
	for _, row := range readTable(t, "expected.tsv") {
		args := strings.Fields(row["files"] + " " + row["flags"])
		t.Run(strings.Join(args, " "), func(t *testing.T) {
			inspectFigures(t, args...).want(t, row["key"], number(t, row["value"]), number(t, row["tolerance"]))
		})
	}
}

// The site is a ramp in Denver, from 1,610 m above sea level in the west to 1,620 m in the east. cs2cs wrote the files'
// coordinates, and gave these heights above the ellipsoid.
const siteWest, siteMiddle, siteEast = 1593.015, 1598.013, 1603.011

func TestOneSiteAgreesInEveryKindOfFile(t *testing.T) {
	t.Chdir("testdata/site")
	for _, file := range []string{
		"dem.tif",      // NAD83 degrees, and metres above it does not say what
		"scan.las",     // a State Plane and NAVD88, in US survey feet
		"walk.gpx",     // above sea level
		"fence.kml",    // likewise, by its altitude mode
		"tileset.json", // Earth-fixed
		"pad.gltf", "edge.geojson", "alt.csv", "hae.csv", "pad.obj --crs=32613", "pad.xyz --crs=32613", "pad-utm.csv --crs=32613",
	} {
		t.Run(file, func(t *testing.T) {
			found, margin := inspectFigures(t, strings.Fields(file)...), 0.0
			if file == "dem.tif" {
				margin = 0.00005 // half a cell
			}
			const degrees = 0.3 / 111e3
			found.want(t, "geo_bounds.lowest_m", siteWest, 0.2)
			found.want(t, "geo_bounds.highest_m", siteEast, 0.2)
			found.want(t, "geo_bounds.south", 39.740-margin, degrees)
			found.want(t, "geo_bounds.north", 39.741+margin, degrees)
			found.want(t, "geo_bounds.west", -104.990-margin, degrees)
			found.want(t, "geo_bounds.east", -104.989+margin, degrees)
		})
	}
	together := inspectFigures(t, "walk.gpx", "scan.las", "tileset.json", "fence.kml", "dem.tif", "--height-at=39.7405,-104.9895")
	together.want(t, "geo_bounds.lowest_m", siteWest, 0.2)
	together.want(t, "geo_bounds.highest_m", siteEast, 0.2)
	together.want(t, "height_m", siteMiddle, 0.2)
	together.want(t, "height_above_sea_m", 1615, 0.2)
}

func TestModelsObeyTheRuleForHeights(t *testing.T) {
	t.Chdir("testdata/site")
	for args, highest := range map[string]float64{
		"pad.obj --crs=32613 --heights=ellipsoid":             1620,
		"pad.obj --crs=32613 --height-offset=0":               1620,
		"pad.obj --crs=32613 --heights=sea --height-offset=2": siteEast + 2,
		"pad.gltf --height-offset=2":                          siteEast + 2,
		"pad.gltf --heights=sea":                              siteEast - (1620 - siteEast),
	} {
		t.Run(args, func(t *testing.T) {
			inspectFigures(t, strings.Fields(args)...).want(t, "geo_bounds.highest_m", highest, 0.2)
		})
	}
}

func TestInspectSaysWhatHeightsAreMeasuredFrom(t *testing.T) {
	t.Chdir("testdata/site")
	files := []string{"dem.tif", "tileset.json", "photo.tif", "plot.geojson"}
	const want = `[{"file":"dem.tif","crs":"NAD83","heights":{"from":"sea","assumed":true,"offset_m":0}},` +
		`{"file":"tileset.json","heights":{"from":"ellipsoid","assumed":false,"offset_m":0}},{"file":"photo.tif","crs":"NAD83"},` +
		`{"file":"plot.geojson","crs":"WGS 84","heights":{"from":"ground","assumed":false,"offset_m":0}}]`
	if got := string(inspectFigures(t, files...)["layers"]); got != want {
		t.Errorf("the layers are\n%s, want\n%s", got, want)
	}
	text := strings.Join(strings.Fields(callWithin(t, append([]string{"inspect"}, files...)...).mustSucceed(t)), " ")
	for _, says := range []string{"dem.tif above sea level (assumed) NAD83", "tileset.json above the ellipsoid", "plot.geojson on the ground"} {
		if !strings.Contains(text, says) {
			t.Errorf("%q is not in %q", says, text)
		}
	}
}

func TestInspectGivesNoHeightInAHole(t *testing.T) {
	callWithin(t, "inspect", "testdata/cases/raster/dem-hole.tif", "--height-at=47.3817,8.5406").mustFail(t, 1, "no data")
}

// The saves were written by the release that had no sea level, and released.tsv holds what its inspect said of them.
func TestReleasedSavesKeepTheirLayersWhereTheyWere(t *testing.T) {
	for _, row := range readTable(t, "testdata/v2/saves/released.tsv") {
		t.Run(row["save"], func(t *testing.T) {
			path := filepath.Join("testdata/v2/saves", row["save"]+".save")
			paths := []string{path}
			if slices.Contains([]string{"keys", "csv-take-off", "dted-offset"}, row["save"]) {
				paths = append(paths, savedAgain(t, path))
			}
			for _, path := range paths {
				args := []string{path}
				if row["height_at"] != "" {
					args = append(args, "--height-at", row["height_at"])
				}
				found := inspectFigures(t, args...)
				for key, tolerance := range map[string]float64{"south": 1e-7, "west": 1e-7, "lowest_m": 0.02, "highest_m": 0.02} {
					found.want(t, "geo_bounds."+key, number(t, row[key]), tolerance)
				}
				if row["height_at"] != "" {
					found.want(t, "height_m", number(t, row["height_m"]), 0.02)
				}
			}
		})
	}
}

// savedAgain opens what some arguments name, and returns the path of a save of it.
func savedAgain(t *testing.T, args ...string) string {
	t.Helper()
	l, err := openArguments(t, args...)
	must.OK(t, err)
	path := filepath.Join(t.TempDir(), "again.save")
	must.OK(t, l.Save(path), l.Close())
	return path
}

func TestSavesAndLayerFilesKeepEverySetting(t *testing.T) {
	t.Chdir("testdata")
	for _, args := range []string{
		"site/dem.tif", "site/dem.tif --height-offset=0", "site/walk.gpx site/dem.tif --heights=ground --height-offset=2",
		"cases/raster/dem-byte.tif --raster=elevation", "cases/las/z-feet.las --crs=EPSG:26911", "site/pad.obj site/dem.tif site/fence.kml --crs=EPSG:32613",
		"cases/heights/drone-agl.csv cases/heights/dem-msl.tif", "v2/saves/csv-take-off.save", "v2/saves/kml-offset-idle-crs.save", "v2/saves/tileset-idle-flags.save",
	} {
		t.Run(args, func(t *testing.T) {
			l, err := openArguments(t, strings.Fields(args)...)
			must.OK(t, err)
			folder := t.TempDir()
			save, list := filepath.Join(folder, "a.save"), filepath.Join(folder, "layers.yaml")
			text, err := l.World.LayersFile(folder)
			want, _ := l.World.GeoBounds()
			must.OK(t, err, os.WriteFile(list, text, 0o600), l.Save(save), l.Close())
			for _, path := range []string{save, list} {
				l, err := openArguments(t, path)
				must.OK(t, err)
				if got, _ := l.World.GeoBounds(); got != want || strings.Contains(strings.Join(l.World.Warnings, "\n"), "no effect") {
					t.Errorf("%s lies at %v, want %v; it warns %q, and the list is\n%s", filepath.Base(path), got, want, l.World.Warnings, text)
				}
				must.OK(t, l.Close())
			}
		})
	}
}

// The release ignored the key crs on a file that names a system, and its F8 wrote that key for every layer.
func TestReleasedSceneFilesWithIdleKeysOpenWhole(t *testing.T) {
	t.Chdir("testdata/site")
	list := inspectFigures(t, "layers-0001.yaml")
	list.want(t, "geo_bounds.south", 39.73995, 1e-6)
	list.want(t, "geo_bounds.east", -104.98895, 1e-6)
	warnings := strings.Join(inspectJSON(t, "keys.yaml").Warnings, "\n")
	for _, says := range []string{"keys.yaml:6:5: the key up has no effect on walk.gpx", "crs has no effect on tileset.json", "height_offset has no effect on an object without a model"} {
		if !strings.Contains(warnings, says) {
			t.Errorf("%q is not among the warnings:\n%s", says, warnings)
		}
	}
	scan, err := filepath.Abs("scan.las")
	must.OK(t, err)
	inFolderOf(t, map[string]string{"a.yaml": "version: 1\nobjects: [{model: " + strconv.Quote(scan) + ", crs: 'EPSG:4326'}]\n"})
	found := inspectFigures(t, "a.yaml")
	if found.want(t, "geo_bounds.south", 39.74, 1e-5); !strings.Contains(string(found["warnings"]), "keeps its own coordinate system") {
		t.Errorf("a key that cannot be used warns %s", found["warnings"])
	}
}

func TestALayerUnderTheTerrainGetsAWarning(t *testing.T) {
	const dem = "testdata/cases/heights/dem-msl.tif" // level, 400 m above the sea
	for top, want := range map[string]string{"30": "about 370 m under the terrain", "398": ""} {
		path := filepath.Join(t.TempDir(), "flight.csv")
		must.OK(t, os.WriteFile(path, []byte("lat,lon,alt\n47.381,8.54,0\n47.382,8.541,"+top+"\n"), 0o600))
		w, err := scene.Loader{Formats: []scene.Format{earth.Format{}}}.LoadLayers(t.Context(), path, dem)
		must.OK(t, err)
		if got := strings.Join(w.Warnings, "\n"); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("up to %s m, the warnings are %q, want %q", top, got, want)
		}
		must.OK(t, w.Close())
	}
}
