package scenefile

import (
	"errors"
	"fmt"
	"path/filepath"

	"example.com/farplane/internal/fileformat"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/core"
)

// Source is what a world was made from.
type Source struct {
	Name string // a built-in name, a path or an address; "" for an empty world
	Text []byte // the scene file, if there was one
	// Generated says that the user did not write the text as it is, so a place in it would mean nothing to them.
	Generated bool

	Folder     string   // absolute: what its paths start from
	Files      []string // all that was read from disk
	Needs      []string // those of them that the text names, as it does
	Geographic bool     // something in it is placed on the Earth

	folder    string // as the user gave it
	farCamera string // the file and line that start the camera very far out, if any do
}

// NewSource returns a source that can find its files again, whatever the working folder is by then.
func NewSource(name string, text []byte) *Source {
	s := &Source{Name: name, Text: text, folder: "."}
	if !fileformat.IsAddress(name) {
		s.folder = filepath.Dir(name)
	}
	var err error
	if s.Folder, err = filepath.Abs(s.folder); err != nil {
		s.Folder = s.folder
	}
	return s
}

// SourceOf returns what a world was made from.
func SourceOf(w *core.World) *Source { return core.Shared[Source](w) }

// Explain adds its cause in the scene file to the error of a camera that is beyond the cells.
func (s *Source) Explain(err error) error {
	if s.farCamera != "" && errors.Is(err, origin.ErrRange) {
		return fmt.Errorf("%s: %w", s.farCamera, err)
	}
	return err
}
