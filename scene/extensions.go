package scene

import (
	"errors"
	"io"
	"reflect"
	"slices"

	"example.com/farplane/hp"
)

// extension is a system or a source of a world.
type extension struct {
	value           any          // sorted into hooks by the interfaces that it has
	node            hp.Transform // a source's; zero for a system
	key             saverKey     // if it is a Saver
	loaded          bool         // the scene made it, and not the program
	recipe          *recipe      // if the program added it, and it is built in
	removed         bool
	closedWithWorld bool // it was removed only by the world's Close, after which it can still be found
}

// gone reports whether it was removed, or is a source whose node was. The next step closes such a source.
func (e *extension) gone() bool { return e.removed || e.node.Stale() }

// showsIn reports whether an extension takes part in the pictures of a scope.
func (w *World) showsIn(e *extension, scope string) bool {
	return !e.removed && (e.node == hp.Transform{} || e.node.Alive() && w.store.Shown(e.node) && w.ScopeOf(e.node) == scope)
}

// extensions holds a world's systems and sources, listed by what they can do, so that a frame visits only those that it needs.
type extensions struct {
	systems      [Following + 1]hooks[System]
	painters     hooks[Painter]
	savers       hooks[Saver]
	expirers     hooks[Expirer]
	closers      hooks[io.Closer]
	raycasters   hooks[Raycaster]
	heightFields hooks[HeightProvider]
	suns         hooks[SunProvider]
	gravities    hooks[GravityProvider]

	recipes []*extension                  // those that have one
	waiting []savedState                  // from a save, for savers that the program has yet to add again
	named   map[string]int                // how many savers of each name have been added
	byType  map[reflect.Type][]*extension // in the order in which they were added
	unswept bool                          // some are removed but still listed
}

// hooks lists the extensions that are a T, in the order in which they were added.
type hooks[T any] []hook[T]

type hook[T any] struct {
	*extension
	does T
}

func (h *hooks[T]) add(e *extension) {
	if does, is := e.value.(T); is {
		*h = append(*h, hook[T]{e, does})
	}
}

func (h *hooks[T]) all(yield func(T) bool) {
	for _, entry := range *h {
		if !entry.gone() && !yield(entry.does) {
			return
		}
	}
}

func (h *hooks[T]) sweep() {
	*h = slices.DeleteFunc(*h, func(entry hook[T]) bool { return entry.removed })
}

type hookList interface {
	add(e *extension)
	sweep()
}

// optional returns the lists other than those of the phases.
func (x *extensions) optional() [8]hookList {
	return [...]hookList{&x.painters, &x.savers, &x.expirers, &x.closers, &x.raycasters, &x.heightFields, &x.suns, &x.gravities}
}

// extend adds a system, or a source with its node.
func (w *World) extend(value any, phase Phase, node hp.Transform) *extension {
	x, e := &w.extensions, &extension{value: value, node: node, loaded: w.baseline == nil}
	if x.named == nil {
		x.named, x.byType = map[string]int{}, map[reflect.Type][]*extension{}
	}
	if s, saves := value.(Saver); saves {
		e.key = saverKey{s.SaveName(), x.named[s.SaveName()]}
		x.named[e.key.name]++
	}
	kind := reflect.TypeOf(value)
	x.byType[kind] = append(x.byType[kind], e)
	x.systems[phase].add(e)
	for _, list := range x.optional() {
		list.add(e)
	}
	return e
}

// remove closes an extension, once. It may be called while the lists are being gone through.
func (x *extensions) remove(e *extension) error {
	if e.removed {
		return nil
	}
	e.removed, x.unswept = true, true
	if c, closes := e.value.(io.Closer); closes {
		return c.Close()
	}
	return nil
}

// dropExpired removes the extensions that have expired, and forgets all that were removed.
// Of a source it removes only the node, since its loads must end before it is closed.
func (x *extensions) dropExpired() (err error) {
	for _, entry := range x.expirers {
		switch {
		case entry.gone() || !entry.does.Expired():
		case entry.node != hp.Transform{}:
			err = errors.Join(err, entry.node.Remove())
		default:
			err = errors.Join(err, x.remove(entry.extension))
		}
	}
	if x.unswept {
		x.unswept = false
		removed := func(e *extension) bool { return e.removed }
		x.recipes = slices.DeleteFunc(x.recipes, removed)
		for kind, all := range x.byType {
			x.byType[kind] = slices.DeleteFunc(all, removed)
		}
		for phase := range x.systems {
			x.systems[phase].sweep()
		}
		for _, list := range x.optional() {
			list.sweep()
		}
	}
	return err
}

func (x *extensions) close() (err error) {
	for _, entry := range x.closers {
		if !entry.removed {
			entry.removed, entry.closedWithWorld = true, true
			err = errors.Join(err, entry.does.Close())
		}
	}
	return err
}

// FindExtension returns the first system or source of a world that is a *T, or nil.
// With it, the files of a [Format] can share one source.
func FindExtension[T any](w *World) *T { return find[T](w) }

// find is how a thin method reaches its feature.
func find[T any](w *World) *T {
	for _, e := range w.extensions.byType[reflect.TypeFor[*T]()] {
		if !e.gone() || e.closedWithWorld {
			return e.value.(*T)
		}
	}
	return nil
}

// shared is find, and adds a zero T if there is none.
func shared[T any](w *World) *T {
	value := find[T](w)
	if value == nil {
		value = new(T)
		w.extend(value, Scripted, hp.Transform{})
	}
	return value
}
