package hp

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Pose places a node in its parent's space: it scales, then turns, then moves.
// The zero Pose is the identity.
type Pose struct {
	Position mgl64.Vec3 `json:"Position"` // metres
	Rotation mgl64.Quat `json:"Rotation"` // of any length; zero means no rotation
	Scale    mgl64.Vec3 `json:"Scale"`    // zero means 1 on every axis; a negative axis mirrors
}

var unitScale = mgl64.Vec3{1, 1, 1}

// shearTolerance is how far from square the axes of a matrix may be for PoseOf.
// It admits a rotation that was stored in float32.
const shearTolerance = 1e-6

// PoseOf splits an affine matrix into a Pose. A mirror shows as a negative X scale.
// The bottom row is not read.
func PoseOf(m mgl64.Mat4) (Pose, error) {
	p := Pose{Position: m.Col(3).Vec3()}
	var axes [3]mgl64.Vec3
	for i := range axes {
		axes[i] = m.Col(i).Vec3()
		p.Scale[i] = math.Hypot(math.Hypot(axes[i][0], axes[i][1]), axes[i][2])
	}
	if !Finite(p.Position) || !Finite(p.Scale) {
		return Pose{}, ErrNotFinite
	}
	if flat(p.Scale) {
		return Pose{}, ErrDegenerate
	}
	for i := range axes {
		axes[i] = direction(axes[i])
	}
	for i := range axes {
		if math.Abs(axes[i].Dot(axes[(i+1)%3])) > shearTolerance {
			return Pose{}, ErrShear
		}
	}
	if axes[0].Cross(axes[1]).Dot(axes[2]) < 0 {
		axes[0], p.Scale[0] = axes[0].Mul(-1), -p.Scale[0]
	}
	p.Rotation = unit(mgl64.Mat4ToQuat(mgl64.Mat3FromCols(axes[0], axes[1], axes[2]).Mat4()))
	return p, nil
}

// Finite reports whether v holds neither NaN nor an infinity.
func Finite(v mgl64.Vec3) bool {
	// Not x-x, which is a rounding error and not zero when x is a product that the compiler fuses.
	return v[0]*0+v[1]*0+v[2]*0 == 0
}

// smallestNormal is the least float64 that has all its digits, and a finite reciprocal.
const smallestNormal = 0x1p-1022

func flat(scale mgl64.Vec3) bool {
	return math.Abs(scale[0]) < smallestNormal || math.Abs(scale[1]) < smallestNormal || math.Abs(scale[2]) < smallestNormal
}

// filled returns p with its defaults written out and its rotation of unit length.
func (p Pose) filled() Pose {
	p.Rotation = unit(p.Rotation)
	if p.Scale == (mgl64.Vec3{}) {
		p.Scale = unitScale
	}
	return p
}

// checked is filled for a pose that comes from the caller.
func (p Pose) checked() (Pose, error) {
	p = p.filled()
	switch {
	case !Finite(p.Position) || !Finite(p.Scale) || !finiteQuat(p.Rotation):
		return Pose{}, ErrNotFinite
	case flat(p.Scale):
		return Pose{}, ErrDegenerate
	}
	return p, nil
}

// linear returns the rotation and scale of a filled pose as one matrix.
func (p Pose) linear() mgl64.Mat3 {
	m := rotationMatrix(p.Rotation)
	for i := range m {
		m[i] *= p.Scale[i/3]
	}
	return m
}

// inverseLinear inverts scale and rotation separately, so no scale is too small for it.
func (p Pose) inverseLinear() mgl64.Mat3 {
	m := rotationMatrix(p.Rotation.Conjugate())
	for i := range m {
		m[i] /= p.Scale[i%3]
	}
	return m
}
