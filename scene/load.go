package scene

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/farplane/assets"
)

// maxFileBytes limits a scene file. One of this size holds some 300,000 objects.
const maxFileBytes = 32 << 20

// provenance is what a world was made from.
type provenance struct {
	source string   // a built-in name or a path; "" for a world made by New
	text   []byte   // the scene file, if it was one
	files  []string // all that was read from disk

	folder  string      // absolute: what the source's paths start from
	needs   []string    // its models and tracks, as the source names them
	up      assets.Axis // that models were read with
	roster  *roster     // nil for a world made by New
	resumed *resumption // nil unless it came from a save
}

// Load makes a world from the name of a built-in scene, or from a scene file, a
// save, a model or a track. A save brings its own up axis. Close the world when it
// is no longer needed.
func Load(source string, opts assets.ReadOptions) (*World, error) {
	text, builtIn := assets.Scene(source)
	if !builtIn {
		if _, err := os.Stat(source); errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s: there is no such file; give a path, or a built-in scene: %s", source, strings.Join(assets.Scenes(), ", "))
		}
		if isSave(source) {
			return loadSave(source, opts)
		}
		if isModelOrTrack(source) {
			return loadLone(source, opts)
		}
		var err error
		if text, err = readSceneFile(source); err != nil {
			return nil, err
		}
	}
	w, err := Parse(source, text, opts)
	if err == nil && !builtIn {
		w.files = append(w.files, source)
	}
	return w, err
}

// Parse makes a world from the text of a scene file. The path names it in errors,
// and the paths in it are relative to that one's folder.
func Parse(path string, text []byte, opts assets.ReadOptions) (*World, error) {
	w, err := parse(path, filepath.Dir(path), text, opts)
	if err != nil {
		return nil, err
	}
	w.text = slices.Clone(text)
	w.noteSource(path, opts)
	return w, nil
}

// loadLone makes a world from one model or track.
func loadLone(path string, opts assets.ReadOptions) (*World, error) {
	w, err := loadModelOrTrack(path, opts)
	if err != nil {
		return nil, err
	}
	w.takeRoster(nil, fieldRoll{})
	w.noteSource(path, opts)
	return w, nil
}

// noteSource remembers how to find a world's files again, whatever the working folder is by then.
func (w *World) noteSource(path string, opts assets.ReadOptions) {
	w.source, w.up, w.folder = path, opts.Up, filepath.Dir(path)
	for _, file := range w.files {
		if relative, err := filepath.Rel(w.folder, file); err == nil && (!filepath.IsAbs(file) || w.isRelative(file)) {
			file = relative
		}
		w.needs = append(w.needs, filepath.ToSlash(file))
	}
	if absolute, err := filepath.Abs(w.folder); err == nil {
		w.folder = absolute
	}
}

// isRelative reports whether the source leads to a file from its own folder, rather than spelling out the whole path.
func (w *World) isRelative(file string) bool {
	return !bytes.Contains(w.text, []byte(file)) && !bytes.Contains(w.text, []byte(filepath.ToSlash(file)))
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
