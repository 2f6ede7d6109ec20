package scene

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/heights"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/fileformat"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/savefile"
	"example.com/farplane/scene/internal/scenefile"
	"example.com/farplane/scene/internal/spatial"
	"example.com/farplane/scene/internal/strict"
)

// PlacedLayer is a file that a world was loaded with.
type PlacedLayer struct {
	Path string       // as the scene names it, or an address without its secrets
	Node hp.Transform // hide it with [World.SetVisible]
	// Projection is the coordinate system of the file's own coordinates, and Track the track that it holds. Either may be nil.
	Projection assets.Projection
	Track      *assets.Track
	Heights    heights.Rule // that put it on the Earth; zero if it is not there, or is an image
	Warnings   []string     // its own among the world's, without its name

	bounds   hp.Box // in the node's space
	keys     scenefile.LayerKeys
	sceneCRS string // that the keys need beside them
	placed   bool   // by the keys of a scene file, and not by its own coordinates alone
}

// Layers returns the files of the world's models, tracks and streamed data that are still in it, in the order of the scene.
func (w *World) Layers() []PlacedLayer {
	if removed := func(l PlacedLayer) bool { return l.Node.Stale() }; slices.ContainsFunc(w.layers, removed) {
		w.layers = slices.DeleteFunc(slices.Clone(w.layers), removed) // a caller may be going through the old list
	}
	return w.layers
}

func (b *builder) noteLayer(spec *scenefile.Object, node hp.Transform, file *readFile) {
	l := PlacedLayer{
		Path: spec.Model, Node: node, Projection: file.Projection, Track: file.Track, Heights: file.Heights,
		Warnings: b.noteWarnings(spec.Model, file), bounds: file.bounds(),
	}
	l.placed = node.Parent() != hp.Transform{} || spec.Geo != nil || spec.Motion != nil || spec.Scale != nil ||
		spec.Position != scenefile.Point{} || spec.Rotation != scenefile.Angles{}
	l.keys, l.sceneCRS = file.keys(b.hasOldHeights(spec))
	l.keys.Name = spec.Name
	b.world.layers = append(b.world.layers, l)
}

// hideKeysOfLayers gives each layer that has an address a name without its secrets, and unlike that of any other address.
func (w *World) hideKeysOfLayers() {
	paths := make([]string, len(w.layers))
	for i := range w.layers {
		paths[i] = w.layers[i].Path
	}
	names := fileformat.PublicNames(paths...)
	for i, path := range paths {
		w.layers[i].Path = cmp.Or(names[path], path)
	}
}

// keys returns those that have a file read the same way again, and the scene's crs that it needs.
func (f *readFile) keys(oldHeights bool) (keys scenefile.LayerKeys, sceneCRS string) {
	s := f.settings
	if oldHeights {
		if s.offset, s.zeroOffset = f.Heights.Offset, false; !f.Heights.OnGround() {
			s.heights = f.Heights.From
		}
	}
	if f.obeyed&UpSetting != 0 {
		keys.Up = nameOf(axisNames, s.up)
	}
	if f.obeyed&CRSSetting != 0 {
		if s.overrideCRS || !namesSystem(s.crs) {
			keys.CRS = s.crs
		} else {
			sceneCRS = s.crs
		}
	}
	if f.obeyed&HeightsSetting != 0 {
		keys.Heights = nameOf(heightsNames, s.heights)
	}
	if f.obeyed&HeightOffsetSetting != 0 && (s.offset != 0 || s.zeroOffset) {
		keys.HeightOffset = &s.offset
	}
	if f.obeyed&RasterSetting != 0 {
		keys.Raster = nameOf(rasterNames, s.raster)
	}
	return keys, sceneCRS
}

// Overview returns a camera that sees all of a layer.
func (w *World) Overview(l PlacedLayer) (Camera, error) {
	universeFromLayer, err := hp.Between(hp.Transform{}, l.Node)
	if err != nil || l.bounds.Empty() {
		return w.Camera, cmp.Or(err, errors.New("scene: the layer is empty"))
	}
	bounds := l.bounds.Mapped(&universeFromLayer)
	center := bounds.Center()
	if w.declared[l.Node].draped { // its bounds are at a height of zero
		at := wgs84.FromUniverse(center.Sub(w.Datum()))
		if _, _, up := at.ENU(); at.Height > -1e4 {
			const aboveAll = 2e4
			center = center.Add(up.Mul(aboveAll - min(w.Height(center.Add(up.Mul(aboveAll))), 2*aboveAll)))
		}
	}
	return w.overview(center, cmp.Or(bounds.Half().Len(), 1)), nil
}

// LoadLayers makes one world of several files, each where its own coordinates put it. The first may be a scene file,
// to which the rest are added. Unless that or the options name a coordinate system, a layer that names none has
// that of the .prj file beside it. The option OverrideCRS is for the first file alone.
func (l Loader) LoadLayers(ctx context.Context, paths ...string) (*World, error) {
	if len(paths) > 1 && !l.isLayer(paths[0]) && !savefile.Is(paths[0]) {
		return l.addToSceneFile(ctx, paths[0], paths[1:])
	}
	layers, err := l.layerKeys(paths)
	if err != nil {
		return nil, err
	}
	if l.Options.OverrideCRS && len(layers) > 0 {
		layers[0].CRS = l.Options.CRS
	}
	l.Options.CRS = cmp.Or(l.Options.CRS, "auto")
	return l.parseLayers(ctx, "layers.yaml", layers, func() ([]byte, error) { return scenefile.Layers("", layers), nil })
}

