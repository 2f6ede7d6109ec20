package window_test

import (
	"errors"
	"image"
	"image/color"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/hp"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/render/window"
	"example.com/farplane/scene"
	"example.com/farplane/scene/pilot"
)

var red, green, blue = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}, color.NRGBA{0, 0, 255, 255}

// yard returns a headless app of 640 by 360 whose camera is at a distance, with a red cube ahead and to its right.
func yard(t *testing.T, distance string) (*window.App, hp.Transform) {
	t.Helper()
	world, err := scene.Parse("yard.yaml", []byte(strings.ReplaceAll(`version: 1
background: "#000000"
ground: none
camera: {position: [D, 0, 10.3], look_at: [D, 0, 0]}
objects: [{position: [D, 0, 0.3], children: [{name: cube, shape: cube, position: [2.5, 1, 0], scale: 0.5, color: "#ff0000", unlit: true}]}]
`, "D", distance)), assets.ReadOptions{})
	must.OK(t, err)
	app, err := window.NewApp(world, window.Options{Width: 640, Height: 360, Headless: true})
	must.OK(t, err)
	t.Cleanup(func() { must.OK(t, app.Close()) })
	cube, _ := world.Find("cube")
	return app, cube
}

func frame(t *testing.T, app *window.App) *image.RGBA {
	t.Helper()
	must.OK(t, app.Frame(window.Holding()))
	picture, err := app.Picture()
	must.OK(t, err)
	return picture
}

