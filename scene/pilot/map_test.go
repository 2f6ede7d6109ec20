package pilot_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/must"
	"example.com/farplane/scene"
	"example.com/farplane/scene/pilot"
)

// mapRig is a map camera over the bare Earth.
type mapRig struct {
	*scene.World
	t      *testing.T
	camera *pilot.MapCamera
}

func overEarth(t *testing.T, eye, target wgs84.Geo) mapRig {
	w := scene.New()
	t.Cleanup(func() { must.OK(t, w.Close()) })
	w.Environment.Ground = scene.Earth
	_, north, up := eye.ENU()
	w.Camera = scene.Camera{Position: eye.Universe()}
	w.Camera.LookAt(target.Universe(), up.Add(north.Mul(0.01)))
	return mapRig{w, t, pilot.Map(w)}
}

func (r mapRig) step(pointer pilot.Pointer, c pilot.Controls) {
	r.camera.Point(pointer)
	pilot.Steer(r.World, c)
	must.OK(r.t, r.Step(0.1))
}

// toward returns the direction of a point in the camera's space.
func (r mapRig) toward(point mgl64.Vec3) mgl64.Vec3 {
	return r.Camera.Rotation.Conjugate().Rotate(point.Sub(r.Camera.Position)).Normalize()
}

func (r mapRig) wantUnderPointer(point, direction mgl64.Vec3) {
	r.t.Helper()
	if off := r.toward(point).Sub(direction).Len(); !(off < 1e-5) { // a hundredth of a pixel
		r.t.Fatalf("the point is %g radians from the pointer, %g m away", off, point.Sub(r.Camera.Position).Len())
	}
}

func TestTheMapZoomsFromTheMoonToAMastsTipAndArrivesUpright(t *testing.T) {
	for _, tip := range []wgs84.Geo{{Lat: -38, Lon: 40, Height: 90}, {Lat: 50, Lon: -35, Height: 90}, {Height: 90}} {
		r := overEarth(t, wgs84.Geo{Height: 384_400e3}, wgs84.Geo{})
		pointer := r.toward(tip.Universe())
		for range 70 {
			r.step(pilot.Pointer{Direction: pointer, Distance: tip.Universe().Sub(r.Camera.Position).Len()}, pilot.Controls{Notches: 1})
			r.wantUnderPointer(tip.Universe(), pointer)
		}
		_, _, up := tip.ENU()
		distance, seen := tip.Universe().Sub(r.Camera.Position).Len(), r.Camera.Rotation.Conjugate().Rotate(up)
		if must.Differ(distance, 0.05, 1e-6) || must.Differ(seen[0], 0, 1e-6) || seen[1] < -1e-6 {
			t.Errorf("at %v the camera ends %g m away, and sees up as %v", tip, distance, seen)
		}
		for range 64 {
			r.step(pilot.Pointer{Direction: pointer, Distance: tip.Universe().Sub(r.Camera.Position).Len()}, pilot.Controls{Notches: -1})
			r.wantUnderPointer(tip.Universe(), pointer)
		}
		if away := r.Camera.Position.Sub(tip.Universe()); away.Len() < 300e6 || away.Normalize().Dot(up) < 0.999 {
			t.Errorf("at %v the way back ends at %v, which is not far overhead", tip, wgs84.FromUniverse(r.Camera.Position))
		}
	}
}

func TestAMapOrbitHoldsItsPointAndStaysAboveTheGround(t *testing.T) {
	r := overEarth(t, wgs84.Geo{Lat: 45.99, Lon: 8, Height: 800}, wgs84.Geo{Lat: 46, Lon: 8})
	pivot := wgs84.Geo{Lat: 46.001, Lon: 8.003}.Universe()
	grab, start := r.toward(pivot), r.Camera.Position
	for _, look := range []mgl64.Vec2{{0.03, 0.02}, {0, -0.04}} { // down to the ground, and then over the top
		for range 40 {
			r.step(pilot.Pointer{Drag: pilot.OrbitDrag, Grab: grab}, pilot.Controls{Look: look})
			if r.wantUnderPointer(pivot, grab); r.Height(r.Camera.Position) < 1 {
				t.Fatalf("the camera is %g m up", r.Height(r.Camera.Position))
			}
		}
	}
	r.step(pilot.Pointer{}, pilot.Controls{Brake: true})
	east, _, up := wgs84.FromUniverse(r.Camera.Position).ENU()
	if q := r.Camera.Rotation; q.Rotate(mgl64.Vec3{0, 0, 1}).Dot(up) < 0.9999 || q.Rotate(mgl64.Vec3{1, 0, 0}).Dot(east) < 0.9999 || r.Camera.Position.Sub(start).Len() < 500 {
		t.Errorf("the camera should look straight down with north up, but is %+v", r.Camera)
	}
}

func TestAPannedMapStaysUnderThePointer(t *testing.T) {
	for _, height := range []float64{2, 3000, 9000e3} {
		ground := wgs84.Geo{Lat: 0.001, Lon: 179.9999}
		r := overEarth(t, wgs84.Geo{Lat: -height / 400e3, Lon: 179.9999, Height: height}, wgs84.Geo{Lon: 179.9999})
		if height < 100 {
			ground.Lat = 0
		}
		grab := r.toward(ground.Universe())
		for i := range 10 {
			pointer := grab.Add(mgl64.Vec3{-0.02, 0.01, 0}.Mul(float64(i))).Normalize()
			r.step(pilot.Pointer{Drag: pilot.PanDrag, Grab: grab, Direction: pointer}, pilot.Controls{})
			r.wantUnderPointer(ground.Universe(), pointer)
		}
		if got := r.Height(r.Camera.Position); must.Differ(got/height, 1, 0.002) {
			t.Errorf("a pan at %g m ends at %g m", height, got)
		}
	}
}

func TestAMapCameraUnderTheEarthComesUpAndAtRestKeepsEveryBit(t *testing.T) {
	r := overEarth(t, wgs84.Geo{Lat: 10, Height: -40}, wgs84.Geo{Lat: 10.01})
	r.step(pilot.Pointer{}, pilot.Controls{})
	was := r.Camera
	if r.step(pilot.Pointer{}, pilot.Controls{}); r.Camera != was || r.Height(was.Position) <= 0 {
		t.Errorf("the camera went from %+v, %g m up, to %+v", was, r.Height(was.Position), r.Camera)
	}
}
