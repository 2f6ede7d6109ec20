package scene

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/heights"
	"example.com/farplane/scene/internal/scenefile"
)

// A TerrainFormat is a Format some of whose layers have a [Layer.Terrain]. Those are read before the
// rest of a scene, so that what is measured from the ground finds it whatever the order.
type TerrainFormat interface {
	Format
	// MayBeTerrain reports, without reading it, whether a file may hold elevation.
	MayBeTerrain(path string) bool
}

// readTerrain reads the files of some objects and their children that may hold elevation, hidden ones too.
func (b *builder) readTerrain(specs []scenefile.Object) error {
	before := b.terrain
	var found []*Layer
	var onGround []*scenefile.Object
	for _, spec := range b.appendMaybeTerrain(nil, specs) {
		if b.settingsFor(spec).heights == heights.Ground { // as a canopy model is
			onGround = append(onGround, spec)
			continue
		}
		file, err := b.readFor(spec)
		if err != nil {
			return spec.Wrap(err)
		}
		found = append(found, file.Layer)
	}
	b.addTerrainLayers(found)
	// One of them may prove to hold shapes that lie on the others.
	for file, read := range b.loaded {
		if len(b.terrain) > len(before) && read.Terrain == nil && read.Heights.OnGround() && slices.Contains(found, read.Layer) {
			delete(b.loaded, file)
		}
	}
	found = nil
	for _, spec := range onGround {
		file, err := b.readFor(spec)
		if err != nil {
			return spec.Wrap(err)
		}
		found = append(found, file.Layer)
	}
	b.addTerrainLayers(found)
	return nil
}

func (b *builder) appendMaybeTerrain(list []*scenefile.Object, specs []scenefile.Object) []*scenefile.Object {
	for i := range specs {
		if spec := &specs[i]; spec.Model != "" && slices.ContainsFunc(b.loader.Formats, func(f Format) bool {
			format, is := f.(TerrainFormat)
			return is && format.MayBeTerrain(b.pathOf(spec.Model))
		}) {
			list = append(list, spec)
		}
		list = b.appendMaybeTerrain(list, specs[i].Children)
	}
	return list
}

// addTerrainLayers keeps those that hold elevation, from the top down as they are drawn: smaller over larger, later over earlier.
func (b *builder) addTerrainLayers(layers []*Layer) {
	b.terrain = slices.Clone(b.terrain) // a probe may hold the old list
	for _, l := range slices.Backward(layers) {
		if l.Terrain != nil && l.Geo != nil && !slices.Contains(b.terrain, l) {
			b.terrain = append(b.terrain, l)
		}
	}
	slices.SortStableFunc(b.terrain, func(a, b *Layer) int { return cmp.Compare(a.Geo.longerSide(), b.Geo.longerSide()) })
}

// longerSide is in degrees of a great circle.
func (g *GeoBounds) longerSide() float64 {
	width := g.East - g.West
	if width < 0 {
		width += 360
	}
	return max(width*math.Cos(mgl64.DegToRad(mgl64.Clamp(0, g.South, g.North))), g.North-g.South)
}

// groundProbe gives one layer the ground under it, and remembers what went wrong. A layer that is
// streamed may go on asking once the world is loaded. An error then is that of an elevation layer, which reports it too.
type groundProbe struct {
	layers []*Layer
	ctx    atomic.Pointer[context.Context]
	err    atomic.Pointer[error]
	missed atomic.Bool
}

func (p *groundProbe) height(lat, lon float64) float64 {
	for _, l := range p.layers {
		if p.err.Load() != nil {
			break
		}
		if height, err := l.Terrain(*p.ctx.Load(), lat, lon); err != nil {
			p.err.CompareAndSwap(nil, &err)
		} else if !math.IsNaN(height) {
			return height
		}
	}
	p.missed.Store(true)
	return math.NaN()
}

// failure returns the first error that the ground gave.
func (p *groundProbe) failure(name string) error {
	if err := p.err.Load(); err != nil {
		return fmt.Errorf("%s: the ground under it cannot be read: %w", name, *err)
	}
	return nil
}

// warning says where sea level stood in for the ground, or is "".
func (p *groundProbe) warning(rule heights.Rule) string {
	switch {
	case !rule.OnGround():
	case p.missed.Load():
		return "no elevation layer has the ground under some or all of it, so sea level stands in there"
	case len(p.layers) == 0 && rule.Stated != heights.Absent:
		return "its heights are measured from the ground, and there is no elevation layer, so sea level stands in; open one with it"
	}
	return ""
}
