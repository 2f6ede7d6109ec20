package scene

import (
	"context"

	"example.com/farplane/assets"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/layers"
	"example.com/farplane/scene/internal/load"
	"example.com/farplane/scene/internal/scenefile"
)

// Loader makes worlds from files. The zero Loader reads scene files, saves, models and tracks.
type Loader struct {
	// Formats are further kinds of file, to open alone or as a scene file's model. They are asked
	// in order, before the built-in ones. A program links only the formats that it names here.
	Formats []Format
	Options assets.ReadOptions

	oldHeights, addresses []string // of the world that it follows
}

// Load is [Loader.Load] with no further formats.
func Load(source string, opts assets.ReadOptions) (*World, error) {
	return Loader{Options: opts}.Load(context.Background(), source)
}

// Parse is [Loader.Parse] with no further formats.
func Parse(path string, text []byte, opts assets.ReadOptions) (*World, error) {
	return Loader{Options: opts}.Parse(context.Background(), path, text)
}

// Load makes a world from the name of a built-in scene, or from a scene file, a
// save, or a file of one of its formats. A save brings its own read options. Close the
// world when it is no longer needed.
//
// If ctx ends, so does the loading, with its error.
func (l Loader) Load(ctx context.Context, source string) (*World, error) {
	return worldOf(l.loader().Load(ctx, source))
}

// Parse makes a world from the text of a scene file. The path names it in errors,
// and the paths in it are relative to that one's folder. Only an object's own key replaces a file's coordinate system.
func (l Loader) Parse(ctx context.Context, path string, text []byte) (*World, error) {
	return worldOf(l.loader().Parse(ctx, path, text))
}

// LoadLayers makes one world of several files, each where its own coordinates put it. The first may be a scene file,
// to which the rest are added. Unless that or the options name a coordinate system, a layer that names none has
// that of the .prj file beside it. The option OverrideCRS is for the first file alone.
func (l Loader) LoadLayers(ctx context.Context, paths ...string) (*World, error) {
	return worldOf(l.loader().Layers(ctx, paths...))
}

// Following returns a loader for a world that takes another's place, as when a file has changed or a save is opened.
// A save's addresses get back the keys that they have in that world. Layers that an old save has kept at its own heights stay there.
func (l Loader) Following(w *World) Loader {
	if w != nil {
		previous := layers.Of(&w.core)
		l.oldHeights, l.addresses = previous.KeptOld, previous.Addresses
	}
	return l
}

// Files returns the paths of the scene file, models and tracks that the world was loaded from.
func (w *World) Files() []string { return scenefile.SourceOf(&w.core).Files }

func (l Loader) loader() load.Loader {
	for _, format := range l.Formats {
		if projector, is := format.(assets.Projector); is && l.Options.Projector == nil {
			l.Options.Projector = projector
		}
	}
	return load.Loader{
		New: func() *core.World { return &newWorld().core }, Keys: keysOf(features()), Records: recordsOf(features(), nil),
		Reading: layers.Reading{Formats: formats(l.Formats), Options: l.Options, Old: layers.OldHeights{Names: l.oldHeights}, Addresses: l.addresses},
	}
}

func worldOf(w *core.World, err error) (*World, error) {
	if err != nil {
		return nil, err
	}
	return w.Owner.(*World), nil
}
