package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/spatial"
	"example.com/farplane/scene/stream"
)

// A Source draws data that is streamed: for each view it chooses what to draw by its error
// in pixels, and asks for what is missing. Its pieces are not objects of the world.
// If it is also a [System], it steps in the Scripted phase. If it is an io.Closer, it is closed
// only after the loads of its tiles have returned.
type Source interface {
	// Select is called after the view's origin update. Unless [World.RealTime] is set, it is
	// called again as tiles arrive, until nothing is missing.
	Select(s *stream.Selection) error
}

// source is a Source in its place.
type source struct {
	Source
	*extension
	selections map[*lister]*selection
	latest     *selection // for the world's own camera, or else for any
}

// selection is what one list has chosen of one source.
type selection struct {
	stream.Selection
	spaces []hp.Transform // of the tiles that it drew
	lowest float64        // the least height of those on the Earth, or +Inf
}

// AddSource puts a source in an object's space, or with a zero parent at the world's datum. It returns
// a node that stands for the source: move it, hide it, or remove it to remove the source.
func (w *World) AddSource(s Source, parent hp.Transform) (hp.Transform, error) {
	if s == nil {
		return hp.Transform{}, errors.New("scene: the source is nil; give one with a Select method")
	}
	if err := w.usable(); err != nil {
		return hp.Transform{}, err
	}
	if w.holdsSource(s) {
		return hp.Transform{}, errors.New("scene: the source is in the world already, and its tiles can be in one place only; make a second one")
	}
	if err := w.extensions.restoreWaiting(s); err != nil {
		return hp.Transform{}, err
	}
	node, err := w.store.AddHidden(cmp.Or(parent, w.stage), hp.Pose{}, &spatial.Appearance{})
	if err != nil {
		return hp.Transform{}, err
	}
	w.sources = append(w.sources, &source{Source: s, extension: w.extend(s, Scripted, node), selections: map[*lister]*selection{}})
	return node, nil
}

// holdsSource reports whether the very same source has been added. Only a pointer to some state has an identity.
func (w *World) holdsSource(s Source) bool {
	t := reflect.TypeOf(s)
	return t.Kind() == reflect.Pointer && t.Elem().Size() > 0 &&
		slices.ContainsFunc(w.sources, func(other *source) bool { return other.Source == s && other.node.Alive() })
}

// StreamStats returns what the world's sources hold, and what they still wait for.
func (w *World) StreamStats() stream.Stats {
	w.tiles.loader.Options = w.Streaming
	return w.tiles.loader.Stats()
}

// showsIn reports whether an extension takes part in the pictures of a scope.
func (w *World) showsIn(e *extension, scope string) bool {
	return !e.removed && (e.node == hp.Transform{} || e.node.Alive() && w.store.Shown(e.node) && w.ScopeOf(e.node) == scope)
}

// selectSources has each source choose its tiles for a list, and adds their spaces to the list's.
func (l *lister) selectSources(w *World) error {
	w.tiles.beginList(&l.List)
	spaces := len(l.Spaces)
	if err := l.selectEach(w); err != nil || !w.keepEarthUnderTiles(&l.shot) || w.RealTime {
		return err
	}
	l.Spaces = l.Spaces[:spaces] // what lies on the Earth's surface has moved with it
	return l.selectEach(w)
}

func (l *lister) selectEach(w *World) error {
	for _, s := range w.sources {
		if !w.showsIn(s.extension, l.scope) {
			w.release(s, l)
			continue
		}
		chosen := s.selections[l]
		if chosen == nil {
			chosen = &selection{lowest: math.Inf(1)}
			s.selections[l] = chosen
		}
		viewFromSource, err := l.camera.Root().From(s.node)
		if err != nil {
			return err
		}
		view := stream.View{ViewFromSource: viewFromSource, Tan: l.lens.Tan, Focal: l.lens.Focal, Near: l.lens.Near, Far: l.lens.Far, Origin: l.origin, Node: s.node}
		drawn, err := w.tiles.loader.Select(&chosen.Selection, view, s.Select, !w.RealTime)
		if err != nil {
			return fmt.Errorf("scene: %w", err)
		}
		if chosen.spaces, err = w.tiles.place(chosen.spaces[:0], drawn, s.node); err != nil {
			return err
		}
		if l.environment.Ground == Earth {
			chosen.lowest = w.lowestOf(drawn, s.node)
		}
		if l.Spaces = append(l.Spaces, chosen.spaces...); s.latest == nil || l.main {
			s.latest = chosen
		}
	}
	return nil
}

// release lets go of what a list has chosen of a source.
func (w *World) release(s *source, l *lister) {
	if chosen := s.selections[l]; chosen != nil {
		w.tiles.loader.Release(&chosen.Selection)
		if delete(s.selections, l); s.latest == chosen {
			s.latest = nil
		}
	}
}

func (w *World) releaseSources(l *lister) {
	for _, s := range w.sources {
		w.release(s, l)
	}
}

// dropSources frees and closes the sources that were removed or have expired, or all of them.
func (w *World) dropSources(all bool) (err error) {
	w.sources = slices.DeleteFunc(w.sources, func(s *source) bool {
		if !all && !s.gone() {
			return false
		}
		for l := range s.selections {
			w.release(s, l)
		}
		w.tiles.loader.Drain(s.node)
		w.tiles.unloadAll(s.node)
		_ = s.node.Remove() // it may be gone already
		err = errors.Join(err, w.extensions.remove(s.extension))
		return true
	})
	return err
}
