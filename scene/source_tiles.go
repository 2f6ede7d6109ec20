package scene

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"slices"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/internal/spatial"
	"example.com/farplane/scene/stream"
)

// tileStore gives each loaded tile hidden nodes: one that is detached, and below it one
// for each piece. So culling, shadows, picking and rays treat pieces as they do objects,
// while each view draws only the tiles that it has chosen.
type tileStore struct {
	world     *World
	loader    stream.Loader
	byContent map[*stream.Content]*placedTile
	byNode    map[hp.Transform]*placedTile

	// restingLevel is where loading put the Earth's surface, before any tile lowered it.
	restingLevel float64

	list     *drawlist.List // the one in the making
	lists    uint64         // made so far
	vertices int            // taken in for it
}

type placedTile struct {
	tile         *stream.Tile
	source, node hp.Transform
	pieces       []hp.Transform
	byLevel      bool // it has the colour of its level
	// When it was last offered to a renderer ahead of being drawn.
	offeredStep, offeredList uint64
}

const (
	// verticesPerList limits what one frame takes in while the world runs in real time.
	verticesPerList = 250_000
	// listsPerFrame is the lists after which a frame is taken to have been drawn, if the world has not stepped.
	listsPerFrame = 8
)

func (t *tileStore) init(w *World) {
	t.world, t.byContent, t.byNode = w, map[*stream.Content]*placedTile{}, map[hp.Transform]*placedTile{}
	t.loader.Prepare, t.loader.OnDrop = t.prepare, t.drop
}

func (t *tileStore) beginList(list *drawlist.List) {
	t.loader.Options, t.list, t.vertices = t.world.Streaming, list, 0
	t.lists++
	clear(list.Upcoming)
	list.Upcoming = list.Upcoming[:0]
}

// prepare takes in content that has loaded. In real time it is ready only once a renderer has had the chance to upload it.
func (t *tileStore) prepare(tile *stream.Tile, c *stream.Content, source hp.Transform) (ready bool, err error) {
	w, p := t.world, t.byContent[c]
	if p == nil {
		if w.RealTime && t.vertices > verticesPerList {
			return false, nil
		}
		if p, err = t.add(tile, c, source); err != nil {
			return false, err
		}
	} else if w.RealTime && p.offeredStep == w.steps && t.lists-p.offeredList < listsPerFrame {
		return false, nil
	}
	if !w.RealTime || !p.node.Alive() {
		return true, nil
	}
	ready = true
	for _, piece := range p.pieces {
		if look := w.store.Look(piece); p.offeredList == 0 || look.Deferred {
			t.list.Upcoming, ready = append(t.list.Upcoming, drawlist.Upload{Look: &look.Look, Mesh: look.Finest()}), false
		}
	}
	p.offeredStep, p.offeredList = w.steps, t.lists
	return ready, nil
}

func (t *tileStore) add(tile *stream.Tile, c *stream.Content, source hp.Transform) (*placedTile, error) {
	store := &t.world.store
	node, err := store.AddDetached(source, hp.Pose{})
	if err != nil {
		return nil, err
	}
	p := &placedTile{tile: tile, source: source, node: node, byLevel: t.loader.ColorByLevel, pieces: make([]hp.Transform, len(c.Pieces))}
	for i := range c.Pieces {
		piece := &c.Pieces[i]
		if err = errors.New("it has no mesh"); piece.Mesh != nil {
			t.vertices += len(piece.Mesh.Positions)
			p.pieces[i], err = store.AddHidden(node, piece.Pose, p.appearanceOf(piece))
		}
		if err == nil && piece.Parts != nil {
			err = p.pieces[i].SetParts(piece.Parts)
		}
		if err != nil {
			return nil, errors.Join(fmt.Errorf("piece %d of a tile: %w", i, err), node.Remove())
		}
	}
	t.byContent[c], t.byNode[node] = p, p
	return p, nil
}

func (t *tileStore) drop(c *stream.Content) {
	if p := t.byContent[c]; p != nil {
		_ = p.node.Remove() // it may have gone with its source
		delete(t.byContent, c)
		delete(t.byNode, p.node)
	}
}

// place moves drawn tiles to their offsets, and appends their nodes.
func (t *tileStore) place(nodes []hp.Transform, drawn []stream.Placement, source hp.Transform) (_ []hp.Transform, err error) {
	for _, d := range drawn {
		c := d.Tile.Content()
		p := t.byContent[c]
		if p == nil { // the source has replaced it
			if p, err = t.add(d.Tile, c, source); err != nil {
				return nodes, err
			}
		}
		if at, err := p.node.Position(); err != nil || at != d.Offset {
			if err := p.node.SetPosition(d.Offset); err != nil {
				return nodes, fmt.Errorf("scene: the offset of a tile: %w", err)
			}
		}
		if p.byLevel != t.loader.ColorByLevel {
			if err := t.recolor(p, c); err != nil {
				return nodes, err
			}
		}
		nodes = append(nodes, p.node)
	}
	return nodes, nil
}

// appearanceOf returns how a piece looks. Coloured by level, it has no texture.
func (p *placedTile) appearanceOf(piece *stream.Piece) *spatial.Appearance {
	levels := [...]color.NRGBA{{230, 60, 60, 255}, {240, 150, 40, 255}, {235, 225, 60, 255}, {70, 200, 70, 255}, {50, 200, 230, 255}, {80, 90, 240, 255}, {215, 80, 230, 255}}
	a := &spatial.Appearance{Mesh: piece.Mesh, Material: piece.Material, TextureSpace: p.source, Color: cmp.Or(piece.Color, color.NRGBA{255, 255, 255, 255})}
	if p.byLevel {
		a.Material, a.Color = assets.Material{DoubleSided: piece.Material.DoubleSided}, levels[uint(p.tile.Level)%uint(len(levels))]
	}
	return a
}

// recolor turns colouring by level on or off.
func (t *tileStore) recolor(p *placedTile, c *stream.Content) (err error) {
	p.byLevel = t.loader.ColorByLevel
	for i, node := range p.pieces {
		err = cmp.Or(err, t.world.store.SetAppearance(node, p.appearanceOf(&c.Pieces[i])))
	}
	return err
}

// unloadAll unloads the tiles of a source that no view holds any more.
func (t *tileStore) unloadAll(source hp.Transform) {
	for _, p := range t.byContent {
		if p.source == source {
			p.tile.Unload()
		}
	}
}

// PieceOf tells what a [Hit.Object] that is no object stands for: a piece of a tile of
// the source with the given node. It is not found for an object, or once the tile is unloaded.
func (w *World) PieceOf(node hp.Transform) (source hp.Transform, tile *stream.Tile, piece int, found bool) {
	p := w.tiles.byNode[node.Parent()]
	if p == nil {
		return hp.Transform{}, nil, 0, false
	}
	piece = slices.Index(p.pieces, node)
	return p.source, p.tile, piece, piece >= 0
}
