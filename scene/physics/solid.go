package physics

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// solid is a convex shape: a box, the segment at the core of a body (a box with
// at most one edge that is not zero), or the ground.
type solid struct {
	center   mgl64.Vec3
	half     mgl64.Vec3
	rotation mgl64.Quat
	bound    float64 // the radius of a sphere that holds it
	key      int64   // the BodyID of a core; below zero, and its own, for a fixed solid
	ground   bool    // everything below center
}

func solidsOf(z Zone) []solid {
	var solids []solid
	if z.Ground {
		solids = append(solids, solid{center: mgl64.Vec3{0, z.GroundY, 0}, bound: math.Inf(1), ground: true})
	}
	for _, b := range z.Boxes {
		solids = append(solids, solid{center: b.Center, half: b.Size.Mul(0.5), rotation: unit(b.Rotation), bound: b.Size.Len() / 2})
	}
	return solids
}

// near reports whether the solid may be within reach of p.
func (s *solid) near(p mgl64.Vec3, reach float64) bool {
	d := p.Sub(s.center)
	return d.Dot(d) <= (s.bound+reach)*(s.bound+reach)
}

// distance returns how far p is from the surface, negative inside, and the way out.
func (s *solid) distance(p mgl64.Vec3) (float64, mgl64.Vec3) {
	if s.ground {
		return p[1] - s.center[1], mgl64.Vec3{0, 1, 0}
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
	return d, n
}

// barrier returns a plane that keeps a capsule out of the solid while it travels
// by move: the plane's normal, and the capsule's gap to it before the move.
//
// Any plane that touches a convex solid keeps a body out at any speed. The one
// chosen touches where the path first hits or passes closest, so that a near miss
// and a seam between two floors deflect nothing.
func (s *solid) barrier(p, half mgl64.Vec3, radius float64, move mgl64.Vec3) (float64, mgl64.Vec3) {
	const graze = 1e-3 // a path that cuts in no deeper than this has not hit yet
	d, normal := s.segmentDistance(p, half)
	gap := d - radius
	if approach := -normal.Dot(move); approach <= max(gap, 1e-9) {
		return gap, normal
	}
	for at, step := 0.0, 0.5; step > 1e-5; step /= 2 {
		d, n := s.segmentDistance(p.Add(move.Mul(at+step)), half)
		if approach := -n.Dot(move); d > radius-graze && approach > 0 {
			at += step
			gap, normal = d-radius+at*approach, n
		}
	}
	return gap, normal
}

// ray returns how far from p along the unit vector dir the solid begins, and its
// normal there. The distance is infinite for a miss or from inside.
func (s *solid) ray(p, dir mgl64.Vec3) (float64, mgl64.Vec3) {
	miss := math.Inf(1)
	var normal mgl64.Vec3
	if s.ground {
		if height := p[1] - s.center[1]; height >= 0 && dir[1] < 0 {
			return -height / dir[1], mgl64.Vec3{0, 1, 0}
		}
		return miss, normal
	}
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
