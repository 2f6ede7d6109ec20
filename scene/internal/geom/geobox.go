package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp/wgs84"
)

// GeoBox gathers the bounds of places on the Earth.
type GeoBox struct {
	lat, height span
	lon         [2]span // from -180 to 180, and from 0 to 360
}

type span struct{ least, most float64 }

func (s *span) include(least, most float64) { *s = span{min(s.least, least), max(s.most, most)} }

// NoGeoBox returns the box that holds nothing.
func NoGeoBox() GeoBox {
	none := span{math.Inf(1), math.Inf(-1)}
	return GeoBox{none, none, [2]span{none, none}}
}

// Include grows b to hold a place.
func (b *GeoBox) Include(g wgs84.Geo) {
	b.IncludeRange(g.Lat, g.Lat, g.Lon, g.Lon)
	b.IncludeHeights(g.Height, g.Height)
}

// IncludeRange grows b to hold some latitudes, and the longitudes eastward from one to another.
func (b *GeoBox) IncludeRange(south, north, west, east float64) {
	b.lat.include(south, north)
	if east < west {
		east += 360
	}
	for i, start := range [...]float64{-180, 0} {
		turn := 360 * math.Floor((west-start)/360)
		if east-turn > start+360 {
			b.lon[i].include(start, start+360)
		} else {
			b.lon[i].include(west-turn, east-turn)
		}
	}
}

// IncludeHeights grows b to hold some heights.
func (b *GeoBox) IncludeHeights(lowest, highest float64) { b.height.include(lowest, highest) }

// Range returns the bounds in degrees. They cross 180°, with west greater than east, if that makes them narrower.
func (b *GeoBox) Range() (south, north, west, east float64) {
	plain, across := b.lon[0], b.lon[1]
	if across.most-across.least < plain.most-plain.least-1e-6 {
		return b.lat.least, b.lat.most, math.Remainder(across.least, 360), math.Remainder(across.most, 360)
	}
	return b.lat.least, b.lat.most, plain.least, plain.most
}

// Heights returns the least and the greatest height, or zeros if there are none.
func (b *GeoBox) Heights() (lowest, highest float64) {
	if b.height.least > b.height.most {
		return 0, 0
	}
	return b.height.least, b.height.most
}

// EllipsoidHeight returns how far a point, measured from the Earth's centre, is above the ellipsoid.
// It is much faster than wgs84.FromUniverse, and is off by at most 6 parts in a million.
func EllipsoidHeight(p mgl64.Vec3) float64 {
	onSphere := mgl64.Vec3{p[0], p[1] * wgs84.Equatorial / wgs84.Polar, p[2]}
	if onSphere == (mgl64.Vec3{}) {
		return -wgs84.Polar
	}
	return p.Len() * (1 - wgs84.Equatorial/onSphere.Len())
}
