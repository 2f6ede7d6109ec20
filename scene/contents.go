package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
)

// Contents sums up what is in a world.
type Contents struct {
	// Triangles counts those of models as their files do, and round shapes at their finest.
	Triangles int
	Min, Max  mgl64.Vec3 // the bounds of all shapes and vertices, in the universe; zero if there are none
	Points    int        // the fixes of tracks
	Length    float64    // of tracks, in metres: straight lines between fixes, within segments
}

// Contents goes through every object, so it takes time.
func (w *World) Contents() Contents {
	sum := tally{world: w, bounds: emptyBox()}
	sum.addAll()
	if sum.bounds.empty() {
		sum.bounds = box{}
	}
	return Contents{sum.triangles, sum.bounds.min, sum.bounds.max, w.points, w.length}
}

type tally struct {
	world     *World
	triangles int
	bounds    box
	// lowest, if not nil, is given every vertex of a mesh, and the point of each shape that is furthest down toward the origin.
	lowest func(universe mgl64.Vec3)
}

func (t *tally) addAll() {
	for object := range t.world.Objects() {
		if object.Parent() == (hp.Transform{}) {
			t.add(object, hp.Identity(), true)
		}
	}
}

// add takes in a node and all below it. Inside a model, the triangles are counted already.
func (t *tally) add(node hp.Transform, universeFromParent hp.Affine, count bool) {
	universeFromNode := universeFromParent.Child(t.world.pose(node.Index()))
	if facts, isModel := t.world.models[node]; isModel {
		t.triangles, count = t.triangles+facts.triangles, false
		if universeFromNode.Linear == mgl64.Ident3() && t.lowest == nil {
			t.bounds.include(box{universeFromNode.Point(facts.bounds.min), universeFromNode.Point(facts.bounds.max)})
			return
		}
	}
	if look := t.world.looks.all[t.world.record(node.Index()).look]; look != nil {
		parts := node.Parts()
		for i := range parts {
			t.addMesh(look, universeFromNode.Mul(partAffine(&parts[i])), count)
		}
		if len(parts) == 0 {
			t.addMesh(look, universeFromNode, count)
		}
	}
	for child := range node.Children() {
		t.add(child, universeFromNode, count)
	}
}

func (t *tally) addMesh(look *look, universeFromMesh hp.Affine, count bool) {
	if count {
		t.triangles += len(look.finest().Indices) / 3
	}
	if look.Shape != assets.NoShape {
		t.addShape(look.Shape, &universeFromMesh)
		return
	}
	if loose := look.bounds.mapped(&universeFromMesh); t.bounds.holds(&loose) && t.lowest == nil {
		return
	}
	for _, p := range look.finest().Positions {
		at := universeFromMesh.Point(widen(p))
		if t.bounds.include(box{at, at}); t.lowest != nil {
			t.lowest(at)
		}
	}
}

func (t *tally) addShape(shape assets.Shape, universeFromShape *hp.Affine) {
	if t.lowest != nil {
		down := universeFromShape.Linear.Transpose().Mul3x1(universeFromShape.Offset).Mul(-1)
		t.lowest(universeFromShape.Point(furthest(shape, down)))
		return
	}
	b := box{universeFromShape.Offset, universeFromShape.Offset}
	for axis := range 3 {
		row := universeFromShape.Linear.Row(axis)
		b.min[axis] += row.Dot(furthest(shape, row.Mul(-1)))
		b.max[axis] += row.Dot(furthest(shape, row))
	}
	t.bounds.include(b)
}

// furthest returns the point of a shape that lies furthest in a direction, of any length.
func furthest(shape assets.Shape, toward mgl64.Vec3) mgl64.Vec3 {
	const half, tube = 0.5, 0.05
	along := func(v mgl64.Vec3, length float64) mgl64.Vec3 {
		if size := v.Len(); size > 0 {
			return v.Mul(length / size)
		}
		return zero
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
