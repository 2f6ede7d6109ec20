package hp

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// RootPos is a float32 position in metres from a root, along that root's axes.
// It is a struct so that it cannot be passed where a universe position is meant.
type RootPos struct{ M mgl32.Vec3 }

func (p RootPos) wide() mgl64.Vec3 {
	return mgl64.Vec3{float64(p.M[0]), float64(p.M[1]), float64(p.M[2])}
}

// Narrow rounds a root-relative map to a float32 matrix. This is the one place
// where precision is given up. Within 1,024 m of the root the translation moves
// by at most 31 micrometres on each axis.
func Narrow(rootFromX Affine) mgl32.Mat4 {
	x, y, z := rootFromX.Linear.Cols()
	return mgl32.Mat4FromCols(
		round(x).Vec4(0), round(y).Vec4(0), round(z).Vec4(0),
		NarrowPoint(&rootFromX, mgl64.Vec3{}).M.Vec4(1))
}

// NarrowPoint is [Narrow] for one point of X.
func NarrowPoint(rootFromX *Affine, p mgl64.Vec3) (out RootPos) {
	m, o := &rootFromX.Linear, &rootFromX.Offset
	x, y, z := p[0]-rootFromX.Pivot[0], p[1]-rootFromX.Pivot[1], p[2]-rootFromX.Pivot[2]
	out.M[0] = float32(m[0]*x + m[3]*y + m[6]*z + o[0])
	out.M[1] = float32(m[1]*x + m[4]*y + m[7]*z + o[1])
	out.M[2] = float32(m[2]*x + m[5]*y + m[8]*z + o[2])
	return out
}

func round(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

// Step32 returns the gap between neighbouring float32 values at x: 7.8 mm at
// 100 km and 4 m at 50,000 km. Narrowing moves a coordinate by at most half of it.
func Step32(x float64) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return math.Abs(x)
	}
	_, exponent := math.Frexp(max(math.Abs(x), 0x1p-126))
	return math.Ldexp(1, exponent-24)
}
