package physics

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// vector is mgl64.Vec3 for the solver's inner loop. The compiler keeps a struct
// in registers, but not an array.
type vector struct{ x, y, z float64 }

func vectorOf(v mgl64.Vec3) vector { return vector{v[0], v[1], v[2]} }

func (v vector) vec3() mgl64.Vec3       { return mgl64.Vec3{v.x, v.y, v.z} }
func (v vector) add(w vector) vector    { return vector{v.x + w.x, v.y + w.y, v.z + w.z} }
func (v vector) sub(w vector) vector    { return vector{v.x - w.x, v.y - w.y, v.z - w.z} }
func (v vector) times(k float64) vector { return vector{v.x * k, v.y * k, v.z * k} }
func (v vector) dot(w vector) float64   { return v.x*w.x + v.y*w.y + v.z*w.z }

func (v vector) cross(w vector) vector {
	return vector{v.y*w.z - v.z*w.y, v.z*w.x - v.x*w.z, v.x*w.y - v.y*w.x}
}

// atMost shortens v to the given length if it is longer.
func (v vector) atMost(limit float64) vector {
	if square := v.dot(v); square > limit*limit {
		return v.times(limit / math.Sqrt(square))
	}
	return v
}

func (v vector) length() float64 { return math.Sqrt(v.dot(v)) }

// rotated returns v turned by a unit quaternion.
func (v vector) rotated(q *mgl64.Quat) vector {
	axis := vector{q.V[0], q.V[1], q.V[2]}
	twice := axis.cross(v).times(2)
	return v.add(twice.times(q.W)).add(axis.cross(twice))
}

// spinBy turns the unit quaternion q about v, by its length in radians.
func spinBy(q *mgl64.Quat, v vector) {
	square := v.dot(v)
	if square < 1e-40 { // far less than q can hold, and squares of less are slow
		return
	}
	cos, scale := 1-square/8, 0.5-square/48 // exact to rounding below the limit
	if square > 1e-8 {
		angle := math.Sqrt(square)
		scale, cos = math.Sincos(angle / 2)
		scale /= angle
	}
	by, axis := v.times(scale), vector{q.V[0], q.V[1], q.V[2]}
	w, axis := cos*q.W-by.dot(axis), by.cross(axis).add(axis.times(cos)).add(by.times(q.W))
	q.W, q.V[0], q.V[1], q.V[2] = w, axis.x, axis.y, axis.z
	if math.Abs(w*w+axis.dot(axis)-1) > 0x1p-51 { // or unit, which restoring calls, would keep its bits anyway
		*q = unit(*q)
	}
}
