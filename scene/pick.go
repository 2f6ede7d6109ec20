package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// Hit is the first surface along a ray from the camera.
type Hit struct {
	Object   hp.Transform // zero for the ground; for what a source drew, see [World.PieceOf]
	Part     int          // which of the object's parts, or -1 if it has none
	Local    mgl64.Vec3   // in the space of the object's mesh, or from the centre of the ground
	Point    mgl64.Vec3   // in the universe
	Distance float64      // from the camera, in metres
}

// Pick returns what is seen at a point of the picture last made, in pixels from
// its top left corner. It works in float64 from the camera, so the root plays no part.
func (v *View) Pick(x, y float64) (hit Hit, found bool) {
	w, from := v.world, &v.lister.shot
	eye, ray := from.camera.Root(), mgl64.Vec3{x - float64(from.width)/2, float64(from.height)/2 - y, -from.lens.Focal}.Normalize()
	viewFromUniverse, err := eye.From(hp.Transform{})
	if from.environment == nil || err != nil || !hp.Finite(ray) {
		return Hit{}, false
	}
	hit = Hit{Distance: math.Inf(1)}
	if from.environment.Ground == Plane {
		hit = hitPlane(w.stageFrom(eye), ray)
	}
	for surfaces := range w.extensions.raycasters.all {
		if object, local, distance := surfaces.Cast(eye, from.scope, ray); distance < hit.Distance {
			hit = Hit{Object: object, Part: -1, Local: local, Distance: distance}
		}
	}
	met, err := v.search.Cast(&w.store, v.lister.Spaces, eye, ray, hit.Distance)
	if met.Object != (hp.Transform{}) {
		hit = Hit{Object: met.Object, Part: met.Part, Local: met.Local, Distance: met.Distance}
	}
	if err != nil || math.IsInf(hit.Distance, 1) {
		return Hit{}, false
	}
	hit.Point = viewFromUniverse.Inverse().Point(ray.Mul(hit.Distance))
	return hit, true
}

func hitPlane(groundFromView hp.Affine, ray mgl64.Vec3) Hit {
	from, along := groundFromView.Point(zero), groundFromView.Vector(ray)
	distance := -from[1] / along[1]
	at := from.Add(along.Mul(distance))
	if distance > 0 && max(math.Abs(at[0]), math.Abs(at[2])) <= PlaneWidth/2 {
		return Hit{Part: -1, Local: mgl64.Vec3{at[0], 0, at[2]}, Distance: distance}
	}
	return Hit{Distance: math.Inf(1)}
}

// Instance says where an object, or one of its parts, is in the list that Update
// last made: the index of its instance, and of the draw that holds it. It is not
// found if the object was out of view. Part is -1 for an object that has none.
func (v *View) Instance(object hp.Transform, part int) (instance int32, draw int, found bool) {
	return v.lister.Instance(object, part)
}
