package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
)

// Furthest returns the point of a shape that lies furthest in a direction, of any length.
func Furthest(shape assets.Shape, toward mgl64.Vec3) mgl64.Vec3 {
	const half, tube = 0.5, 0.05
	along := func(v mgl64.Vec3, length float64) mgl64.Vec3 {
		if size := v.Len(); size > 0 {
			return v.Mul(length / size)
		}
		return mgl64.Vec3{}
	}
	outward := mgl64.Vec3{toward[0], 0, toward[2]}
	switch shape {
	case assets.Sphere:
		return along(toward, half)
	case assets.Cylinder:
		return along(outward, half).Add(mgl64.Vec3{0, math.Copysign(half, toward[1]), 0})
	case assets.Cone:
		tip := mgl64.Vec3{0, half, 0}
		if rim := along(outward, half).Sub(tip); rim.Dot(toward) > tip.Dot(toward) {
			return rim
		}
		return tip
	case assets.Torus:
		return along(outward, half-tube).Add(along(toward, tube))
	default:
		return mgl64.Vec3{math.Copysign(half, toward[0]), math.Copysign(half, toward[1]), math.Copysign(half, toward[2])}
	}
}
