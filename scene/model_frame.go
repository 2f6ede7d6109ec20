package scene

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene/internal/flight"
	"example.com/farplane/scene/internal/optics"
)

// widestFlat is the radius, in metres, of what starts to curve away from a camera above it.
const widestFlat = 2000e3

// overview returns a camera that sees all of a ball, from the south-east and above.
func (w *World) overview(center mgl64.Vec3, radius float64) Camera {
	from, nearer := mgl64.Vec3{0.45, 0.42, 1}, 0.0
	if w.Environment.Ground == Earth {
		middle := wgs84.FromUniverse(center.Sub(w.Datum()))
		if middle.Height < -wgs84.Polar*0.9 { // what covers the whole Earth has no middle on it
			middle, radius = wgs84.Geo{Lat: 25, Lon: 10}, 1.1*wgs84.Equatorial
		}
		from[1] += min(radius/500, 0.6) + radius/500e3 // look down on what is wide, and past the Earth's bulge
		if radius > widestFlat {
			// Aim at the ground from its south. Toward a point deep in the Earth, the vertical does not say which way is up.
			ground := wgs84.Geo{Lat: middle.Lat, Lon: middle.Lon}.Universe().Add(w.Datum())
			if middle.Height <= 0 {
				center, nearer = ground, min(ground.Sub(center).Len(), radius)
			}
			from[0], from[2] = 0, 0.3
		}
		from = middle.Pose().Rotation.Rotate(from)
	}
	c := w.Camera
	distance := 1.05*radius/math.Sin(mgl64.DegToRad(c.filled().FOV)/2) - nearer
	c.Parent, c.Position, c.Near = hp.Transform{}, center.Add(from.Normalize().Mul(distance)), min(c.filled().Near, radius/100)
	c.LookAt(center, w.Up(c))
	return c
}

// frame points the camera at all that a world holds.
func (w *World) frame(contents Contents, thinHaze bool) {
	bounds := hp.Box{Min: contents.Min, Max: contents.Max}
	center, radius := bounds.Center(), cmp.Or(bounds.Half().Len(), 1)
	if w.Camera = w.overview(center, radius); w.sources.Len() > 0 && w.Environment.Ground == Earth && radius < widestFlat {
		w.fitView(&w.Camera, center)
	}
	if thinHaze {
		w.Environment.Visibility = max(6e3, 100*w.Camera.Focus) // even a few per cent of bright haze turn dark paint grey
	}
	if plan := w.flightPlan(); plan.HasRoute() {
		w.Sites = []Site{{"overview", w.Camera}, {"start", Camera(plan.AlongRoute(optics.Camera(w.Camera), 0))}}
		plan.Tour = []flight.Leg{{Site: "overview", Flight: "orbit", Seconds: 6}, {Flight: "track", Seconds: plan.RouteSeconds()}}
	}
}

// standOnGround sets the stage for a lone model: the plane just under it, and shadows to its scale.
func (w *World) standOnGround() error {
	const mostShadowed = 300_000 // triangles; shadows draw each twice more
	contents := w.Contents()
	radius := contents.Max.Sub(contents.Min).Len() / 2
	if contents.Triangles <= mostShadowed && contents.Points == 0 && w.sources.Len() == 0 {
		w.Environment.Shadows, w.Environment.ShadowRange = true, min(max(4*radius, 1e-3), 2e3)
	}
	if w.Environment.Ground != Plane {
		return nil
	}
	return w.stage.SetPosition(mgl64.Vec3{0, contents.Min[1] - min(radius/500, 0.5), 0})
}
