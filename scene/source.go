package scene

import (
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/save"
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
	if err := usable(w); err != nil {
		return hp.Transform{}, err
	}
	if err := w.core.Sources.Check(s); err != nil {
		return hp.Transform{}, err
	}
	if err := save.Claim(&w.core, s); err != nil {
		return hp.Transform{}, err
	}
	return w.core.AddSource(s, parent)
}

// StreamStats returns what the world's sources hold, and what they still wait for.
func (w *World) StreamStats() stream.Stats { return w.core.Sources.Stats(w.Streaming) }

// PieceOf tells what a [Hit.Object] that is no object stands for: a piece of a tile of
// the source with the given node. It is not found for an object, or once the tile is unloaded.
func (w *World) PieceOf(node hp.Transform) (source hp.Transform, tile *stream.Tile, piece int, found bool) {
	return w.core.Sources.PieceOf(node)
}

// Tiles yields the tiles that were chosen for the list that Update last made, each with the node of its source.
func (v *View) Tiles(yield func(source hp.Transform, tile stream.Placement) bool) {
	if v.world == nil {
		return
	}
	v.world.Sources.Drawn(&v.lister.List, yield)
}
