package viewer

import (
	"image"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/hud"
	"example.com/farplane/internal/loop"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/render/meter"
	"example.com/farplane/scene"
)

// Dress is how much is written over the picture.
type Dress uint8

// The amounts of dress.
const (
	Bare     Dress = iota // only the aids that were asked for; a tour moves the camera and no more
	Captions              // also the names of two halves, and a tour's captions, splits and aids
	FullHUD               // also every figure
)

// graphProbes is how many points the live graph measures: enough to find the worst, and cheap.
const graphProbes = 32

// Presenter runs a loop, and draws the HUD and the aids over its pictures.
type Presenter struct {
	Loop  *loop.Loop
	Name  string // of the scene
	Dress Dress
	Aids  Aids
	// KeepSplit keeps the loop's strategies, whatever the tour asks for.
	KeepSplit bool

	// state is what the HUD shows. The presenter writes what it knows of the world,
	// and leaves the user's settings and messages to a session.
	state hud.State
	scale float64 // the display's pixels for each window unit
	hud   hud.HUD

	panes  [3]pane
	tour   tour
	pace   speedometer
	rows   rows
	aim    mgl64.Vec2 // of the magnifier, from the middle of a pane, in pane heights
	picked picked
	labels latticeLabels
}

// pane is what the presenter keeps for one pane of the loop.
type pane struct {
	*loop.Pane
	strategy    origin.Strategy // that the title and the errors are of
	title, note string
	meter       *meter.Meter
	renderer    *render.Renderer // that the meter reads
	errors      hud.History
	gaze        gaze
}

// tour is the leg being followed.
type tour struct {
	aids   Aids
	split  []origin.Strategy // the leg's
	before []origin.Strategy // what legs without a split go back to
}

// Advance steps the world by dt seconds, and makes the next picture's draw lists.
func (p *Presenter) Advance(dt float64) error { return p.advance(dt, dt) }

// advance is Advance for a world whose clock runs apart from the user's, as in a pause.
func (p *Presenter) advance(dt, elapsed float64) error {
	if err := p.Loop.Advance(dt); err != nil {
		return err
	}
	p.state.Now += time.Duration(elapsed * float64(time.Second))
	p.pace.watch(p.Loop.World.Camera, elapsed)
	return p.followTour()
}

func (p *Presenter) followTour() error {
	leg, touring := p.Loop.World.Leg()
	if !touring || p.Dress == Bare {
		p.tour, p.state.Caption = tour{}, ""
		return nil
	}
	p.state.Caption, p.tour.aids = leg.Caption, 0
	for _, name := range leg.Show {
		p.tour.aids |= aidNamed(name)
	}
	if p.KeepSplit || slices.Equal(leg.Split, p.tour.split) {
		return nil
	}
	if p.tour.before == nil {
		p.tour.before = p.strategies()
	}
	wanted := leg.Split
	if p.tour.split = leg.Split; len(wanted) == 0 {
		wanted = p.tour.before
	}
	if err := p.Loop.SetStrategies(wanted...); err != nil {
		return err
	}
	return p.Loop.Advance(0)
}

// strategies returns that of each main pane.
func (p *Presenter) strategies() (all []origin.Strategy) {
	for _, pane := range p.Loop.Main() {
		all = append(all, pane.View.Frame().Strategy())
	}
	return all
}

// shown returns the aids that the user and the tour want.
func (p *Presenter) shown() Aids { return p.Aids | p.tour.aids }

// Draw draws the picture of the last Advance.
func (p *Presenter) Draw(r *render.Renderer) error {
	s := &p.state
	s.Labels, s.Insets = s.Labels[:0], s.Insets[:0]
	panes := p.meetPanes()
	main := panes[:len(p.Loop.Main())]
	for i := range main {
		p.addGuides(&main[i])
	}
	if err := p.Loop.Draw(r); err != nil {
		return err
	}
	if err := p.measureAll(r); err != nil {
		return err
	}
	if p.shown()&Magnifier != 0 {
		p.magnify(r, main)
	}
	p.describe(panes)
	for _, panel := range p.hud.Layout(s, p.Loop.Size.X, p.Loop.Size.Y, max(p.scale, 1)) {
		if err := r.Overlay(panel.Image, panel.At, panel.Version); err != nil {
			return err
		}
	}
	return nil
}

// meetPanes returns a pane for each of the loop's, afresh where that or its strategy has changed.
func (p *Presenter) meetPanes() []pane {
	for i, now := range p.Loop.Panes {
		if known, strategy := &p.panes[i], now.View.Frame().Strategy(); known.Pane != now || known.strategy != strategy {
			*known = pane{Pane: now, strategy: strategy, title: titleOf(strategy), note: notes[kindOf(strategy)]}
		}
	}
	clear(p.panes[len(p.Loop.Panes):])
	return p.panes[:len(p.Loop.Panes)]
}

// measureAll adds this frame to each graph. The renderer must have begun a picture.
func (p *Presenter) measureAll(r *render.Renderer) error {
	for i := range p.meetPanes()[:len(p.Loop.Main())] {
		if err := p.measure(r, &p.panes[i]); err != nil {
			return err
		}
	}
	return nil
}

func (p *Presenter) measure(r *render.Renderer, pane *pane) error {
	if p.shown()&Graph == 0 {
		pane.meter = nil
		pane.errors.Reset()
		return nil
	}
	if pane.meter == nil || pane.renderer != r {
		pane.meter, pane.renderer = meter.New(r, p.Loop.World, pane.View), r
		pane.meter.Probes = graphProbes
	}
	reading, err := pane.meter.Measure(pane.List)
	if err != nil {
		return err
	}
	if reading.Probes > 0 { // a view of the sky proves nothing
		pane.errors.Add(reading.Error, reading.Rebased)
	}
	return nil
}

// paneAt returns the topmost pane that holds a pixel, or nil.
func (p *Presenter) paneAt(at mgl64.Vec2) *loop.Pane {
	for _, pane := range slices.Backward(p.Loop.Panes) {
		if image.Pt(int(at[0]), int(at[1])).In(pane.Area) {
			return pane
		}
	}
	return nil
}

// rightmost returns the main pane that the strategy keys act on.
func (p *Presenter) rightmost() *loop.Pane {
	main := p.Loop.Main()
	return main[len(main)-1]
}

// speedometer measures how fast a camera moves through its parent's space.
type speedometer struct {
	last   scene.Camera
	seen   bool
	speeds [2]float64 // of the last two frames
}

func (s *speedometer) watch(c scene.Camera, dt float64) {
	if s.seen && dt > 0 && c.Parent == s.last.Parent {
		s.speeds = [2]float64{s.speeds[1], c.Position.Sub(s.last.Position).Len() / dt}
	}
	s.last, s.seen = c, true
}

// speed is the lesser of the last two, since a teleport is no speed.
func (s *speedometer) speed() float64 { return min(s.speeds[0], s.speeds[1]) }
