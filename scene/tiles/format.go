package tiles

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"example.com/farplane/assets"
	"example.com/farplane/assets/fetch"
	"example.com/farplane/assets/heights"
	"example.com/farplane/hp"
	"example.com/farplane/internal/fileformat"
	"example.com/farplane/scene"
	"example.com/farplane/scene/tiles/internal/tileset"
)

// Format lets a scene.Loader open tilesets, alone or as the model of a scene file.
type Format struct {
	// Client makes the requests of remote tilesets. With nil, only local files are read.
	Client *fetch.Client
}

// Match accepts an HTTP URL that is no template, a .3tz or .zip archive, a folder
// with a tileset.json, and a JSON file that holds a tileset. It also accepts a lone tile, to say what to open instead.
func (Format) Match(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	switch {
	case fetch.IsURL(path):
		return !fileformat.IsTileTemplate(path) && !strings.Contains(fetch.Redact(path), "{")
	case isFolder(path):
		_, err := os.Stat(filepath.Join(path, rootName))
		return err == nil
	case name == rootName || isArchive(name) || isTile(name):
		return true
	case !strings.HasSuffix(name, ".json") && !strings.HasSuffix(name, ".json.gz"):
		return false
	}
	file, _ := (*fetch.Client)(nil).Locate(path) // only a URL can be malformed
	data, _, _ := file.Read(context.Background())
	return tileset.IsTileset(data)
}

// Read reads the root of a tileset. One that is on the Earth is above the ellipsoid, and the options for heights move it.
func (f Format) Read(ctx context.Context, path string, opts assets.ReadOptions) (*scene.Layer, error) {
	rule := opts.HeightRule(heights.Ellipsoid)
	unused, err := f.open(ctx, path, rule)
	if err != nil {
		return nil, err
	}
	set := unused.root.Set
	layer := &scene.Layer{Hull: unused.hull, Geographic: set.EarthFixed, Warnings: set.Warnings, Obeys: assets.NetworkSetting | assets.DetailSetting}
	if set.EarthFixed {
		layer.Heights = rule
	}
	layer.Add = func(w *scene.World, parent hp.Transform) (err error) {
		source := unused
		if unused = nil; source == nil { // each use needs tiles of its own
			if source, err = f.open(ctx, path, rule); err != nil {
				return err
			}
		}
		if _, err := w.AddSource(source, parent); err != nil {
			return errors.Join(err, source.Close())
		}
		return nil
	}
	return layer, nil
}
