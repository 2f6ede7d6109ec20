package earth

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene"
	"example.com/farplane/scene/earth/internal/surface"
)

var (
	// ErrNoTerrain is the error of [HeightAt] where no visible layer has a height.
	ErrNoTerrain = errors.New("there is no terrain there")
	// ErrNoData is that error within a hole in the elevation data, which is drawn filled. It wraps ErrNoTerrain.
	ErrNoData = fmt.Errorf("%w: the elevation file has no data at that place", ErrNoTerrain)
)

// Terrain is the elevation layers that were visible in a world at one moment. Any goroutine may use it.
// Heights are at full detail, in metres above the ellipsoid, and nothing need be in view or loaded.
// The zero Terrain has no heights.
type Terrain struct{ ground *surface.Ground }

// TerrainOf returns a world's terrain as it is now.
func TerrainOf(w *scene.World) Terrain {
	if s := scene.FindExtension[surface.Surface](w); s != nil {
		return Terrain{s.Ground()}
	}
	return Terrain{}
}

// IsTerrain reports whether an object, such as that of a scene.Hit, is the surface that elevation and imagery are drawn on.
func IsTerrain(w *scene.World, object hp.Transform) bool {
	s := scene.FindExtension[surface.Surface](w)
	source, _, _, found := w.PieceOf(object)
	return s != nil && found && source == s.Node()
}

// HeightAt returns the height of a world's terrain, as [Terrain.HeightAt] does.
func HeightAt(ctx context.Context, w *scene.World, lat, lon float64) (float64, error) {
	return TerrainOf(w).HeightAt(ctx, lat, lon)
}

// HeightAt returns the height that the data holds for a place, or else [ErrNoData] or [ErrNoTerrain].
func (t Terrain) HeightAt(ctx context.Context, lat, lon float64) (float64, error) {
	if _, err := t.drawnHeightAt(ctx, lat, lon); err != nil {
		return 0, err
	}
	heights, err := t.ground.MeasuredHeightsAt(ctx, []mgl64.Vec2{{lon, lat}})
	if err != nil {
		return 0, err
	} else if math.IsNaN(heights[0]) {
		return 0, ErrNoData
	}
	return heights[0], nil
}

func (t Terrain) drawnHeightAt(ctx context.Context, lat, lon float64) (float64, error) {
	if err := (wgs84.Geo{Lat: lat, Lon: lon}).Check(); err != nil {
		return 0, err
	}
	heights, err := t.Heights(ctx, []mgl64.Vec2{{lon, lat}})
	if err != nil {
		return 0, err
	} else if math.IsNaN(heights[0]) {
		return 0, ErrNoTerrain
	}
	return heights[0], nil
}

// Heights returns the ground as it is drawn under some longitudes and latitudes, so a hole
// in the data is filled. A height is NaN where there is no terrain.
func (t Terrain) Heights(ctx context.Context, lonLats []mgl64.Vec2) ([]float64, error) {
	if t.ground == nil {
		return slices.Repeat([]float64{math.NaN()}, len(lonLats)), nil
	}
	return t.ground.HeightsAt(ctx, lonLats)
}
