package cells_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/internal/loop"
	"example.com/farplane/render"
)

// rooms has a plain colour for each scope, two doorways that overlap on screen and one behind the first.
// The white wall is on the wrong side of its doorway, and the grey one behind a doorway.
const rooms = `
version: 1
ground: none
background: "#000000"
camera: {position: [9000km, 0, 4]}
objects: [{shape: cube, unlit: true, color: "#808080", position: [9000km, 0, -3], scale: [0.2, 0.2, 0.001]}]
scopes:
  - key: red
    position: [9000km, 0, 0]
    ground: none
    background: "#ff0000"
    doorways: [{width: 2, height: 2, rotation: [0, 0, 30]}]
    objects: [{shape: cube, unlit: true, color: "#ffffff", position: [0, 0, 1], scale: [9, 9, 0.001]}]
  - {key: green, host: red, position: [9000km, 0, -2], ground: none, background: "#00ff00", doorways: [{from: red, position: [-1, 0, 0], width: 3, height: 1}]}
  - {key: blue, frame: pinned, position: [9000km, 0, -1], ground: none, background: "#0000ff", doorways: [{position: [1.5, 0, 0], width: 2, height: 3}]}
`

// seenInRooms follows a ray toward -Z through the rooms, from the public scope.
func seenInRooms(eye, ray mgl64.Vec3) color.RGBA {
	through := func(x, z, width, height, degrees float64) bool {
		at := eye.Add(ray.Mul((z - eye[2]) / ray[2]))
		p := mgl64.Rotate2D(-mgl64.DegToRad(degrees)).Mul2x1(mgl64.Vec2{at[0] - x, at[1]})
		return math.Abs(p[0]) < width/2 && math.Abs(p[1]) < height/2
	}
	switch red := through(0, 0, 2, 2, 30); {
	case red && through(-1, -2, 3, 1, 0):
		return color.RGBA{0, 255, 0, 255}
	case red:
		return color.RGBA{255, 0, 0, 255}
	case through(1.5, -1, 2, 3, 0):
		return color.RGBA{0, 0, 255, 255}
	case through(0, -3, 0.2, 0.2, 0):
		return color.RGBA{128, 128, 128, 255}
	}
	return color.RGBA{0, 0, 0, 255}
}

func TestDoorwaysShowWhatARayWouldMeet(t *testing.T) {
	for _, opts := range []render.Options{{Quality: render.Low}, {Quality: render.High}, {Quality: render.Low, LogDepth: true}, {Quality: render.High, LogDepth: true}} {
		rendertest.Do(t, opts, func(r *render.Renderer) {
			l := open(t, rooms, loop.Start{})
			for _, eye := range []mgl64.Vec3{{0.3, 0.2, 4}, {-4, 1, 5}, {0, 0, 0.001}, {0, 0, 0}} {
				l.World.Camera.Position = eye.Add(mgl64.Vec3{9e6, 0, 0})
				want := image.NewRGBA(image.Rectangle{Max: size})
				for n := range size.X * size.Y {
					x, y := n%size.X, n/size.X
					ray := mgl64.Vec3{float64(x-size.X/2) + 0.5, float64(size.Y/2-y) - 0.5, -float64(size.Y) / 2 * math.Sqrt(3)}
					want.SetRGBA(x, y, seenInRooms(eye, ray))
				}
				allowed := map[render.Quality]float64{render.Low: 0.0005, render.High: 0.015}[opts.Quality] // blended edges
				if d := gltest.Differ(want, next(t, l, r)); d > allowed {
					t.Errorf("%+v, from %v: %.2f%% of pixels are wrong", opts, eye, 100*d)
				}
			}
		})
	}
}

func TestWalkingThroughADoorwayDoesNotFlicker(t *testing.T) {
	rendertest.Do(t, render.Options{}, func(r *render.Renderer) {
		for _, facing := range []float64{-1, 1} {
			l := open(t, builtIn("scopes"), loop.Start{})
			camera := &l.World.Camera
			camera.Position = mgl64.Vec3{5e6, 1.7, 5e6 + 1}
			camera.LookAt(camera.Position.Add(mgl64.Vec3{0.3, -0.1, facing}), mgl64.Vec3{0, 1, 0})
			var last *image.RGBA
			for i, z := range []float64{2e-4, 1e-7, 0, -1e-7, -2e-4, 0, 2e-4} {
				camera.Position[2] = 5e6 + z
				picture := next(t, l, r)
				if want := []string{"", "", "", "hall", "hall", "hall", ""}[i]; camera.Scope != want {
					t.Fatalf("at z = %g the camera is in %q, want %q", z, camera.Scope, want)
				}
				if last != nil && gltest.Differ(last, picture) > 0.005 {
					t.Errorf("facing %g, the step to z = %g changes %.1f%% of pixels", facing, z, 100*gltest.Differ(last, picture))
				}
				last = picture
			}
		}
	})
}
