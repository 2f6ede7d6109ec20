package core

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
)

// Heights in metres above the ellipsoid.
const (
	lowestShore = -560 // under that of the Dead Sea, wherever sea level is
	// DeepestMantle is under the deepest earthquake.
	DeepestMantle = -1000e3
)

// earthSurface is where the ground Earth is drawn, in metres above the ellipsoid.
type earthSurface struct {
	EarthLevel   float64
	RestingLevel float64 // where loading put it, before any tile lowered it
}

// SetEarthLevel puts the Earth's surface at a height, to rest there.
func (e *earthSurface) SetEarthLevel(level float64) { *e = earthSurface{level, level} }

// AirLevel returns the height at which the Earth's air starts. It does not follow the surface down to the sea floor.
func (e *earthSurface) AirLevel() float64 { return max(e.RestingLevel, lowestShore) }

// KeepEarthUnderTiles lowers the Earth's surface under the tiles that the views draw, and reports whether it has moved.
// Their heights are not known until they load, since the root of a tileset may hold the whole Earth. Coarse tiles cut
// kilometres into it, so the surface comes up again once they are gone. It moves seldom: what is draped on it is then made anew.
func (w *World) KeepEarthUnderTiles(eye hp.Root) (moved bool) {
	const gap, spare, tolerated = 0.1, 1.0 / 16, 50 // metres; a part of the depth; metres
	least := w.Sources.Lowest()
	if math.IsInf(least, 1) {
		return false
	}
	depth := max(w.RestingLevel-(max(least, DeepestMantle)-gap), 0)
	level := w.RestingLevel - depth*(1+spare)
	tooHigh := least < w.EarthLevel
	tooLow := w.RestingLevel-w.EarthLevel > 4*depth+tolerated && geom.EllipsoidHeight(w.DatumFrom(eye).Point(mgl64.Vec3{})) > level
	if moved = level != w.EarthLevel && (tooHigh || tooLow); moved {
		w.EarthLevel = level
	}
	return moved
}
