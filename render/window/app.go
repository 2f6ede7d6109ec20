package window

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/hud"
	"example.com/farplane/internal/loop"
	"example.com/farplane/internal/readout"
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
	// Paused stops the world's clock. The camera can still be moved.
	Paused bool
	// Graph shows each view's error in pixels over time, measured on the GPU.
	Graph bool

	loop     *loop.Loop // nil once closed
	renderer *render.Renderer
	readout  readout.Readout
	state    hud.State
	canvas   Canvas
	headless bool
}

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
	a := &App{Window: w, headless: o.Headless}
	if err = a.SetQuality(render.Auto); err == nil {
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
// A [render.ShaderError] is written on the picture, but in a headless app it is returned.
func (a *App) Frame(in *Input) error {
	if err := a.advance(in); err != nil {
		return err
	}
	if err := a.draw(); err != nil {
		return err
	}
	return a.Show(a.renderer)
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
	if a.loop == nil {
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
		if a.loop == nil {
			return fmt.Errorf("%w, or call Quit in place of Close in Update", errClosed)
		}
	}
	if a.Controls != nil {
		pilot.Steer(a.loop.World, a.Controls(in))
	} else {
		pilot.Steer(a.loop.World, in.Controls())
	}
	dt := in.Seconds()
	a.state.Now += time.Duration(dt * float64(time.Second))
	if a.Paused {
		dt = 0
	}
	a.loop.Size = a.Size()
	return a.loop.Advance(dt)
}

func (a *App) draw() error {
	l, s := a.loop, &a.state
	s.Views, s.Labels, s.Cards, s.Texts, s.Brief = s.Views[:0], s.Labels[:0], s.Cards[:0], s.Texts[:0], true
	if a.Draw != nil {
		a.canvas = Canvas{Scale: hud.Scale(l.Size.X, l.Size.Y, a.Scale()), state: s, world: l.World, text: a.canvas.text[:0]}
		for _, pane := range l.Main() {
			a.canvas.begin(pane)
			a.Draw(&a.canvas)
		}
	}
	shaderErr, err := l.DrawLive(a.renderer)
	if err != nil {
		return err
	}
	if s.Error = ""; shaderErr != nil {
		if a.headless {
			return shaderErr
		}
		s.Error = shaderErr.Error()
	}
	if err := a.readout.Measure(l, a.renderer, a.Graph); err != nil {
		return err
	}
	for i, pane := range l.Panes {
		if a.Graph || pane.Inset() || len(l.Main()) > 1 {
			s.Views = append(s.Views, a.readout.Card(l, i))
		}
	}
	return a.readout.Draw(l, a.renderer, s, a.Scale())
}

// World returns the world that is shown, or nil once the app is closed.
func (a *App) World() *scene.World {
	if a.loop == nil {
		return nil
	}
	return a.loop.World
}

// SetWorld shows another world, and closes the one before. A split screen stays, unless the
// world is from a save, which has its own. If the world cannot be shown, the one before stays.
func (a *App) SetWorld(world *scene.World) error {
	switch {
	case a.renderer == nil:
		return errClosed
	case world == nil:
		return errors.New("window: the world is nil; make one with scene.New or scene.Load")
	case world == a.World():
		return nil
	}
	var split []origin.Strategy
	if a.loop != nil && len(a.loop.Main()) > 1 && !world.Resumed() {
		split = a.loop.Strategies()
	}
	next, err := loop.New(world, a.Size(), split...)
	if err != nil {
		return err
	}
	last := a.loop
	a.loop, world.RealTime = next, !a.headless
	if last == nil {
		return nil
	}
	return last.Close()
}

// Split shows the world under two strategies, side by side. With one strategy
// there is one view, and with none that view has the world's own.
func (a *App) Split(strategies ...origin.Strategy) error {
	switch {
	case a.loop == nil:
		return errClosed
	case len(strategies) > 2:
		return fmt.Errorf("window: the screen splits in two, not in %d; give at most two strategies", len(strategies))
	case slices.Contains(strategies, nil):
		return errors.New("window: a strategy is nil; use one of package origin, such as origin.Grid{}")
	}
	return a.loop.SetStrategies(strategies...)
}

// SetQuality trades looks for speed. An app starts with [render.Auto].
func (a *App) SetQuality(quality render.Quality) error {
	if a.context == nil {
		return errClosed
	}
	r, err := render.New(render.Options{ProcAddress: a.ProcAddress, Quality: quality})
	if err != nil {
		return err
	}
	if a.renderer != nil {
		a.renderer.Close()
	}
	a.renderer = r
	return nil
}

// Pick returns what the last frame shows at a pixel of the window, such as that of a [Click].
func (a *App) Pick(at mgl64.Vec2) (hit scene.Hit, found bool) {
	if a.loop != nil {
		if pane := a.loop.PaneAt(at); pane != nil {
			return pane.Pick(at)
		}
	}
	return scene.Hit{}, false
}

// Picture returns the last frame that was drawn.
func (a *App) Picture() (*image.RGBA, error) {
	if a.renderer == nil {
		return nil, errClosed
	}
	return a.renderer.Picture()
}

// Save writes the world and its views to a file, as [scene.World.Save] does. Call it in Update, or between frames.
func (a *App) Save(path string) error {
	if a.loop == nil {
		return errClosed
	}
	return a.loop.Save(path)
}

// Close closes the world and the window. A second call does nothing.
func (a *App) Close() (err error) {
	if a.renderer != nil {
		a.renderer.Close()
	}
	if a.loop != nil {
		err = a.loop.Close()
	}
	a.renderer, a.loop = nil, nil
	a.Window.Close()
	return err
}
