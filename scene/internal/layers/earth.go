package layers

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/spatial"
)

// Heights in metres above the ellipsoid.
const highestPeak, lowestTrench = 9e3, -12e3

// raiseEarth moves the Earth's surface to just under the lowest of the data, so that a hall at 408 m stands
// on it and a track by the Dead Sea is not buried. What flies above the highest mountains leaves it on the ellipsoid.
func (s *Set) raiseEarth(contents Contents) {
	var lowest lowPoint
	s.eachLowPoint(lowest.include)
	if level := min(lowest.height(), s.lowestLayer()) - gapUnder(contents); level < highestPeak {
		s.world.SetEarthLevel(level)
	}
}

// lowerEarth keeps the Earth's surface on the ellipsoid, unless that would hide a file that lies where its own coordinates say.
func (s *Set) lowerEarth(contents Contents) {
	var lowest lowPoint
	visitor := contentsVisitor{
		layer: func(c *placedExtent, universeFromLayer hp.Affine) bool {
			for i := 0; c.Draped && i < len(c.Hull); i++ { // any other may be loose
				lowest.include(universeFromLayer.Point(c.Hull[i]))
			}
			return !c.Draped && c.Geo == nil
		},
		mesh: func(primitive *spatial.Primitive, universeFromMesh hp.Affine, _ bool) {
			for _, p := range primitive.Posed().Positions {
				lowest.include(universeFromMesh.Point(geom.Widen(p)))
			}
		},
	}
	for _, l := range s.layers {
		if !l.placed && l.Heights.Applies() {
			s.visitNode(&visitor, l.Node, hp.Identity(), false)
		}
	}
	if least := min(lowest.height(), s.lowestLayer()); least < 0 {
		s.world.SetEarthLevel(least - gapUnder(contents))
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
func (s *Set) lowestLayer() float64 {
	least := math.Inf(1)
	for _, l := range s.layers {
		if c := s.extents[l.Node]; !l.placed && !c.Draped && c.Geo != nil && c.Geo.Lowest > core.DeepestMantle {
			least = min(least, c.Geo.Lowest)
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