// bounds returns the box around the pixels within an area that are mostly of a primary colour.
func bounds(picture *image.RGBA, area image.Rectangle, c color.NRGBA) (box image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if p := picture.RGBAAt(x, y); (p.R > 127) == (c.R > 0) && (p.G > 127) == (c.G > 0) && (p.B > 127) == (c.B > 0) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func centeredOn(r image.Rectangle, at mgl64.Vec2, tolerance float64) bool {
	return !r.Empty() && mgl64.Vec2{float64(r.Min.X + r.Max.X), float64(r.Min.Y + r.Max.Y)}.Mul(0.5).Sub(at).Len() <= tolerance
}

func TestTheCanvasIsTheSameFarOutAsAtTheOrigin(t *testing.T) {
	var pictures []*image.RGBA
	for _, distance := range []string{"0", "50000km"} {
		app, cube := yard(t, distance)
		var at mgl64.Vec2
		app.Draw = func(c *window.Canvas) {
			at, _ = c.Project(cube, mgl64.Vec3{})
			if _, visible := c.Project(cube, mgl64.Vec3{-5, -2, 40}); visible {
				t.Error("a point behind the camera is visible")
			}
			c.Line(mgl64.Vec2{100, 200.5}, mgl64.Vec2{300, 200.5}, 3, green)
			c.Textf(mgl64.Vec2{200, 100}, 30, blue, "H%dH", 0)
			c.Label(cube, mgl64.Vec3{0, 2, 0}, "cube")
			c.Printf(window.BottomRight, "speed\t%d m/s", 61)
		}
		picture := frame(t, app)
		focal := 180 / math.Tan(math.Pi/6)
		if want := (mgl64.Vec2{320 + focal/4, 180 - focal/10}); !(at.Sub(want).Len() <= 1e-4) || !centeredOn(bounds(picture, picture.Rect, red), at, 1) {
			t.Errorf("at %s the cube is projected to %v, want %v, and drawn at %v", distance, at, want, bounds(picture, picture.Rect, red))
		}
		if line, text := bounds(picture, picture.Rect, green), bounds(picture, image.Rect(0, 0, 320, 360), blue); line.Dx() != 200 ||
			!centeredOn(line, mgl64.Vec2{200, 200.5}, 0) || !centeredOn(text, mgl64.Vec2{200, 100}, 1.5) || text.Dy() < 20 {
			t.Errorf("at %s the line is at %v and the text at %v", distance, line, text)
		}
		white := color.NRGBA{255, 255, 255, 255}
		if label, card := bounds(picture, image.Rect(370, 80, 430, 110), white), bounds(picture, image.Rect(500, 320, 640, 360), white); label.Dx() < 20 || card.Dx() < 60 {
			t.Errorf("at %s the label is at %v and the card at %v", distance, label, card)
		}
		if hit, _ := app.Pick(at); hit.Object != cube {
			t.Errorf("at %s the pick is %+v", distance, hit)
		}
		pictures = append(pictures, picture)
		must.OK(t, app.Close())
	}
	if differ := gltest.Differ(pictures[0], pictures[1]); differ > 0 {
		t.Errorf("far and near differ by %v", differ)
	}
}

func TestSplitScreenShowsJitterAndGraphsIt(t *testing.T) {
	app, cube := yard(t, "50000km")
	var projected []mgl64.Vec2
	app.Draw = func(c *window.Canvas) {
		at, _ := c.Project(cube, mgl64.Vec3{})
		projected = append(projected, at)
	}
	must.OK(t, app.Split(origin.None{}, origin.Grid{}))
	picture := frame(t, app)
	left, right := bounds(picture, image.Rect(0, 0, 320, 360), red), bounds(picture, image.Rect(320, 0, 640, 360), red)
	if len(projected) != 2 || centeredOn(left, projected[0], 10) || !centeredOn(right, projected[1], 1) {
		t.Errorf("the cube belongs at %v, and is drawn at %v under none and %v under grid", projected, left, right)
	}

	must.OK(t, app.Resize(960, 540))
	app.Graph = true
	for range 3 {
		picture = frame(t, app)
	}
	calm := color.NRGBA{0, 255, 255, 255}
	if right := bounds(picture, image.Rect(720, 100, 960, 220), calm); right.Dy() < 20 {
		t.Errorf("the steady half's figure and trace cover only %v", right)
	}

	path := filepath.Join(t.TempDir(), "yard.save")
	must.OK(t, app.Save(path))
	must.OK(t, app.Split())
	saved, err := scene.Load(path, assets.ReadOptions{})
	must.OK(t, err)
	must.OK(t, app.SetWorld(saved))
	projected = nil
	if frame(t, app); len(projected) != 2 {
		t.Errorf("a save of a split screen opens with %d views", len(projected))
	}
	must.OK(t, app.SetWorld(scene.New()))
	projected = nil
	if frame(t, app); len(projected) != 2 {
		t.Errorf("a new world takes a split screen to %d views", len(projected))
	}
}

func TestAMistakeInAShaderFailsAHeadlessFrame(t *testing.T) {
	app, cube := yard(t, "0")
	shader := &material.Shader{Name: "paint.glsl", Source: "void surface(inout Surface s) {\n s.albedo = purple;\n}"}
	must.OK(t, app.World().SetMaterial(cube, assets.Material{Shader: shader}))
	if err := app.Frame(window.Holding()); err == nil || !strings.Contains(err.Error(), "paint.glsl:2") {
		t.Errorf("the frame gives %v", err)
	}
	shader.Source = strings.Replace(shader.Source, "purple", "vec3(1, 0, 1)", 1)
	frame(t, app)
}

func TestOnErrorHearsOnceOfAMistakeInAShader(t *testing.T) {
	app, cube := yard(t, "0")
	var heard []error
	app.OnError = func(err error) { heard = append(heard, err) }
	shader := &material.Shader{Name: "paint.glsl", Source: "void surface(inout Surface s) {\n s.albedo = purple;\n}"}
	must.OK(t, app.World().SetMaterial(cube, assets.Material{Shader: shader}))
	frame(t, app)
	frame(t, app)
	if _, inShader := errors.AsType[*render.ShaderError](errors.Join(heard...)); !inShader || len(heard) != 1 {
		t.Errorf("two frames report %v", heard)
	}
}

func TestOnErrorTakesBackAStepThatFails(t *testing.T) {
	app, _ := yard(t, "0")
	must.OK(t, app.Split(origin.Grid{}))
	frame(t, app)
	camera := &app.World().Camera
	good := camera.Position
	app.Update = func(*window.Input) error {
		camera.Position[0] = 1e29 // beyond the last cell
		return nil
	}
	var heard []error
	app.OnError = func(err error) { heard = append(heard, err) }
	if picture := frame(t, app); len(heard) != 1 || camera.Position != good || bounds(picture, picture.Rect, red).Empty() {
		t.Errorf("the app reports %v, and leaves the camera at %v", heard, camera.Position)
	}
	if app.OnError = nil; app.Frame(window.Holding()) == nil {
		t.Error("with no OnError, the frame gives no error")
	}
	app.OnError = func(error) { must.OK(t, app.Close()) }
	if app.Frame(window.Holding()) == nil {
		t.Error("a frame went on after Close")
	}
}

func TestRunStepsSteersAndEnds(t *testing.T) {
	app, _ := yard(t, "0")
	must.OK(t, app.Resize(32, 18))
	world, frames := app.World(), 0
	pilot.Fly(world).Speed = 1
	app.Controls = func(*window.Input) pilot.Controls { return pilot.Controls{Seconds: 0.1, Move: mgl64.Vec3{0, 0, 1}} }
	app.Update = func(*window.Input) error {
		if frames++; frames == 20 {
			app.Quit()
		}
		app.Paused = frames > 6
		return nil
	}
	must.OK(t, app.Run(t.Context()))
	if z := world.Camera.Position.Z(); frames != 20 || must.Differ(world.Time(), 0.1, 1e-6) || must.Differ(z, 8.3, 0.1) {
		t.Errorf("after %d frames the clock is at %v s and the camera at z = %v", frames, world.Time(), z)
	}
}

func TestMistakesAreErrors(t *testing.T) {
	if _, err := window.NewApp(nil, window.Options{Headless: true}); err == nil || !strings.Contains(err.Error(), "scene.New") {
		t.Errorf("a nil world gives %v", err)
	}
	app, _ := yard(t, "0")
	for what, err := range map[string]error{
		"three halves": app.Split(origin.None{}, origin.Grid{}, origin.Camera{}), "a nil strategy": app.Split(nil),
		"a nil input": app.Frame(nil), "no such quality": app.SetQuality(9), "no size": app.Resize(0, 9),
		"too many pixels": app.Resize(16384, 16384),
	} {
		if err == nil {
			t.Errorf("%s gives no error", what)
		}
	}
	failure := errors.New("out of fuel")
	app.Update = func(*window.Input) error { return failure }
	if err := app.Run(t.Context()); !errors.Is(err, failure) {
		t.Errorf("an error in Update gives %v", err)
	}
	app.Update = func(*window.Input) error { return app.Close() }
	if app.Frame(window.Holding()) == nil {
		t.Error("a frame went on after Close")
	}
	_, err := app.Picture()
	for i, err := range []error{err, app.Run(t.Context()), app.Split(), app.Save("unused"), app.SetWorld(scene.New()), app.SetQuality(0)} {
		if err == nil {
			t.Errorf("call %d on a closed app gives no error", i)
		}
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	app, cube := yard(t, "50000km")
	pilot.Orbit(app.World(), cube)
	must.OK(t, app.Split(origin.None{}, origin.Grid{}))
	app.Graph = true
	app.Draw = func(c *window.Canvas) {
		c.Printf(window.Bottom, "keys")
		c.Textf(c.Center(), 12, red, "+")
		c.Line(c.Min, c.Max, 1, red)
		c.Label(cube, mgl64.Vec3{}, "cube")
	}
	in := window.Holding(window.KeyLeft)
	step := func() { must.OK(t, app.Frame(in)) }
	for range 12 {
		step()
	}
	if n := testing.AllocsPerRun(15, step); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}
