package scene

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

// World is a universe of objects, with a camera and a clock.
type World struct {
	Camera      Camera
	Environment Environment
	Sites       []Site
	// Strategy is the one that the scene asks for. A view may use another.
	Strategy origin.Strategy
	// Inset, if not nil, is a second point of view that the scene wants shown beside the first.
	Inset *Site
	// Notes is data of the program's own, which is kept in saves.
	Notes []byte
	// RealTime lets physics and streaming fall behind, on their own goroutines, rather
	// than hold up Step. Without it they run in lockstep, and a run repeats exactly.
	RealTime bool
	// Warnings say what was ignored or assumed while the world was loaded.
	Warnings []string

	store
	// stage is a node at the point that the scene calls (0, 0, 0). The ground, and
	// all else that is fixed to the world and is not an object, is measured from it.
	stage   hp.Transform
	time    float64
	jumps   uint64 // teleports so far
	flight  flight
	tour    []Leg
	systems []system
	smokes  uint64 // how many have been added
	closed  bool

	// These are among the systems, and are nil until something needs them.
	zones    *zoneSystem
	doorways *doorways
	terrain  *terrain

	scopes     []*scope // the id of each is its index plus one
	globes     []globe
	earthLevel float64 // metres from the ellipsoid up to the Earth's drawn surface

	models map[hp.Transform]modelFacts
	route  route   // along the first track
	points int     // of all tracks
	length float64 // likewise, in metres

	provenance
}

// A system is a part of the world that changes with time. It may also be a
// painter, a keeper, a mortal or an io.Closer. Systems step in the order of their phases.
type system interface {
	phase() phase
	step(w *World, dt float64) error
}

// A keeper is a system with a state that does not follow from the time, and so goes in a save, as JSON.
type keeper interface {
	keep(w *World) ([]byte, error)
	restore(w *World, state []byte) error
}

// A mortal is a system that serves one object, and is spent some time after that is removed.
type mortal interface {
	spent(w *World) bool
}

type phase uint8

const (
	scripted  phase = iota // what is a function of time alone
	simulated              // what reacts to that
	following              // what trails behind both
)

// standing is the eye of someone at the origin.
var standing = mgl64.Vec3{0, 1.7, 0}

// New returns an empty world: the plane under the sky, and a camera standing on it.
func New() *World {
	w := &World{
		Camera:   Camera{Position: standing},
		Strategy: origin.Grid{},
	}
	w.init()
	w.stage = w.addHidden()
	return w
}

// Time returns the seconds that the world has run.
func (w *World) Time() float64 { return w.time }

// Step runs the flight, if there is one, and everything that moves, for dt seconds.
func (w *World) Step(dt float64) error {
	if !(dt >= 0) || math.IsInf(dt, 0) {
		return fmt.Errorf("scene: a step of %v s; use a finite time of zero or more", dt)
	}
	if w.closed {
		return errClosed
	}
	w.time += dt
	if err := w.fly(); err != nil {
		return err
	}
	for p := scripted; p <= following; p++ {
		if err := w.run(p, dt); err != nil {
			return err
		}
	}
	w.dropSpent()
	return nil
}

// dropSpent forgets the systems that have nothing left to do. Those that came with
// the scene stay, since a save knows them by their order.
func (w *World) dropSpent() {
	if loaded := w.roster.loadedSystems(); loaded < len(w.systems) {
		kept := slices.DeleteFunc(w.systems[loaded:], func(s system) bool {
			m, ends := s.(mortal)
			return ends && m.spent(w)
		})
		w.systems = w.systems[:loaded+len(kept)]
	}
}

func (w *World) run(p phase, dt float64) error {
	for _, s := range w.systems {
		if s.phase() == p {
			if err := s.step(w, dt); err != nil {
				return err
			}
		}
	}
	return nil
}

// poseAtStart puts all that is scripted where it is at the present time.
func (w *World) poseAtStart() error { return w.run(scripted, 0) }

// OnStep has f called in every Step, before physics and effects.
func (w *World) OnStep(f func(dt float64) error) { w.systems = append(w.systems, script(f)) }

type script func(dt float64) error

func (script) phase() phase                      { return scripted }
func (s script) step(_ *World, dt float64) error { return s(dt) }

// Datum returns the universe position of the point that the scene calls (0, 0, 0):
// the centre of the ground. It is zero until MoveTo is called.
func (w *World) Datum() mgl64.Vec3 {
	x, y, z, _ := w.nodes.Peek(w.stage.Index())
	return mgl64.Vec3{x, y, z}
}

// MoveTo moves the whole world, ground included, so that the camera is at the
// given universe position. Call it before Fly.
func (w *World) MoveTo(camera mgl64.Vec3) error {
	from, err := w.Camera.UniversePosition()
	if err != nil {
		return err
	}
	if !inRange(camera) {
		return errOutOfRange
	}
	m := move{from, camera}
	if err := w.moveTopLevel(m); err != nil {
		return err
	}
	moveCamera := func(c *Camera) {
		if c.Parent == (hp.Transform{}) {
			c.Position = m.of(c.Position)
		}
	}
	moveCamera(&w.Camera)
	for i := range w.Sites {
		moveCamera(&w.Sites[i].Camera)
	}
	if w.Inset != nil {
		moveCamera(&w.Inset.Camera)
	}
	w.jumps++
	return nil
}

// move takes one universe position to another, and all else along with it.
type move struct {
	From mgl64.Vec3 `json:"from"`
	To   mgl64.Vec3 `json:"to"`
}

func (m move) of(p mgl64.Vec3) mgl64.Vec3 { return p.Sub(m.From).Add(m.To) }

func (w *World) moveTopLevel(m move) error {
	w.roster.follow(w, m)
	for n := range w.nodes.All() {
		if n.Parent() == (hp.Transform{}) {
			x, y, z, _ := w.nodes.Peek(n.Index())
			if err := n.SetPosition(m.of(mgl64.Vec3{x, y, z})); err != nil {
				return err
			}
		}
	}
	return nil
}

// Close stops the world's goroutines and lets renderers free what they hold for it.
// After that, it is an error to step, view or save it.
func (w *World) Close() error {
	var errs []error
	for _, s := range w.systems {
		if c, ok := s.(io.Closer); ok {
			errs = append(errs, c.Close())
		}
	}
	w.systems, w.closed = nil, true
	w.looks.retireAll()
	return errors.Join(errs...)
}

var errClosed = errors.New("scene: the world is closed; load it again, or close it later")

// maxLength keeps every root-relative coordinate within float32's range. It is
// about a thousand times the width of the observable universe.
const maxLength = 1e30

var errOutOfRange = fmt.Errorf("scene: a position must be finite and within %g m of the origin", maxLength)

func inRange(p mgl64.Vec3) bool {
	return math.Abs(p[0]) <= maxLength && math.Abs(p[1]) <= maxLength && math.Abs(p[2]) <= maxLength
}
