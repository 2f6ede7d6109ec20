package earth

import (
	"context"
	"fmt"

	"example.com/farplane/assets"
	"example.com/farplane/assets/fetch"
	"example.com/farplane/hp"
	"example.com/farplane/internal/gdal"
	"example.com/farplane/scene"
	"example.com/farplane/scene/earth/internal/surface"
	"example.com/farplane/scene/earth/internal/xyz"
)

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
