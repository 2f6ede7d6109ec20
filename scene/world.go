package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/sources"
	"example.com/farplane/scene/internal/spatial"
	"example.com/farplane/scene/stream"
)

// World is a universe of objects, with a camera and a clock. Make one with [New] or [Load].
type World struct {
	// Camera is moved by the world's [Driver], if it has one.
	Camera      Camera
	Environment Environment
	Sites       []Site
	// Labels are names for a program to show beside objects, such as those of a track's waypoints.
	Labels []Label
	// Strategy is the one that the scene asks for. A view may use another.
	Strategy origin.Strategy
	// Split, if not empty, is the strategies that the scene wants the viewer to open with, side by side.
	Split []origin.Strategy
	// Inset, if not nil, is a second point of view that the scene wants shown beside the first.
	Inset *Site
	// Notes is data of the program's own, which is kept in saves.
	Notes []byte
	// SaveAdded makes saves keep what the program has added: objects with their meshes and materials,
	// scopes, zones, effects, the Environment, and the state of each [Saver]. New sets it, and so does
	// resuming such a save. A program that sets it must not add those things again after resuming.
	SaveAdded bool
	// RealTime lets physics and streaming fall behind, on their own goroutines, rather
	// than hold up Step. Without it they run in lockstep, and a run repeats exactly.
	RealTime bool
	// Warnings say what was ignored or assumed while the world was loaded.
	Warnings []string

	// Streaming says how much detail its sources draw, and in how much memory.
	Streaming stream.Options

	store spatial.Store
	// stage is a node at the point that the scene calls (0, 0, 0). The ground, and
	// all else that is fixed to the world and is not an object, is measured from it.
	stage        hp.Transform
	earthLevel   float64  // metres from the ellipsoid up to the Earth's drawn surface
	restingLevel float64  // where loading put that surface, before any tile lowered it
	scopes       []*scope // the id of each is its index plus one
	scopeIDs     map[string]uint64
	scopeKeys    map[hp.Transform]string // by node
	declared     map[hp.Transform]declaredContents

	time    float64
	steps   uint64
	closed  bool
	control cameraControl

	extensions extensions
	sources    sources.Set

	provenance
}

// standing is the eye of someone at the origin.
var standing = mgl64.Vec3{0, 1.7, 0}

// New returns an empty world: the plane under the sky, and a camera standing on it.
func New() *World {
	w := newWorld()
	w.SaveAdded = true
	w.takeBaseline(nil, fieldMembers{})
	return w
}

// newWorld returns a world that is still being loaded.
func newWorld() *World {
	w := &World{
		Camera:   Camera{Position: standing},
		Strategy: origin.Grid{},
	}
	w.store.Init()
	w.sources.Init(&w.store, w.ScopeOf)
	w.stage, _ = w.store.AddHidden(hp.Transform{}, hp.Pose{}, &spatial.Appearance{}) // the identity at the top level is never refused
	w.addGlobes()
	return w
}

// Time returns the seconds that the world has run.
func (w *World) Time() float64 { return w.time }

// Step runs the systems and the camera's driver for dt seconds.
func (w *World) Step(dt float64) error {
	if !(dt >= 0) || math.IsInf(dt, 0) {
		return fmt.Errorf("scene: a step of %v s; use a finite time of zero or more", dt)
	}
	if err := w.usable(); err != nil {
		return err
	}
	if err := w.sources.Sweep(); err != nil {
		return err
	}
	w.holdCamera()
	w.time += dt
	w.steps++
	for phase := Scripted; phase <= Following; phase++ {
		if d := w.Driver(); d != nil && phase == Following {
			if err := d.Drive(&w.Camera, dt); err != nil {
				return err
			}
			w.holdCamera()
		}
		if err := w.run(phase, dt); err != nil {
			return err
		}
		w.holdCamera()
	}
	w.control.teleported = false
	return errors.Join(w.extensions.dropExpired(), w.sources.Sweep())
}

// poseAtStart puts all that is scripted where it is at the present time.
func (w *World) poseAtStart() error { return w.run(Scripted, 0) }

// Datum returns the universe position of the point that the scene calls (0, 0, 0):
// the centre of the ground. It is zero until MoveTo is called.
func (w *World) Datum() mgl64.Vec3 {
	position, _ := w.stage.Position() // it fails only for a zero World
	return position
}

// MoveTo moves the whole world, ground included, so that the camera is at the
// given universe position. Call it before Fly.
func (w *World) MoveTo(camera mgl64.Vec3) error {
	from, err := w.Camera.UniversePosition()
	if err := cmp.Or(w.usable(), err); err != nil {
		return err
	}
	if !geom.InRange(camera) {
		return geom.ErrOutOfRange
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
	w.Teleport(w.Camera)
	return nil
}

// move takes one universe position to another, and all else along with it.
type move struct {
	From mgl64.Vec3 `json:"from"`
	To   mgl64.Vec3 `json:"to"`
}

func (m move) of(p mgl64.Vec3) mgl64.Vec3 { return p.Sub(m.From).Add(m.To) }

func (w *World) moveTopLevel(m move) error {
	w.baseline.follow(w, m)
	for n := range w.store.Nodes.All() {
		if n.Parent() == (hp.Transform{}) {
			x, y, z, _ := w.store.Nodes.Peek(n.Index())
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
	w.closed = true
	err := errors.Join(w.sources.Close(), w.extensions.close())
	w.store.RetirePrimitives()
	return err
}

// usable refuses a world that is closed, or was not made by New.
func (w *World) usable() error {
	switch {
	case w == nil || w.stage == hp.Transform{}:
		return errors.New("scene: the world is nil or zero; make one with New or Load")
	case w.closed:
		return errClosed
	}
	return nil
}

var errClosed = errors.New("scene: the world is closed; load it again, or close it later")
