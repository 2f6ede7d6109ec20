package pilot

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene"
)

// rotationBy returns the turn about v by its length in radians.
func rotationBy(v mgl64.Vec3) mgl64.Quat {
	if angle := v.Len(); angle != 0 {
		return mgl64.QuatRotate(angle, v.Mul(1/angle))
	}
	return mgl64.QuatIdent()
}

// shortestArc returns the least turn from one unit vector to another, or none if they are a right angle or more apart.
func shortestArc(from, to mgl64.Vec3) mgl64.Quat {
	if from == to || !(from.Dot(to) > 0) {
		return mgl64.QuatIdent()
	}
	q := mgl64.Quat{W: 1 + from.Dot(to), V: from.Cross(to)}
	return q.Scale(1 / q.Len())
}

// rotation returns the camera's, with unit length.
func rotation(camera *scene.Camera) mgl64.Quat {
	q := cmp.Or(camera.Rotation, mgl64.QuatIdent())
	if length := q.Len(); math.Abs(length-1) > 1e-14 {
		return q.Scale(1 / length)
	}
	return q
}

// turnAbout turns a camera about a point, which stays on its pixel.
func turnAbout(camera *scene.Camera, pivot mgl64.Vec3, turn mgl64.Quat) {
	q := turn.Mul(camera.Rotation)
	camera.Position, camera.Rotation = pivot.Add(turn.Rotate(camera.Position.Sub(pivot))), q.Scale(1/q.Len())
}
