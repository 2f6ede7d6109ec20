package tiles

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/fetch"
	"example.com/farplane/scene/stream"
	"example.com/farplane/scene/tiles/internal/content"
	"example.com/farplane/scene/tiles/internal/tileset"
)

// node is a tile that a selection has reached, with the state of its files.
type node struct {
	tile     tileset.Tile
	files    []file
	children []node // nil until they are needed, and again after a sweep
	expanded bool
	visited  uint64 // the number of the last selection that reached it
}

// file is one content of a tile, or the subtree that it stands in for.
type file struct {
	stream.Tile
	content *tileset.Content // nil for a subtree
	nested  *node            // while it is loaded, the root of an external tileset or of a subtree

	reported  bool       // its warnings
	failedAt  time.Time  // zero unless it has failed
	failedEye mgl64.Vec3 // where the camera was then
}

func (n *node) init(tile *tileset.Tile) *node {
	n.tile, n.files = *tile, make([]file, len(tile.Contents))
	if tile.NeedsSubtree() {
		n.files = make([]file, 1)
	}
	for i := range n.files {
		f := &n.files[i]
		if i < len(tile.Contents) {
			f.content = &tile.Contents[i]
		}
		f.Level, f.Bounds = tile.Level, tile.Volume.Box
		f.Load = func(ctx context.Context) (*stream.Content, error) { return f.load(ctx, &n.tile) }
		f.OnUnload = func() { f.nested = nil }
	}
	return n
}

// load runs on one of the loader's goroutines.
func (f *file) load(ctx context.Context, tile *tileset.Tile) (*stream.Content, error) {
	f.nested = nil
	if f.content == nil {
		root, bytes, err := tile.ReadSubtree(ctx)
		if err != nil {
			return nil, err
		}
		f.nested = new(node).init(root)
		return &stream.Content{Extra: bytes}, nil
	}
	return tileset.Decode(ctx, tile.Set.Base, f.content.URI, func(data []byte, base fetch.Resource) (*stream.Content, error) {
		return f.decode(ctx, tile, data, base)
	})
}

func (f *file) decode(ctx context.Context, tile *tileset.Tile, data []byte, base fetch.Resource) (*stream.Content, error) {
	if tileset.IsTileset(data) {
		root, err := tileset.Parse(ctx, data, base, tile)
		if err != nil {
			return nil, err
		}
		f.nested = new(node).init(root)
		return &stream.Content{Extra: root.Set.Bytes, Warnings: root.Set.Warnings}, nil
	}
	c, err := content.Read(ctx, data, content.Place{
		Base: base, SourceFromTile: tile.SourceFromTile, ZUpFromGLTF: tile.Set.ZUpFromGLTF, EarthFixed: tile.Set.EarthFixed, Lift: tile.Set.Lift,
	})
	if err != nil {
		return nil, err
	}
	loaded := &stream.Content{Pieces: c.Pieces, Extra: c.Bytes, Warnings: c.Warnings, Credits: tile.Set.Credits, Lowest: c.Lowest}
	for _, copyright := range c.Copyrights {
		loaded.Credits = slices.Concat(loaded.Credits, tileset.SplitCredits(copyright))
	}
	name := base.String()
	loaded.Properties = func(piece, part, primitive int) (all []stream.Property) {
		for _, p := range slices.Concat(c.Properties(piece, part, primitive), tile.Properties(f.content)) {
			all = append(all, stream.Property(p))
		}
		return append(all, stream.Property{Name: "tile", Value: name}, stream.Property{Name: "level", Value: strconv.Itoa(tile.Level)})
	}
	return loaded, nil
}

// sweep forgets the tiles below n that hold nothing and were last reached before the
// given selection, so that a long flight takes no more memory than a short one. It
// returns how many are left, and whether n itself is still needed.
func (n *node) sweep(before uint64) (count int, needed bool) {
	for i := range n.children {
		below, kept := n.children[i].sweep(before)
		count, needed = count+1+below, needed || kept
	}
	if !needed {
		n.children, n.expanded, count = nil, false, 0
	}
	for i := range n.files {
		f := &n.files[i]
		if f.State() == stream.Loaded && f.nested != nil {
			below, _ := f.nested.sweep(before)
			count += below
		}
		needed = needed || f.State() == stream.Loaded || f.State() == stream.Loading
	}
	return count, needed || n.visited >= before
}