func (l Loader) isLayer(path string) bool {
	return l.FormatOf(path) != nil || fileformat.IsAddress(path)
}

func (l Loader) layerKeys(paths []string) ([]scenefile.LayerKeys, error) {
	layers := make([]scenefile.LayerKeys, len(paths))
	names := fileformat.PublicNames(paths...)
	for i, path := range paths {
		if err := fileformat.CheckScheme(path); err != nil {
			return nil, err
		} else if !l.isLayer(path) {
			_, err := os.Stat(path)
			return nil, cmp.Or(err, fileformat.Unsupported(path), fmt.Errorf("%s: it cannot be a layer; give a scene file first, and a save alone", path))
		}
		layers[i] = scenefile.LayerKeys{Name: cmp.Or(names[path], nameInSave(path)), Model: filepath.ToSlash(path)}
	}
	return layers, nil
}

// addToSceneFile loads a scene file with further layers. The file is not changed.
func (l Loader) addToSceneFile(ctx context.Context, source string, paths []string) (*World, error) {
	text, err := readSceneFile(source)
	if err != nil {
		return nil, err
	}
	var file scenefile.Scene
	if err := scenefile.Decode(text, &file); err != nil {
		return nil, cmp.Or(fileformat.Unsupported(source), fmt.Errorf("%s:%w", source, err))
	}
	layers, err := l.layerKeys(paths)
	if err != nil {
		return nil, err
	}
	for i, path := range paths {
		if whole, err := filepath.Abs(path); err == nil && !fileformat.IsAddress(path) { // the file's paths start from its own folder
			layers[i].Model = filepath.ToSlash(whole)
		}
		if file.CRS == "" && l.Options.CRS == "" {
			layers[i].CRS = "auto"
		}
	}
	w, err := l.parseLayers(ctx, source, layers, func() ([]byte, error) { return scenefile.AddLayers(text, layers) })
	if err != nil {
		alone, placedErr := l.Parse(ctx, source, text) // if the mistake is the file's own, this gives its line
		if placedErr != nil {
			return nil, placedErr
		}
		return nil, errors.Join(err, alone.Close())
	}
	w.files = append(w.files, source)
	return w, nil
}

// parseLayers makes a world from a scene file that write generates from layers.
func (l Loader) parseLayers(ctx context.Context, source string, layers []scenefile.LayerKeys, write func() ([]byte, error)) (*World, error) {
	text, err := write()
	if err != nil {
		return nil, err
	}
	w, err := l.Parse(ctx, source, text)
	if placed := (*strict.Error)(nil); errors.As(err, &placed) {
		return nil, placed.Err // the place is in a text that the user never wrote
	} else if err != nil {
		return nil, err
	}
	for i, layer := range layers { // a save keeps the text, and must keep no secrets
		if fileformat.IsAddress(layer.Model) {
			layers[i].Model = layer.Name // which layerKeys has made public
		}
	}
	if w.text, err = write(); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// LayersFile returns the text of a scene file that opens the world's layers as they are now, for a file in a folder.
// It holds only where each file's own coordinates put it, so a layer that a scene file has placed is an error.
func (w *World) LayersFile(folder string) ([]byte, error) {
	folder, err := filepath.Abs(folder)
	var layers []scenefile.LayerKeys
	var crs string
	for _, l := range w.Layers() {
		if l.placed {
			return nil, fmt.Errorf("scene: a scene file places %q, and a list of layers would lose that; copy and edit that file", l.Path)
		}
		if l.keys.Model, l.keys.Hidden = l.Path, !w.Visible(l.Node); !fileformat.IsAddress(l.Path) {
			l.keys.Model = slashedFrom(savefile.RealPath(folder), joinSlashed(savefile.RealPath(w.folder), l.Path))
		}
		layers, crs = append(layers, l.keys), cmp.Or(crs, l.sceneCRS)
	}
	return scenefile.Layers(crs, layers), err
}

// GeoBounds is where data lies on the Earth, in degrees and in metres above the ellipsoid. Across 180°, West is greater than East.
type GeoBounds struct {
	South, North, West, East float64
	Lowest, Highest          float64
}

// GeoBounds returns the bounds of all that a world holds, if that is on the Earth. What is draped has no
// heights of its own, and adds none. It goes through every vertex, so it takes time.
func (w *World) GeoBounds() (bounds GeoBounds, found bool) {
	if !w.geographic {
		return GeoBounds{}, false
	}
	sum := geom.NoGeoBox()
	include := func(p mgl64.Vec3) { sum.Include(wgs84.FromUniverse(p.Sub(w.Datum()))) }
	w.visitContents(&contentsVisitor{
		layer: func(c *declaredContents, universeFromLayer hp.Affine) bool {
			if g := c.geo; g != nil {
				if sum.IncludeRange(g.South, g.North, g.West, g.East); !c.draped {
					sum.IncludeHeights(g.Lowest, g.Highest)
				}
				return false
			}
			for _, p := range c.hull {
				include(universeFromLayer.Point(p))
			}
			return true
		},
		mesh: func(primitive *spatial.Primitive, universeFromMesh hp.Affine, _ bool) {
			for _, p := range primitive.Posed().Positions {
				include(universeFromMesh.Point(geom.Widen(p)))
			}
		},
	})
	bounds.South, bounds.North, bounds.West, bounds.East = sum.Range()
	bounds.Lowest, bounds.Highest = sum.Heights()
	return bounds, bounds.South <= bounds.North
}
