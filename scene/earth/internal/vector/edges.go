package vector

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene/earth/internal/surface"
	"example.com/farplane/scene/earth/internal/vector/feature"
)

// Long edges are cut, so that they take the way that the file means, and follow the Earth's curve.
const (
	longestEdge   = 2000      // metres, over which a chord sags 8 cm
	terrainStep   = 20        // the metres between the points of what follows the terrain and is not painted on it
	mostCuts      = 256       // of one edge
	mostNewPoints = 2_000_000 // for each reason to add any, in one table
)

// cutEdges cuts the edges of shapes into as many parts as parts asks for, or into fewer if that would be too many in all.
// between gives the point at a share of the way along an edge.
func cutEdges(shapes []feature.Shape, parts func(shape int, a, b mgl64.Vec3) float64, between func(shape int, a, b mgl64.Vec3, share float64) mgl64.Vec3) {
	extra := func(shape int, a, b mgl64.Vec3) float64 {
		if n := parts(shape, a, b); n > 1 { // and is not NaN
			return math.Ceil(min(n, mostCuts)) - 1
		}
		return 0
	}
	wanted, long := 0.0, []int(nil)
	for i := range shapes {
		before := wanted
		for _, path := range shapes[i].Paths {
			for k := 1; k < len(path); k++ {
				wanted += extra(i, path[k-1], path[k])
			}
		}
		if wanted > before {
			long = append(long, i)
		}
	}
	for _, i := range long {
		for n, path := range shapes[i].Paths {
			cut := path[:1:1]
			for k := 1; k < len(path); k++ {
				count := 1 + math.Floor(extra(i, path[k-1], path[k])*min(1, mostNewPoints/wanted))
				for part := 1.0; part < count; part++ {
					if p := between(i, path[k-1], path[k], part/count); !math.IsNaN(p[0]) {
						cut = append(cut, p)
					}
				}
				cut = append(cut, path[k])
			}
			shapes[i].Paths[n] = cut
		}
	}
}

func lerp(a, b mgl64.Vec3, share float64) mgl64.Vec3 { return a.Add(b.Sub(a).Mul(share)) }

// cutProjected cuts edges that are straight on a map with a unit of some metres. Near a pole even short ones curve in longitude and latitude.
func cutProjected(shapes []feature.Shape, unit float64, toLonLat func([]mgl64.Vec3)) {
	polar := false
	for i := 0; i < len(shapes) && !polar; i += len(shapes)/16 + 1 {
		at := []mgl64.Vec3{shapes[i].Paths[0][0]}
		toLonLat(at)
		polar = math.Abs(at[0][1]) > 89
	}
	cutEdges(shapes, func(_ int, a, b mgl64.Vec3) float64 {
		metres := b.Sub(a).Vec2().Len() * unit
		if polar {
			return metres / 5
		}
		return metres / longestEdge
	}, func(_ int, a, b mgl64.Vec3, share float64) mgl64.Vec3 { return lerp(a, b, share) })
}

// cutCurved cuts the edges, in longitude and latitude, that are great circles or are not draped. It also unwraps each path.
func cutCurved(shapes []feature.Shape, levels []*level, hasTerrain bool) {
	for i := range shapes {
		for _, path := range shapes[i].Paths {
			unwrap(path)
		}
	}
	greatCircle := func(i int, a, b mgl64.Vec3) bool { return shapes[i].GreatCircle && math.Abs(b[0]-a[0]) <= 180 }
	cutEdges(shapes, func(i int, a, b mgl64.Vec3) float64 {
		switch l := levels[i]; {
		case l.draped && !greatCircle(i, a, b):
			return 1
		case !l.draped && l.flat && l.rule.OnGround() && hasTerrain:
			return metresBetween(a, b) / terrainStep
		default:
			return max(metresBetween(a, b)/longestEdge, math.Abs(b[0]-a[0])/2)
		}
	}, func(i int, a, b mgl64.Vec3, share float64) mgl64.Vec3 {
		p := lerp(a, b, share)
		if !greatCircle(i, a, b) {
			return p
		}
		from, to := upAt(a), upAt(b)
		angle := math.Atan2(from.Cross(to).Len(), from.Dot(to))
		if math.Sin(angle) < 1e-9 { // the same place, or its antipode
			return p
		}
		up := from.Mul(math.Sin(angle * (1 - share))).Add(to.Mul(math.Sin(angle * share)))
		lon := mgl64.RadToDeg(math.Atan2(up[1], up[0]))
		return mgl64.Vec3{p[0] + math.Remainder(lon-p[0], 360), mgl64.RadToDeg(math.Atan2(up[2], up.Vec2().Len())), p[2]}
	})
}

func upAt(p mgl64.Vec3) mgl64.Vec3 {
	return mgl64.SphericalToCartesian(1, mgl64.DegToRad(90-p[1]), mgl64.DegToRad(p[0]))
}

