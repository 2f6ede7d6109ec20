// Package surface is the source that draws the ground of the Earth wherever a layer has
// data: a quadtree of tiles in longitude and latitude, each a mesh made from all the
// elevation layers, with a texture made from all the imagery.
package surface

import (
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene"
	"example.com/farplane/scene/stream"
)

// Surface holds the layers of one world.
type Surface struct {
	world   *scene.World
	node    hp.Transform
	entries []entry
	// current is the tree for the layers that are visible now. Until it has loaded, the one before is drawn.
	current, previous *tree
	retired           []*tree // until no view holds any of their tiles
	chosen            []*node
	selections        int
}

type entry struct {
	*Layer
	holder hp.Transform
	shown  bool
}

// Of returns the surface of a world, and gives it one if need be.
func Of(w *scene.World) (s *Surface, err error) {
	if s = scene.FindExtension[Surface](w); s == nil {
		s = &Surface{world: w}
		s.node, err = w.AddSource(s, hp.Transform{})
	}
	return s, err
}

// Node returns the node that stands for the source.
func (s *Surface) Node() hp.Transform { return s.node }

// Add adds a layer. It is drawn while an object is visible, and removed with that.
func (s *Surface) Add(l *Layer, holder hp.Transform) {
	s.entries = append(s.entries, entry{Layer: l, holder: holder})
}

// Ground returns the ground as the visible layers make it now. It is the same value until they change.
func (s *Surface) Ground() *Ground {
	changed := s.current == nil || s.current.ground.level != s.level()
	for i := range s.entries {
		e := &s.entries[i]
		if shown := s.world.Visible(e.holder); shown != e.shown {
			e.shown, changed = shown, true
		}
	}
	s.entries = slices.DeleteFunc(s.entries, func(e entry) bool {
		if !e.holder.Alive() && e.Release != nil {
			e.Release()
		}
		return !e.holder.Alive()
	})
	if changed {
		var layers []*Layer
		for _, e := range s.entries {
			if e.shown {
				layers = append(layers, e.Layer)
			}
		}
		if s.previous == nil {
			s.previous = s.current
		} else {
			s.retired = append(s.retired, s.current)
		}
		s.current = newTree(newGround(layers, s.level()))
	}
	return s.current.ground
}

// level returns the height of the Earth's own drawn surface, or -Inf if that is not drawn.
func (s *Surface) level() float64 {
	if s.world.Environment.Ground != scene.Earth {
		return math.Inf(-1)
	}
	return s.world.EarthLevel()
}

// Select draws the tiles that suit a view.
func (s *Surface) Select(selection *stream.Selection) error {
	s.Ground()
	s.retired = slices.DeleteFunc(s.retired, func(t *tree) bool { return t.prune(true) })
	walk := traversal{Selection: selection, load: true, chosen: s.chosen[:0]}
	walk.visitRoots(s.current)
	if walk.missing == 0 && s.previous != nil {
		s.retired, s.previous = append(s.retired, s.previous), nil
	} else if s.previous != nil {
		walk.load, walk.chosen = false, walk.chosen[:0]
		walk.visitRoots(s.previous)
	}
	for _, n := range walk.chosen {
		if !n.empty {
			selection.Draw(&n.Tile)
		}
	}
	clear(walk.chosen)
	const pruningPeriod = 256
	if s.chosen, s.selections = walk.chosen, s.selections+1; s.selections%pruningPeriod == 0 {
		s.current.prune(false)
	}
	return nil
}

// Close releases the layers.
func (s *Surface) Close() error {
	for _, e := range s.entries {
		if e.Release != nil {
			e.Release()
		}
	}
	s.entries = nil
	return nil
}

// Ground is a set of layers. It never changes, so any goroutine may use it.
type Ground struct {
	layers    []*Layer // from the bottom up
	level     float64  // of the Earth's drawn surface, which no tile may be under
	base      float64  // the height of the ground where no layer has one
	low, high float64  // of all elevation
}

func newGround(layers []*Layer, level float64) *Ground {
	slices.SortStableFunc(layers, below)
	g := &Ground{layers: layers, level: level, base: level, low: math.Inf(1), high: math.Inf(-1)}
	for _, l := range layers {
		if l.Elevation != nil {
			low, high := l.Elevation.Range()
			g.low, g.high = min(g.low, low), max(g.high, high)
		}
	}
	if math.IsInf(level, -1) {
		g.base = min(g.low, 0)
	}
	return g
}

// Base returns the height of the ground where no layer has one.
func (g *Ground) Base() float64 { return g.base }

// heights returns the elevation at each sample of a patch, or NaN, and the metres between the finest data there.
func (g *Ground) heights(ctx context.Context, p Patch) (heights []float64, finest float64, err error) {
	heights, finest = slices.Repeat([]float64{math.NaN()}, p.Side*p.Side), math.Inf(1)
	for _, l := range slices.Backward(g.layers) {
		if l.Elevation != nil && l.Bounds.Overlaps(p.Rect) && slices.ContainsFunc(heights, math.IsNaN) {
			spacing, err := l.Elevation.Heights(ctx, p, heights)
			if err != nil {
				return nil, 0, err
			}
			finest = min(finest, spacing)
		}
	}
	return heights, finest, nil
}

// HeightAt returns the elevation at a longitude and latitude at full detail, or NaN if no layer has any.
func (g *Ground) HeightAt(ctx context.Context, at mgl64.Vec2) (float64, error) {
	heights, _, err := g.heights(ctx, Patch{Rect{at[0], at[1], at[0], at[1]}, 2})
	if err != nil {
		return 0, err
	}
	return heights[0], nil
}
