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
// Those that are themselves measured from the ground, as a canopy model is, come after the rest.
func (b *builder) readTerrain(specs []scenefile.Object) error {
	var first, onGround []*scenefile.Object
	for _, spec := range b.appendMaybeTerrain(nil, specs) {
		if b.isGround[spec.Model] = true; b.settingsFor(spec).heights == heights.Ground {
			onGround = append(onGround, spec)
		} else {
			first = append(first, spec)
		}
	}
	if err := b.readTerrainFiles(first); err != nil {
		return err
	}
	return b.readTerrainFiles(onGround)
}

// readTerrainFiles reads files that do not lie on each other. One that proves to hold shapes is read again in its turn, on them.
func (b *builder) readTerrainFiles(specs []*scenefile.Object) error {
	var found []*Layer
	var shapes []modelFile
	for _, spec := range specs {
		file, err := b.readFor(spec)
		if err != nil {
			return spec.Wrap(err)
		}
		if file.Terrain != nil && file.Geo != nil {
			found = append(found, file.Layer)
		} else if file.Heights.Applies() {
			shapes = append(shapes, b.keyOf(spec))
			b.isGround[spec.Model] = false
		}
	}
	for i := 0; found != nil && i < len(shapes); i++ {
		delete(b.loaded, shapes[i])
	}
	// They are kept as they are drawn: smaller over larger, and later over earlier.
	slices.Reverse(found)
	b.terrain = slices.Concat(found, b.terrain)
	slices.SortStableFunc(b.terrain, func(a, b *Layer) int { return cmp.Compare(a.Geo.longerSide(), b.Geo.longerSide()) })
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
