package window

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/display"
	"example.com/farplane/internal/loop"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
	"example.com/farplane/scene/pilot"
)

// App runs a world in a window. Its fields may be changed at any time.
type App struct {
	*Window

	// Update, unless nil, is called at the start of each frame, before the world steps. An error ends the run.
	Update func(in *Input) error
	// Draw, unless nil, is called when the world has stepped: once, or for each half of a split screen.
	Draw func(c *Canvas)
	// Controls turns input into what steers a camera of package pilot. Nil means [Input.Controls].
	Controls func(in *Input) pilot.Controls
	// OnError, unless nil, keeps the app running after an error in a step of the world, as when the camera
	// flies beyond a strategy's last cell. The camera and the strategies go back to those of the frame before,
	// and OnError is called. It is also told once of each [render.ShaderError], which is then not shown.
	OnError func(err error)
	// Paused stops the world's clock. The camera can still be moved.
	Paused bool
	// Graph shows each view's error in pixels over time, measured on the GPU.
	Graph bool

	owner
	headless bool
	logDepth bool
}

// owner lets the viewer put its own HUD in place of the canvas.
type owner = display.Owner

// display returns that of the owner. Its Loop and Renderer are nil unless the app is open.
func (a *App) display() *display.Display { return display.Of(&a.owner) }

// Run shows a world in a window until the user closes that, and then closes the world.
func Run(world *scene.World, o Options) error {
	app, err := NewApp(world, o)
	if err != nil {
		return err
	}
	return errors.Join(app.Run(context.Background()), app.Close())
}

// NewApp opens a window on a world. Unless that fails, the app then owns the world and closes it.
func NewApp(world *scene.World, o Options) (*App, error) {
	w, err := Open(o)
	if err != nil {
		return nil, err
	}
	a := &App{Window: w, headless: o.Headless, logDepth: o.LogDepth}
	a.display().Overlay, a.display().RealTime = &canvasOverlay{app: a}, !o.Headless
	if err = a.SetQuality(o.Quality); err == nil {
		err = a.SetWorld(world)
	}
	if err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

// Run runs frames until the user closes the window, Quit is called, ctx ends or a frame fails.
func (a *App) Run(ctx context.Context) error { return a.Loop(ctx, a.Frame) }

// Frame runs one frame with the given input, and shows it. A test calls it in place of Run.
// In a headless app each frame takes 1/60 s, unless in.Elapsed says otherwise.
// A [render.ShaderError] is written on the picture, but in a headless app it is returned. See also OnError.
func (a *App) Frame(in *Input) error {
	if err := a.advance(in); err != nil {
		return err
	}
	if err := a.display().Draw(); err != nil {
		return err
	}
	if a.display().Renderer == nil {
		return fmt.Errorf("%w, or call Quit in place of Close in OnError", errClosed)
	}
	return a.Show(a.display().Renderer)
}

// Skip is Frame, so many times over with the same input, but it draws nothing and so takes less time.
func (a *App) Skip(frames int, in *Input) error {
	for range frames {
		if err := a.advance(in); err != nil {
			return err
		}
	}
	return nil
}

// advance does all of a frame up to its draw lists.
func (a *App) advance(in *Input) error {
	if a.display().Loop == nil {
		return errClosed
	}
	if in == nil {
		return errors.New("window: the input is nil; for a frame with none, use Holding()")
	}
	if a.headless && in.Elapsed == 0 {
		in.Elapsed = headlessTick
	}
	if a.Update != nil {
		if err := a.Update(in); err != nil {
			return err
		}
		if a.display().Loop == nil {
			return fmt.Errorf("%w, or call Quit in place of Close in Update", errClosed)
		}
	}
	if a.Controls != nil {
		pilot.Steer(a.display().Loop.World, a.Controls(in))
	} else {
		pilot.Steer(a.display().Loop.World, in.Controls())
	}
	d, dt := a.display(), in.Seconds()
	if a.Paused {
		dt = 0
	}
	d.Loop.Size, d.Scale, d.Graph, d.OnError, d.State.FrameTime = a.Size(), a.Scale(), a.Graph, a.OnError, in.Elapsed
	return d.Advance(dt, in.Seconds())
}

// World returns the world that is shown, or nil once the app is closed.
func (a *App) World() *scene.World {
	if a.display().Loop == nil {
		return nil
	}
	return a.display().Loop.World
}

// SetWorld shows another world, and closes the one before. A split screen stays, unless the
// world is from a save, which has its own. If the world cannot be shown, the one before stays.
func (a *App) SetWorld(world *scene.World) error {
	switch {
	case a.display().Renderer == nil:
		return errClosed
	case world == nil:
		return errors.New("window: the world is nil; make one with scene.New or scene.Load")
	case world == a.World():
		return nil
	}
	var split []origin.Strategy
	if a.display().Loop != nil && len(a.display().Loop.Main()) > 1 && !world.Resumed() {
		split = a.display().Loop.Strategies()
	}
	next, err := loop.New(world, a.Size(), split...)
	if err != nil {
		return err
	}
	return a.display().SetLoop(next)
}

// Split shows the world under two strategies, side by side. With one strategy
// there is one view, and with none that view has the world's own.
func (a *App) Split(strategies ...origin.Strategy) error {
	switch {
	case a.display().Loop == nil:
		return errClosed
	case len(strategies) > 2:
		return fmt.Errorf("window: the screen splits in two, not in %d; give at most two strategies", len(strategies))
	case slices.Contains(strategies, nil):
		return errors.New("window: a strategy is nil; use one of package origin, such as origin.Grid{}")
	}
	return a.display().Loop.SetStrategies(strategies...)
}

// SetQuality trades looks for speed. An app starts with that of its [Options].
func (a *App) SetQuality(quality render.Quality) error {
	if a.Window == nil || a.context == nil {
		return errClosed
	}
	r, err := render.New(render.Options{ProcAddress: a.ProcAddress, Quality: quality, LogDepth: a.logDepth})
	if err != nil {
		return err
	}
	if a.display().Renderer != nil {
		a.display().Renderer.Close()
	}
	a.display().Renderer = r
	return nil
}

// Renderer returns what draws the frames, for its Driver and Stats. SetQuality replaces it, and it is nil once the app is closed.
func (a *App) Renderer() *render.Renderer {
	return a.display().Renderer
}

// Pick returns what the last frame shows at a pixel of the window, such as that of a [Click].
func (a *App) Pick(at mgl64.Vec2) (hit scene.Hit, found bool) {
	if a.display().Loop != nil {
		if pane := a.display().Loop.PaneAt(at); pane != nil {
			return pane.Pick(at)
		}
	}
	return scene.Hit{}, false
}

// Picture returns the last frame that was drawn.
func (a *App) Picture() (*image.RGBA, error) {
	if a.display().Renderer == nil {
		return nil, errClosed
	}
	return a.display().Renderer.Picture()
}

// Save writes the world and its views to a file, as [scene.World.Save] does. Call it in Update, or between frames.
func (a *App) Save(path string) error {
	if a.display().Loop == nil {
		return errClosed
	}
	return a.display().Loop.Save(path)
}

// Close closes the world and the window. A second call does nothing.
func (a *App) Close() (err error) {
	if a.display().Renderer != nil {
		a.display().Renderer.Close()
	}
	if a.display().Loop != nil {
		err = a.display().Loop.Close()
	}
	a.display().Renderer, a.display().Loop = nil, nil
	a.Window.Close()
	return err
}
