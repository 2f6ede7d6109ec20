package window_test

import (
	"context"
	"fmt"
	"log"

	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/render/window"
	"example.com/farplane/scene"
	"example.com/farplane/scene/pilot"
)

// A program is tested by giving its app input by hand. For a real window, leave out Headless and call Run.
func ExampleApp() {
	world := scene.New()
	pilot.Fly(world).Speed = 10
	app, err := window.NewApp(world, window.Options{Width: 320, Height: 180, Headless: true})
	if err != nil {
		log.Fatal(err)
	}
	defer app.Close()

	app.Update = func(in *window.Input) error {
		if in.Pressed(window.KeyV) || in.Gamepad().Pressed.Has(window.PadY) {
			app.Graph = true
			return app.Split(origin.None{}, origin.Grid{})
		}
		return nil
	}
	app.Draw = func(c *window.Canvas) {
		c.Printf(window.BottomLeft, "Height\t%.1f m", world.Camera.Position.Y())
	}

	if err := app.Skip(120, window.Holding(window.KeySpace)); err != nil {
		log.Fatal(err)
	}
	if err := app.Frame(window.Pressing(window.KeyV)); err != nil {
		log.Fatal(err)
	}
	picture, err := app.Picture()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.0f m up, in a picture of %v\n", world.Camera.Position.Y(), picture.Rect.Max)
	// Output: 21 m up, in a picture of (320,180)
}

func ExampleWindow_Loop() {
	win, err := window.Open(window.Options{Width: 320, Height: 180, Headless: true, Frames: 3})
	if err != nil {
		log.Fatal(err)
	}
	defer win.Close()
	renderer, err := render.New(render.Options{ProcAddress: win.ProcAddress})
	if err != nil {
		log.Fatal(err)
	}
	defer renderer.Close()

	err = win.Loop(context.Background(), func(in *window.Input) error {
		fmt.Printf("%.3f s\n", in.Seconds())
		size := win.Size()
		if err := renderer.Begin(size.X, size.Y); err != nil {
			return err
		}
		// Draw here.
		return win.Show(renderer)
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 0.017 s
	// 0.017 s
	// 0.017 s
}
