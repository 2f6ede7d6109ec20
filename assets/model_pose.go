package assets

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// flatModelScale stands in for a scale of zero, as a share of the largest scale.
const flatModelScale = 1e-10

// posesOfMatrix returns nested poses, outermost first, that together do what an
// affine matrix does. It is one pose if that is right within tolerance on each
// element. It is none if the matrix leaves no triangle any area.
func posesOfMatrix(m mgl64.Mat4, tolerance float64) []hp.Pose {
	position, linear := m.Col(3).Vec3(), m.Mat3()
	if linear == mgl64.Ident3() {
		return []hp.Pose{{Position: position}}
	}
	if pose, err := hp.PoseOf(m); err == nil {
		miss := 0.0
		for i, x := range hp.Identity().Child(pose).Linear {
			// Some of the miss is only rounding, which two poses would not cure.
			miss = max(miss, math.Abs(x-linear[i])-2e-15*math.Abs(pose.Scale[i/3]))
		}
		if miss <= tolerance {
			return []hp.Pose{pose}
		}
	}
	axes, turn := squareModelAxes(linear)
	scale := mgl64.Vec3{axes[0].Len(), axes[1].Len(), axes[2].Len()}
	least := 0
	for i := range scale {
		if scale[i] < scale[least] {
			least = i
		}
	}
	a, b := (least+1)%3, (least+2)%3
	largest := max(scale[a], scale[b])
	if min(scale[a], scale[b]) <= 1e-14*largest {
		return nil
	}
	// The shortest axis may be all rounding, so its direction comes from the others.
	axes[a], axes[b] = axes[a].Mul(1/scale[a]), axes[b].Mul(1/scale[b])
	third := axes[a].Cross(axes[b])
	if scale[least] = axes[least].Dot(third); math.Abs(scale[least]) <= 1e-14*largest {
		scale[least] = flatModelScale * min(scale[a], scale[b])
	}
	axes[least] = third
	outer := hp.Pose{Position: position, Rotation: mgl64.Mat4ToQuat(mgl64.Mat3FromCols(axes[0], axes[1], axes[2]).Mat4()), Scale: scale}
	if turn == mgl64.Ident3() {
		return []hp.Pose{outer}
	}
	return []hp.Pose{outer, {Rotation: mgl64.Mat4ToQuat(turn.Transpose().Mat4())}}
}

// squareModelAxes finds a rotation such that the columns of m·turn are at right
// angles, and returns both. This is the one-sided Jacobi method for singular values.
func squareModelAxes(m mgl64.Mat3) (axes [3]mgl64.Vec3, turn mgl64.Mat3) {
	axes[0], axes[1], axes[2] = m.Cols()
	turns := [3]mgl64.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	for step := range 30 {
		i, j := step%3, (step+1)%3
		dot := axes[i].Dot(axes[j])
		if math.Abs(dot) <= 1e-16*axes[i].Len()*axes[j].Len() {
			continue
		}
		sin, cos := math.Sincos(math.Atan(2*dot/(axes[i].Dot(axes[i])-axes[j].Dot(axes[j]))) / 2)
		for _, c := range []*[3]mgl64.Vec3{&axes, &turns} {
			c[i], c[j] = c[i].Mul(cos).Add(c[j].Mul(sin)), c[j].Mul(cos).Sub(c[i].Mul(sin))
		}
	}
	return axes, mgl64.Mat3FromCols(turns[0], turns[1], turns[2])
}
