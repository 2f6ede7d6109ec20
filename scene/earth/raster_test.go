//go:build cgo

package earth_test

import (
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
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

func load(t *testing.T, crs string, files ...string) *scene.World {
	t.Helper()
	w, err := earthtest.Load(t, earth.Format{}, crs, files...)
	must.OK(t, err)
	return w
}

// loadOnEllipsoid leaves heights as the files have them.
func loadOnEllipsoid(t *testing.T, crs string, files ...string) *scene.World {
	t.Helper()
	w, err := earthtest.LoadWith(t, earth.Format{}, assets.ReadOptions{CRS: crs, Heights: heights.Ellipsoid}, files...)
	must.OK(t, err)
	return w
}

// convert runs one of GDAL's programs, and returns the file that it wrote. OUT in an argument stands for that.
func convert(t *testing.T, name string, command ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	for i := range command {
		command[i] = strings.ReplaceAll(command[i], "OUT", path)
	}
	if out, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", command, err, out)
	}
	return path
}

// Near a pole, EPSG:3031 and 3995 are the metres from it, times this.
const polarScale = 0.9727690128917972

func TestReliefIsWhereItsCoordinatesSayAndHasNoPits(t *testing.T) {
	inPolar := func(g wgs84.Geo) (x, y float64) { return g.ECEF()[1] * polarScale, g.ECEF()[0] * polarScale }
	lonLat := func(g wgs84.Geo) (x, y float64) { return math.Mod(g.Lon+360, 360), g.Lat }
	for name, c := range map[string]struct {
		crs    string
		square earthtest.Square
		middle wgs84.Geo
		place  func(wgs84.Geo) (x, y float64)
	}{
		"in the Alps": {"EPSG:4326", earthtest.Square{X: 7.95, Y: 45.95, Cell: 0.001, Cells: 100}, wgs84.Geo{Lat: 46, Lon: 8}, lonLat},
		"across 180°": {"EPSG:4326", earthtest.Square{X: 179.95, Y: -17.05, Cell: 0.001, Cells: 100}, wgs84.Geo{Lat: -17, Lon: 180}, lonLat},
		"at the pole": {"EPSG:3031", earthtest.Square{X: -5000, Y: -5000, Cell: 100, Cells: 100}, wgs84.Geo{Lat: -90}, inPolar},
	} {
		cells := func(x, y float64) (u, v float64) {
			return (x - c.square.X) / c.square.Cell, (y - c.square.Y) / c.square.Cell
		}
		height := func(x, y float64) float64 { u, v := cells(x, y); return 500 + 3*u - 2*v + 40*math.Sin(u/9) }
		inVoid := func(x, y, margin float64) bool { u, v := cells(x, y); return math.Hypot(u-46, v-53) < 2+margin }
		w := loadOnEllipsoid(t, c.crs, earthtest.Elevation(t, c.square, func(x, y float64) float64 {
			if inVoid(x, y, 0) {
				return math.NaN()
			}
			return height(x, y)
		}))
		c.middle.Height = height(c.place(c.middle))
		earthtest.Look(w, c.middle, 1500, 0.1)
		view, err := scene.NewView(w, nil)
		must.OK(t, err)
		_, err = view.Update(400, 400)
		must.OK(t, err)
		voids := 0
		for i := range 1600 {
			hit, found := view.Pick(float64(i%40)*10+0.5, float64(i/40)*10+0.5)
			at := wgs84.FromUniverse(hit.Point)
			drawn, err := earth.TerrainOf(w).Heights(t.Context(), []mgl64.Vec2{{at.Lon, at.Lat}})
			must.OK(t, err)
			exact := drawn[0]
			x, y := c.place(at)
			tolerance := 0.2
			if inVoid(x, y, 1.5) {
				voids, tolerance = voids+1, 15
			}
			if want := height(x, y); !found || !earth.IsTerrain(w, hit.Object) || !(math.Abs(exact-want) < tolerance) || !(math.Abs(at.Height-want) < tolerance+0.5) {
				t.Fatalf("%s: a ray met %+v, where the height is said to be %v and is %v", name, at, exact, want)
			}
		}
		if above := w.Height(w.Camera.Position); voids == 0 || !(math.Abs(above-1500) <= 30) || w.StreamStats().Tiles > 700 {
			t.Errorf("%s: %d rays met the void, the camera is %v m up, and %d tiles are loaded", name, voids, above, w.StreamStats().Tiles)
		}
	}
}

