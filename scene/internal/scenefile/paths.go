package scenefile

import (
	"path"
	"path/filepath"
	"strings"

	"example.com/farplane/internal/fileformat"
)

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
