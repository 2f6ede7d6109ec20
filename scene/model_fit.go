package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene/internal/optics"
)

// fitView moves an overview, without turning it, until the data on the Earth fills a 4:3 picture. Such data
// lies aslant in its bounds, so it fills little of the ball around them. The camera stays aimed at the centre,
// unless the data is a landscape: its near side then looks much the larger, and it is centred as it is seen.
func (w *World) fitView(c *Camera, center mgl64.Vec3) {
	const aspect, fill = 4.0 / 3, 0.86
	slope := fill * math.Tan(mgl64.DegToRad(c.filled().FOV)/2)
	slopes, viewFromUniverse := mgl64.Vec2{aspect * slope, slope}, c.Rotation.Conjugate()
	_, _, up := wgs84.FromUniverse(center.Sub(w.Datum())).ENU()
	// The box holds how far the data reaches past the picture's edges in x and y, and its heights in z.
	past := hp.EmptyBox()
	w.eachOutlinePoint(center, c.Focus, func(p mgl64.Vec3) {
		at, height := viewFromUniverse.Rotate(p.Sub(c.Position)), p.Sub(center).Dot(up)
		edge := slopes.Mul(-at[2])
		past.Include(hp.Box{Min: at.Vec2().Add(edge).Vec3(height), Max: at.Vec2().Sub(edge).Vec3(height)})
	})
	landscape := c.Focus > 500 && past.Max[2]-past.Min[2] < c.Focus/8 // wide and flat
	move := mgl64.Vec3{0, 0, -0.6 * c.Focus}                          // at most, so that a small thing keeps some surroundings
	for i, slope := range slopes {
		if landscape {
			move[i] = (past.Min[i] + past.Max[i]) / 2
		}
		move[2] = max(move[2], (past.Max[i]-move[i])/slope, (move[i]-past.Min[i])/slope)
	}
	if hp.Finite(move) {
		c.Position = c.Position.Add(c.Rotation.Rotate(move))
		c.Focus = max(center.Sub(c.Position).Dot(up)/optics.Camera(*c).Forward().Dot(up), c.Focus/10)
	}
}

// eachOutlinePoint is eachLowPoint, and also visits the draped layers within some metres of a centre, which leaves out a base map.
func (w *World) eachOutlinePoint(center mgl64.Vec3, reach float64, visit func(universe mgl64.Vec3)) {
	w.eachLowPoint(visit)
	level := wgs84.FromUniverse(center.Sub(w.Datum())).Height
	for _, layer := range w.layers {
		d := w.declared[layer.Node]
		if !d.draped || d.geo == nil || d.bounds.Center().Sub(center).Len()+d.bounds.Half().Len() > reach {
			continue
		}
		width := math.Mod(d.geo.East-d.geo.West+360, 360)
		for i := range 9 {
			lat, lon := d.geo.South+float64(i/3)/2*(d.geo.North-d.geo.South), d.geo.West+float64(i%3)/2*width
			visit(wgs84.Geo{Lat: lat, Lon: lon, Height: level}.Universe().Add(w.Datum()))
		}
	}
}
