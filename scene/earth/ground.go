package earth

import (
	"context"
	"math"

	"example.com/farplane/internal/fileformat"
	"example.com/farplane/scene/earth/internal/surface"
	"example.com/farplane/scene/earth/internal/xyz"
)

// MayBeTerrain implements scene.TerrainFormat.
func (Format) MayBeTerrain(path string) bool {
	return xyz.IsTemplate(path) || isRaster(path) || fileformat.HasExtension(path, ".gpkg")
}

// groundOf returns the Terrain of an elevation layer: its heights at full detail, as they are drawn.
func groundOf(on *surface.Layer) func(ctx context.Context, lat, lon float64) (float64, error) {
	return func(ctx context.Context, lat, lon float64) (float64, error) {
		lon = math.Remainder(lon, 360)
		if !on.Bounds.Holds(lon, lat) {
			return math.NaN(), nil
		}
		found := []float64{math.NaN(), 0, 0, 0} // only what is NaN is looked up
		_, err := on.Elevation.Heights(ctx, surface.Patch{Rect: surface.Rect{West: lon, South: lat, East: lon, North: lat}, Side: 2}, found)
		if err == nil {
			err = ctx.Err()
		}
		return found[0], err
	}
}
