package scenefile

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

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

// Path returns where a file is, given its name as the scene has it.
func (b *Builder) Path(name string) string {
	if fileformat.IsAddress(name) {
		return name
	}
	return JoinSlashed(b.Source.folder, cleanName(name))
}

// NeedFile notes a file, named as the scene has it, that the world cannot be loaded without.
func (b *Builder) NeedFile(name string) {
	if s, file := b.Source, b.Path(name); !b.needed[file] {
		b.needed[file], s.Files, s.Needs = true, append(s.Files, file), append(s.Needs, cleanName(name))
	}
}

func cleanName(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// JoinSlashed returns where a path with forward slashes leads from a folder.
func JoinSlashed(folder, path string) string {
	if path = filepath.FromSlash(path); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

// SlashedFrom returns a path as seen from a folder, if it can be, with forward slashes.
func SlashedFrom(folder, path string) string {
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// ShortName returns a file's name, or an address without the parts that may hold a key.
func ShortName(source string) string {
	if fileformat.IsAddress(source) {
		return fileformat.PublicNames(source)[source]
	}
	return filepath.Base(source)
}
