package viewer

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/display"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
)

// Detail is how much of the HUD is shown.
type Detail uint8

// The levels of detail.
const (
	Bare     Detail = iota // only the aids that were asked for; a tour moves the camera and no more
	Captions               // also the names of two halves, and a tour's captions, splits and aids
	FullHUD                // also every figure
)

// Presenter is the viewer's overlay on a display: the HUD, the aids and the tour's captions.
// It writes what it knows of the world, and leaves the user's settings and messages to a session.
type Presenter struct {
	*display.Display
	Name   string // of the scene
	Detail Detail
	Aids   Aids
	// KeepSplit keeps the loop's strategies, whatever the tour asks for.
	KeepSplit bool

	tour      tour
	speed     speedometer
	rows      rows
	streamed  streamed
	aim       mgl64.Vec2 // of the magnifier, from the middle of a pane, in pane heights
	picked    picked
	ruler     ruler
	timeline  timeline
	occlusion occlusion
	labels    latticeLabels
	targets   [2]latticeTarget // one for each main pane
}

// tour is the leg being followed.
type tour struct {
	aids   Aids
	split  []origin.Strategy // the leg's
	before []origin.Strategy // what legs without a split go back to
}

// AfterStep implements [display.Overlay].
func (p *Presenter) AfterStep(elapsed float64) error {
	p.speed.watch(p.Loop.World.Camera, elapsed)
	err := p.followTour()
	p.Graph = p.shown()&Graph != 0
	return err
}

// beforeStep sets up the aid that changes the draw lists themselves.
func (p *Presenter) beforeStep() { p.Loop.World.Streaming.ColorByLevel = p.shown()&Levels != 0 }

func (p *Presenter) followTour() error {
	leg, touring := p.Loop.World.Leg()
	if !touring || p.Detail == Bare {
		p.tour, p.State.Caption = tour{}, ""
		return nil
	}
	p.State.Caption, p.tour.aids = leg.Caption, 0
	for _, name := range leg.Show {
		p.tour.aids |= aidNamed(name)
	}
	if p.KeepSplit || slices.Equal(leg.Split, p.tour.split) {
		return nil
	}
	if p.tour.before == nil {
		p.tour.before = p.Loop.Strategies()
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

// shown returns the aids that the user and the tour want.
func (p *Presenter) shown() Aids { return p.Aids | p.tour.aids }

// BeforeDraw implements [display.Overlay].
func (p *Presenter) BeforeDraw() {
	p.occlusion.frame++
	for i, pane := range p.Loop.Main() {
		p.addGuides(pane, &p.targets[i])
	}
}

// AfterDraw implements [display.Overlay].
func (p *Presenter) AfterDraw() {
	if p.shown()&Magnifier != 0 {
		p.magnify()
	}
	p.describe()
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
