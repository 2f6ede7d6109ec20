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
