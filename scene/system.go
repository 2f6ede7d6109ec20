package scene

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/save"
	"example.com/farplane/scene/paint"
	"example.com/farplane/scene/physics"
)

// A System is a part of a world that changes with time. It may also implement
// [Painter], [Saver], [Expirer], [Raycaster], [HeightProvider], [SunProvider],
// [GravityProvider] or [io.Closer], and so may a [Source].
type System interface {
	// Step brings the system to a time of the world's clock, dt seconds after its last step.
	Step(time, dt float64) error
}

// Phase says when a system steps. Those of one phase step in the order in which they were added.
type Phase = core.Phase

// The phases, in order. The camera's [Driver] runs between Simulated and Following.
const (
	Scripted  = core.Scripted  // what is a function of time alone
	Simulated = core.Simulated // what reacts to that, such as physics
	Following = core.Following // what trails behind both, such as smoke
)

// A Painter adds effects to each draw list.
type Painter interface {
	Paint(c *paint.Canvas)
}

// A Saver has a state that does not follow from the time, and so goes in a save.
// In a world that has resumed, a Saver that the program adds again is given its state at once.
type Saver interface {
	// SaveName returns the name that saves know it by. Savers with the same name are told apart by the order in which they were added.
	SaveName() string
	// SaveState returns the state, as JSON.
	SaveState() ([]byte, error)
	RestoreState(state []byte) error
}

// An Expirer is removed, and closed, after the first step that leaves it expired.
type Expirer interface {
	Expired() bool
}

// A Raycaster has surfaces that are not meshes, for rays, picking and for the budget strategy to find.
type Raycaster interface {
	// Clearance returns a distance that none of its surfaces in a scope is nearer to an eye than.
	Clearance(eye hp.Root, scope string) float64
	// Cast returns the first surface along a unit vector of the eye's space: its object, if it has one,
	// the point in that object's space, the normal in the eye's, and the distance, which is +Inf for a miss.
	Cast(eye hp.Root, scope string, ray mgl64.Vec3) (object hp.Transform, local, normal mgl64.Vec3, distance float64)
}

// A HeightProvider is ground with relief, which [World.Height] measures from and flights keep clear of.
type HeightProvider interface {
	// HeightAt returns the ground's Y under a point, or -Inf if there is none. Both are
	// in a source's own space, or for a system from the world's datum.
	HeightAt(p mgl64.Vec3) float64
	// Relief returns about how high its peaks are, in metres.
	Relief() float64
}

// A HeightFieldProvider is a source that is a [HeightProvider] of triangles on a square grid. Rays meet it, and
// [World.AddMeshSolid] makes it solid, everywhere and with nothing loaded.
type HeightFieldProvider interface {
	// HeightField returns the ground in the source's own space.
	HeightField() physics.HeightField
}

// A SunProvider may light a scope in place of the Sun of its [Environment].
type SunProvider interface {
	// SunDirection returns the unit vector from an eye toward the light, in the universe.
	SunDirection(eye hp.Root, scope string) (toward mgl64.Vec3, shines bool)
}

// A GravityProvider tells [World.Up] which way is up.
type GravityProvider interface {
	// UpIn returns the unit vector against gravity at a point of a node's space, if there is gravity there.
	UpIn(node hp.Transform, position mgl64.Vec3) (up mgl64.Vec3, found bool)
}

// AddSystem has a system step in a phase of each [World.Step], until remove is called or it expires.
func (w *World) AddSystem(phase Phase, s System) (remove func() error, err error) {
	switch {
	case s == nil:
		return nil, errors.New("scene: the system is nil; give one with a Step method")
	case phase > Following:
		return nil, fmt.Errorf("scene: there is no phase %d; use Scripted, Simulated or Following", phase)
	}
	if err := usable(w); err != nil {
		return nil, err
	}
	if err := save.Claim(&w.core, s); err != nil {
		return nil, err
	}
	e := w.core.Extend(phase, s)
	return func() error { return w.core.Remove(e) }, nil
}

// OnStep has f called in every Step, before physics and effects. A nil f is ignored.
func (w *World) OnStep(f func(dt float64) error) {
	if f != nil {
		w.core.Extend(Scripted, core.Script(f))
	}
}

// FindExtension returns the first system or source of a world that is a *T, or nil.
// With it, the files of a [Format] can share one source.
func FindExtension[T any](w *World) *T { return core.Find[T](&w.core) }
