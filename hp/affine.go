package hp

import "github.com/go-gl/mathgl/mgl64"

// Affine maps points of one space into another as Linear·(p - Pivot) + Offset.
//
// A 4x4 matrix would fold the pivot into its translation, and so turn two huge
// numbers before it subtracts them. Affine subtracts first, which is exact for
// points near the pivot however far out both lie.
type Affine struct {
	Linear mgl64.Mat3
	Pivot  mgl64.Vec3 // a point of the source space
	Offset mgl64.Vec3 // the same point in the destination space
}

// Identity returns the map that changes nothing.
func Identity() Affine { return Affine{Linear: mgl64.Ident3()} }

// Point maps a position.
func (a Affine) Point(p mgl64.Vec3) mgl64.Vec3 {
	return a.Linear.Mul3x1(p.Sub(a.Pivot)).Add(a.Offset)
}

// Vector maps a direction or a difference of positions.
func (a Affine) Vector(v mgl64.Vec3) mgl64.Vec3 { return a.Linear.Mul3x1(v) }

// Child returns the map for a space that lies at the given pose in a's source space.
func (a Affine) Child(local Pose) Affine {
	return Affine{Linear: a.Linear.Mul3(local.filled().linear()), Offset: a.Point(local.Position)}
}

// Mul returns the map that applies b and then a.
func (a Affine) Mul(b Affine) Affine {
	return Affine{Linear: a.Linear.Mul3(b.Linear), Pivot: b.Pivot, Offset: a.Point(b.Offset)}
}

// Inverse returns the map that undoes a. Every map that this package returns has one.
func (a Affine) Inverse() Affine {
	x, y, z := a.Linear.Cols()
	inverse := mgl64.Mat3FromRows(y.Cross(z), z.Cross(x), x.Cross(y))
	return Affine{Linear: inverse.Mul(1 / x.Dot(y.Cross(z))), Pivot: a.Offset, Offset: a.Pivot}
}

// Mat4 returns a as a column-major matrix.
func (a Affine) Mat4() mgl64.Mat4 {
	m := a.Linear.Mat4()
	m.SetCol(3, a.Point(mgl64.Vec3{}).Vec4(1))
	return m
}

// parent is the opposite of Child: it extends a from a node's space to that of its parent.
func (a Affine) parent(local Pose) Affine {
	return Affine{Linear: a.Linear.Mul3(local.inverseLinear()), Pivot: local.Position, Offset: a.Point(mgl64.Vec3{})}
}