// An SRTM tile is larger than the overview, so these heights come from windows of the file.
func TestALargeRasterIsReadAtFullDetail(t *testing.T) {
	const side = 3601
	data := make([]byte, 2*side*side)
	cell := func(column, row int) int16 { return int16(1000 + column%7*10 + row%5) }
	for i := range side * side {
		binary.BigEndian.PutUint16(data[2*i:], uint16(cell(i%side, i/side)))
	}
	binary.BigEndian.PutUint16(data[2*(1800*side+1801):], 0x8000) // missing
	w := loadOnEllipsoid(t, "", earthtest.Write(t, "N45E007.hgt", data))
	at := func(column, row int) float64 {
		height, err := earth.HeightAt(t.Context(), w, 46-float64(row)/3600, 7+float64(column)/3600)
		must.OK(t, err)
		return height
	}
	for _, c := range [][2]int{{0, 0}, {3600, 3600}, {1234, 2345}, {1802, 1800}} {
		if got := at(c[0], c[1]); !(math.Abs(got-float64(cell(c[0], c[1]))) <= 1e-3) {
			t.Errorf("cell %v is %v m high, want %d", c, got, cell(c[0], c[1]))
		}
	}
	if _, err := earth.HeightAt(t.Context(), w, 46-1800.0/3600, 7+1801.0/3600); !errors.Is(err, earth.ErrNoData) {
		t.Errorf("the missing cell gives %v", err)
	}

	// Points all over it, and between its cells, where the blocks that it is read in meet.
	random, places := rand.New(rand.NewPCG(3, 4)), []mgl64.Vec2{{7 + 1801.0/3600, 46 - 1800.0/3600}, {9, 45.5}}
	var want []float64
	for range 5000 {
		column, row := random.IntN(1800), random.IntN(side)
		places = append(places, mgl64.Vec2{7 + (float64(column)+0.25)/3600, 46 - float64(row)/3600})
		want = append(want, 0.75*float64(cell(column, row))+0.25*float64(cell(column+1, row)))
	}
	got, err := earth.TerrainOf(w).Heights(t.Context(), places)
	if must.OK(t, err); !(got[0] >= 1000 && got[0] <= 1064) || !math.IsNaN(got[1]) {
		t.Errorf("the missing cell is drawn %v m high, and a place off the raster %v", got[0], got[1])
	}
	for i := range want {
		if !(math.Abs(got[i+2]-want[i]) < 1e-3) {
			t.Fatalf("at %v it is %v m high, want %v", places[i+2], got[i+2], want[i])
		}
	}
}

func TestTheSmallerLayerWinsUntilItIsHiddenOrRemoved(t *testing.T) {
	level := func(height float64) func(_, _ float64) float64 { return func(_, _ float64) float64 { return height } }
	w := loadOnEllipsoid(t, "EPSG:4326",
		earthtest.Elevation(t, earthtest.Square{X: 9.9, Y: 9.9, Cell: 0.1, Cells: 2}, level(300)),
		earthtest.Elevation(t, earthtest.Square{X: 9, Y: 9, Cell: 1, Cells: 2}, level(100)))
	small, _ := w.Find("0")
	large, _ := w.Find("1")
	earthtest.Look(w, wgs84.Geo{Lat: 10, Lon: 10}, 2000, 0)
	view, err := scene.NewView(w, nil)
	must.OK(t, err)
	for i, c := range []struct {
		change func() error
		want   float64
	}{
		{func() error { return nil }, 300},
		{func() error { return w.SetVisible(small, false) }, 100},
		{func() error { return w.SetVisible(small, true) }, 300},
		{small.Remove, 100},
		{large.Remove, w.EarthLevel()},
	} {
		must.OK(t, c.change(), w.Step(0))
		_, err := view.Update(64, 64)
		must.OK(t, err)
		if hit, _ := view.Pick(32, 32); !(math.Abs(2000-hit.Distance-c.want) <= 5) {
			t.Errorf("after change %d the ground is at %v m, want %v", i, 2000-hit.Distance, c.want)
		}
	}
	_, err = view.Update(64, 64)
	must.OK(t, err)
	if _, err := earth.HeightAt(t.Context(), w, 10, 10); !errors.Is(err, earth.ErrNoTerrain) || w.StreamStats().Tiles != 0 {
		t.Errorf("with no layers: %v, and %d tiles", err, w.StreamStats().Tiles)
	}
}

func TestBadFilesAreErrorsThatNameTheFileAndARemedy(t *testing.T) {
	grid := earthtest.Elevation(t, earthtest.Square{X: 500_000, Y: 5e6, Cell: 30, Cells: 40}, math.Hypot)
	good := earthtest.Elevation(t, earthtest.Square{X: 500_000, Y: 5e6, Cell: 30, Cells: 40}, func(x, y float64) float64 { return math.Mod(x*y, 97) })
	tif := convert(t, "a.tif", "gdal_translate", "-q", "-a_srs", "EPSG:32632", "-co", "COMPRESS=DEFLATE", good, "OUT")
	whole, err := os.ReadFile(tif)
	must.OK(t, err)
	for _, c := range []struct{ file, crs, says string }{
		{good, "", "give one with --crs"},
		{good, "EPSG:4326", "check that it is the right one"},
		{grid, "EPSG:32632", "all of its values are missing"},
		{earthtest.Write(t, "cut.tif", whole[:len(whole)/2]), "", "copy or export it again"},
		{earthtest.Write(t, "empty.tif", nil), "", "copy or export it again"},
		{earthtest.Write(t, "cut.geojson", []byte(`{"type": "FeatureCollection", "features": [{"type": "Fea`)), "", "export"},
		{earthtest.Write(t, "metres.geojson", []byte(`{"type": "Point", "coordinates": [500000, 5000000]}`)), "", "not on the Earth"},
		{convert(t, "plain.tif", "gdal_create", "-q", "-outsize", "4", "4", "OUT"), "", "does not say where it lies"},
	} {
		if _, err := earthtest.Load(t, earth.Format{}, c.crs, c.file); err == nil || !strings.Contains(err.Error(), c.file) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: %v, want %q", filepath.Base(c.file), err, c.says)
		}
	}

	// Whatever is damaged, the file is refused or drawn.
	random, refused := rand.New(rand.NewPCG(1, 2)), 0
	for range 40 {
		data := append([]byte(nil), whole...)
		for range 3 {
			data[random.IntN(400)] = byte(random.Uint32())
		}
		w, err := earthtest.Load(t, earth.Format{}, "", earthtest.Write(t, "damaged.tif", data))
		if err != nil {
			refused++
			continue
		}
		view, err := scene.NewView(w, nil)
		must.OK(t, err)
		_, err = view.Update(8, 8)
		must.OK(t, err)
	}
	if refused == 0 {
		t.Error("no damage was noticed")
	}
}
