package viewer

import (
	"cmp"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/hud"
	"example.com/farplane/scene"
)

// layerKey finds a layer again when its world is read anew.
type layerKey struct {
	index int
	file  string
}

// listLayers names the layers of a new world, if they are the user's.
func (s *Session) listLayers(w *scene.World) {
	s.layerRows = s.layerRows[:0]
	for _, l := range w.Layers() {
		if s.ownFiles {
			s.layerRows = append(s.layerRows, hud.Layer{Name: layerName(w, l)})
		}
	}
}

func layerName(w *scene.World, l scene.PlacedLayer) string {
	if name := w.Name(l.Node); name != "" && name != l.Path {
		return name
	}
	return filepath.Base(l.Path)
}

func (s *Session) describeLayers() {
	w := s.Loop.World
	layers := w.Layers()
	if s.ownFiles && len(layers) != len(s.layerRows) {
		s.listLayers(w)
	}
	for i := range s.layerRows {
		s.layerRows[i].Visible = w.Visible(layers[i].Node)
	}
	if s.state.Layers = nil; s.Overlay == FullHUD {
		s.state.Layers = s.layerRows
	}
}

func (s *Session) toggleLayer(index int) error {
	w := s.Loop.World
	if index < 0 || index >= len(w.Layers()) {
		return nil
	}
	l := w.Layers()[index]
	visible := !w.Visible(l.Node)
	s.chosenLayers[layerKey{index, filepath.Base(l.Path)}] = visible
	return w.SetVisible(l.Node, visible)
}

func (s *Session) goToLayer(index int) error {
	w := s.Loop.World
	if index >= len(w.Layers()) {
		return nil
	}
	layer := w.Layers()[index]
	camera, err := w.Overview(layer)
	if s.lastLayer = index; err == nil {
		s.goTo(camera)
		s.toast("Layer: %s", layerName(w, layer))
	}
	return err
}

func (s *Session) goToNextLayer(key command) error {
	return s.goToLayer(cycleIndex(s.lastLayer, 1-2*key.index, max(len(s.Loop.World.Layers()), 1)))
}

func (s *Session) toggleLastLayer(command) error { return s.toggleLayer(s.lastLayer) }

// writeLayers writes a scene file that opens the layers as they are now.
func (s *Session) writeLayers(command) error {
	if !s.ownFiles {
		s.toast("This scene has no layers. Drop a model, a raster or a track on the window")
		return nil
	}
	text, err := s.Loop.World.LayersFile(cmp.Or(s.config.Folder, "."))
	if err == nil {
		s.reportWritten(writeNumbered(s.config.Folder, "layers-%04d.yaml", func(w io.Writer) error { _, err := w.Write(text); return err }))
	}
	return err
}

// openDropped adds files to the open layers. If a scene file, a save or a built-in scene is open or dropped, they take its place.
func (s *Session) openDropped(paths []string) {
	loader, open := scene.Loader{Formats: s.config.Formats}, s.source
	if s.joining != nil && s.loader.busy() {
		open = *s.joining
	}
	_, builtIn := assets.Scene(open.Scene)
	if builtIn || loader.FormatOf(open.Scene) == nil || len(paths) == 1 && loader.FormatOf(paths[0]) == nil {
		s.joining = nil
		s.loader.start(request{Source: Source{Scene: paths[0], More: slices.Clone(paths[1:])}})
		return
	}
	open.More = slices.Clone(open.More)
	for _, path := range paths {
		same := func(other string) bool { return absolute(other) == absolute(path) }
		if !same(open.Scene) && !slices.ContainsFunc(open.More, same) {
			open.More = append(open.More, path)
		}
	}
	s.joining = &open
	s.loader.start(request{Source: open, reload: true, joined: true})
}

// absolute returns a path from the root. It leaves an address as it is.
func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil && !strings.Contains(path, "://") {
		return whole
	}
	return path
}

// carryChoices hides and shows a new world's layers as the user has in the list, so that a reload does not undo that.
func (s *Session) carryChoices(w *scene.World) (err error) {
	for i, l := range w.Layers() {
		if visible, chosen := s.chosenLayers[layerKey{i, filepath.Base(l.Path)}]; chosen {
			err = errors.Join(err, w.SetVisible(l.Node, visible))
		}
	}
	return err
}

// layerOf returns the layer that an object belongs to.
func layerOf(w *scene.World, object hp.Transform) (scene.PlacedLayer, bool) {
	layers := w.Layers()
	for n := object; n != (hp.Transform{}); n = n.Parent() {
		if i := slices.IndexFunc(layers, func(l scene.PlacedLayer) bool { return l.Node == n }); i >= 0 {
			return layers[i], true
		}
	}
	return scene.PlacedLayer{}, false
}
