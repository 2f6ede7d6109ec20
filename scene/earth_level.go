package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/spatial"
	"example.com/farplane/scene/stream"
)

// Heights in metres above the ellipsoid.
const (
	highestPeak   = 9e3
	lowestShore   = -560 // under that of the Dead Sea, wherever sea level is
	lowestTrench  = -12e3
	deepestMantle = -1000e3 // under the deepest earthquake
)

// heightOf returns how far a point, measured from the Earth's centre, is above the ellipsoid.
// It is much faster than wgs84.FromUniverse, and is off by at most 6 parts in a million.
func heightOf(p mgl64.Vec3) float64 {
	onSphere := mgl64.Vec3{p[0], p[1] * wgs84.Equatorial / wgs84.Polar, p[2]}
	if onSphere == zero {
		return -wgs84.Polar
	}
	return p.Len() * (1 - wgs84.Equatorial/onSphere.Len())
}

// raiseEarth moves the Earth's surface to just under the lowest of the data, so that a hall at 408 m stands
// on it and a track by the Dead Sea is not buried. What flies above the highest mountains leaves it on the ellipsoid.
func (w *World) raiseEarth(contents Contents) {
	var lowest lowPoint
	w.eachLowPoint(lowest.include)
	if level := min(lowest.height(), w.lowestLayer()) - gapUnder(contents); level < highestPeak {
		w.setEarthLevel(level)
	}
}

// lowerEarth keeps the Earth's surface on the ellipsoid, unless that would hide a file that lies where its own coordinates say.
func (w *World) lowerEarth(contents Contents) {
	var lowest lowPoint
	visitor := contentsVisitor{
		layer: func(c *declaredContents, universeFromLayer hp.Affine) bool {
			for i := 0; c.draped && i < len(c.hull); i++ { // any other may be loose
				lowest.include(universeFromLayer.Point(c.hull[i]))
			}
			return !c.draped && c.geo == nil
		},
		mesh: func(look *spatial.Look, universeFromMesh hp.Affine, _ bool) {
			for _, p := range look.Posed().Positions {
				lowest.include(universeFromMesh.Point(geom.Widen(p)))
			}
		},
	}
	for _, l := range w.layers {
		if !l.placed && l.Heights.Applies() {
			w.visitNode(&visitor, l.Node, hp.Identity(), false)
		}
	}
	if least := min(lowest.height(), w.lowestLayer()); least < 0 {
		w.setEarthLevel(least - gapUnder(contents))
	}
}

// lowPoint is the lowest of some points that is above the deepest trench. One that
// is deeper is a corner of a loose box, or belongs to a file that is not on the Earth.
type lowPoint struct {
	at    mgl64.Vec3 // zero if there is none
	about float64    // its height
}

func (l *lowPoint) include(p mgl64.Vec3) {
	if height := heightOf(p); height > lowestTrench && (l.at == zero || height < l.about) {
		l.at, l.about = p, height
	}
}

func (l *lowPoint) height() float64 {
	if l.at == zero {
		return math.Inf(1)
	}
	return wgs84.FromUniverse(l.at).Height
}

// lowestLayer returns the least height that a file states exactly, or +Inf.
func (w *World) lowestLayer() float64 {
	least := math.Inf(1)
	for _, l := range w.layers {
		if c := w.declared[l.Node]; !l.placed && !c.draped && c.geo != nil && c.geo.Lowest > deepestMantle {
			least = min(least, c.geo.Lowest)
		}
	}
	return least
}

// gapUnder returns the metres to leave between the lowest of the data and the Earth's surface.
func gapUnder(contents Contents) float64 {
	if contents.Length > 0 {
		return 1 // half a ribbon
	}
	return min(contents.Max.Sub(contents.Min).Len()/1000, 0.5)
}

func (w *World) setEarthLevel(level float64) { w.earthLevel, w.tiles.restingLevel = level, level }

// airLevel returns the height at which the Earth's air starts. It does not follow the surface down to the sea floor.
func (w *World) airLevel() float64 { return max(w.tiles.restingLevel, lowestShore) }

// lowestOf returns the least height of a source's tiles on the Earth, or +Inf.
func (w *World) lowestOf(drawn []stream.Placement, source hp.Transform) float64 {
	least := math.Inf(1)
	stageFromSource, err := hp.Between(w.stage, source)
	for i := 0; err == nil && i < len(drawn); i++ {
		if p := drawn[i].Tile.Content().Lowest; p != zero {
			least = min(least, heightOf(stageFromSource.Point(p.Add(drawn[i].Offset))))
		}
	}
	return least
}

// keepEarthUnderTiles lowers the Earth's surface under the tiles that the views draw, and reports whether it has moved.
// Their heights are not known until they load, since the root of a tileset may hold the whole Earth. Coarse tiles cut
// kilometres into it, so the surface comes up again once they are gone. It moves seldom: what is draped on it is then made anew.
func (w *World) keepEarthUnderTiles(s *shot) (moved bool) {
	const gap, spare, tolerated = 0.1, 1.0 / 16, 50 // metres; a part of the depth; metres
	least := math.Inf(1)
	for _, source := range w.sources {
		for _, chosen := range source.selections {
			least = min(least, chosen.lowest)
		}
	}
	if s.environment.Ground != Earth || math.IsInf(least, 1) {
		return false
	}
	resting := w.tiles.restingLevel
	depth := max(resting-(max(least, deepestMantle)-gap), 0)
	level := resting - depth*(1+spare)
	tooHigh := least < w.earthLevel
	tooLow := resting-w.earthLevel > 4*depth+tolerated && heightOf(w.stageFrom(s.camera.Root()).Point(zero)) > level
	if moved = level != w.earthLevel && (tooHigh || tooLow); moved {
		w.earthLevel = level
	}
	return moved
}
