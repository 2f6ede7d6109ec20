// Package tiles streams OGC 3D Tiles 1.0 and 1.1 into a world, from a folder, a .3tz
// archive or a server.
//
// Give a [Format] to a scene.Loader to open tilesets by name, or add a [Source] to a
// world of your own. A tileset's (x, y, z) is (x, z, -y) in the source's space, so one
// that is on the Earth lands where package wgs84 puts it.
package tiles

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/fetch"
	"example.com/farplane/assets/heights"
	"example.com/farplane/internal/fileformat"
	"example.com/farplane/scene/stream"
	"example.com/farplane/scene/tiles/internal/decode"
	"example.com/farplane/scene/tiles/internal/tileset"
)

// rootName is the tileset of a folder or an archive.
const rootName = "tileset.json"

// Source is an open tileset. It implements scene.Source.
type Source struct {
	root    *tileset.Tile
	tree    stream.Tree
	archive *fetch.Archive // nil unless it is in one
	hull    []mgl64.Vec3   // points that outline it
}

// Open reads the root of a tileset. name is its JSON file, a folder or a .3tz archive that
// holds a tileset.json, or the URL of one of those.
func (f Format) Open(ctx context.Context, name string) (*Source, error) {
	return f.open(ctx, name, heights.Rule{})
}

// open is Open with a rule for the heights, which applies if the tileset is on the Earth.
func (f Format) open(ctx context.Context, name string, rule heights.Rule) (*Source, error) {
	if err := fileformat.CheckWhole(name); err != nil {
		return nil, err
	}
	s := &Source{}
	root, err := s.readRoot(ctx, name, f.Client)
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	if s.hull = root.Volume.Hull(); root.Set.EarthFixed {
		lift, err := tileset.NewLift(rule)
		if err != nil {
			return nil, errors.Join(fmt.Errorf("%s: %w", root.Set.Base, err), s.Close())
		}
		for i, p := range s.hull {
			s.hull[i] = p.Add(lift.At(p))
		}
		root = root.Lifted(lift)
	}
	s.root, s.tree.Roots, s.tree.Retry = root, []*stream.Node{newNode(root)}, fetch.Transient
	return s, nil
}

func (s *Source) readRoot(ctx context.Context, name string, client *fetch.Client) (*tileset.Tile, error) {
	if isFolder(name) {
		name = filepath.Join(name, rootName)
	}
	file, err := client.Locate(name)
	switch {
	case err != nil:
	case fetch.IsURL(name) && strings.HasSuffix(file.String(), "/"):
		file, err = file.Resolve(rootName)
	case isTile(file.String()):
		err = fmt.Errorf("%s: this is one tile; open the %s that lists it", file, rootName)
	case isArchive(file.String()):
		if s.archive, err = file.OpenArchive(ctx); err != nil {
			return nil, err
		}
		inside, found := s.archive.Find(rootName)
		if !found {
			return nil, fmt.Errorf("%s: the archive holds no %s, and only 3D Tiles are read from one; unpack anything else, such as a Shapefile", file, rootName)
		}
		file = inside
	}
	if err != nil {
		return nil, err
	}
	return fetch.Decode(ctx, file, func(data []byte, base fetch.Resource) (*tileset.Tile, error) {
		switch {
		case len(data) == 0:
			return nil, fmt.Errorf("%s: the file is empty", file)
		case !decode.IsJSON(data):
			err := fmt.Errorf("%s: it starts with %q, so it is not the JSON of a tileset", file, data[:min(len(data), 16)])
			if fetch.IsURL(name) {
				err = fmt.Errorf("%w. Only 3D Tiles and web map tiles are read from a server; download any other file, and give its path", err)
			}
			return nil, err
		}
		root, err := tileset.Parse(ctx, data, base, nil)
		if err != nil && !tileset.IsTileset(data) { // it may be the index of another streamed format
			err = cmp.Or(fileformat.Unsupported(file.String()), err)
		}
		return root, err
	})
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return !fetch.IsURL(name) && err == nil && info.IsDir()
}

func isArchive(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".3tz" || extension == ".zip"
}

func isTile(name string) bool {
	return slices.Contains([]string{".b3dm", ".i3dm", ".pnts", ".cmpt", ".subtree"}, strings.ToLower(path.Ext(name)))
}

// Select chooses the tiles for a view. The world calls it.
func (s *Source) Select(selection *stream.Selection) error { return s.tree.Select(selection) }

// Close closes the archive, if the tileset is in one. A world closes the sources that it holds.
func (s *Source) Close() error {
	if s.archive == nil {
		return nil
	}
	return s.archive.Close()
}
