package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"example.com/farplane/assets"
	"example.com/farplane/internal/atomicfile"
	"example.com/farplane/internal/fileformat"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/layers"
	"example.com/farplane/scene/internal/save"
	"example.com/farplane/scene/internal/savefile"
	"example.com/farplane/scene/internal/scenefile"
)

// The records that say what a world was loaded from. Their keys are a released format.
type (
	sceneRecord struct {
		Source   string `json:"source"`         // the name of the scene file, model or track; "" for an empty world
		Text     []byte `json:"text,omitempty"` // the parsed scene file, written out again
		Folder   string `json:"folder"`         // that paths start from, as seen from the save's
		Absolute string `json:"absolute"`       // the same folder
		layers.SavedSettings
	}
	fileRecord struct {
		Path string `json:"path"` // from the scene's folder
	}
)

// Save writes a world to a file, whole or not at all. It replaces only a save that this release can read.
func Save(w *core.World, path string, features []save.Records) error {
	var data []byte
	err := savefile.CheckReplaceable(path)
	if err == nil {
		data, err = save.Encode(w, func(w *save.Writer) { putScene(w, filepath.Dir(path)) }, features)
	}
	if err != nil {
		return fmt.Errorf("%s: not saved: %w", path, err)
	}
	return atomicfile.Write(path, func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	})
}

// savedText is a world's scene as its saves hold it, once that has been made.
type savedText []byte

func putScene(w *save.Writer, saveFolder string) {
	source, text := scenefile.SourceOf(w.World), core.Shared[savedText](w.World)
	if source.Name == "" && source.Text == nil {
		w.Put("scene", sceneRecord{})
		return
	}
	saveFolder, err := filepath.Abs(saveFolder)
	if err == nil && *text == nil && source.Text != nil {
		*text, err = withoutSecrets(source.Text)
	}
	w.Note(err)
	w.Put("scene", sceneRecord{
		Source: scenefile.ShortName(source.Name), Text: *text, SavedSettings: layers.Of(w.World).SavedSettings(),
		Folder: scenefile.SlashedFrom(savefile.RealPath(saveFolder), savefile.RealPath(source.Folder)), Absolute: filepath.ToSlash(source.Folder),
	})
	for _, path := range source.Needs {
		w.Put("file", fileRecord{path})
	}
}

// Resume makes a world from the records of the save at a path.
func (l Loader) Resume(ctx context.Context, path string, saved savefile.Records) (*core.World, error) {
	w, err := l.reload(ctx, path, saved)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if err := save.Restore(w, path, saved, l.Records); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), w.Close())
	}
	return w, nil
}

// reload loads a save's scene as it was loaded the first time.
func (l Loader) reload(ctx context.Context, path string, records savefile.Records) (w *core.World, err error) {
	saved, err := savefile.Only[sceneRecord](records, "scene")
	if err != nil {
		return nil, err
	}
	if saved.Source == "" && saved.Text == nil {
		w = l.New()
		save.EndLoading(w, nil, save.Field{})
		return w, nil
	}
	folder, err := findFolder(path, records, saved)
	if err != nil {
		return nil, err
	}
	var replaced assets.Settings
	l.Options, replaced = saved.Replace(l.Options)
	l.Old = layers.OldHeights{All: records.Version == 1, Names: saved.OldHeights}
	source := saved.Source
	if !fileformat.IsAddress(source) {
		source = filepath.Join(folder, filepath.Base(source))
	}
	if saved.Text == nil {
		w, err = l.lone(ctx, source, l.Addresses)
	} else {
		w, err = l.generated(ctx, source, saved.Text, l.Addresses)
	}
	if err == nil {
		layers.Of(w).Obeyed &^= replaced
	}
	return w, err
}

// findFolder returns the first place that has all the scene's files: where it was
// as seen from the save, where it was on the disk, or beside the save.
func findFolder(path string, records savefile.Records, saved *sceneRecord) (string, error) {
	beside := savefile.RealPath(filepath.Dir(path))
	var first string
	for _, folder := range []string{scenefile.JoinSlashed(beside, saved.Folder), filepath.FromSlash(saved.Absolute), beside} {
		var missing string
		err := savefile.Each(records, "file", func(file *fileRecord) error {
			if missing == "" {
				if _, err := os.Stat(scenefile.JoinSlashed(folder, file.Path)); err != nil {
					missing = scenefile.JoinSlashed(folder, file.Path)
				}
			}
			return nil
		})
		if err != nil || missing == "" {
			return folder, err
		}
		first = cmp.Or(first, missing)
	}
	return "", fmt.Errorf("the save needs %s, which is gone; put it back, or put the scene's models and tracks beside the save", first)
}
