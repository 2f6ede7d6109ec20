package viewer

import (
	"fmt"
	"path/filepath"
	"slices"

	"example.com/farplane/internal/loop"
	"example.com/farplane/scene"
)

// openDropped adds files to the list of layers. If there is no such list, or the first is a scene file or a save,
// they take the place of what is open. Either way, the flags that the viewer was started with still apply.
func (s *Session) openDropped(paths []string) {
	next, canAdd := s.reloadRequest(), s.hasLayers && s.sourceKnown()
	if s.loader.busy() { // an earlier drop may not have been read yet
		if next = s.loader.latest; !next.reload {
			canAdd = s.isLayer(next.Scene)
		}
	}
	if !canAdd || !s.isLayer(paths[0]) {
		flags := s.config.Source
		flags.Options.OverrideCRS = false                                   // that was for the file on the command line
		start := loop.Start{FOV: flags.Start.FOV, Views: flags.Start.Views} // the rest speaks of the scene that was open
		s.loader.start(request{Source: Source{Scene: paths[0], More: slices.Clone(paths[1:]), Options: flags.Options, Start: start}})
		return
	}
	had := len(next.More)
	for _, path := range paths {
		same := func(other string) bool { return absolute(other) == absolute(path) }
		if !slices.ContainsFunc(next.paths(), same) && (!next.reload || !slices.ContainsFunc(s.Loop.World.Files(), same)) {
			next.More, next.added = append(slices.Clip(next.More), path), next.added+1
		}
	}
	if len(next.More) == had {
		s.toast("Already open: %s", fileNames(paths))
		return
	}
	s.loader.start(next)
}

func (s *Session) isLayer(path string) bool {
	return scene.Loader{Formats: s.config.Formats}.FormatOf(path) != nil
}

// announceAdded says that layers have been added, which may be out of view.
func (s *Session) announceAdded(paths []string) {
	if s.isLayer(s.source.Scene) {
		s.toast("Added: %s. Click a layer's name to go there", fileNames(paths))
	} else {
		s.toast("Added: %s. %s itself is not changed", fileNames(paths), s.Name)
	}
}

// fileNames names the first of some files, and counts the rest.
func fileNames(paths []string) string {
	if len(paths) == 1 {
		return filepath.Base(paths[0])
	}
	return fmt.Sprintf("%s and %d more", filepath.Base(paths[0]), len(paths)-1)
}
