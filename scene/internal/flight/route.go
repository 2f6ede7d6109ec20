package flight

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene/internal/optics"
)

// route is a track as the camera follows it.
type route struct {
	space hp.Transform // whose coordinates are Earth-centred
	stops []stop
}

type stop struct {
	at            mgl64.Vec3
	height, along float64 // metres above the ellipsoid, and from the start
}

// HasRoute reports whether there is a track to fly along.
func (p *Plan) HasRoute() bool { return len(p.route.stops) > 0 }

// RouteSeconds returns how long the track flight takes over the route.
func (p *Plan) RouteSeconds() float64 { return p.route.seconds() }

// OfferRoute makes a track the route, unless there is one.
func (p *Plan) OfferRoute(space hp.Transform, t *assets.Track) {
	if p.HasRoute() {
		return
	}
	stops := make([]stop, 0, t.Points())
	longestGap := max(t.Length()/30/float64(len(t.Segments)), 1) // the camera hurries between segments
	for _, segment := range t.Segments {
		for i, fix := range segment {
			next := stop{at: fix.Universe(), height: fix.Height}
			if last := len(stops) - 1; last >= 0 {
				step := next.at.Sub(stops[last].at).Len()
				if i == 0 {
					step = min(step, longestGap)
				}
				next.along = stops[last].along + step
			}
			stops = append(stops, next)
		}
	}
	p.route = route{space, stops}
}

func (r *route) length() float64 { return r.stops[len(r.stops)-1].along }

// speed takes a minute and a half over the route, or is a brisk walk if that is faster.
func (r *route) speed() float64   { return max(r.length()/90, 2) }
func (r *route) seconds() float64 { return max(r.length()/r.speed(), 1) }

// around returns the mean of the route within a reach of a point along it.
// Averaging keeps the camera from following every wobble.
func (r *route) around(along, reach float64) wgs84.Geo {
	const samples = 24
	var sum mgl64.Vec3
	height, weights := 0.0, 0.0
	for i := range samples {
		x := (2*float64(i)+1)/samples - 1
		weight, at := 1-x*x, r.point(along+x*reach)
		sum, height, weights = sum.Add(at.at.Mul(weight)), height+at.height*weight, weights+weight
	}
	mean := wgs84.FromUniverse(sum.Mul(1 / weights))
	mean.Height = height / weights // a long straight line would run under the ground
	return mean
}

func (r *route) point(along float64) stop {
	next, _ := slices.BinarySearchFunc(r.stops, along, func(s stop, along float64) int { return cmp.Compare(s.along, along) })
	if next == 0 || next == len(r.stops) {
		return r.stops[max(next-1, 0)]
	}
	a, b := r.stops[next-1], r.stops[next]
	share := (along - a.along) / (b.along - a.along)
	return stop{at: a.at.Add(b.at.Sub(a.at).Mul(share)), height: a.height + (b.height-a.height)*share}
}

// AlongRoute returns a camera that chases a point along the route, t seconds from its start.
func (p *Plan) AlongRoute(lens optics.Camera, t float64) optics.Camera {
	r := &p.route
	universeFromRoute, err := hp.Between(hp.Transform{}, r.space)
	if len(r.stops) == 0 || err != nil {
		return lens
	}
	along, reach := math.Mod(t, r.seconds())*r.speed(), max(4*r.speed(), 15)
	here := r.around(along, reach/2)
	_, north, up := here.ENU()
	heading := r.around(along+reach, 2*reach).Universe().Sub(r.around(along-reach, 2*reach).Universe())
	// Where the route turns back on itself the heading shrinks to nothing, so lean it a little north.
	heading = heading.Sub(up.Mul(heading.Dot(up))).Add(north.Mul(reach / 20))
	eye := here.Universe().Sub(heading.Mul(reach / heading.Len())).Add(up.Mul(0.55 * reach))
	lens.Parent, lens.Position = hp.Transform{}, universeFromRoute.Point(eye)
	lens.LookAt(universeFromRoute.Point(here.Universe().Add(up.Mul(0.1*reach))), universeFromRoute.Vector(up))
	return lens
}
