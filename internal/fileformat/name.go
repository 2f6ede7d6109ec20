package fileformat

import (
	"path/filepath"
	"slices"
	"strings"
)

// IsAddress reports whether a path is a URL, of any scheme.
func IsAddress(path string) bool {
	scheme, _, found := strings.Cut(path, "://")
	return found && len(scheme) > 1 && !strings.ContainsAny(scheme, `/\`)
}

// HasExtension reports whether a path is that of a local file with one of the extensions, in any letter case.
func HasExtension(path string, extensions ...string) bool {
	return !IsAddress(path) && slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// IsTrack reports whether a local file is named as a track is. A table of points may be named so too.
func IsTrack(path string) bool {
	return HasExtension(path, ".gpx", ".csv", ".tsv", ".txt", ".pos", ".log")
}
