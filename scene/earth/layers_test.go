//go:build cgo

package earth_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/hp/egm96"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
	"example.com/farplane/scene/earth"
)

// webMercator is EPSG:3857 by its definition. At 60° its scale is 2, so no rigid placement could pass for it.
func webMercator(g wgs84.Geo) (x, y float64) {
	return wgs84.Equatorial * mgl64.DegToRad(g.Lon), wgs84.Equatorial * math.Asinh(math.Tan(mgl64.DegToRad(g.Lat)))
}

const webMercatorPRJ = `PROJCS["WGS_1984_Web_Mercator_Auxiliary_Sphere",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],` +
	`PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Mercator_Auxiliary_Sphere"],PARAMETER["False_Easting",0.0],PARAMETER["False_Northing",0.0],` +
	`PARAMETER["Central_Meridian",0.0],PARAMETER["Standard_Parallel_1",0.0],PARAMETER["Auxiliary_Sphere_Type",0.0],UNIT["Meter",1.0]]`

var roofs = [...]wgs84.Geo{{Lat: 60, Lon: 10, Height: 80}, {Lat: 60.03, Lon: 10.05, Height: 35}}

// writeSurvey writes, in the working folder, a flat roof around each place, its .prj, and a flight over them.
func writeSurvey(t *testing.T) {
	t.Chdir(t.TempDir())
	model, flight := "vn 0 0 1\n", "lat,lon,alt\n"
	for i, roof := range roofs {
		x, y := webMercator(roof)
		model += fmt.Sprintf("o roof%d\nv %.4f %.4f %v\nv %.4f %.4f %[4]v\nv %.4[2]f %.4[7]f %[4]v\nf -3//1 -2//1 -1//1\n", i, x-9, y-9, roof.Height, x+30, y-9, y+30)
		flight += fmt.Sprintf("%v,%v,%v\n", roof.Lat, roof.Lon, roof.Height+10)
	}
	must.OK(t, os.WriteFile("roofs.obj", []byte(model), 0o666), os.WriteFile("flight.csv", []byte(flight), 0o666),
		os.WriteFile("roofs.prj", []byte("\uFEFF"+webMercatorPRJ+"\r\n"), 0o666))
}

// checkRoofs casts a ray down at each roof, from a metre over where it should be.
func checkRoofs(t *testing.T, name string, w *scene.World, err error, zero func(wgs84.Geo) float64) {
	t.Helper()
	must.OK(t, err)
	defer func() { must.OK(t, w.Close()) }()
	for _, roof := range roofs {
		roof.Height += 1 + zero(roof)
		_, _, up := roof.ENU()
		hit, _ := w.Raycast(scene.Ray{Origin: roof.Universe(), Direction: up.Mul(-1)})
		o, err := w.Describe(hit.Object)
		if err != nil || !(math.Abs(hit.Distance-1) <= 1e-3) {
			t.Fatalf("%s: the ray at %+v went %v m (%v)", name, roof, hit.Distance, err)
		}
		universeFromMesh, _ := hp.Between(hp.Transform{}, hit.Object)
		if n := o.Mesh.Normals[0]; !(universeFromMesh.Vector(mgl64.Vec3{float64(n[0]), float64(n[1]), float64(n[2])}).Sub(up).Len() <= 1e-4) {
			t.Errorf("%s: a roof's normal is %v, want %v", name, n, up)
		}
	}
}

func TestASurveyAndItsFlightMeetHoweverTheyAreOpened(t *testing.T) {
	writeSurvey(t)
	plain := scene.Loader{Formats: []scene.Format{earth.Format{}}}
	given := plain
	given.Options = assets.ReadOptions{CRS: "EPSG:3857", HeightOffset: 5}
	five, sea := func(wgs84.Geo) float64 { return 5 }, func(g wgs84.Geo) float64 { return egm96.Height(g.Lat, g.Lon) }

	w, err := given.Load(t.Context(), "roofs.obj")
	must.OK(t, err, w.Save("lone.save"))
	checkRoofs(t, "with a code", w, err, five)
	w, err = plain.Load(t.Context(), "lone.save")
	checkRoofs(t, "from its save", w, err, five)

	w, err = plain.LoadLayers(t.Context(), "roofs.obj", "flight.csv")
	must.OK(t, err, w.SetVisible(w.Layers()[1].Node, false), os.Mkdir("out", 0o777))
	text, err := w.LayersFile("out")
	must.OK(t, err, os.WriteFile("out/layers.yaml", text, 0o666), w.Save("out/layers.save"))
	own := []mgl64.Vec3{{roofs[1].Lon, roofs[1].Lat, 35 + sea(roofs[1])}}
	x, y := webMercator(roofs[1])
	if w.Layers()[0].Projection.FromWGS84(own); !(own[0].Sub(mgl64.Vec3{x, y, 35}).Len() <= 1e-6) {
		t.Errorf("the file's own coordinates are %v", own[0])
	}
	if b, _ := w.GeoBounds(); !(math.Abs(b.Lowest-35-sea(roofs[1])) <= 1e-3 && math.Abs(b.Highest-90-sea(roofs[0])) <= 1e-3 &&
		math.Abs(b.West-(10-9/111319.49)) <= 1e-8 && math.Abs(b.North-60.03) <= 2e-4) {
		t.Errorf("the bounds are %+v", b)
	}
	checkRoofs(t, "as layers", w, err, sea)
	for _, file := range []string{"out/layers.yaml", "out/layers.save"} {
		w, err = plain.Load(t.Context(), filepath.FromSlash(file))
		if must.OK(t, err); len(w.Layers()) != 2 || w.Visible(w.Layers()[1].Node) {
			t.Errorf("%s has the layers %+v, and the flight should be hidden", file, w.Layers())
		}
		checkRoofs(t, file, w, err, sea)
	}
}

func TestAModelWithNoSystemStaysWhereItWas(t *testing.T) {
	writeSurvey(t)
	loader := scene.Loader{Formats: []scene.Format{earth.Format{}}}
	x, _ := webMercator(roofs[0])
	w, err := loader.Load(t.Context(), "roofs.obj") // though it has a .prj
	if must.OK(t, err); must.Differ(w.Contents().Min[0], x-9, 1e-3) || w.Environment.Ground != scene.Plane {
		t.Errorf("it is at %v", w.Contents().Min)
	}
	must.OK(t, os.Remove("roofs.prj"))
	w, err = loader.LoadLayers(t.Context(), "roofs.obj", "flight.csv")
	if must.OK(t, err); !strings.Contains(strings.Join(w.Warnings, "\n"), "roofs.obj: it has no coordinate system, so it is nowhere near the layers on the Earth; name one with --crs") {
		t.Errorf("the warnings are %q", w.Warnings)
	}
	for crs, says := range map[string]string{"EPSG:4326": "lie outside the system", "UTM": "not a coordinate system"} {
		loader.Options.CRS = crs
		if _, err := loader.LoadLayers(t.Context(), "roofs.obj", "flight.csv"); err == nil || !strings.HasPrefix(err.Error(), "roofs.obj: ") || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: %v", crs, err)
		}
	}
	if _, err := scene.Load("roofs.obj", loader.Options); err == nil || !strings.Contains(err.Error(), "earth.Format") {
		t.Errorf("with no projector: %v", err)
	}
}
