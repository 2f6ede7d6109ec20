package scene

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
	"example.com/farplane/assets/material"
	"example.com/farplane/internal/fileformat"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/savefile"
	"example.com/farplane/scene/internal/scenefile"
)

// maxFileBytes limits a scene file. One of this size holds some 300,000 objects.
const maxFileBytes = 32 << 20

// provenance is what a world was made from.
type provenance struct {
	source string   // a built-in name or a path; "" for a world made by New
	text   []byte   // the scene file, if it was one
	files  []string // all that was read from disk
	// farPlace is the file and line that start the camera very far out, if any do.
	farPlace string

	folder     string       // absolute: what the source's paths start from
	needs      []string     // its models and tracks, as the source names them
	settings   readSettings // that models were read with
	obeyed     Settings
	oldHeights []string // the names of the files that lie as in a save of version 1
	layers     []PlacedLayer
	geographic bool        // something in the scene is placed on the Earth
	baseline   *baseline   // nil while the world is being loaded
	keys       *nodeKeys   // while a save is being written or read, for the built-in savers
	resumed    *resumption // nil unless it came from a save
}

// Loader makes worlds from files. The zero Loader reads scene files, saves, models and tracks.
type Loader struct {
	// Formats are further kinds of file, to open alone or as a scene file's model. They are asked
	// in order, before the built-in ones. A program links only the formats that it names here.
	Formats []Format
	Options assets.ReadOptions

	// The files that lie as in a save of version 1: some by name, or all.
	oldHeights    []string
	allOldHeights bool
}

// Load is [Loader.Load] with no further formats.
func Load(source string, opts assets.ReadOptions) (*World, error) {
	return Loader{Options: opts}.Load(context.Background(), source)
}

// Parse is [Loader.Parse] with no further formats.
func Parse(path string, text []byte, opts assets.ReadOptions) (*World, error) {
	return Loader{Options: opts}.Parse(context.Background(), path, text)
}

// Load makes a world from the name of a built-in scene, or from a scene file, a
// save, or a file of one of its formats. A save brings its own read options. Close the
// world when it is no longer needed.
//
// If ctx ends, so does the loading, with its error.
func (l Loader) Load(ctx context.Context, source string) (*World, error) {
	text, builtIn := assets.Scene(source)
	if builtIn {
		return l.Parse(ctx, source, text)
	}
	if err := fileformat.CheckScheme(source); err != nil {
		return nil, err
	}
	if _, err := os.Stat(source); errors.Is(err, fs.ErrNotExist) && !fileformat.IsAddress(source) {
		if strings.Contains(source, "{") && l.FormatOf(source) != nil { // a pattern of paths
			return l.LoadLayers(ctx, source)
		}
		return nil, fmt.Errorf("%s: there is no such file; give a path, or a built-in scene: %s", source, strings.Join(assets.Scenes(), ", "))
	}
	if savefile.Is(source) {
		return l.loadSave(ctx, source)
	}
	if fileformat.IsAddress(source) {
		return l.loadLone(ctx, source)
	} else if l.FormatOf(source) != nil {
		return l.loadLone(ctx, filepath.Clean(source)) // a folder may end in a slash
	}
	text, err := readSceneFile(source)
	var w *World
	if err == nil {
		w, err = l.Parse(ctx, source, text)
	}
	if err != nil {
		return nil, cmp.Or(fileformat.Unsupported(source), err)
	}
	w.files = append(w.files, source)
	return w, nil
}

// Parse makes a world from the text of a scene file. The path names it in errors,
// and the paths in it are relative to that one's folder. Only an object's own key replaces a file's coordinate system.
func (l Loader) Parse(ctx context.Context, path string, text []byte) (*World, error) {
	b := l.newBuilder(ctx, path)
	err := scenefile.Decode(text, b.file)
	if err == nil {
		err = b.file.Wrap(b.build())
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s:%w", path, err), b.world.Close())
	}
	b.checkSceneCRS()
	b.world.text = slices.Clone(text)
	b.noteFarCamera(path)
	b.world.takeBaseline(b.placed, b.field)
	return b.world, nil
}

// noteFarCamera remembers what puts the camera so far out that a strategy's cells may not reach it.
func (b *builder) noteFarCamera(path string) {
	const far = 1e12 // metres
	if eye, err := b.world.Camera.UniversePosition(); err == nil && eye.Len() > far {
		at := b.file.CameraPlace()
		b.world.farPlace = fmt.Sprintf("%s:%d:%d: this starts the camera %.3g m out", path, at.Line, at.Column, eye.Len())
	}
}

// explainRange adds its cause in the scene file to the error of a camera that is beyond the cells.
func (w *World) explainRange(err error) error {
	if w.farPlace != "" && errors.Is(err, origin.ErrRange) {
		return fmt.Errorf("%s: %w", w.farPlace, err)
	}
	return err
}

// loadLone makes the world of a scene file that holds just one model.
func (l Loader) loadLone(ctx context.Context, path string) (*World, error) {
	b := l.newBuilder(ctx, path)
	w, keys := b.world, new(scenefile.Object)
	if keys.Model = path; !fileformat.IsAddress(path) {
		keys.Model = filepath.Base(path)
	}
	holder, err := w.Add(Object{Name: nameInSave(path)})
	if err == nil {
		err = b.addModel(keys, holder)
	}
	if err == nil {
		err = b.finishModels()
	}
	if err == nil {
		err = w.standOnGround()
	}
	if err != nil {
		return nil, errors.Join(err, w.Close())
	}
	w.takeBaseline(nil, fieldMembers{})
	return w, nil
}

// newBuilder starts a world that remembers how to find its files again, whatever the working folder is by then.
func (l Loader) newBuilder(ctx context.Context, source string) *builder {
	b := &builder{ctx: ctx, world: newWorld(), file: new(scenefile.Scene), loader: l, folder: ".", textures: map[string]*material.Texture{}}
	if !fileformat.IsAddress(source) {
		b.folder = filepath.Dir(source)
	}
	b.warned, b.isGround = map[string]bool{}, map[string]bool{}
	w := b.world
	w.source, w.folder = source, b.folder
	w.settings = settingsOf(&l.Options)
	if absolute, err := filepath.Abs(w.folder); err == nil {
		w.folder = absolute
	}
	return b
}

// Files returns the paths of the scene file, models and tracks that the world was loaded from.
func (w *World) Files() []string { return w.files }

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
