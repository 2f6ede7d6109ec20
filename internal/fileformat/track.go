package fileformat

import (
	"path/filepath"
	"slices"
	"strings"
)

// IsTrack reports whether a file is named as a track is. A table of points may be named so too.
func IsTrack(path string) bool {
	return slices.Contains([]string{".gpx", ".csv", ".tsv", ".txt", ".pos", ".log"}, strings.ToLower(filepath.Ext(path)))
}
