package terrain

import (
	"cmp"
	"fmt"
	"math"

	"example.com/farplane/assets"
	"example.com/farplane/origin"
)

// Config describes a terrain. Lengths are metres, and zero fields take the defaults given.
type Config struct {
	Seed int     // each number gives another landscape
	Peak float64 // how high the peaks may rise, which also sets where rock and snow begin: 600
	// Height, if not nil, gives the ground's height over the water at a point. It is told
	// that of the built-in hills, to use or to ignore. It must be a pure function, and is called on several goroutines.
	Height func(x, z, builtIn float64) float64
	// Clearing, if not nil, says where no tree or rock may stand. It is called as Height is.
	Clearing func(x, z float64) bool

	Cell   float64 // the width of a chunk of ground: 256
	Detail int     // the squares along each side of a chunk, up to 64: 16
	Radius float64 // how far from the camera there is ground, up to 32 cells: 12 cells

	Water assets.Material // of the water, which lies at y = 0: glossy
	Props *Props          // trees and rocks: none

	// Shift is how the chunks' float32 data follows a shift of the origin.
	Shift origin.Method
	// Borders draws the borders of nearby chunks on the ground and, under a grid, those of the origin cell.
	Borders bool
}

// Props describes the trees and rocks, which are streamed on cells of their own.
type Props struct {
	Cell    float64 // the width of a chunk of them: 192
	Radius  float64 // how far from the camera there are any, up to 32 cells and no further than the ground: 6 cells
	Spacing float64 // between the trees of a dense wood, at least a 32nd of the cell: a 12th
}

const (
	maxCells  = 32 // limits a radius, in cells, and the props along the side of a chunk
	maxDetail = 64
	maxHeight = 1e7
)

// New returns a terrain. Add it to one world, with AddSource.
func New(c Config) (*Terrain, error) {
	t := &Terrain{method: c.Shift, borders: c.Borders, due: true}
	props := cmp.Or(c.Props, new(Props))
	t.ground.cell, t.props.cell = cmp.Or(c.Cell, 256), cmp.Or(props.Cell, 192)
	t.ground.radius = cmp.Or(c.Radius, 12*t.ground.cell)
	if c.Props != nil {
		t.props.radius = min(cmp.Or(props.Radius, 6*t.props.cell), t.ground.radius)
	}
	peak, spacing := cmp.Or(c.Peak, 600), cmp.Or(props.Spacing, t.props.cell/12)
	for _, length := range [...]float64{peak, t.ground.cell, t.props.cell, t.ground.radius, cmp.Or(props.Radius, 1)} {
		if !(length >= 0.1 && length <= maxHeight) {
			return nil, fmt.Errorf("a terrain has a length of %v m; use from 0.1 to %g, or 0 for the default", length, maxHeight)
		}
	}
	for _, l := range t.layers() {
		if l.radius > maxCells*l.cell {
			return nil, fmt.Errorf("a radius of %g m is more than %d cells of %g m; use a smaller radius or larger cells", l.radius, maxCells, l.cell)
		}
	}
	switch {
	case c.Detail < 0 || c.Detail > maxDetail:
		return nil, fmt.Errorf("a terrain's detail is %d; use from 1 to %d, or 0 for the default", c.Detail, maxDetail)
	case !(spacing > 0 && math.Round(t.props.cell/spacing) <= maxCells):
		return nil, fmt.Errorf("the props' spacing is %g m; use at least %g m, or smaller cells", spacing, t.props.cell/maxCells)
	}
	t.land = newLand(uint64(c.Seed), peak, t.ground.cell, cmp.Or(c.Detail, 16))
	t.land.custom, t.land.water = c.Height, cmp.Or(c.Water, assets.Material{Gloss: 0.9})
	trees := newForest(&t.land, t.props.cell, spacing)
	trees.clearing = c.Clearing
	t.ground.make, t.props.make, t.props.sink = t.land.chunk, trees.chunk, trees.tallest()

	var err error
	if t.frame, err = origin.NewFrame(origin.Config{Strategy: &t.follower}); err != nil {
		return nil, err
	}
	if err := cmp.Or(t.ground.open(t.frame, t.method), t.props.open(t.frame, t.method)); err != nil {
		return nil, err
	}
	return t, nil
}
