package scene

import (
	"cmp"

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

// AddSource puts a source in an object's space, or with a zero parent at the world's datum. It returns
// a node that stands for the source: move it, hide it, or remove it to remove the source.
func (w *World) AddSource(s Source, parent hp.Transform) (hp.Transform, error) {
	if err := w.usable(); err != nil {
		return hp.Transform{}, err
	}
	if err := w.sources.Check(s); err != nil {
		return hp.Transform{}, err
	}
	if err := w.extensions.restoreWaiting(s); err != nil {
		return hp.Transform{}, err
	}
	node, err := w.store.AddHidden(cmp.Or(parent, w.stage), hp.Pose{}, &spatial.Appearance{})
	if err != nil {
		return hp.Transform{}, err
	}
	e := w.extend(s, Scripted, node)
	w.sources.Add(s, node, func() error { return w.extensions.remove(e) })
	return node, nil
}

// StreamStats returns what the world's sources hold, and what they still wait for.
func (w *World) StreamStats() stream.Stats { return w.sources.Stats(w.Streaming) }

// PieceOf tells what a [Hit.Object] that is no object stands for: a piece of a tile of
// the source with the given node. It is not found for an object, or once the tile is unloaded.
func (w *World) PieceOf(node hp.Transform) (source hp.Transform, tile *stream.Tile, piece int, found bool) {
	return w.sources.PieceOf(node)
}

// Tiles yields the tiles that were chosen for the list that Update last made, each with the node of its source.
func (v *View) Tiles(yield func(source hp.Transform, tile stream.Placement) bool) {
	v.world.sources.Drawn(&v.lister.List, yield)
}
