package earth

import (
	"cmp"
	"os"
	"regexp"

	"example.com/farplane/assets"
	"example.com/farplane/internal/fileformat"
	"example.com/farplane/internal/gdal"
	"example.com/farplane/scene"
	"example.com/farplane/scene/earth/internal/surface"
	"example.com/farplane/scene/earth/internal/vector"
)

func isVector(path string) bool {
	return fileformat.HasExtension(path, ".geojson", ".kml", ".kmz", ".shp", ".gpkg") || fileformat.HasExtension(path, ".json") && looksLikeGeoJSON(path)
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
