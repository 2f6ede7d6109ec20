package window

import (
	"example.com/farplane/internal/hud"
)

// canvasOverlay shows what an app's Draw puts on the canvas, and the cards of its views.
type canvasOverlay struct {
	app    *App
	canvas Canvas
}

func (o *canvasOverlay) AfterStep(float64) error { return nil }

func (o *canvasOverlay) BeforeDraw() {
	d := o.app.display()
	d.State.Brief, d.State.Error = true, ""
	if o.app.Draw == nil {
		return
	}
	l := d.Loop
	o.canvas = Canvas{Scale: hud.Scale(l.Size.X, l.Size.Y, d.Scale), state: &d.State, world: l.World, text: o.canvas.text[:0]}
	for _, pane := range l.Main() {
		o.canvas.begin(pane)
		o.app.Draw(&o.canvas)
	}
}

func (o *canvasOverlay) AfterDraw() {
	d := o.app.display()
	for i, pane := range d.Loop.Panes {
		if d.Graph || pane.Inset() || len(d.Loop.Main()) > 1 {
			d.AddCard(i)
		}
	}
}
