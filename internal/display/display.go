// Package display runs a frame loop and draws it with a HUD. It is the part of a frame that
// render/window's App shares with the viewer's shots and recordings, which have no window.
package display

import (
	"errors"
	"slices"
	"time"

	"example.com/farplane/internal/hud"
	"example.com/farplane/internal/loop"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

// Overlay decides what is shown over the world: an App's canvas, or the viewer's HUD.
type Overlay interface {
	// AfterStep is called when the draw lists are made. Elapsed is the user's seconds, which pass in a pause too.
	AfterStep(elapsed float64) error
	// BeforeDraw may add lines to the views, and anything to the HUD's state.
	BeforeDraw()
	// AfterDraw may read the picture of the world, and add to the HUD's state.
	AfterDraw()
}

// Display is a loop, its renderer and its HUD.
type Display struct {
	Loop     *loop.Loop
	Renderer *render.Renderer
	Overlay  Overlay
	// State is what the HUD shows. Its views, labels, cards, texts, insets and rows last for one frame.
	State hud.State
	Scale float64 // the screen's pixels for each window unit; 0 means 1
	Graph bool    // measure each main pane's error

	// RealTime says that a user is watching: worlds do not wait for physics
	// or streaming, and a mistake in a shader is shown, not returned.
	RealTime bool
	// OnError, unless nil, is told of a step that failed and was taken back, and once of each mistake in a shader.
	OnError func(error)

	hud          hud.HUD
	cards        [3]card // for two halves and an inset
	lastGood     viewpoint
	shaderErrors []string // that OnError has been told of, in this world
}

// SetLoop shows a loop in place of the one before, which it closes.
func (d *Display) SetLoop(l *loop.Loop) error {
	last := d.Loop
	d.Loop, d.shaderErrors, l.World.RealTime = l, nil, d.RealTime
	d.lastGood.keep(l)
	if last == nil {
		return nil
	}
	return last.Close()
}

// Advance steps the world by dt seconds, while elapsed seconds pass for the user, and makes the draw lists.
func (d *Display) Advance(dt, elapsed float64) error {
	err := d.step(dt, elapsed)
	if err != nil && d.OnError != nil {
		// The camera may have gone where the strategy has no cell for it.
		good := d.lastGood
		d.Loop.World.Teleport(good.camera)
		restored := d.Loop.SetStrategies(good.strategies[:good.count]...)
		if d.OnError(err); d.Loop == nil { // it has closed the app
			return err
		}
		err = errors.Join(restored, d.step(0, 0))
	}
	if err == nil {
		d.lastGood.keep(d.Loop)
	}
	return err
}

func (d *Display) step(dt, elapsed float64) error {
	if err := d.Loop.Advance(dt); err != nil {
		return err
	}
	d.State.Now += time.Duration(elapsed * float64(time.Second))
	return d.Overlay.AfterStep(elapsed)
}

// Draw draws the picture of the last Advance, and the HUD over it.
func (d *Display) Draw() error {
	s := &d.State
	s.Views, s.Labels, s.Cards, s.Texts, s.Insets, s.Rows = s.Views[:0], s.Labels[:0], s.Cards[:0], s.Texts[:0], s.Insets[:0], s.Rows[:0]
	d.Overlay.BeforeDraw()
	shaderErr, err := d.Loop.DrawLive(d.Renderer)
	if err != nil {
		return err
	}
	if shaderErr != nil && d.OnError == nil {
		if !d.RealTime {
			return shaderErr
		}
		s.Error = shaderErr.Error()
	}
	if err := d.Measure(); err != nil {
		return err
	}
	d.Overlay.AfterDraw()
	for _, panel := range d.hud.Layout(s, d.Loop.Size.X, d.Loop.Size.Y, max(d.Scale, 1)) {
		if err := d.Renderer.Overlay(panel.Image, panel.At, panel.Version); err != nil {
			return err
		}
	}
	if shaderErr != nil && d.OnError != nil {
		d.reportOnce(shaderErr)
	}
	return nil
}

func (d *Display) reportOnce(shaderErr error) {
	if text := shaderErr.Error(); !slices.Contains(d.shaderErrors, text) {
		d.shaderErrors = append(d.shaderErrors, text)
		d.OnError(shaderErr)
	}
}

// viewpoint is what a frame was drawn with.
type viewpoint struct {
	camera     scene.Camera
	strategies [2]origin.Strategy
	count      int
}

func (v *viewpoint) keep(l *loop.Loop) {
	*v = viewpoint{camera: l.World.Camera, count: len(l.Main())}
	for i, pane := range l.Main() {
		v.strategies[i] = pane.View.Frame().Strategy()
	}
}

// Owner is embedded in a public type, so that this module can reach that type's display and other modules cannot.
type Owner struct{ display Display }

func (o *Owner) owned() *Display { return &o.display }

// Of returns the display of a value that embeds an [Owner].
func Of(owner interface{ owned() *Display }) *Display { return owner.owned() }
