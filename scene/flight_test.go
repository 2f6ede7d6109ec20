package scene_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
)

// path flies for some seconds, and returns the camera at each tick.
func (r *rig) path(flight string, seconds int) (cameras []scene.Camera) {
	r.t.Helper()
	must.OK(r.t, r.world.Fly(flight))
	for range 60*seconds + 1 {
		must.OK(r.t, r.view.Skip(1280, 720))
		cameras = append(cameras, r.world.Camera)
		must.OK(r.t, r.world.Step(1.0/60))
	}
	return cameras
}

func TestFlightsGoAtTheirSpeeds(t *testing.T) {
	for flight, want := range map[string]float64{"still": 0, "walk": 1.4, "sprint": 1000, "orbit": 2 * math.Pi * 6 / 30} {
		r := newRig(t, nil)
		r.world.Camera.LookAt(mgl64.Vec3{0, 0, -6}, mgl64.Vec3{0, 1, 0})
		cameras := r.path(flight, 3)
		for i := 1; i < len(cameras); i++ {
			step := cameras[i].Position.Sub(cameras[i-1].Position)
			if speed := 60 * step.Len(); must.Differ(speed, want, 1e-4*want) || must.Differ(step[1], 0, 1e-9) {
				t.Fatalf("%s moves by %v in a tick, at %v m/s; want a level %v", flight, step, speed, want)
			}
		}
	}
}

func TestBorderCrossesACellEdgeAndHopTeleports(t *testing.T) {
	r := newRig(t, origin.Teleport{})
	r.world.Camera.Position[0] = 5e7
	crossings, cameras := 0, r.path("border", 3)
	for i := 1; i < len(cameras); i++ {
		if math.Floor(cameras[i].Position[0]/1024) != math.Floor(cameras[i-1].Position[0]/1024) {
			crossings++
		}
	}
	if shifts := r.view.Frame().Shifts(); crossings < 5 || shifts != 1 {
		t.Errorf("border crossed %d edges, and teleport shifted %d times", crossings, shifts)
	}
	r.world.Sites = []scene.Site{{Name: "a", Camera: scene.Camera{Position: mgl64.Vec3{-9e6, 2, 0}}}}
	r.path("hop", 2)
	if shifts := r.view.Frame().Shifts(); shifts < 4 || shifts > 5 {
		t.Errorf("in two seconds of hops, teleport shifted %d times", shifts-1)
	}
	for _, flight := range []string{"swim", "track"} {
		if err := r.world.Fly(flight); err == nil || r.world.Flight() != "hop" {
			t.Errorf("flight %q gave %v", flight, err)
		}
	}
}

// loadWritten writes files into a new folder, and loads the first.
func loadWritten(t *testing.T, namesAndTexts ...string) *rig {
	t.Helper()
	r, folder := &rig{t: t}, t.TempDir()
	for i := 0; i < len(namesAndTexts); i += 2 {
		must.OK(r.t, os.WriteFile(filepath.Join(folder, namesAndTexts[i]), []byte(namesAndTexts[i+1]), 0o600))
	}
	var err error
	r.world, err = scene.Load(filepath.Join(folder, namesAndTexts[0]), assets.ReadOptions{})
	must.OK(r.t, err)
	r.view, err = scene.NewView(r.world, nil)
	must.OK(r.t, err)
	r.update()
	return r
}

const surveyedSquare = "v 612345 5432109 40\nv 612347 5432109 40\nv 612347 5432111 40\nv 612345 5432111 40\nf 1 2 3 4\n"

func TestAModelOpensWhereItIsAndIsFramed(t *testing.T) {
	r := loadWritten(t, "Survey.OBJ", surveyedSquare)
	want := scene.Contents{Triangles: 2, Min: mgl64.Vec3{612345, 40, -5432111}, Max: mgl64.Vec3{612347, 40, -5432109}}
	if got := r.world.Contents(); got != want || len(r.world.Files()) != 1 || len(r.world.Warnings) != 1 {
		t.Errorf("contents %+v, files %q, warnings %q", got, r.world.Files(), r.world.Warnings)
	}
	hit, found := r.view.Pick(640, 360)
	if !found || hit.Object.Index() == 0 || !(hit.Point.Sub(mgl64.Vec3{612346, 40, -5432110}).Len() <= 1e-6) || hit.Distance > 4 {
		t.Errorf("the middle of the picture shows %+v", hit)
	}
	if ground, _ := r.view.Pick(10, 700); ground.Object.Index() != 0 || ground.Point[1] >= 40 || ground.Point[1] < 39.9 {
		t.Errorf("the ground is at %v, want it just under the model", ground.Point)
	}
}

