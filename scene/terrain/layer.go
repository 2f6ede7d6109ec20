package terrain

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/stream"
)

// layer is one kind of the terrain's data, on square cells of its own.
type layer struct {
	cell   float64 // metres
	radius float64 // how far from a camera it is drawn; 0 for not at all
	sink   float64 // how far its chunks are lowered at that distance, so that they come into sight gradually
	make   func(origin.Cell) *chunk

	lattice origin.Lattice
	around  []origin.Cell // steps from a camera's cell to all that it may want, the nearest first
	chunks  *origin.Chunks[*chunk]
	bytes   int64
	tiles   []*tile
	byCell  map[origin.Cell]*tile
}

// tile loads the chunk of one cell.
type tile struct {
	stream.Tile
	cell  origin.Cell
	fresh *chunk // loaded, and not yet among the layer's chunks
}

func (l *layer) open(frame *origin.Frame, method origin.Method) (err error) {
	l.lattice, l.byCell = flatLattice(l.cell), map[origin.Cell]*tile{}
	if reach := int64(l.radius/l.cell) + 2; l.radius > 0 {
		for n := range (2*reach + 1) * (2*reach + 1) {
			l.around = append(l.around, origin.Cell{n%(2*reach+1) - reach, 0, n/(2*reach+1) - reach})
		}
	}
	slices.SortStableFunc(l.around, func(a, b origin.Cell) int { return cmp.Compare(a[0]*a[0]+a[2]*a[2], b[0]*b[0]+b[2]*b[2]) })
	l.chunks, err = origin.NewChunks(frame, origin.ChunkConfig[*chunk]{
		Lattice: l.lattice, Method: method, Reach: max(8192, 4*l.radius),
		Move: (*chunk).move,
		Copy: func(c *chunk) *chunk {
			l.bytes += c.bytes()
			return c.duplicate()
		},
		Free: func(c *chunk) { l.bytes -= c.bytes() },
	})
	return err
}

// choose requests the cells around the camera, a little further than it draws them.
// What it draws depends only on where the camera is, and not on what is still loaded.
func (l *layer) choose(s *stream.Selection, root mgl64.Vec3) error {
	center, err := l.lattice.Locate(s.Eye())
	if err != nil {
		return err
	}
	waiting := false // chunks join the layer in order, so that a run repeats exactly
	for _, step := range l.around {
		cell := origin.Cell{center.Cell[0] + step[0], 0, center.Cell[2] + step[2]}
		gap := l.gap(cell, s.Eye())
		if gap > l.radius+l.cell {
			continue
		}
		t := l.byCell[cell]
		if t == nil && gap > l.radius+l.cell/2 {
			continue
		} else if t == nil {
			t = l.newTile(cell)
		}
		switch state := s.Request(&t.Tile, s.Focal*l.cell/(gap+l.cell)); {
		case state == stream.Failed:
			return t.Err()
		case state != stream.Loaded:
			waiting = true
			continue
		case t.fresh != nil && !waiting:
			l.bytes += t.fresh.bytes()
			l.chunks.Put(cell, t.fresh)
			t.fresh = nil
		}
		if placed, there := l.chunks.Get(cell); there && gap <= l.radius {
			if content := placed.Data.content(); content != t.Content() {
				t.Replace(content)
			}
			at := root.Add(placed.RootFromData.Point(mgl64.Vec3{}))
			at[1] -= l.sink * geom.Smoothstep(0.75, 1, gap/l.radius)
			s.DrawAt(&t.Tile, at)
		}
	}
	return nil
}

func (l *layer) newTile(cell origin.Cell) *tile {
	t := &tile{cell: cell}
	t.Load = func(context.Context) (*stream.Content, error) {
		t.fresh = l.make(cell)
		if i := slices.IndexFunc(t.fresh.heights, func(h float32) bool { return !(math.Abs(float64(h)) <= maxHeight) }); i >= 0 {
			corner := l.lattice.Corner(cell)
			return nil, fmt.Errorf("the height is %v near x = %g, z = %g; have Config.Height return at most %g m up or down", t.fresh.heights[i], corner[0], corner[2], maxHeight)
		}
		return t.fresh.content(), nil
	}
	t.OnUnload = func() { l.chunks.Delete(cell) }
	l.tiles, l.byCell[cell] = append(l.tiles, t), t
	return t
}

// dropUnwanted unloads the cells that no view asked for last time.
func (l *layer) dropUnwanted() {
	l.tiles = slices.DeleteFunc(l.tiles, func(t *tile) bool {
		unloaded := t.Unload()
		if unloaded {
			delete(l.byCell, t.cell)
		}
		return unloaded
	})
}

// gap returns the metres, along the level, from a cell to a point.
func (l *layer) gap(cell origin.Cell, p mgl64.Vec3) float64 {
	corner := l.lattice.Corner(cell)
	x, z := max(corner[0]-p[0], 0, p[0]-corner[0]-l.cell), max(corner[2]-p[2], 0, p[2]-corner[2]-l.cell)
	return math.Sqrt(x*x + z*z)
}
