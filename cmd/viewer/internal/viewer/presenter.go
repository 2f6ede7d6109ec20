package viewer

import (
	"cmp"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/hud"
	"example.com/farplane/internal/loop"
	"example.com/farplane/internal/readout"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

// Overlay is how much of the HUD is shown.
type Overlay uint8

// The overlays.
const (
	Bare     Overlay = iota // only the aids that were asked for; a tour moves the camera and no more
	Captions                // also the names of two halves, and a tour's captions, splits and aids
	FullHUD                 // also every figure
)

// Presenter runs a loop, and draws the HUD and the aids over its pictures.
type Presenter struct {
	Loop    *loop.Loop
	Name    string // of the scene
	Overlay Overlay
	Aids    Aids
	// KeepSplit keeps the loop's strategies, whatever the tour asks for.
	KeepSplit bool

	// state is what the HUD shows. The presenter writes what it knows of the world,
	// and leaves the user's settings and messages to a session.
	state   hud.State
	scale   float64 // the display's pixels for each window unit
	readout readout.Readout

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

// Advance steps the world by dt seconds, and makes the next picture's draw lists.
func (p *Presenter) Advance(dt float64) error { return p.advance(dt, dt) }

// advance is Advance for a world whose clock runs apart from the user's, as in a pause.
func (p *Presenter) advance(dt, elapsed float64) error {
	p.Loop.World.Streaming.ColorByLevel = p.shown()&Levels != 0
	if err := p.Loop.Advance(dt); err != nil {
		return err
	}
	p.state.Now += time.Duration(elapsed * float64(time.Second))
	p.speed.watch(p.Loop.World.Camera, elapsed)
	return p.followTour()
}

func (p *Presenter) followTour() error {
	leg, touring := p.Loop.World.Leg()
	if !touring || p.Overlay == Bare {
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

// Draw draws the picture of the last Advance.
func (p *Presenter) Draw(r *render.Renderer) error {
	shaderErr, err := p.draw(r)
	return cmp.Or(err, shaderErr)
}

// draw is Draw, but returns a mistake in a user's shader apart, as [loop.Loop.DrawLive] does.
func (p *Presenter) draw(r *render.Renderer) (shaderErr, err error) {
	s := &p.state
	s.Labels, s.Insets = s.Labels[:0], s.Insets[:0]
	p.occlusion.frame++
	for i, pane := range p.Loop.Main() {
		p.addGuides(pane, &p.targets[i])
	}
	if shaderErr, err = p.Loop.DrawLive(r); err != nil {
		return nil, err
	}
	if err := p.measure(r); err != nil {
		return nil, err
	}
	if p.shown()&Magnifier != 0 {
		p.magnify(r)
	}
	p.describe()
	return shaderErr, p.readout.Draw(p.Loop, r, s, p.scale)
}

// measure adds this frame to each graph. The renderer must have begun a picture.
func (p *Presenter) measure(r *render.Renderer) error {
	return p.readout.Measure(p.Loop, r, p.shown()&Graph != 0)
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
