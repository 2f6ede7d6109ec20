package scene

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"

	"example.com/farplane/internal/atomicfile"
	"example.com/farplane/internal/fileformat"
	"example.com/farplane/scene/internal/savefile"
)

// Save writes the world, and the origins of the given views of it, to a file that
// [Load] resumes from: what follows is then bit for bit what would have followed here.
// The file is written whole or not at all, and replaces only a save that this
// release can read.
//
// A save holds the text of the scene, and refers to its models and tracks by path.
// It keeps the clock, the cameras, the flight, physics and effects, [World.Notes],
// and every change to an object that was loaded. With [World.SaveAdded] it also
// keeps what the program added, apart from code: add your own systems and sources again.
//
// A shift that is under way is finished first, which ends the life of that view's draw list.
func (w *World) Save(path string, views ...*View) error {
	var data []byte
	err := savefile.CheckReplaceable(path)
	if err == nil {
		data, err = w.encodeSave(filepath.Dir(path), views)
	}
	if err != nil {
		return fmt.Errorf("%s: not saved: %w", path, err)
	}
	return atomicfile.Write(path, func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	})
}

// Resumed reports whether the world was loaded from a save.
func (w *World) Resumed() bool { return w.resumed != nil }

// The records of a save. Their names and keys are a released format: add, but never change.
type (
	savedScene struct {
		Source       string   `json:"source"`         // the name of the scene file, model or track; "" for New
		Text         []byte   `json:"text,omitempty"` // of a scene file
		Folder       string   `json:"folder"`         // that paths start from, as seen from the save's
		Absolute     string   `json:"absolute"`       // the same folder
		Up           string   `json:"up,omitempty"`
		CRS          string   `json:"crs,omitempty"`
		OverrideCRS  bool     `json:"override_crs,omitempty"`
		Heights      string   `json:"heights,omitempty"`
		HeightOffset float64  `json:"height_offset,omitempty"`
		ZeroOffset   bool     `json:"zero_offset,omitempty"`
		Raster       string   `json:"raster,omitempty"`
		OldHeights   []string `json:"old_heights,omitempty"` // the names of the files that lie as in a save of version 1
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

// saver writes the records of one save, and remembers the first error.
type saver struct {
	savefile.Records
	world  *World
	keys   *nodeKeys
	values savefile.Encoder
}

func (w *World) encodeSave(folder string, views []*View) ([]byte, error) {
	switch {
	case w.usable() != nil:
		return nil, w.usable()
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
	w.holdCamera()
	s := saver{world: w, keys: w.baseline.keys(w)}
	s.values.Records, w.keys = &s.Records, s.keys
	defer func() { w.keys = nil }()
	s.Begin()
	if s.putSource(folder); w.SaveAdded {
		s.putMakers()
		s.putAdded()
	}
	s.Put("world", savedWorld{w.time, w.baseline.moves, s.camera(w.Camera), w.Notes})
	s.putFlight()
	for _, site := range w.Sites {
		if !site.Camera.Parent.Stale() {
			s.Put("site", savedSite{site.Name, s.camera(site.Camera)})
		}
	}
	if w.Inset != nil && !w.Inset.Camera.Parent.Stale() {
		s.Put("inset", savedSite{w.Inset.Name, s.camera(w.Inset.Camera)})
	}
	s.putNodes()
	s.putSystems()
	for number, v := range views {
		s.putView(number, v)
	}
	return s.End()
}

func (s *saver) putSource(saveFolder string) {
	w := s.world
	if w.source == "" && w.text == nil { // it was made by New
		s.Put("scene", savedScene{})
		return
	}
	saveFolder, err := filepath.Abs(saveFolder)
	s.Note(err)
	o := &w.settings
	s.Put("scene", savedScene{
		Source: nameInSave(w.source), Text: withoutKeys(w.text), OldHeights: w.oldHeights,
		Up: nameOf(axisNames, o.up), CRS: o.crs, OverrideCRS: o.overrideCRS, Raster: nameOf(rasterNames, o.raster),
		Heights: nameOf(heightsNames, o.heights), HeightOffset: o.offset, ZeroOffset: o.zeroOffset,
		Folder: slashedFrom(savefile.RealPath(saveFolder), savefile.RealPath(w.folder)), Absolute: filepath.ToSlash(w.folder),
	})
	for _, path := range w.needs {
		s.Put("file", savedFile{path})
	}
}

// withoutKeys returns the text of a scene file with each model's address replaced by its public name.
func withoutKeys(text []byte) []byte {
	if !bytes.Contains(text, []byte("://")) {
		return text
	}
	model := regexp.MustCompile(`(model["']?\s*:\s*)("\w+://[^"\n]*|'\w+://[^'\n]*|\w+://(?:[,}\]]*(?:\{[\w-]+\}|[^\s,}\]]))+)`)
	addressIn := func(match []byte) string { return string(bytes.TrimLeft(model.FindSubmatch(match)[2], `"'`)) }
	var addresses []string
	for _, match := range model.FindAll(text, -1) {
		addresses = append(addresses, addressIn(match))
	}
	names := fileformat.PublicNames(addresses...)
	return model.ReplaceAllFunc(text, func(match []byte) []byte {
		address := addressIn(match)
		return slices.Concat(match[:len(match)-len(address)], []byte(names[address]))
	})
}

// nameInSave returns a file's name, or an address without the parts that may hold a key.
func nameInSave(source string) string {
	if fileformat.IsAddress(source) {
		return fileformat.PublicNames(source)[source]
	}
	return filepath.Base(source)
}

// slashedFrom returns a path as seen from a folder, if it can be, with forward slashes.
func slashedFrom(folder, path string) string {
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}
