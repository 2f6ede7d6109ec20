// Package vector shows a vector file. Shapes that have no height of their own,
// and overlays, are painted on the ground; the rest become a few large meshes.
package vector

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/heights"
	"example.com/farplane/internal/fileformat"
	"example.com/farplane/internal/gdal"
	"example.com/farplane/scene/earth/internal/surface"
	"example.com/farplane/scene/earth/internal/vector/feature"
	"example.com/farplane/scene/earth/internal/vector/geojson"
	"example.com/farplane/scene/earth/internal/vector/kml"
)

const maxLabels = 1000

// File is a vector file that has been put on the Earth.
type File struct {
	Bounds surface.Rect
	// Low and High are the heights of what is not draped, or 0.
	Low, High float64
	// Draped says that it all lies or stands on whatever ground there is. Low and High are then measured from that.
	Draped            bool
	Points, Triangles int
	Track             *assets.Track // nil if it has none; Add leaves it to the caller
	Projection        assets.Projection
	Heights           heights.Rule // that of its absolute heights if it has any
	Warnings          []string

	drape    drape
	overlays overlays
	pieces   []*piece
	ground   float64 // where the pieces stand until they have been settled
}

// Paints reports whether anything is painted on the ground.
func (f *File) Paints() bool { return len(f.drape.groups)+len(f.overlays) > 0 }

// Read reads a file. Errors do not name it.
func Read(ctx context.Context, path string, opts assets.ReadOptions, progress func(done, total int)) (*File, error) {
	sets, err := readSets(ctx, path, progress)
	if err != nil {
		return nil, err
	}
	p := newPlacer(path, opts)
	for _, set := range sets {
		if err := p.placeSet(ctx, set); err != nil {
			return nil, err
		}
	}
	if p.Bounds.South > p.Bounds.North {
		if len(p.Warnings) > 0 {
			return nil, fmt.Errorf("%w that can be shown: %s", gdal.ErrNoVector, strings.Join(p.Warnings, "; "))
		}
		return nil, fmt.Errorf("%w; export it again with its geometry", gdal.ErrNoVector)
	}
	f := p.finish()
	progress(1, 1)
	return f, ctx.Err()
}

func readSets(ctx context.Context, path string, progress func(done, total int)) ([]*feature.Set, error) {
	read := geojson.Read
	switch {
	case fileformat.HasExtension(path, ".shp", ".gpkg"):
		return readTables(ctx, path, progress)
	case fileformat.HasExtension(path, ".kml", ".kmz"):
		read = kml.Read
	}
	set, err := read(ctx, path, progress)
	return []*feature.Set{set}, err
}

// readTables reads a file through GDAL.
func readTables(ctx context.Context, path string, progress func(done, total int)) (sets []*feature.Set, err error) {
	file, err := gdal.OpenVector(ctx, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	vertices, done, total := 0, 0, 0
	for _, table := range file.Tables {
		total += max(table.Count, 0)
	}
	for _, table := range file.Tables {
		set := &feature.Set{System: table.System, Unit: "feature", Vertices: vertices}
		if len(file.Tables) > 1 {
			set.Unit = fmt.Sprintf("table %.60q, feature", table.Name)
		}
		var attributes feature.Attributes
		var fields []int32
		var values []*string
		for i, name := range table.Fields {
			if value := attributes.Field(name); value != nil {
				fields, values = append(fields, int32(i)), append(values, value)
			}
		}
		if err := file.Read(ctx, table, fields, func(f *gdal.Feature) error {
			if done++; done%1024 == 0 && done < total {
				progress(done, total)
			}
			for i, value := range f.Values {
				*values[i] = value
			}
			return set.AddWith(set.Features+1, &attributes, shapesOf(f))
		}); err != nil {
			return nil, err
		}
		sets, vertices = append(sets, set), set.Vertices
	}
	if len(sets) > 0 {
		sets[0].Warnings = file.Warnings()
	}
	return sets, nil
}

func shapesOf(f *gdal.Feature) (shapes []feature.Shape) {
	for point := range slices.Chunk(f.Points, 1) {
		if !math.IsNaN(point[0][0]) { // as an empty one is written
			shapes = append(shapes, feature.Shape{Kind: feature.Point, Paths: [][]mgl64.Vec3{point}})
		}
	}
	for _, path := range f.Lines {
		shapes = append(shapes, feature.Shape{Kind: feature.Line, Paths: [][]mgl64.Vec3{path}})
	}
	for _, rings := range f.Polygons {
		shapes = append(shapes, feature.Shape{Kind: feature.Polygon, Paths: rings})
	}
	return shapes
}
