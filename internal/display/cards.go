package display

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

// StrategyKind returns a strategy's name without its value.
func StrategyKind(s origin.Strategy) string {
	kind, _, _ := strings.Cut(fmt.Sprint(s), ":")
	return kind
}

// card is what the HUD keeps for one pane of the loop.
type card struct {
	*loop.Pane
	strategy    origin.Strategy // that the title and the errors belong to
	title, note string
	drift       float64          // that the note gives, if the pane stores float32
	meter       *meter.Meter     // nil while there is no graph
	renderer    *render.Renderer // that the meter reads
	errors      hud.History
}

// card returns the record for one of the loop's panes. It starts afresh if that or its strategy has changed.
func (d *Display) card(index int) *card {
	known, now := &d.cards[index], d.Loop.Panes[index]
	if strategy := now.View.Frame().Strategy(); known.Pane != now || !equal.Strategies(known.strategy, strategy) {
		*known = card{Pane: now, strategy: strategy, title: fmt.Sprint(strategy), note: notes[StrategyKind(strategy)]}
	}
	return known
}

// Measure adds the last Advance to each main pane's graph, or if Graph is false, forgets the graphs.
// The renderer must have begun a picture.
func (d *Display) Measure() error {
	l, r := d.Loop, d.Renderer
	clear(d.cards[len(l.Panes):])
	for i := range l.Main() {
		p := d.card(i)
		if !d.Graph {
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

// AddCard has the HUD show the card of one of the loop's panes, with its graph if that is being measured.
func (d *Display) AddCard(index int) {
	p := d.card(index)
	if stored, is := p.View.Storage.(*storage.Float32); is {
		if drift := stored.Drift(); drift != p.drift || !strings.HasPrefix(p.note, "float32") {
			p.drift, p.note = drift, "float32, drift "+units.Length(drift)
		}
	}
	v := describe(d.Loop.World, p.Pane)
	v.Strategy, v.Note = p.title, cmp.Or(v.Note, p.note)
	if p.meter != nil {
		v.Errors = &p.errors
	}
	d.State.Views = append(d.State.Views, v)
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
