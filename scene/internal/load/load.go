// Package load makes a world from whatever a user names: a built-in scene, a scene file, a save, or files of data.
// It also writes what a save needs in order to load the same again.
package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/farplane/assets"
	"example.com/farplane/internal/fileformat"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/layers"
	"example.com/farplane/scene/internal/save"
	"example.com/farplane/scene/internal/savefile"
	"example.com/farplane/scene/internal/scenefile"
	"example.com/farplane/scene/internal/strict"
)

// maxFileBytes limits a scene file. One of this size holds some 300,000 objects.
const maxFileBytes = 32 << 20

// Loader makes worlds.
type Loader struct {
	// New returns an empty world.
	New     func() *core.World
	Keys    []scenefile.Feature
	Records []save.Records
	// Reading says how files of data are read. Its Addresses are used only for a save, whose scene has public names in their place.
	layers.Reading
}

// Load makes a world from the name of a built-in scene, or from a scene file, a save, or a file of one of the formats.
func (l Loader) Load(ctx context.Context, source string) (*core.World, error) {
	if text, builtIn := assets.Scene(source); builtIn {
		return l.Parse(ctx, source, text)
	}
	if err := fileformat.CheckScheme(source); err != nil {
		return nil, err
	}
	if _, err := os.Stat(source); errors.Is(err, fs.ErrNotExist) && !fileformat.IsAddress(source) {
		if strings.Contains(source, "{") && l.Formats.Reads(source) { // a pattern of paths
			return l.Layers(ctx, source)
		}
		return nil, fmt.Errorf("%s: there is no such file; give a path, or a built-in scene: %s", source, strings.Join(assets.Scenes(), ", "))
	}
	switch {
	case savefile.Is(source):
		saved, err := savefile.Read(source)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source, err)
		}
		return l.Resume(ctx, source, saved)
	case fileformat.IsAddress(source):
		return l.lone(ctx, source, nil)
	case l.Formats.Reads(source):
		return l.lone(ctx, filepath.Clean(source), nil) // a folder may end in a slash
	}
	text, err := readSceneFile(source)
	var w *core.World
	if err == nil {
		w, err = l.Parse(ctx, source, text)
	}
	if err != nil {
		return nil, cmp.Or(fileformat.Unsupported(source), err)
	}
	noteSceneFile(w, source)
	return w, nil
}

func noteSceneFile(w *core.World, path string) {
	s := scenefile.SourceOf(w)
	s.Files = append(s.Files, path)
}

// Parse makes a world from the text of a scene file, which the path names in errors.
func (l Loader) Parse(ctx context.Context, path string, text []byte) (*core.World, error) {
	return l.build(ctx, scenefile.NewSource(path, slices.Clone(text)), nil)
}

// generated is Parse for a text that the user did not write.
func (l Loader) generated(ctx context.Context, path string, text []byte, addresses []string) (*core.World, error) {
	source := scenefile.NewSource(path, text)
	source.Generated = true
	return l.build(ctx, source, addresses)
}

func (l Loader) build(ctx context.Context, source *scenefile.Source, addresses []string) (*core.World, error) {
	b := l.newBuilder(ctx, source, addresses)
	err := scenefile.Decode(source.Text, l.Keys, &b.File)
	if err == nil {
		err = b.Build()
	}
	if err == nil {
		return b.World, nil
	}
	if placed, is := errors.AsType[*strict.Error](err); is && source.Generated {
		return nil, errors.Join(placed.Err, b.World.Close())
	}
	return nil, errors.Join(fmt.Errorf("%s:%w", source.Name, err), b.World.Close())
}

// lone makes the world of a scene file that holds just one model.
func (l Loader) lone(ctx context.Context, path string, addresses []string) (*core.World, error) {
	b := l.newBuilder(ctx, scenefile.NewSource(path, nil), addresses)
	if err := layers.AddLone(b); err != nil {
		return nil, errors.Join(err, b.World.Close())
	}
	b.End()
	return b.World, nil
}

// newBuilder takes the whole addresses that the public names in a source stand for.
func (l Loader) newBuilder(ctx context.Context, source *scenefile.Source, addresses []string) *scenefile.Builder {
	w := l.New()
	l.Addresses = slices.Clone(addresses)
	layers.Of(w).Reading = l.Reading
	return scenefile.NewBuilder(ctx, w, source, l.Keys)
}

func readSceneFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	text, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%w; give a scene file, a save, a model or a track", err)
	case len(text) > maxFileBytes:
		return nil, fmt.Errorf("%s: a scene file may be at most %d MiB; use repeat:, field: or a model for many objects", path, maxFileBytes>>20)
	}
	return text, nil
}
