package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"example.com/farplane/internal/fileformat"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/layers"
	"example.com/farplane/scene/internal/savefile"
	"example.com/farplane/scene/internal/scenefile"
)

// Layers makes one world of several files. The first may be a scene file, to which the rest are added.
func (l Loader) Layers(ctx context.Context, paths ...string) (*core.World, error) {
	if len(paths) > 1 && !l.isLayer(paths[0]) && !savefile.Is(paths[0]) {
		return l.addToSceneFile(ctx, paths[0], paths[1:])
	}
	entries, err := l.entries(paths)
	if err != nil {
		return nil, err
	}
	if l.Options.OverrideCRS && len(entries) > 0 {
		entries[0].CRS = l.Options.CRS
	}
	l.Options.CRS = cmp.Or(l.Options.CRS, "auto")
	return l.generated(ctx, "layers.yaml", layers.List("", entries), nil)
}

func (l Loader) isLayer(path string) bool { return l.Formats.Reads(path) || fileformat.IsAddress(path) }

func (l Loader) entries(paths []string) ([]layers.Entry, error) {
	entries, names := make([]layers.Entry, len(paths)), fileformat.PublicNames(paths...)
	for i, path := range paths {
		if err := fileformat.CheckScheme(path); err != nil {
			return nil, err
		} else if !l.isLayer(path) {
			_, err := os.Stat(path)
			return nil, cmp.Or(err, fileformat.Unsupported(path), fmt.Errorf("%s: it cannot be a layer; give a scene file first, and a save alone", path))
		}
		entries[i] = layers.Entry{Name: cmp.Or(names[path], scenefile.ShortName(path)), Model: filepath.ToSlash(path)}
	}
	return entries, nil
}

// addToSceneFile loads a scene file with further layers. The file is not changed.
func (l Loader) addToSceneFile(ctx context.Context, source string, paths []string) (*core.World, error) {
	text, err := readSceneFile(source)
	if err != nil {
		return nil, err
	}
	var file scenefile.Scene
	if err := scenefile.Decode(text, l.Keys, &file); err != nil {
		return nil, cmp.Or(fileformat.Unsupported(source), fmt.Errorf("%s:%w", source, err))
	}
	entries, err := l.entries(paths)
	if err != nil {
		return nil, err
	}
	for i, path := range paths {
		if whole, err := filepath.Abs(path); err == nil && !fileformat.IsAddress(path) { // the file's paths start from its own folder
			entries[i].Model = filepath.ToSlash(whole)
		}
		if file.CRS == "" && l.Options.CRS == "" {
			entries[i].CRS = "auto"
		}
	}
	combined, err := layers.AppendTo(text, entries)
	if err != nil {
		return nil, err
	}
	w, err := l.generated(ctx, source, combined, nil)
	if err != nil {
		alone, placedErr := l.Parse(ctx, source, text) // if the mistake is the file's own, this gives its line
		if placedErr != nil {
			return nil, placedErr
		}
		return nil, errors.Join(err, alone.Close())
	}
	noteSceneFile(w, source)
	return w, nil
}
