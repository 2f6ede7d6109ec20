package scene

import (
	"cmp"
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/heights"
	"example.com/farplane/hp"
	"example.com/farplane/internal/fileformat"
)

// A Format is a kind of file that can be put in a world. Give it to a [Loader].
type Format interface {
	// Match reports whether a file is of this kind. The path may also be an address, such as https://host/name.
	Match(path string) bool
	// Read reads the file, or as much of it as is needed to stream the rest. The context lasts only until the world is loaded.
	Read(ctx context.Context, path string, opts assets.ReadOptions) (*Layer, error)
}

// Layer is a file that has been read. A scene file that names the file twice adds the same Layer twice.
type Layer struct {
	// Model, if not nil, is added to the world. It brings its own triangles, bounds and warnings.
	Model *assets.Model
	// Track, if not nil, is what the track flight follows, unless the scene has an earlier one.
	Track *assets.Track
	// Add, if not nil, adds anything else below a node, such as a [Source].
	Add func(w *World, parent hp.Transform) error

	// Contents sums up what Add adds, in the node's space. The opening view is made from its bounds.
	Contents Contents
	// Hull, if not nil, is points that enclose that more closely than a box does. The bounds grow to
	// hold them, and the Earth's surface is put under the lowest.
	Hull []mgl64.Vec3
	// Draped says that it lies on whatever ground there is, or covers the whole Earth. Its bounds then count only if
	// nothing else has any, and only a Hull moves the Earth's surface.
	Draped bool
	// Geo, if not nil, is its exact bounds on the Earth. They are otherwise found from its model and its hull.
	Geo *GeoBounds
	// Projection, if not nil, is the coordinate system of the file's own coordinates.
	Projection assets.Projection
	// Heights is the rule that put it on the Earth, or zero if it is not there or is an image.
	Heights heights.Rule
	// Terrain, if not nil, makes it ground for other layers within its Geo. It returns the height above the ellipsoid
	// at full detail, in metres, or NaN. It takes degrees, and is safe for concurrent use. See [TerrainFormat].
	Terrain func(ctx context.Context, lat, lon float64) (float64, error)
	// Obeys is the settings that apply to it, beside those that a Projection and Heights imply.
	Obeys      Settings
	Geographic bool     // the coordinates are Earth-fixed, as (X, Z, -Y)
	Warnings   []string // what was ignored or assumed, one sentence each
}

// FormatOf returns the format that reads a file, or nil. Scene files and saves have none.
func (l Loader) FormatOf(path string) Format {
	for _, f := range slices.Concat(l.Formats, []Format{modelFormat{}, trackFormat{}}) {
		if f.Match(path) {
			return f
		}
	}
	return nil
}

type modelFormat struct{}

func (modelFormat) Match(path string) bool {
	return fileformat.HasExtension(path, ".gltf", ".glb", ".obj", ".ply")
}

func (modelFormat) Read(ctx context.Context, path string, opts assets.ReadOptions) (*Layer, error) {
	opts.Context = ctx
	model, err := assets.ReadModel(path, opts)
	if err != nil {
		return nil, cmp.Or(fileformat.Unsupported(path), err)
	}
	return &Layer{Model: model, Projection: model.Projection, Heights: model.Heights, Obeys: UpSetting}, nil
}

func (l *Layer) bounds() hp.Box {
	b := hp.EmptyBox()
	if c := &l.Contents; c.Min != zero || c.Max != zero {
		b = hp.Box{Min: c.Min, Max: c.Max}
	}
	for _, p := range l.Hull {
		b.Add(p)
	}
	if l.Model != nil {
		b.Include(hp.Box{Min: l.Model.Min, Max: l.Model.Max})
	}
	return b
}

// addLayer puts a layer below a node that holds nothing else.
func (w *World) addLayer(holder hp.Transform, l *Layer) error {
	declared := declaredContents{Contents: l.Contents, bounds: l.bounds(), hull: l.Hull, draped: l.Draped, geo: l.Geo}
	if c := &l.Contents; (c.Min != zero || c.Max != zero) && l.Hull == nil && !l.Draped {
		declared.hull = corners(hp.Box{Min: c.Min, Max: c.Max})
	}
	if m := l.Model; m != nil {
		if err := w.addModelNodes(holder, m); err != nil {
			return err
		}
		declared.Triangles += m.Triangles
	}
	if l.Track != nil {
		w.flightPlan().OfferRoute(holder, l.Track)
	}
	w.declare(holder, declared)
	if l.Add != nil {
		return l.Add(w, holder)
	}
	return nil
}
