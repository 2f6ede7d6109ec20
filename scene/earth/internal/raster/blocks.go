package raster

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene/earth/internal/grid"
	"example.com/farplane/scene/earth/internal/surface"
)

const (
	blockSide  = 256 // cells
	mostBlocks = 256 // that one raster keeps, once heights at points have been asked of it: 68 MB, or twice that if all have voids
)

// block is a window of elevation, as the file has it and with its voids filled.
type block struct {
	window
	measured, drawn *grid.Heights
	voids           int // the cells that were filled
}

func newBlock(measured *grid.Heights, w window) *block {
	b := &block{window: w, measured: measured, drawn: &grid.Heights{Size: measured.Size, Values: slices.Clone(measured.Values)}}
	if b.voids = b.drawn.FillVoids(); b.voids == 0 {
		b.drawn = measured
	}
	return b
}

// blockCache holds the blocks at full detail that points have fallen in. The zero blockCache is ready.
type blockCache struct {
	mu     sync.Mutex
	blocks map[image.Point]*block
}

func (c *blockCache) get(key image.Point) *block {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.blocks[key]
}

// put drops blocks at random to make room, which suits a cloud that sweeps to and fro better than dropping the oldest.
func (c *blockCache) put(key image.Point, b *block) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.blocks == nil {
		c.blocks = map[image.Point]*block{}
	}
	for other := range c.blocks {
		if len(c.blocks) < mostBlocks {
			break
		}
		delete(c.blocks, other)
	}
	c.blocks[key] = b
}

func (e *Elevation) block(ctx context.Context, key image.Point) (*block, error) {
	if b := cmp.Or(e.whole, e.blocks.get(key)); b != nil {
		return b, nil
	}
	cells := image.Rectangle{key.Mul(blockSide), key.Add(image.Pt(1, 1)).Mul(blockSide)}
	w := thinned(cells.Inset(-1).Intersect(image.Rectangle{Max: e.file.Size}), 1) // interpolation reaches into the next cell
	measured, err := e.readWindow(ctx, w)
	if err != nil {
		return nil, err
	}
	b := newBlock(measured, w)
	e.blocks.put(key, b)
	return b, nil
}

// samplePoints reads each block once, however the points are scattered.
func (e *Elevation) samplePoints(ctx context.Context, pixels []mgl64.Vec2, found []float64, voids surface.Voids) error {
	type point struct {
		key   image.Point
		index int
	}
	var points []point
	for i, pixel := range pixels {
		if e.holds(pixel) {
			points = append(points, point{e.nearestCell(pixel).Div(blockSide), i})
		}
	}
	if e.whole == nil {
		slices.SortFunc(points, func(a, b point) int { return cmp.Or(a.key.Y-b.key.Y, a.key.X-b.key.X) })
	}
	for _, p := range points {
		b, err := e.block(ctx, p.key)
		if err != nil {
			return err
		}
		pixel := pixels[p.index]
		if voids == surface.KeepVoids {
			x, y := b.cell(pixel)
			found[p.index] = b.measured.AtSide(x, y, steepest*e.pixelMetres) // nothing stands halfway up a wall
		} else if found[p.index] = b.drawn.At(b.cell(pixel)); math.IsNaN(found[p.index]) {
			found[p.index] = e.levels[0].At(e.overview(0).cell(pixel))
		}
	}
	return nil
}
