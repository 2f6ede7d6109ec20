package earth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/fetch"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/fileformat"
	"example.com/farplane/internal/gdal"
	"example.com/farplane/scene"
	"example.com/farplane/scene/earth/internal/raster"
	"example.com/farplane/scene/earth/internal/surface"
	"example.com/farplane/scene/earth/internal/vector"
	"example.com/farplane/scene/earth/internal/xyz"
)

// Format lets a scene.Loader open rasters, vector files and web map tiles.
type Format struct {
	// Client makes the requests for web map tiles. With nil, only local ones are read.
	Client *fetch.Client
}

func isRaster(path string) bool {
	if fileformat.HasExtension(path, ".png", ".jpg", ".jpeg") { // most are no map, and need no GDAL to be told so
		stem, extension := strings.TrimSuffix(path, filepath.Ext(path)), filepath.Ext(path)
		return slices.ContainsFunc([]string{path + "w", stem + extension[:2] + extension[len(extension)-1:] + "w", stem + ".wld", path + ".aux.xml"}, exists)
	}
	return fileformat.HasExtension(path, ".tif", ".tiff", ".jp2", ".img", ".asc", ".hgt", ".dem", ".dt0", ".dt1", ".dt2")
}

func isVector(path string) bool {
	return fileformat.HasExtension(path, ".geojson", ".kml", ".kmz", ".shp", ".gpkg") || fileformat.HasExtension(path, ".json") && looksLikeGeoJSON(path)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Match accepts GeoTIFF and other rasters that say where they lie; GeoJSON, KML, Shapefile and
// GeoPackage; and an address or a path with {z}, {x} and {y} in it.
func (Format) Match(path string) bool {
	return xyz.IsTemplate(path) || isRaster(path) || isVector(path)
}

// Read reads an overview of a raster, or all of a vector file. It uses the options CRS, HeightOffset and Progress.
func (f Format) Read(ctx context.Context, path string, opts assets.ReadOptions) (layer *scene.Layer, err error) {
	switch {
	case xyz.IsTemplate(path):
		return f.readTiles(ctx, path, opts)
	case isVector(path):
		if layer, err = readVector(path, opts); err != nil && fileformat.HasExtension(path, ".gpkg") { // it may hold a raster instead
			if other, rasterErr := readRaster(path, opts); rasterErr == nil {
				return other, nil
			}
		}
	default:
		layer, err = readRaster(path, opts)
	}
	if err != nil && !strings.HasPrefix(err.Error(), path) {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return layer, err
}

// newLayer returns a layer over a rectangle between two heights, which add puts on the surface.
func newLayer(bounds surface.Rect, low, high float64, add func(*scene.World, *surface.Surface, hp.Transform) error) *scene.Layer {
	l := &scene.Layer{Geographic: true, Hull: bounds.Hull(low, high)}
	l.Geo = &scene.GeoBounds{South: bounds.South, North: bounds.North, West: bounds.West, East: bounds.East, Lowest: low, Highest: high}
	l.Contents.Min, l.Contents.Max = l.Hull[0], l.Hull[0]
	for _, p := range l.Hull {
		for i := range p {
			l.Contents.Min[i], l.Contents.Max[i] = min(l.Contents.Min[i], p[i]), max(l.Contents.Max[i], p[i])
		}
	}
	l.Add = func(w *scene.World, holder hp.Transform) error {
		if universeFromHolder, err := hp.Between(hp.Transform{}, holder); err != nil || universeFromHolder.Linear != mgl64.Ident3() || universeFromHolder.Point(mgl64.Vec3{}) != w.Datum() {
			return errors.New("this file lies where its own coordinates say; take position, rotation, scale and geo off it and off its parents")
		}
		s, err := surface.Of(w)
		if err != nil {
			return err
		}
		return add(w, s, holder)
	}
	return l
}

func readRaster(path string, opts assets.ReadOptions) (_ *scene.Layer, err error) {
	file, err := gdal.OpenRaster(path)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			file.Close()
		}
	}()
	crs, err := systemOf(path, file.CRS, opts)
	if err != nil {
		return nil, err
	}
	placed, err := raster.New(path, file, crs)
	if err != nil {
		return nil, err
	}
	users := 0
	on := &surface.Layer{Bounds: placed.Bounds, Release: func() {
		if users--; users == 0 {
			file.Close()
		}
	}}
	add := func(_ *scene.World, s *surface.Surface, holder hp.Transform) error {
		users++
		s.Add(on, holder)
		return nil
	}
	if !raster.IsElevation(file) {
		layer := newLayer(placed.Bounds, 0, 0, add)
		on.Imagery, err = raster.NewImagery(placed, progressOf(path, opts))
		layer.Draped, layer.Hull, layer.Projection = true, nil, projection{crs: crs}
		return layer, err
	}
	if on.Elevation, err = raster.NewElevation(placed, opts.HeightOffset, progressOf(path, opts)); err != nil {
		return nil, err
	}
	low, high := on.Elevation.Range()
	layer := newLayer(placed.Bounds, low, high, add)
	layer.Projection = projection{crs, opts.HeightOffset}
	layer.Warnings = layer.Projection.Notes()
	return layer, nil
}

