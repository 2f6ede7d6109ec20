package flight_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
	"example.com/farplane/scene/internal/scenetest"
)

// path flies for some seconds, and returns the camera at each tick.
func path(r scenetest.View, flight string, seconds int) (cameras []scene.Camera) {
	r.T.Helper()
	must.OK(r.T, r.Fly(flight))
	for range 60*seconds + 1 {
		must.OK(r.T, r.Skip(1280, 720))
		cameras = append(cameras, r.World.Camera)
		must.OK(r.T, r.Step(1.0/60))
	}
	return cameras
}

func TestFlightsGoAtTheirSpeeds(t *testing.T) {
	for flight, want := range map[string]float64{"still": 0, "walk": 1.4, "sprint": 1000, "orbit": 2 * math.Pi * 6 / 30} {
		r := scenetest.New(t).View(nil)
		r.World.Camera.LookAt(mgl64.Vec3{0, 0, -6}, mgl64.Vec3{0, 1, 0})
		cameras := path(r, flight, 3)
		for i := 1; i < len(cameras); i++ {
			step := cameras[i].Position.Sub(cameras[i-1].Position)
			if speed := 60 * step.Len(); must.Differ(speed, want, 1e-4*want) || must.Differ(step[1], 0, 1e-9) {
				t.Fatalf("%s moves by %v in a tick, at %v m/s; want a level %v", flight, step, speed, want)
			}
		}
	}
}

func TestBorderCrossesACellEdgeAndHopTeleports(t *testing.T) {
	r := scenetest.New(t).View(origin.Teleport{})
	r.World.Camera.Position[0] = 5e7
	crossings, cameras := 0, path(r, "border", 3)
	for i := 1; i < len(cameras); i++ {
		if math.Floor(cameras[i].Position[0]/1024) != math.Floor(cameras[i-1].Position[0]/1024) {
			crossings++
		}
	}
	if shifts := r.Frame().Shifts(); crossings < 5 || shifts != 1 {
		t.Errorf("border crossed %d edges, and teleport shifted %d times", crossings, shifts)
	}
	r.Sites = []scene.Site{{Name: "a", Camera: scene.Camera{Position: mgl64.Vec3{-9e6, 2, 0}}}}
	path(r, "hop", 2)
	if shifts := r.Frame().Shifts(); shifts < 4 || shifts > 5 {
		t.Errorf("in two seconds of hops, teleport shifted %d times", shifts-1)
	}
	for _, flight := range []string{"swim", "track"} {
		if err := r.Fly(flight); err == nil || r.Flight() != "hop" {
			t.Errorf("flight %q gave %v", flight, err)
		}
	}
}

func TestTheCameraFliesAlongATrack(t *testing.T) {
	rows := []string{"lat,lon,alt"}
	for i := range 200 { // out and back, so that it turns on itself
		rows = append(rows, fmt.Sprintf("46,%.6f,%d", 13+1e-4*float64(min(i, 200-i)), 900+min(i, 200-i)))
	}
	r := scenetest.LoadFiles(t, "walk.csv", strings.Join(rows, "\n"))
	if c := r.Contents(); c.Points != 200 || must.Differ(c.Length, 199*math.Hypot(7.747, 1), 1) {
		t.Errorf("contents %+v", c)
	}
	furthest, cameras := 0.0, path(r, "track", 89)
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

func TestFlightsPassOverASiteWhoseObjectIsGone(t *testing.T) {
	for _, flight := range []string{"hop", "tour"} {
		run := scenetest.New(t).View(nil)
		ship := scenetest.Add(t, run.World.World, scene.Object{})
		run.Sites = []scene.Site{{Name: "bridge", Camera: scene.Camera{Parent: ship}}}
		must.OK(t, ship.Remove(), run.Fly(flight))
		for range 30 {
			must.OK(t, run.Step(1.0/30), run.Skip(160, 90))
		}
	}
}
