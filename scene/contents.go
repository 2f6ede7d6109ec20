package scene

import (
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/spatial"
)

// Contents sums up what is in a world.
type Contents struct {
	// Triangles counts those of models as their files do, and round shapes at their finest.
	Triangles int
	Min, Max  mgl64.Vec3 // the bounds of all shapes and vertices, in the universe; zero if there are none
	Points    int        // the fixes of tracks, and the points of point clouds
	Length    float64    // of tracks, in metres: straight lines between fixes, within segments
	// FirstTime and LastTime are the earliest and the latest time of those fixes; zero if none has one.
	FirstTime, LastTime time.Time
}

// count adds in all of another's figures but its bounds.
func (c *Contents) count(other *Contents) {
	c.Triangles, c.Points, c.Length = c.Triangles+other.Triangles, c.Points+other.Points, c.Length+other.Length
	if !other.FirstTime.IsZero() && (c.FirstTime.IsZero() || other.FirstTime.Before(c.FirstTime)) {
		c.FirstTime = other.FirstTime
	}
	if other.LastTime.After(c.LastTime) {
		c.LastTime = other.LastTime
	}
}

// declaredContents is what a reader found in float64, before it divided and narrowed the meshes.
type declaredContents struct {
	Contents
	bounds hp.Box
	hull   []mgl64.Vec3 // around what has no vertices until it is streamed
	draped bool
	geo    *GeoBounds
}

func (w *World) declare(holder hp.Transform, c declaredContents) {
	if w.declared == nil {
		w.declared = map[hp.Transform]declaredContents{}
	}
	for node := range w.declared {
		if node.Stale() {
			delete(w.declared, node)
		}
		break // one each time keeps the map from growing, at no cost
	}
	w.declared[holder] = c
}

func corners(b hp.Box) (points []mgl64.Vec3) {
	for i := range 8 {
		p := b.Min
		for axis := range p {
			if i>>axis&1 == 1 {
				p[axis] = b.Max[axis]
			}
		}
		points = append(points, p)
	}
	return points
}

// contentsVisitor is told of all that a world holds, in universe coordinates.
type contentsVisitor struct {
	// layer returns whether to go on to the layer's meshes.
	layer func(c *declaredContents, universeFromLayer hp.Affine) (enter bool)
	mesh  func(primitive *spatial.Primitive, universeFromMesh hp.Affine, inLayer bool)
}

func (w *World) visitContents(v *contentsVisitor) {
	for object := range w.Objects() {
		if parent := object.Parent(); parent == (hp.Transform{}) {
			w.visitNode(v, object, hp.Identity(), false)
		}
	}
}

func (w *World) visitNode(v *contentsVisitor, node hp.Transform, universeFromParent hp.Affine, inLayer bool) {
	universeFromNode := universeFromParent.Child(poseOf(node))
	if _, isLayer := w.declared[node]; isLayer {
		if inLayer = true; !v.layer(new(w.declared[node]), universeFromNode) {
			return
		}
	}
	if primitive := w.store.Primitive(node); primitive != nil {
		parts := node.Parts()
		for i := range parts {
			v.mesh(primitive, universeFromNode.Mul(geom.PartAffine(&parts[i])), inLayer)
		}
		if len(parts) == 0 {
			v.mesh(primitive, universeFromNode, inLayer)
		}
	}
	for child := range node.Children() {
		if !w.store.Hidden(child) {
			w.visitNode(v, child, universeFromNode, inLayer)
		}
	}
}

// Contents goes through every object, so it takes time.
func (w *World) Contents() (sum Contents) {
	bounds, draped := hp.EmptyBox(), hp.EmptyBox()
	include := func(p mgl64.Vec3) { bounds.Add(p) }
	w.visitContents(&contentsVisitor{
		layer: func(c *declaredContents, universeFromLayer hp.Affine) bool {
			if sum.count(&c.Contents); c.draped {
				draped.Include(c.bounds.Mapped(&universeFromLayer))
				return false
			}
			if universeFromLayer.Linear == mgl64.Ident3() && !c.bounds.Empty() {
				include(universeFromLayer.Point(c.bounds.Min))
				include(universeFromLayer.Point(c.bounds.Max))
				return false
			}
			for _, p := range c.hull {
				include(universeFromLayer.Point(p))
			}
			return true
		},
		mesh: func(primitive *spatial.Primitive, universeFromMesh hp.Affine, inLayer bool) {
			if mesh := primitive.Finest(); !inLayer && mesh.Mode == assets.Triangles {
				sum.Triangles += mesh.Primitives()
			}
			if primitive.Shape != assets.NoShape {
				bounds.Include(shapeBounds(primitive.Shape, &universeFromMesh))
			} else if loose := primitive.Bounds.Mapped(&universeFromMesh); !bounds.Holds(&loose) {
				for _, p := range primitive.Posed().Positions {
					include(universeFromMesh.Point(geom.Widen(p)))
				}
			}
		},
	})
	if bounds.Empty() {
		bounds = draped
	}
	if !bounds.Empty() {
		sum.Min, sum.Max = bounds.Min, bounds.Max
	}
	return sum
}

func shapeBounds(shape assets.Shape, universeFromShape *hp.Affine) hp.Box {
	b := hp.Box{Min: universeFromShape.Offset, Max: universeFromShape.Offset}
	for axis := range 3 {
		row := universeFromShape.Linear.Row(axis)
		b.Min[axis] += row.Dot(geom.Furthest(shape, row.Mul(-1)))
		b.Max[axis] += row.Dot(geom.Furthest(shape, row))
	}
	return b
}

// eachLowPoint visits every vertex and point of a hull, and the point of each shape that is furthest toward the origin.
func (w *World) eachLowPoint(visit func(universe mgl64.Vec3)) {
	w.visitContents(&contentsVisitor{
		layer: func(c *declaredContents, universeFromLayer hp.Affine) bool {
			for _, p := range c.hull {
				visit(universeFromLayer.Point(p))
			}
			return !c.draped
		},
		mesh: func(primitive *spatial.Primitive, universeFromMesh hp.Affine, _ bool) {
			if primitive.Shape != assets.NoShape {
				down := universeFromMesh.Linear.Transpose().Mul3x1(universeFromMesh.Offset).Mul(-1)
				visit(universeFromMesh.Point(geom.Furthest(primitive.Shape, down)))
				return
			}
			for _, p := range primitive.Posed().Positions {
				visit(universeFromMesh.Point(geom.Widen(p)))
			}
		},
	})
}
