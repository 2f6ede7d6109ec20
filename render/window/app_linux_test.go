package window

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/must"
	"example.com/farplane/internal/xtest"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

func TestAWindowLargerThanAnyPictureGoesOn(t *testing.T) {
	x := startX(t)
	app, err := NewApp(scene.New(), Options{Title: "large", Width: 400, Height: 300, Quality: render.Low})
	must.OK(t, err)
	defer func() { must.OK(t, app.Close()) }()
	magenta := color.NRGBA{255, 0, 255, 255}
	app.Draw = func(c *Canvas) { c.Line(mgl64.Vec2{160, 0}, mgl64.Vec2{160, c.Max[1]}, 8/c.Scale, magenta) }
	desktop := x.Window("large")
	var in Input
	for _, c := range []struct {
		window, picture image.Point
		line            int // where the screen shows the picture's column 160
	}{
		{image.Pt(20480, 40), image.Pt(16384, 32), 200},
		{image.Pt(300, 20480), image.Pt(240, 16384), 200},
		{image.Pt(400, 300), image.Pt(400, 300), 160},
	} {
		desktop.Resize(c.window.X, c.window.Y)
		desktop.MoveMouse(c.line, 20)
		xtest.Await(t, "the line under the cursor", func() bool {
			app.poll(t.Context(), &in)
			must.OK(t, app.Frame(&in))
			shown := desktop.Screenshot().RGBAAt(c.line, 20)
			return app.Size() == c.picture && in.Cursor[0] == 160 && shown.R > 225 && shown.G < 30
		})
	}
}