// metresBetween returns about how long a line is that is straight in longitude and latitude.
func metresBetween(a, b mgl64.Vec3) float64 {
	return math.Hypot((b[0]-a[0])*math.Cos(mgl64.DegToRad(a[1]+b[1])/2), b[1]-a[1]) * surface.MetresPerDegree
}

// unwrap keeps a path that crosses 180° in one piece, by letting its longitudes run on past that. An edge from one side of the
// map to the other is meant as it is, unless the path comes to one side and goes on from the same latitude of the other.
func unwrap(path []mgl64.Vec3) {
	const tiny = 1e-6
	turns := 0.0
	for i := range path {
		path[i][1] = mgl64.Clamp(path[i][1], -90, 90)
		if path[i][0] += turns; i == 0 {
			continue
		}
		from, to := path[i-1], path[i]
		jump := to[0] - from[0]
		goesOn := math.Abs(to[1]-from[1]) < tiny && i > 1 && i+1 < len(path) && math.Abs(path[i-2][0]-from[0]) > tiny && math.Abs(path[i+1][0]+turns-to[0]) > tiny
		if math.Abs(jump) > 180 && (math.Abs(math.Abs(jump)-360) > tiny || goesOn) {
			turn := 360 * math.Round(jump/360)
			path[i][0], turns = to[0]-turn, turns-turn
		}
	}
}

// goesRound reports whether an unwrapped ring goes round a pole.
func goesRound(ring []mgl64.Vec3) bool { return math.Abs(ring[len(ring)-1][0]-ring[0][0]) > 180 }

// unwrapShape returns the rings that bound a polygon's area in the plane of longitude and latitude, with the outer one first.
// A ring round a pole is closed along that pole, or along a hole that also goes round it.
func unwrapShape(s *feature.Shape) (area [][]mgl64.Vec3) {
	if s.Kind != feature.Polygon || len(s.Paths[0]) < 4 {
		return nil
	}
	outer := s.Paths[0]
	holes := slices.DeleteFunc(slices.Clone(s.Paths[1:]), func(hole []mgl64.Vec3) bool { return len(hole) < 4 })
	if goesRound(outer) {
		var inner []mgl64.Vec3
		if i := slices.IndexFunc(holes, goesRound); i >= 0 {
			inner = holes[i]
		}
		outer = closeRound(outer, inner)
	}
	holes = slices.DeleteFunc(holes, goesRound)
	bounds := surface.NoRect()
	for i := 0; i < len(outer) && len(holes) > 0; i++ {
		bounds.Include(outer[i][0], outer[i][1])
	}
	for _, hole := range holes {
		shift(hole, 360*math.Round(((bounds.West+bounds.East)/2-hole[0][0])/360.000001))
	}
	return append([][]mgl64.Vec3{outer}, holes...)
}

func shift(path []mgl64.Vec3, degrees float64) {
	for i := range path {
		path[i][0] += degrees
	}
}

// closeRound returns the outline of the band between two rings round a pole. With no inner one, it reaches the nearer pole.
func closeRound(outer, inner []mgl64.Vec3) []mgl64.Vec3 {
	side := 0.0
	for i, p := range outer[1:] {
		side += p[1] * math.Abs(p[0]-outer[i][0])
	}
	pole := math.Copysign(90, side)
	// From its point nearest to the pole, the way there crosses no other part of the ring.
	outer = startAt(outer, func(p mgl64.Vec3) float64 { return math.Abs(p[1] - pole) })
	first, last := outer[0], outer[len(outer)-1]
	if inner == nil {
		return append(outer, mgl64.Vec3{last[0], pole, first[2]}, mgl64.Vec3{first[0], pole, first[2]}, first)
	}
	inner = startAt(inner, func(p mgl64.Vec3) float64 { return upAt(p).Sub(upAt(first)).Len() })
	if (inner[len(inner)-1][0] > inner[0][0]) == (last[0] > first[0]) {
		slices.Reverse(inner)
	}
	shift(inner, 360*math.Round((last[0]-inner[0][0])/360))
	return append(append(outer, inner...), first)
}

// startAt returns a copy of a ring round a pole that starts at the point of least cost.
func startAt(ring []mgl64.Vec3, cost func(mgl64.Vec3) float64) []mgl64.Vec3 {
	best, least := 0, math.Inf(1)
	for i, p := range ring {
		if c := cost(p); c < least {
			best, least = i, c
		}
	}
	turned := slices.Concat(ring[best:], ring[1:best+1])
	shift(turned[len(ring)-best:], ring[len(ring)-1][0]-ring[0][0])
	shift(turned, -360*math.Round((turned[0][0]+turned[len(turned)-1][0])/720))
	return turned
}