func TestGeoStandsAnObjectOnTheEarth(t *testing.T) {
	r := loadWritten(t, "hall.yaml", `
version: 1
objects:
  - {name: hall, model: a.obj, up: y, geo: {lat: 0, lon: 90, height: 408}, position: [5, 0, 0]}
  - {shape: cube, geo: {lat: 0, lon: 90, height: 410}, position: [7, 0, 0], model: a.obj}
`, "a.obj", "v 0 0 0\nv 3 0 0\nv 0 2 -1\nf 1 2 3\n")
	// At 90 degrees east on the equator, east is -X, up is -Z and north is +Y.
	got := r.world.Contents()
	if got.Triangles != 14 || !(got.Min.Sub(mgl64.Vec3{-10, -0.5, -6378549}).Len() <= 1e-6) || !(got.Max.Sub(mgl64.Vec3{-5, 1, -6378545}).Len() <= 1e-6) {
		t.Errorf("contents %+v", got)
	}
	if up := r.world.Up(r.world.Camera); r.world.Environment.Ground != scene.Earth || up[2] > -0.999 || r.world.Environment.Sun.Dot(up) <= 0 {
		t.Errorf("ground %v, up %v, sun %v", r.world.Environment.Ground, up, r.world.Environment.Sun)
	}
}

func TestUsingAModelOverAndOverIsLimited(t *testing.T) {
	folder := t.TempDir()
	model := `{"asset": {"version": "2.0"}, "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}], "nodes": [{"mesh": 0}` + strings.Repeat(`, {"mesh": 0}`, 999) + `]}`
	if err := os.WriteFile(filepath.Join(folder, "a.gltf"), []byte(model), 0o600); err != nil {
		t.Fatal(err)
	}
	text := "version: 1\nobjects:\n" + strings.Repeat("- {model: a.gltf}\n", 5000)
	if _, err := scene.Parse(filepath.Join(folder, "many.yaml"), []byte(text), assets.ReadOptions{}); err == nil || !strings.Contains(err.Error(), "many.yaml:504:3: further uses") {
		t.Errorf("got %v", err)
	}
}

func TestTheEarthComesToJustUnderTheData(t *testing.T) {
	for height, want := range map[float64]float64{-430: 1, 1600: 1, 11_000: 11_000} {
		r := loadWritten(t, "walk.csv", fmt.Sprintf("lat,lon,hae\n31.5,35.5,%v\n31.501,35.5,%v\n", height+20, height))
		if got := r.world.Height(wgs84.Geo{Lat: 31.501, Lon: 35.5, Height: height}.Universe()); must.Differ(got, want, 0.01) {
			t.Errorf("a track at %v m is %v m above the ground, want %v", height, got, want)
		}
	}
}

func TestTheCameraFliesAlongATrack(t *testing.T) {
	rows := []string{"lat,lon,alt"}
	for i := range 200 { // out and back, so that it turns on itself
		rows = append(rows, fmt.Sprintf("46,%.6f,%d", 13+1e-4*float64(min(i, 200-i)), 900+min(i, 200-i)))
	}
	r := loadWritten(t, "walk.csv", strings.Join(rows, "\n"))
	if c := r.world.Contents(); c.Points != 200 || must.Differ(c.Length, 199*math.Hypot(7.747, 1), 1) {
		t.Errorf("contents %+v", c)
	}
	furthest, cameras := 0.0, r.path("track", 89)
	for i, camera := range cameras {
		focus := wgs84.FromUniverse(camera.Position.Add(camera.Rotation.Rotate(mgl64.Vec3{0, 0, -camera.Focus})))
		if above := wgs84.FromUniverse(camera.Position).Height - focus.Height; must.Differ(focus.Lat, 46, 1e-6) || above < 5 || above > 100 {
			t.Fatalf("tick %d: the camera is %v m above %+v, which it looks at", i, above, focus)
		}
		if step := camera.Position.Sub(cameras[max(i-1, 0)].Position).Len(); !(step <= 10) {
			t.Fatalf("tick %d: the camera jumps %v m", i, step)
		}
		furthest = max(furthest, focus.Lon)
	}
	if furthest < 13.0095 {
		t.Errorf("the camera got only to longitude %v", furthest)
	}
}
