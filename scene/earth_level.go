package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/spatial"
)

// Heights in metres above the ellipsoid.
const (
	highestPeak   = 9e3
	lowestShore   = -560 // under that of the Dead Sea, wherever sea level is
	lowestTrench  = -12e3
	deepestMantle = -1000e3 // under the deepest earthquake
)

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
		mesh: func(primitive *spatial.Primitive, universeFromMesh hp.Affine, _ bool) {
			for _, p := range primitive.Posed().Positions {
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
	if height := geom.EllipsoidHeight(p); height > lowestTrench && (l.at == zero || height < l.about) {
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

func (w *World) setEarthLevel(level float64) { w.earthLevel, w.restingLevel = level, level }

// airLevel returns the height at which the Earth's air starts. It does not follow the surface down to the sea floor.
func (w *World) airLevel() float64 { return max(w.restingLevel, lowestShore) }

// keepEarthUnderTiles lowers the Earth's surface under the tiles that the views draw, and reports whether it has moved.
// Their heights are not known until they load, since the root of a tileset may hold the whole Earth. Coarse tiles cut
// kilometres into it, so the surface comes up again once they are gone. It moves seldom: what is draped on it is then made anew.
func (w *World) keepEarthUnderTiles(s *frameState) (moved bool) {
	const gap, spare, tolerated = 0.1, 1.0 / 16, 50 // metres; a part of the depth; metres
	least := w.sources.Lowest()
	if s.environment.Ground != Earth || math.IsInf(least, 1) {
		return false
	}
	resting := w.restingLevel
	depth := max(resting-(max(least, deepestMantle)-gap), 0)
	level := resting - depth*(1+spare)
	tooHigh := least < w.earthLevel
	tooLow := resting-w.earthLevel > 4*depth+tolerated && geom.EllipsoidHeight(w.stageFrom(s.camera.Root()).Point(zero)) > level
	if moved = level != w.earthLevel && (tooHigh || tooLow); moved {
		w.earthLevel = level
	}
	return moved
}