// progressOf reports a part of the work as that part of a file's bytes.
func progressOf(path string, opts assets.ReadOptions) func(done, total int) {
	info, err := os.Stat(path)
	return func(done, total int) {
		if opts.Progress != nil && err == nil {
			opts.Progress(int64(float64(info.Size())*float64(done)/float64(total)), info.Size())
		}
	}
}

func readVector(path string, opts assets.ReadOptions) (*scene.Layer, error) {
	var given, used *gdal.CRS
	file, err := vector.Read(path, func(named *gdal.CRS) (_ *gdal.CRS, err error) {
		if named == nil && given == nil {
			given, err = systemOf(path, nil, opts)
		}
		used = cmp.Or(named, given)
		return used, err
	}, opts.HeightOffset)
	if err != nil {
		return nil, err
	}
	low, high, draped := file.Low, file.High, file.Low > file.High
	if draped {
		low, high = 0, 0
	}
	const leastMargin = 50 / surface.MetresPerDegree // so that the opening view of a single point has a size
	bounds := file.Bounds
	if max(bounds.East-bounds.West, bounds.North-bounds.South) == 0 {
		bounds = surface.Rect{West: bounds.West - leastMargin, South: bounds.South - leastMargin, East: bounds.East + leastMargin, North: bounds.North + leastMargin}
	}
	layer := newLayer(bounds, low, high, file.Add)
	layer.Geo = &scene.GeoBounds{South: file.Bounds.South, North: file.Bounds.North, West: file.Bounds.West, East: file.Bounds.East, Lowest: low, Highest: high}
	layer.Projection = projection{used, opts.HeightOffset}
	if layer.Draped, layer.Contents.Points, layer.Warnings = draped, file.Points, file.Warnings; draped {
		layer.Hull = nil
	} else {
		layer.Warnings = append(layer.Warnings, projection{used, opts.HeightOffset}.Notes()...)
	}
	return layer, nil
}

// looksLikeGeoJSON reports whether a JSON file names features near its start.
func looksLikeGeoJSON(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // it was only read
	head := make([]byte, 4096)
	n, _ := file.ReadAt(head, 0) // reading it in earnest will report any error
	return regexp.MustCompile(`"type"\s*:\s*"Feature(Collection)?"`).Match(head[:n])
}

func (f Format) readTiles(ctx context.Context, name string, opts assets.ReadOptions) (*scene.Layer, error) {
	tiles, err := xyz.Open(name, f.Client)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", fetch.Redact(name), err)
	}
	if err := tiles.Check(ctx); err != nil {
		return nil, err
	}
	on := &surface.Layer{Bounds: surface.Everywhere(), Imagery: tiles}
	layer := newLayer(on.Bounds, 0, 0, func(_ *scene.World, s *surface.Surface, holder hp.Transform) error {
		s.Add(on, holder)
		return nil
	})
	if layer.Draped, layer.Hull = true, nil; tiles.Encoding != xyz.Colors {
		on.Imagery, on.Elevation = nil, xyz.Elevation{Map: tiles, Offset: opts.HeightOffset}
		low, _ := on.Elevation.Range()
		layer.Hull = on.Bounds.Hull(low, low)[:1]
		layer.Warnings = projection{new(gdal.CRS), opts.HeightOffset}.Notes()
	}
	return layer, nil
}

// ErrNoTerrain is the error of [HeightAt] where no visible layer has a height.
var ErrNoTerrain = errors.New("there is no terrain there")

// HeightAt returns the height of a world's terrain at full detail, in metres above the ellipsoid. Nothing need be in view or loaded.
func HeightAt(ctx context.Context, w *scene.World, lat, lon float64) (float64, error) {
	if err := (wgs84.Geo{Lat: lat, Lon: lon}).Check(); err != nil {
		return 0, err
	}
	s := scene.FindExtension[surface.Surface](w)
	if s == nil {
		return 0, ErrNoTerrain
	}
	height, err := s.Ground().HeightAt(ctx, mgl64.Vec2{math.Remainder(lon, 360), lat})
	if err == nil && math.IsNaN(height) {
		return 0, ErrNoTerrain
	}
	return height, err
}
