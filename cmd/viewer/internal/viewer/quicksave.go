package viewer

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/farplane/internal/loop"
	"example.com/farplane/scene"
)

const quickSaveName = "farplane.save"

func (s *Session) quickSavePath() string { return filepath.Join(s.config.Folder, quickSaveName) }

func (s *Session) askSave(command) error {
	s.wantSave = true
	return nil
}

// save writes the quick save. The session's settings go in its notes or nowhere, never in its world.
func (s *Session) save() (err error) {
	w := s.Loop.World
	if w.Notes, err = s.notes(); err != nil {
		return err
	}
	streaming := w.Streaming
	defer func() { w.Streaming = streaming }()
	s.config.StreamLimits.remove(w)
	w.Streaming.ColorByLevel = false
	if err := s.app.Save(s.quickSavePath()); err != nil {
		return err
	}
	s.saveLoader = s.follower()
	return nil
}

func (s *Session) quickLoad(command) error {
	if _, err := os.Stat(s.quickSavePath()); errors.Is(err, fs.ErrNotExist) {
		s.toast("There is no %s yet; F5 makes it", s.quickSavePath())
		return nil
	}
	source := Source{Scene: s.quickSavePath(), Start: loop.Start{Views: s.source.Start.Views}}
	s.loader.start(request{Source: source, loader: *cmp.Or(s.saveLoader, s.follower())})
	return nil
}

// follower returns a loader that knows the whole URLs of the world that is shown. A save leaves out their keys.
func (s *Session) follower() *scene.Loader {
	loader := scene.Loader{}.Following(s.Loop.World)
	return &loader
}
