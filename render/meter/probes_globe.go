package meter

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/render"
	"example.com/farplane/scene/drawlist"
)

// globe is the ellipsoid that a probe lies on.
type globe struct {
	radius  float64 // at the equator, in its object's space
	stretch float64 // that over the polar radius
	metres  float32 // the radius in a list, by which it is known there
	center  mgl64.Vec3
}

// limbMargin keeps probes this many pixels inside a globe's outline, where it is blended into the sky.
const limbMargin = 2

// seeFromCenter projects a point that is measured from an object's origin, or else from the ground's centre.
func (m *Meter) seeFromCenter(object hp.Transform, point mgl64.Vec3) sight {
	if object == (hp.Transform{}) {
		return m.oracle.see(object, widen(m.world.Datum()).add(widen(point)))
	}
	return m.oracle.see(object, widen(point))
}

// globeUnder returns the globe whose surface a newly picked probe is on, if any.
func (m *Meter) globeUnder(p *probe) (g globe, found bool) {
	for i := range m.list.Globes {
		listed := &m.list.Globes[i]
		if listed.Kind == drawlist.CelestialSphere || p.part >= 0 {
			continue
		}
		g = globe{stretch: float64(listed.Stretch), metres: listed.Radius}
		g.radius = math.Hypot(math.Hypot(p.local[0], p.local[2]), p.local[1]*g.stretch)
		if radius := metres(p.object, mgl64.Vec3{g.radius, 0, 0}); math.Abs(radius/float64(listed.Radius)-1) < 1e-5 {
			return g, true
		}
	}
	return globe{}, false
}

// indexIn returns the globe's place in a list, or -1.
func (g *globe) indexIn(list *drawlist.List) int {
	index, least := -1, math.Inf(1)
	for i := range list.Globes {
		listed := &list.Globes[i]
		apart := g.center.Sub(mgl64.Vec3{float64(listed.Center[0]), float64(listed.Center[1]), float64(listed.Center[2])}).Len()
		if math.Abs(float64(listed.Radius/g.metres)-1) < 1e-5 && apart < least {
			index, least = i, apart
		}
	}
	return index
}

// onSphere takes a point of a root's space to where the probe's globe is a sphere of radius 1.
func (m *Meter) onSphere(p *probe, root hp.Root, point mgl64.Vec3) mgl64.Vec3 {
	rootFromObject, _ := root.From(p.object) // both are alive
	if point = rootFromObject.Inverse().Point(point); p.object == (hp.Transform{}) {
		point = point.Sub(m.world.Datum())
	}
	return p.globe.sphereFromObject(point)
}

func (g *globe) sphereFromObject(v mgl64.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{v[0], v[1] * g.stretch, v[2]}.Mul(1 / g.radius)
}

// facesCamera reports whether a probe is on the near side of its globe, and clear of the outline.
func (m *Meter) facesCamera(p *probe) bool {
	eye, point := m.onSphere(p, m.oracle.camera.Root(), mgl64.Vec3{}), p.globe.sphereFromObject(p.local)
	ray := point.Sub(eye)
	limb, fromCenter := math.Asin(1/eye.Len()), math.Atan2(ray.Cross(eye).Len(), -ray.Dot(eye))
	return point.Dot(eye) > 1 && (limb-fromCenter)*m.oracle.focal > limbMargin
}

// globeMiss is groundMiss for a globe. The GPU measures from the point below the list's
// float32 eye, along east, north and up, and the globe's pattern is fixed to that point.
func (m *Meter) globeMiss(p *probe, answer *render.Probe, root hp.Root, list *drawlist.List) (miss mgl64.Vec2, lost bool) {
	if answer.Globe == 0 || !(answer.Result[3] > 0) {
		return m.unseen()
	}
	eye, offset := list.Camera.Eye.M, answer.Result
	up := m.onSphere(p, root, mgl64.Vec3{float64(eye[0]), float64(eye[1]), float64(eye[2])}).Normalize()
	sin, cos := math.Sincos(math.Atan2(-up[2], up[0]))
	east := mgl64.Vec3{-sin, 0, -cos}
	shown := up.Add(east.Mul(float64(offset[0])).Add(up.Cross(east).Mul(float64(offset[1]))).Add(up.Mul(float64(offset[2])))).Mul(p.globe.radius)
	shown[1] /= p.globe.stretch
	belongs := m.seeFromCenter(p.object, shown)
	return m.miss(mgl64.Vec2{float64(answer.Point[0]), float64(answer.Point[1])}, belongs.pixel, belongs.depth)
}
