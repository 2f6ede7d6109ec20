package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// sight is a globe as seen from one point, in the space where it is a sphere of radius 1.
type sight struct {
	sphereFromView mgl64.Mat3
	eye            mgl64.Vec3
	radius         float64 // at the equator, in metres
}

// seenFrom takes the eye in the globe's object's space.
func (g *globe) seenFrom(eye mgl64.Vec3, nodeFromView mgl64.Mat3) sight {
	sphereFromNode := mgl64.Diag3(mgl64.Vec3{1, 1 / (1 - g.Flattening), 1}.Mul(1 / g.Radius))
	return sight{sphereFromNode.Mul3(nodeFromView), sphereFromNode.Mul3x1(eye), g.Radius / nodeFromView.Row(0).Len()}
}

// seenBy is seenFrom for a valid camera.
func (g *globe) seenBy(c Camera) sight {
	viewFromNode, _ := c.Root().From(g.node)
	nodeFromView := viewFromNode.Inverse()
	return g.seenFrom(nodeFromView.Point(zero), nodeFromView.Linear)
}

// clearance returns a distance in metres that the surface is no nearer than. It is negative inside.
func (s *sight) clearance() float64 {
	x, y, z := s.sphereFromView.Rows()
	return (s.eye.Len() - 1) / max(x.Len(), y.Len(), z.Len())
}

// hit returns how far along a unit vector of view space the surface is, or +Inf.
func (s *sight) hit(ray mgl64.Vec3) float64 {
	along, distance := s.sphereFromView.Mul3x1(ray), s.eye.Len()
	descent, aside := -along.Dot(s.eye)/distance, along.Cross(s.eye).Len()/distance
	horizon := (distance - 1) * (distance + 1)
	inside := descent*descent - horizon*aside*aside
	if !(horizon > 0 && descent > 0 && inside >= 0) {
		return math.Inf(1)
	}
	return horizon / (distance*descent + math.Sqrt(inside))
}

// nearestGlobe returns a distance that no globe's surface is nearer than. One that
// the camera is inside is not drawn, and does not count.
func (w *World) nearestGlobe(from *shot) float64 {
	nearest := math.Inf(1)
	w.globesIn(from, func(g globe) {
		if s := g.seenBy(from.camera); s.clearance() > 0 {
			nearest = min(nearest, s.clearance())
		}
	})
	return nearest
}

func (s *search) hitGlobes(from *shot) {
	s.world.globesIn(from, func(g globe) {
		seen := g.seenBy(from.camera)
		distance := seen.hit(s.ray)
		if !(distance < s.best.Distance) {
			return
		}
		at := seen.eye.Add(seen.sphereFromView.Mul3x1(s.ray).Mul(distance)).Normalize().Mul(g.Radius)
		at[1] *= 1 - g.Flattening
		if s.best = (Hit{Object: g.node, Part: -1, Local: at, Distance: distance}); g.node == s.world.stage {
			s.best.Object = hp.Transform{}
		}
	})
}
