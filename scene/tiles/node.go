package tiles

import (
	"context"
	"slices"
	"strconv"

	"example.com/farplane/assets/fetch"
	"example.com/farplane/scene/stream"
	"example.com/farplane/scene/tiles/internal/content"
	"example.com/farplane/scene/tiles/internal/tileset"
)

// newNode returns the node of a tile. Its own tiles are the contents, or else the subtree that it stands in for.
func newNode(tile *tileset.Tile) *stream.Node {
	n := &stream.Node{
		Bounds: tile.Volume.Box, Radius: tile.Volume.Radius, Error: tile.Error, Additive: tile.Additive, Level: tile.Level,
		Tiles: make([]stream.Tile, len(tile.Contents)),
	}
	for i := range tile.Contents {
		n.Tiles[i].Load = file{tile, &tile.Contents[i]}.load
	}
	if tile.NeedsSubtree() {
		n.Tiles = []stream.Tile{{Load: file{tile: tile}.loadSubtree}}
	}
	if tile.RequestVolume != nil {
		n.Requestable = tile.RequestVolume.Contains
	}
	if !tile.Leaf() {
		n.Children = func() []*stream.Node {
			tiles := tile.Children()
			nodes := make([]*stream.Node, len(tiles))
			for i := range tiles {
				nodes[i] = newNode(&tiles[i])
			}
			return nodes
		}
	}
	return n
}

// file is one content of a tile, or its subtree. Its methods run on the loader's goroutines.
type file struct {
	tile    *tileset.Tile
	content *tileset.Content
}

func (f file) loadSubtree(ctx context.Context) (*stream.Content, error) {
	root, bytes, err := f.tile.ReadSubtree(ctx)
	if err != nil {
		return nil, err
	}
	return &stream.Content{Subtree: newNode(root), ExtraBytes: bytes}, nil
}

func (f file) load(ctx context.Context) (*stream.Content, error) {
	return tileset.Decode(ctx, f.tile.Set.Base, f.content.URI, func(data []byte, base fetch.Resource) (*stream.Content, error) {
		return f.decode(ctx, data, base)
	})
}

func (f file) decode(ctx context.Context, data []byte, base fetch.Resource) (*stream.Content, error) {
	tile := f.tile
	if tileset.IsTileset(data) {
		root, err := tileset.Parse(ctx, data, base, tile)
		if err != nil {
			return nil, err
		}
		return &stream.Content{Subtree: newNode(root), ExtraBytes: root.Set.Bytes, Warnings: root.Set.Warnings}, nil
	}
	c, err := content.Read(ctx, data, content.Place{
		Base: base, SourceFromTile: tile.SourceFromTile, ZUpFromGLTF: tile.Set.ZUpFromGLTF, EarthFixed: tile.Set.EarthFixed, Lift: tile.Set.Lift,
	})
	if err != nil {
		return nil, err
	}
	loaded := &c.Content
	loaded.Credits = tile.Set.Credits
	if volume := f.content.Volume; volume != nil {
		loaded.Bounds = &volume.Box
	}
	for _, copyright := range c.Copyrights {
		loaded.Credits = slices.Concat(loaded.Credits, tileset.SplitCredits(copyright))
	}
	name := base.String()
	loaded.Properties = func(piece, part, primitive int) []stream.Property {
		place := []stream.Property{{Name: "tile", Value: name}, {Name: "level", Value: strconv.Itoa(tile.Level)}}
		return slices.Concat(c.Feature(piece, part, primitive), tile.Properties(f.content), place)
	}
	return loaded, nil
}
