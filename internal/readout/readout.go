// Package readout connects a frame loop to the HUD: each pane's card and its error
// graph. The viewer and render/window's App both use it.
package readout

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/internal/equal"
	"example.com/farplane/internal/hud"
	"example.com/farplane/internal/loop"
	"example.com/farplane/internal/units"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/render/meter"
	"example.com/farplane/scene"
	"example.com/farplane/scene/storage"
)

// graphProbes is how many points the live graph measures: enough to find the worst, and cheap.
const graphProbes = 32

// notes say in a few words what each kind of strategy does.
var notes = map[string]string{
	"none": "plain float32", "camera": "every frame", "grid": "cell by cell", "distance": "when far",
	"timer": "by the clock", "teleport": "on a jump", "player": "the world turns", "budget": "when needed", "eye": "on the GPU",
}

// Title returns a strategy's name and value, as in "grid:512m".
func Title(s origin.Strategy) string { return fmt.Sprint(s) }

// Kind returns a strategy's name without its value.
func Kind(s origin.Strategy) string {
	kind, _, _ := strings.Cut(Title(s), ":")
	return kind
}

// Readout keeps what the HUD shows of each pane of a loop. The zero value is ready to use.
type Readout struct {
	hud   hud.HUD
	panes [3]pane
}

// pane is what is kept for one pane of the loop.
type pane struct {
	*loop.Pane
	strategy    origin.Strategy // that the title and the errors belong to
	title, note string
	drift       float64          // that the note gives, if the pane stores float32
	meter       *meter.Meter     // nil while there is no graph
	renderer    *render.Renderer // that the meter reads
	errors      hud.History
}

// pane returns the record for one of the loop's panes. It starts afresh if that or its strategy has changed.
func (o *Readout) pane(l *loop.Loop, index int) *pane {
	known, now := &o.panes[index], l.Panes[index]
	if strategy := now.View.Frame().Strategy(); known.Pane != now || !equal.Strategies(known.strategy, strategy) {
		*known = pane{Pane: now, strategy: strategy, title: Title(strategy), note: notes[Kind(strategy)]}
	}
	return known
}

// Measure adds the last Advance to each main pane's graph, or if graph is false, forgets the graphs.
// The renderer must have begun a picture.
func (o *Readout) Measure(l *loop.Loop, r *render.Renderer, graph bool) error {
	clear(o.panes[len(l.Panes):])
	for i := range l.Main() {
		p := o.pane(l, i)
		if !graph {
			p.meter = nil
			p.errors.Reset()
			continue
		}
		if p.meter == nil || p.renderer != r {
			p.meter, p.renderer = meter.New(r, l.World, p.View), r
			p.meter.Probes = graphProbes
		}
		reading, err := p.meter.Measure(p.List)
		if err != nil {
			return err
		}
		if reading.Probes > 0 { // a view of the sky proves nothing
			p.errors.Add(reading.Error, reading.Rebased)
		}
	}
	return nil
}

// Card returns the card of one of the loop's panes, with its graph if that is being measured.
func (o *Readout) Card(l *loop.Loop, index int) hud.View {
	p := o.pane(l, index)
	if stored, is := p.View.Storage.(*storage.Float32); is {
		if drift := stored.Drift(); drift != p.drift || !strings.HasPrefix(p.note, "float32") {
			p.drift, p.note = drift, "float32, drift "+units.Length(drift)
		}
	}
	v := describe(l.World, p.Pane)
	v.Strategy, v.Note = p.title, cmp.Or(v.Note, p.note)
	if p.meter != nil {
		v.Errors = &p.errors
	}
	return v
}

// describe returns the state of a pane's root.
func describe(w *scene.World, p *loop.Pane) hud.View {
	frame, eye := p.View.Home().Frame, p.List.Camera.Eye.M
	x, y, z := math.Abs(float64(eye[0])), math.Abs(float64(eye[1])), math.Abs(float64(eye[2]))
	v := hud.View{
		Cell: frame.Origin().Cell, Rebases: int64(frame.Shifts()),
		RootDistance: mgl64.Vec3{x, y, z}.Len(),
		Step:         hp.Step32(max(x, y, z, 1)), // with the root at the eye, that of something a metre off
	}
	if anchor := frame.Root().Anchor; anchor != (hp.Transform{}) {
		v.Anchor = cmp.Or(w.Name(anchor), "an object")
	}
	if p.View.Home().Pinned {
		v.Note = "pinned"
	}
	if p.Inset() {
		v.Picture, v.Note = p.Area, w.Inset.Name
	}
	return v
}

// Draw lays the HUD over the loop's picture. Scale is the display's pixels for each window unit.
func (o *Readout) Draw(l *loop.Loop, r *render.Renderer, s *hud.State, scale float64) error {
	for _, panel := range o.hud.Layout(s, l.Size.X, l.Size.Y, max(scale, 1)) {
		if err := r.Overlay(panel.Image, panel.At, panel.Version); err != nil {
			return err
		}
	}
	return nil
}
