package scene

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"example.com/farplane/assets"
)

// Save writes the world, and the origins of the given views of it, to a file that
// [Load] resumes from: what follows is then bit for bit what would have followed here.
// The file is written whole or not at all, and replaces only a save that this
// release can read.
//
// A save holds the text of the scene, and refers to its models and tracks by path.
// It keeps the clock, the cameras, the flight, physics and effects, [World.Notes],
// and the pose, parent, colour or removal of every object that was loaded. It does
// not keep the Environment, nor objects and scripts that the program added: put what
// you need to make those again in Notes.
//
// A shift that is under way is finished first, which ends the life of that view's draw list.
func (w *World) Save(path string, views ...*View) error {
	var data []byte
	err := checkReplaceable(path)
	if err == nil {
		data, err = w.encodeSave(filepath.Dir(path), views)
	}
	if err == nil {
		err = replaceFile(path, data)
	}
	if err != nil {
		return fmt.Errorf("%s: not saved: %w", path, err)
	}
	return nil
}

// Resumed reports whether the world was loaded from a save.
func (w *World) Resumed() bool { return w.resumed != nil }

// The records of a save. Their names and keys are a released format: add, but never change.
type (
	savedScene struct {
		Source   string `json:"source"`         // the name of the scene file, model or track
		Text     []byte `json:"text,omitempty"` // of a scene file
		Folder   string `json:"folder"`         // that paths start from, as seen from the save's
		Absolute string `json:"absolute"`       // the same folder
		Up       string `json:"up,omitempty"`
	}
	savedFile struct {
		Path string `json:"path"` // from the scene's folder
	}
	savedWorld struct {
		Time   float64     `json:"time"`
		Moves  []move      `json:"moves,omitempty"` // to be made again, in order, once the scene is loaded
		Camera savedCamera `json:"camera"`
		Notes  []byte      `json:"notes,omitempty"`
	}
	savedFlight struct {
		Name  string      `json:"name"`
		Start savedCamera `json:"start"`
		Began float64     `json:"began"`
		Leg   int         `json:"leg"`
	}
	savedSite struct {
		Name   string      `json:"name"`
		Camera savedCamera `json:"camera"`
	}
	savedSystem struct {
		Kind  string          `json:"kind"`
		N     int             `json:"n"` // among those of its kind
		State json.RawMessage `json:"state"`
	}
)

var axisNames = map[assets.Axis]string{assets.YUp: "y", assets.ZUp: "z"}

// saver writes the records of one save, and remembers the first error.
type saver struct {
	records
	world *World
	keys  *nodeKeys
}

func (w *World) encodeSave(folder string, views []*View) ([]byte, error) {
	switch {
	case w.closed:
		return nil, errClosed
	case w.roster == nil:
		return nil, errors.New("this world was made by New, and a save needs a scene to start from; make it with Load or Parse")
	case len(views) > maxSavedViews || len(w.Sites) > maxSites:
		return nil, fmt.Errorf("a save holds at most %d views and %d sites", maxSavedViews, maxSites)
	}
	for _, v := range views {
		release, err := v.holdStill(w)
		if err != nil {
			return nil, err
		}
		defer release()
	}
	s := saver{world: w, keys: w.roster.keys(w)}
	s.begin()
	s.putSource(folder)
	s.put("world", savedWorld{w.time, w.roster.moves, s.camera(w.Camera), w.Notes})
	if f := w.flight; f.name != "" {
		s.put("flight", savedFlight{f.name, s.camera(f.start), f.began, f.leg})
	}
	for _, site := range w.Sites {
		if site.Camera.Parent.Alive() {
			s.put("site", savedSite{site.Name, s.camera(site.Camera)})
		}
	}
	if w.Inset != nil {
		s.put("inset", savedSite{w.Inset.Name, s.camera(w.Inset.Camera)})
	}
	s.putNodes()
	for key, k := range w.keepers() {
		state, err := k.keep(w)
		s.note(err)
		s.put("system", savedSystem{key.kind, key.n, state})
	}
	for number, v := range views {
		s.putView(number, v)
	}
	return s.end()
}

func (s *saver) putSource(saveFolder string) {
	w := s.world
	saveFolder, err := filepath.Abs(saveFolder)
	s.note(err)
	s.put("scene", savedScene{
		Source: filepath.Base(w.source), Text: w.text, Up: axisNames[w.up],
		Folder: slashedFrom(realPath(saveFolder), realPath(w.folder)), Absolute: filepath.ToSlash(w.folder),
	})
	for _, path := range w.needs {
		s.put("file", savedFile{path})
	}
}

// slashedFrom returns a path as seen from a folder, if it can be, with forward slashes.
func slashedFrom(folder, path string) string {
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// realPath follows symbolic links, so that ".." means from the path what it does to the system.
func realPath(path string) string {
	if followed, err := filepath.EvalSymlinks(path); err == nil {
		return followed
	}
	return path
}
