package main

import (
	"image"
	"image/color"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"example.com/farplane/internal/earthtest"
	"example.com/farplane/internal/must"
	"example.com/farplane/internal/xtest"
)

// survey looks north and down at two balls on the ground, under a flight from west to east.
const survey = `version: 1
ground: earth
camera: {parent: site, position: [0, 300, 220], look_at: [0, 0, 0]}
objects:
  - {name: site, geo: {lat: 0, lon: 3}}
  - {model: flight.csv}
  - {shape: sphere, geo: {lat: 0, lon: 2.9993, height: 5}, scale: 12, color: "#ff0000", unlit: true}
  - {shape: sphere, geo: {lat: 0, lon: 3.0007, height: 5}, scale: 12, color: "#0000ff", unlit: true}
`

// patchOf returns the middle and the number of the pixels of about one colour.
func patchOf(picture *image.RGBA, c color.RGBA) (middle image.Point, count int) {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) < 20 }
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if p := picture.RGBAAt(x, y); near(p.R, c.R) && near(p.G, c.G) && near(p.B, c.B) {
				middle, count = middle.Add(image.Pt(x, y)), count+1
			}
		}
	}
	return middle.Div(max(count, 1)), count
}

func TestAMapInTheRealWindow(t *testing.T) {
	folder := filepath.Dir(earthtest.Write(t, "flight.csv", []byte("time,lat,lon,alt\n2025-06-14T09:00:00Z,0.001,2.999,10\n2025-06-14T09:00:03Z,0.001,3.001,10\n")))
	binary, path := filepath.Join(folder, "viewer"), filepath.Join(folder, "survey.yaml")
	must.OK(t, os.WriteFile(path, []byte(survey), 0o600))
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	x := xtest.Start(t)
	program := x.Command(binary, path, "--size", "640x360")
	must.OK(t, program.Start())
	win := x.Window("survey.yaml - Farplane")
	red, blue, marker := color.RGBA{255, 0, 0, 255}, color.RGBA{0, 0, 255, 255}, color.RGBA{255, 180, 84, 255}
	ruler := color.RGBA{225, 194, 70, 255} // its line is soft, so a little of the sea shows through
	await := func(what string, c color.RGBA, fits func(middle image.Point, count int) bool) (middle image.Point) {
		t.Helper()
		xtest.Await(t, what, func() bool {
			var count int
			middle, count = patchOf(win.Screenshot(), c)
			return count > 0 && fits(middle, count)
		})
		return middle
	}
	anywhere := func(image.Point, int) bool { return true }
	apart := func(a, b image.Point) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) }
	left, right := await("the red ball", red, anywhere), await("the blue ball", blue, anywhere)

	await("the marker, in the west", marker, func(at image.Point, _ int) bool { return at.X < 260 })
	x.Do("key Return")
	await("the marker to fly east", marker, func(at image.Point, _ int) bool { return at.X > 385 })
	win.MoveMouse(380, 315)
	x.Do("mousedown 1 mousemove_relative -- -100 0 mousemove_relative -- -100 0 mouseup 1")
	await("the marker to be scrubbed back", marker, func(at image.Point, _ int) bool { return at.X < 260 })

	for _, ball := range []image.Point{left, right} {
		win.MoveMouse(ball.X, ball.Y)
		bare := win.Screenshot().RGBAAt(ball.X, ball.Y)
		x.Do("click 1")
		xtest.Await(t, "a mark on the ball", func() bool { return win.Screenshot().RGBAAt(ball.X, ball.Y) != bare }) // a slow frame takes two clicks as one
	}
	await("a line between the balls", ruler, func(at image.Point, count int) bool { return count > 50 && apart(at, left.Add(right).Div(2)) < 8 })
	x.Do("key Escape key u")

	win.MoveMouse(left.X, left.Y)
	x.Do("mousedown 1 mousemove_relative 100 0 mousemove_relative 100 0 mouseup 1")
	await("the blue ball to swing round", blue, func(at image.Point, _ int) bool { return apart(at, right) > 60 })
	await("the red ball to stay", red, func(at image.Point, _ int) bool { return apart(at, left) < 3 })
	_, size := patchOf(win.Screenshot(), red)
	win.MoveMouse(left.X, left.Y)
	x.Do("click 4 click 4 click 4")
	await("the red ball to grow in place", red, func(at image.Point, count int) bool { return count > 6*size && apart(at, left) < 8 })

	win.RequestClose()
	must.OK(t, program.Wait())
}
