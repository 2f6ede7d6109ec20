package core

import (
	"errors"
	"io"
	"reflect"
	"slices"

	"example.com/farplane/hp"
)

// Phase says when a system steps. Those of one phase step in the order in which they were added.
type Phase uint8

// The phases, in order.
const (
	Scripted Phase = iota
	Simulated
	Following
)

// Extension is a system, a source, or any other state that a feature keeps in a world.
type Extension struct {
	Node   hp.Transform // a source's; otherwise zero
	Loaded bool         // the scene made it, and not the program
	Number int          // if it has a SaveName: how many of that name were added before it

	value   any // it is listed under each type that it has
	removed bool
	final   bool // it was removed only by the world's Close, after which it can still be found
}

// Gone reports whether it was removed, or is a source whose node was. The next step closes such a source.
func (e *Extension) Gone() bool { return e.removed || e.Node.Stale() }

// Hook is an extension that is a T.
type Hook[T any] struct {
	*Extension
	Value T
}

// Hooks lists the extensions that are a T, in the order in which they were added. Some may be gone.
type Hooks[T any] []Hook[T]

// Each yields those that are not gone.
func (h Hooks[T]) Each(yield func(T) bool) {
	for _, hook := range h {
		if !hook.Gone() && !yield(hook.Value) {
			return
		}
	}
}

func (h *Hooks[T]) add(e *Extension) {
	if value, is := e.value.(T); is {
		*h = append(*h, Hook[T]{e, value})
	}
}

func (h *Hooks[T]) sweep() {
	*h = slices.DeleteFunc(*h, func(hook Hook[T]) bool { return hook.removed })
}

type hookList interface {
	add(e *Extension)
	sweep()
}

type stepper interface{ Step(time, dt float64) error }

// extensions lists a world's extensions by each type that has been asked for, so that a frame visits only those that it needs.
type extensions struct {
	all     []*Extension
	systems [Following + 1]Hooks[stepper]
	byType  map[reflect.Type]hookList
	named   map[string]int // how many of each SaveName have been added
	unswept bool           // some are removed but still listed
}

// All returns the extensions that are a T, which is an interface or a pointer.
// The first call for a type makes its list, so only the world's goroutine may call it.
func All[T any](w *World) Hooks[T] {
	x, kind := &w.extensions, reflect.TypeFor[T]()
	if list, known := x.byType[kind]; known {
		return *list.(*Hooks[T])
	}
	list := new(Hooks[T])
	for _, e := range x.all {
		list.add(e)
	}
	if x.byType == nil {
		x.byType = map[reflect.Type]hookList{}
	}
	x.byType[kind] = list
	return *list
}

// Find returns the first extension that is a *T, or nil.
func Find[T any](w *World) *T {
	for _, hook := range All[*T](w) {
		if !hook.Gone() || hook.final {
			return hook.Value
		}
	}
	return nil
}

// Shared is Find, and adds a zero T if there is none. If that has a method Step, it steps in the Scripted phase.
func Shared[T any](w *World) *T {
	value := Find[T](w)
	if value == nil {
		value = new(T)
		w.Extend(Scripted, value)
	}
	return value
}

// Extend adds an extension. If it has a method Step, that is called in a phase of each step.
func (w *World) Extend(phase Phase, value any) *Extension {
	x, e := &w.extensions, &Extension{value: value, Loaded: !w.Loaded}
	if named, is := value.(interface{ SaveName() string }); is {
		e.Number = w.Named()[named.SaveName()]
		x.named[named.SaveName()]++
	}
	x.all = append(x.all, e)
	x.systems[phase].add(e)
	for _, list := range x.byType {
		list.add(e)
	}
	return e
}

// Named returns how many extensions of each SaveName have been added. Resuming raises the counts to those of the save.
func (w *World) Named() map[string]int {
	if w.extensions.named == nil {
		w.extensions.named = map[string]int{}
	}
	return w.extensions.named
}

// Script is a system that is only a function.
type Script func(dt float64) error

// Step calls the function.
func (s Script) Step(_, dt float64) error { return s(dt) }

// RunPhase steps the systems of one phase to the world's time.
func (w *World) RunPhase(phase Phase, dt float64) error {
	for s := range w.extensions.systems[phase].Each {
		if err := s.Step(w.Time, dt); err != nil {
			return err
		}
	}
	return nil
}

// Remove closes an extension, once. It may be called while the lists are being gone through.
func (w *World) Remove(e *Extension) error {
	if e.removed {
		return nil
	}
	e.removed, w.extensions.unswept = true, true
	if c, closes := e.value.(io.Closer); closes {
		return c.Close()
	}
	return nil
}

// Shows reports whether an extension takes part in the pictures of a scope.
func (w *World) Shows(e *Extension, scope string) bool {
	return !e.Gone() && (e.Node == hp.Transform{} || w.Store.Shown(e.Node) && w.ScopeOf(e.Node) == scope)
}

// dropExpired removes the extensions that have expired, and forgets all that were removed.
// Of a source it removes only the node, since its loads must end before it is closed.
func (w *World) dropExpired() (err error) {
	for _, hook := range All[interface{ Expired() bool }](w) {
		switch {
		case hook.Gone() || !hook.Value.Expired():
		case hook.Node != hp.Transform{}:
			err = errors.Join(err, hook.Node.Remove())
		default:
			err = errors.Join(err, w.Remove(hook.Extension))
		}
	}
	if x := &w.extensions; x.unswept {
		x.unswept, x.all = false, slices.DeleteFunc(x.all, func(e *Extension) bool { return e.removed })
		for phase := range x.systems {
			x.systems[phase].sweep()
		}
		for _, list := range x.byType {
			list.sweep()
		}
	}
	return err
}

func (w *World) closeExtensions() (err error) {
	for _, hook := range All[io.Closer](w) {
		if !hook.removed {
			hook.removed, hook.final = true, true
			err = errors.Join(err, hook.Value.Close())
		}
	}
	return err
}
