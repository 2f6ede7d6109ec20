package drawlist

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Light is a point, spot or directional light, in root space. It casts no shadow.
type Light struct {
	Position  mgl32.Vec3
	Direction mgl32.Vec3 // the unit vector that it shines along
	// Color is the linear light that a white matt surface gives back, facing the light from 1 m.
	Color mgl32.Vec3
	Range float32 // in metres; 0 for a directional light, which has no position
	// A spot fades between these cosines of the angle from Direction. For other lights CosOuter is -1.
	CosInner, CosOuter float32
}

// Reaches reports whether any of a sphere is within the light's range and its cone.
func (l *Light) Reaches(s Sphere) bool {
	reach := l.Range + s.Radius
	x, y, z := s.Center[0]-l.Position[0], s.Center[1]-l.Position[1], s.Center[2]-l.Position[2]
	squared := x*x + y*y + z*z
	switch {
	case l.Range == 0:
		return true
	case squared > reach*reach:
		return false
	case l.CosOuter < 0:
		return true
	}
	along := x*l.Direction[0] + y*l.Direction[1] + z*l.Direction[2]
	aside, sin := math.Sqrt(float64(max(squared-along*along, 0))), math.Sqrt(float64(1-l.CosOuter*l.CosOuter))
	return !(float32(aside)*l.CosOuter-along*float32(sin) > s.Radius)
}
