package physics

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// solid is a convex shape: a box, the segment at the core of a body (a box with
// at most one edge that is not zero), a triangle, or all that is behind a plane.
type solid struct {
	center   mgl64.Vec3
	half     mgl64.Vec3
	rotation mgl64.Quat
	triangle *triangle  // in place of the above
	outward  mgl64.Vec3 // the normal of a plane through center, in place of a box
}

// distance returns how far p is from the surface, negative inside, and the way out.
func (s *solid) distance(p mgl64.Vec3) (float64, mgl64.Vec3) {
	if s.triangle != nil {
		return s.triangle.distance(vectorOf(p))
	}
	if s.outward != (mgl64.Vec3{}) {
		return p.Sub(s.center).Dot(s.outward), s.outward
	}
	d, normal := boxDistance(s.rotation.Conjugate().Rotate(p.Sub(s.center)), s.half)
	return d, s.rotation.Rotate(normal)
}

func boxDistance(p, half mgl64.Vec3) (float64, mgl64.Vec3) {
	var out mgl64.Vec3
	nearest, axis := math.Inf(-1), 0
	for i := range p {
		beyond := math.Abs(p[i]) - half[i]
		out[i] = math.Copysign(max(beyond, 0), p[i])
		if beyond > nearest {
			nearest, axis = beyond, i
		}
	}
	if length := out.Len(); length > 0 {
		return length, out.Mul(1 / length)
	}
	out[axis] = math.Copysign(1, p[axis])
	return nearest, out
}

// segmentDistance is distance for the nearest point from p-half to p+half.
// Distance to a convex shape is convex, so bisecting its slope finds that point.
func (s *solid) segmentDistance(p, half mgl64.Vec3) (float64, mgl64.Vec3) {
	if half == (mgl64.Vec3{}) {
		return s.distance(p)
	}
	if d, n := s.distance(p.Sub(half)); n.Dot(half) >= 0 {
		return d, n
	}
	d, n := s.distance(p.Add(half))
	if n.Dot(half) <= 0 {
		return d, n
	}
	for at, step := 0.0, 0.5; step > 1e-7; step /= 2 {
		d, n = s.distance(p.Add(half.Mul(at)))
		at -= math.Copysign(step, n.Dot(half))
	}
	if s.triangle != nil && d < 1e-6 { // the segment pierces it, and leaves on the side of its middle
		_, n = s.distance(p)
	}
	return d, n
}

// graze is how deep a path may cut into a solid, in metres, and not yet have hit it.
const graze = 1e-3

// barrier returns a plane that keeps a capsule out of the solid while it travels
// by move: the plane's normal, and the capsule's gap to it before the move.
//
// Any plane that touches a convex solid keeps a body out at any speed. The one
// chosen touches where the path first hits or passes closest, so that a near miss
// and a seam between two floors deflect nothing.
func (s *solid) barrier(p, half mgl64.Vec3, radius float64, move mgl64.Vec3) (float64, mgl64.Vec3) {
	d, normal := s.segmentDistance(p, half)
	gap := d - radius
	// A plane is the same everywhere, and a path that starts deeper than a graze has hit already.
	if approach := -normal.Dot(move); approach <= max(gap, 1e-9) || s.outward != (mgl64.Vec3{}) || gap <= -graze {
		return gap, normal
	}
	for at, step, length := 0.0, 0.5, move.Len(); step > 1e-5 && step*length > 1e-7; step /= 2 {
		d, n := s.segmentDistance(p.Add(move.Mul(at+step)), half)
		if approach := -n.Dot(move); d > radius-graze && approach > 0 {
			at += step
			gap, normal = d-radius+at*approach, n
		}
	}
	return gap, normal
}

// ray returns how far from p along the unit vector dir a box begins, and its
// normal there. The distance is infinite for a miss or from inside.
func (s *solid) ray(p, dir mgl64.Vec3) (float64, mgl64.Vec3) {
	miss := math.Inf(1)
	var normal mgl64.Vec3
	back := s.rotation.Conjugate()
	p, dir = back.Rotate(p.Sub(s.center)), back.Rotate(dir)
	enter, leave := math.Inf(-1), miss
	for i := range p {
		if dir[i] == 0 {
			if math.Abs(p[i]) > s.half[i] {
				return miss, normal
			}
			continue
		}
		side := math.Copysign(1, dir[i])
		if t := (-side*s.half[i] - p[i]) / dir[i]; t > enter {
			enter, normal = t, mgl64.Vec3{}
			normal[i] = -side
		}
		leave = min(leave, (side*s.half[i]-p[i])/dir[i])
	}
	if enter < 0 || enter > leave {
		return miss, normal
	}
	return enter, s.rotation.Rotate(normal)
}
