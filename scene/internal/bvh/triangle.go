package bvh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Triangle is three corners, counter-clockwise seen from the front.
type Triangle [3]mgl64.Vec3

// Sheared is a ray with the shear that makes it the z axis. Triangles that share an edge
// compute the same number for it there, so no ray slips between them (Woop, Benthin and Wald, 2013).
type Sheared struct {
	origin                 mgl64.Vec3
	x, y, z                int
	shearX, shearY, scaleZ float64
}

// Shear prepares a ray for [Sheared.Hit].
func Shear(origin, direction mgl64.Vec3) Sheared {
	z := 0
	for i := range direction {
		if math.Abs(direction[i]) > math.Abs(direction[z]) {
			z = i
		}
	}
	x, y := (z+1)%3, (z+2)%3
	if direction[z] < 0 {
		x, y = y, x
	}
	return Sheared{origin, x, y, z, direction[x] / direction[z], direction[y] / direction[z], 1 / direction[z]}
}

// The conversions in these two keep the compiler from fusing, which would round each side of an edge differently.

func (s *Sheared) project(p *mgl64.Vec3) (x, y, z float64) {
	z = p[s.z] - s.origin[s.z]
	return p[s.x] - s.origin[s.x] - float64(s.shearX*z), p[s.y] - s.origin[s.y] - float64(s.shearY*z), z
}

// Hit returns the t ≥ 0 at which the ray meets a triangle, or +Inf.
func (s *Sheared) Hit(t *Triangle, backFaces bool) float64 {
	ax, ay, az := s.project(&t[0])
	bx, by, bz := s.project(&t[1])
	cx, cy, cz := s.project(&t[2])
	u, v, w := float64(cx*by)-float64(cy*bx), float64(ax*cy)-float64(ay*cx), float64(bx*ay)-float64(by*ax)
	if u >= 0 && v >= 0 && w >= 0 || backFaces && u <= 0 && v <= 0 && w <= 0 {
		if at := (u*az + v*bz + w*cz) * s.scaleZ / (u + v + w); at >= 0 { // NaN if it is seen edge on
			return at
		}
	}
	return math.Inf(1)
}
