package scene

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/farplane/assets"
)

// maxFileBytes limits a scene file. One of this size holds some 300,000 objects.
const maxFileBytes = 32 << 20

// sourceState is what a world was made from.
type sourceState struct {
	source string   // a built-in name or a path; "" for a world made by New
	text   []byte   // the scene file, if it was one
	files  []string // all that was read from disk
}

// Load makes a world from the name of a built-in scene, or from a scene file, a
// model or a track. Close the world when it is no longer needed.
func Load(source string, opts assets.ReadOptions) (*World, error) {
	text, builtIn := assets.Scene(source)
	if !builtIn {
		if _, err := os.Stat(source); errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s: there is no such file; give a path, or a built-in scene: %s", source, strings.Join(assets.Scenes(), ", "))
		}
		if isModelOrTrack(source) {
			return loadModelOrTrack(source, opts)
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
	w.source, w.text = path, text
	return w, nil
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
