package layers

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/heights"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene/internal/scenefile"
)

// readTerrain reads the files of some objects and their children that may hold elevation, hidden ones too.
// Those that are themselves measured from the ground, as a canopy model is, come after the rest.
func (b *reader) readTerrain(specs []scenefile.Object) error {
	var first, onGround []object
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
func (b *reader) readTerrainFiles(specs []object) error {
	var found []*Data
	var shapes []modelFile
	for _, spec := range specs {
		file, err := b.readFor(spec)
		if err != nil {
			return spec.Wrap(err)
		}
		if file.Terrain != nil && file.Geo != nil {
			found, b.terrainKeys = append(found, file.Data), append(b.terrainKeys, terrainKey(b.keyOf(spec), file.Data))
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
	slices.SortStableFunc(b.terrain, func(a, b *Data) int { return cmp.Compare(longerSide(a.Geo), longerSide(b.Geo)) })
	return nil
}

// terrainKey differs for any other elevation layer. It is "" for one that is no local file, and so may change unseen.
// The bounds stand for the files beside it that place it.
func terrainKey(file modelFile, layer *Data) string {
	info, err := os.Stat(file.path)
	if err != nil {
		return ""
	}
	if absolute, err := filepath.Abs(file.path); err == nil {
		file.path = absolute
	}
	return fmt.Sprintln(file, info.Size(), info.ModTime().UnixNano(), *layer.Geo)
}

func (b *reader) appendMaybeTerrain(list []object, specs []scenefile.Object) []object {
	for i := range specs {
		if spec := objectOf(&specs[i]); spec.Model != "" && b.set.Formats.MayBeTerrain(b.Path(spec.Model)) {
			list = append(list, spec)
		}
		list = b.appendMaybeTerrain(list, specs[i].Children)
	}
	return list
}

// longerSide is in degrees of a great circle.
func longerSide(g *wgs84.Bounds) float64 {
	width := g.East - g.West
	if width < 0 {
		width += 360
	}
	return max(width*math.Cos(mgl64.DegToRad(mgl64.Clamp(0, g.South, g.North))), g.North-g.South)
}

// groundProbe gives one layer the ground under it, and remembers what went wrong. A layer that is
// streamed may go on asking once the world is loaded. An error then is that of an elevation layer, which reports it too.
type groundProbe struct {
	layers []*Data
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

// buriedWarning says that the whole of a layer lies well under the ground, where it cannot be seen, or is "".
func (p *groundProbe) buriedWarning(ctx context.Context, l *Data) string {
	const (
		samples = 4 // each way
		margin  = 5 // metres, for the error of GPS and of the terrain
	)
	if l.Geo == nil || l.Terrain != nil || !l.Heights.Applies() || l.Heights.OnGround() {
		return ""
	}
	quiet := groundProbe{layers: p.layers} // what it misses is no fault of the layer
	quiet.ctx.Store(&ctx)
	g, depth := l.Geo, math.Inf(1)
	for i := range samples * samples {
		north, east := float64(i/samples)/(samples-1), float64(i%samples)/(samples-1)
		lon := math.Remainder(g.West+east*math.Mod(g.East-g.West+360, 360), 360)
		if depth = min(depth, quiet.height(g.South+north*(g.North-g.South), lon)-g.Highest); !(depth > margin) {
			return ""
		}
	}
	return fmt.Sprintf("it lies about %.0f m under the terrain, with its heights %v; if they are from something else, give --heights or the key heights", depth, l.Heights)
}
