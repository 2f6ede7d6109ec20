package scene

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp/wgs84"
)

// frame points the camera at all that a world holds, from the south-east and above.
func (w *World) frame(contents Contents, thinHaze bool) {
	bounds := box{contents.Min, contents.Max}
	centre, radius := bounds.centre(), cmp.Or(bounds.half().Len(), 1)
	from := mgl64.Vec3{0.45, 0.42, 1}
	if w.Environment.Ground == Earth {
		middle := wgs84.FromUniverse(centre)
		from[1] += min(radius/500, 0.6) + radius/500e3 // look down on what is wide, and past the Earth's bulge
		from = middle.Pose().Rotation.Rotate(from)
	}
	distance := 1.05 * radius / math.Sin(mgl64.DegToRad(w.Camera.filled().FOV)/2)
	w.Camera.Position, w.Camera.Near = centre.Add(from.Normalize().Mul(distance)), min(w.Camera.filled().Near, radius/100)
	w.Camera.LookAt(centre, w.Up(w.Camera))
	if thinHaze {
		w.Environment.Visibility = max(6e3, 12*distance)
	}
	if len(w.route.stops) > 0 {
		w.Sites = []Site{{"overview", w.Camera}, {"start", w.alongRoute(w.Camera, 0)}}
		w.tour = []Leg{{Site: "overview", Flight: "orbit", Seconds: 6}, {Flight: "track", Seconds: w.route.seconds()}}
	}
}

// standOnGround sets the stage for a lone model: the plane just under it, and shadows to its scale.
func (w *World) standOnGround() error {
	const mostShadowed = 300_000 // triangles; shadows draw each twice more
	contents := w.Contents()
	radius := contents.Max.Sub(contents.Min).Len() / 2
	if contents.Triangles <= mostShadowed && contents.Points == 0 {
		w.Environment.Shadows, w.Environment.ShadowRange = true, min(max(4*radius, 1e-3), 2e3)
	}
	if w.Environment.Ground != Plane {
		return nil
	}
	return w.stage.SetPosition(mgl64.Vec3{0, contents.Min[1] - min(radius/500, 0.5), 0})
}
