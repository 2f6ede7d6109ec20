package scene_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/hp/egm96"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
)

func TestTheOpeningViewHoldsAllOfATrack(t *testing.T) {
	for _, end := range []wgs84.Geo{{Lat: 57.7, Lon: 10.6}, {Lat: 55.3, Lon: 15}, {Lat: 55.301, Lon: 10.999}, {Lat: 55.3, Lon: 11, Height: 3000}} {
		start := wgs84.Geo{Lat: 55.3, Lon: 11}
		w := loadWritten(t, "a.csv", fmt.Sprintf("lat,lon,hae\n55.3,11,0\n%v,%v,%v\n", end.Lat, end.Lon, end.Height)).world
		viewFromUniverse, err := w.Camera.Root().From(hp.Transform{})
		must.OK(t, err)
		for _, g := range []wgs84.Geo{start, end} {
			if p := viewFromUniverse.Point(g.Universe()); !(p.Vec2().Len() < -p[2]*math.Tan(mgl64.DegToRad(30))) {
				t.Errorf("on the way to %v, %v is at %v from the camera", end, g, p)
			}
		}
	}
}

func TestWaypointsHaveLabels(t *testing.T) {
	w := loadWritten(t, "a.gpx", `<gpx><wpt lat="46.5" lon="8"><name>Hut</name></wpt><wpt lat="46.501" lon="8"><name>Top</name></wpt></gpx>`).world
	low, high := egm96.Height(46.501, 8), egm96.Height(46.5, 8) // with no terrain, the ground is at sea level
	if g, _ := w.GeoBounds(); g != (wgs84.Bounds{South: 46.5, North: 46.501, West: 8, East: 8, Lowest: low, Highest: high}) {
		t.Errorf("the bounds are %+v", g)
	}
	found := map[string]wgs84.Geo{}
	for _, l := range w.Labels {
		at, err := l.Object.UniversePosition()
		must.OK(t, err)
		found[l.Text] = wgs84.FromUniverse(at)
	}
	if top := found["Top"]; len(found) != 2 || !(math.Abs(top.Lat-46.501) < 1e-9 && math.Abs(top.Height-low-8) < 1e-6) {
		t.Errorf("labels are at %v", found)
	}
}

func TestContentsHaveTheTimesOfAllTracks(t *testing.T) {
	c := loadWritten(t, "a.yaml", "{version: 1, objects: [{model: a.pos}, {model: b.log}, {model: c.csv}]}",
		"a.pos", "lat lon time\n1 2 1700000005\n1 3 1700000009\n", "b.log", "lat,lon,time\n1,2,1700000001\n", "c.csv", "lat,lon\n1,2\n").world.Contents()
	if !c.FirstTime.Equal(time.Unix(1700000001, 0)) || !c.LastTime.Equal(time.Unix(1700000009, 0)) || c.Points != 4 {
		t.Errorf("got %+v", c)
	}
}

func TestAFormatThatIsNotReadIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	files := map[string]string{"a.laz": "LASF\x00\x00", "a.e57": "ASTM-E57\x00", "a.fbx": "; FBX 7.4\n", "a.glb": "Kaydara FBX Binary  \x00", "a.csv": "PK\x03\x04\x00"}
	for name, want := range map[string]string{"a.laz": "laszip", "a.e57": "pdal", "a.fbx": "assimp", "a.glb": "an FBX model", "a.csv": "ZIP"} {
		must.OK(t, os.WriteFile(name, []byte(files[name]), 0o600))
		_, alone := scene.Load(name, assets.ReadOptions{})
		_, named := scene.Parse("s.yaml", []byte("{version: 1, objects: [{model: "+name+"}]}"), assets.ReadOptions{})
		for _, err := range []error{alone, named} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %s", name, err, want)
			}
		}
	}
}

func TestAReadOnlySaveIsKept(t *testing.T) {
	w, path := loadWritten(t, "a.yaml", "version: 1").world, filepath.Join(t.TempDir(), "a.save")
	must.OK(t, w.Save(path), os.Chmod(path, 0o444), w.Step(1))
	before, _ := os.ReadFile(path)
	err := w.Save(path)
	if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), "read-only") || string(after) != string(before) {
		t.Errorf("got %v, and %d bytes for %d", err, len(after), len(before))
	}
}

func TestATrailOfAnySpeedIsFinite(t *testing.T) {
	for _, speed := range []string{"1e-320", "1e-300", "1e-170", "1e-160", "1e-150", "1e-40"} {
		r := loadWritten(t, "a.yaml", "{version: 1, camera: {position: [0, 1, 5]}, objects: [{trail: {}, motion: {velocity: ["+speed+", 0, 0]}}]}")
		must.OK(t, r.world.Step(1))
		list, err := r.view.Update(64, 36)
		if must.OK(t, err); len(list.Effects) == 0 {
			t.Errorf("at %s m/s there is no trail", speed)
		}
		for _, c := range list.Effects {
			if !(c.Position.Len()+c.Spread.Len() < 1) {
				t.Fatalf("at %s m/s a corner is %+v", speed, c)
			}
		}
	}
}

func TestACameraBeyondTheCellsIsTracedToItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"version: 1\nobjects:\n  - {name: near}\n  - {shape: cube, position: [1e25, 0, 0]}": "a.yaml:4:5: this starts the camera 1e+25 m out: ",
		"version: 1\n\ncamera: {position: [0, 0, -1e24]}":                                   "a.yaml:3:9: this starts the camera 1e+24 m out: ",
	} {
		w, err := scene.Parse("a.yaml", []byte(text), assets.ReadOptions{})
		must.OK(t, err)
		view, err := scene.NewView(w, nil)
		must.OK(t, err)
		if _, err := view.Update(64, 36); !errors.Is(err, origin.ErrRange) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
