package earth

import (
	"path/filepath"
	"slices"
	"strings"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/fileformat"
	"example.com/farplane/internal/gdal"
	"example.com/farplane/scene"
	"example.com/farplane/scene/earth/internal/raster"
	"example.com/farplane/scene/earth/internal/surface"
)

func isRaster(path string) bool {
	if fileformat.HasExtension(path, ".png", ".jpg", ".jpeg") { // most are no map, and need no GDAL to be told so
		stem, extension := strings.TrimSuffix(path, filepath.Ext(path)), filepath.Ext(path)
		return slices.ContainsFunc([]string{path + "w", stem + extension[:2] + extension[len(extension)-1:] + "w", stem + ".wld", path + ".aux.xml"}, exists)
	}
	return fileformat.HasExtension(path, ".tif", ".tiff", ".jp2", ".img", ".asc", ".hgt", ".dem", ".dt0", ".dt1", ".dt2")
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
