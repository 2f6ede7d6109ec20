package viewer

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/farplane/scene"
)

// showWarnings puts a world's warnings on the card, in place of those of the world before.
func (s *Session) showWarnings(w *scene.World) {
	s.State.Warnings = nil
	for _, text := range w.Warnings {
		for _, path := range w.Files() { // the card has no room for folders
			if rest, found := strings.CutPrefix(text, path+":"); found {
				text = filepath.Base(path) + ":" + rest
			}
		}
		s.warn(text)
	}
}

// warn adds a warning to the card, which stays until it is clicked.
func (s *Session) warn(text string) {
	const most = 1000
	if len(s.State.Warnings) < most && !slices.Contains(s.State.Warnings, text) {
		s.State.Warnings = append(s.State.Warnings, text)
	}
}

// showLayerWarnings puts those of one layer on the card, if it has any.
func (s *Session) showLayerWarnings(index int) {
	w := s.Loop.World
	if index >= len(w.Layers()) || len(w.Layers()[index].Warnings) == 0 {
		return
	}
	layer := w.Layers()[index]
	s.State.Warnings = nil
	for _, text := range layer.Warnings {
		s.warn(layerName(w, layer) + ": " + text)
	}
}

// countWarnings returns "" for none.
func countWarnings(n int) string {
	switch n {
	case 0:
		return ""
	case 1:
		return "1 warning"
	}
	return fmt.Sprintf("%d warnings", n)
}
