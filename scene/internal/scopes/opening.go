package scopes

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/geom"
)

// doorwayGap is the least distance, in metres, that a doorway is drawn at. From
// nearer it would be edge on, and show nothing for the frame in which it is crossed.
const doorwayGap = 1e-6

// Opening is the visible part of a doorway, in view space.
type Opening struct {
	Outline  []mgl64.Vec3 // a convex polygon
	Plane    geom.Plane   // the doorway's own, facing away from the camera
	Distance float64      // to its middle
	spare    []mgl64.Vec3
}

// Exit is an open doorway, as it is seen from one of its scopes.
type Exit struct {
	Beyond  string // the key of the other scope
	doorway *doorway
	side    float64
}

// Exits yields those of a scope.
func Exits(w *core.World, scope string) iter.Seq[Exit] {
	return func(yield func(Exit) bool) {
		ds := core.Find[doorways](w)
		for i := 0; ds != nil && i < len(ds.all); i++ {
			if beyond, side := ds.all[i].from(scope); side != 0 && !yield(Exit{beyond, ds.all[i], side}) {
				return
			}
		}
	}
}

// Open finds the part of a doorway that is in the picture and within another opening, and reports whether there is any.
func (o *Opening) Open(e Exit, eye hp.Root, lens *geom.Lens, through *Opening) bool {
	d, side := e.doorway, e.side
	viewFromDoor, _ := eye.From(d.node) // the view has checked the camera
	doorFromView := viewFromDoor.Inverse()
	middle := viewFromDoor.Point(mgl64.Vec3{})
	away := doorFromView.Linear.Row(2).Normalize().Mul(-side)
	gap := away.Dot(middle)
	if !(gap > -doorwayGap) {
		return false
	}
	push := max(doorwayGap-gap, 0)
	o.Plane, o.Distance, o.Outline = geom.Plane{Normal: away, Offset: -gap - push}, middle.Len(), o.Outline[:0]
	for _, corner := range [4]mgl64.Vec2{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		inDoor := mgl64.Vec3{corner[0] * side * d.Width / 2, corner[1] * d.Height / 2, 0}
		o.Outline = append(o.Outline, viewFromDoor.Point(inDoor).Add(away.Mul(push)))
	}
	frustum := lens.Frustum()
	for _, p := range frustum.Planes[:4] {
		o.cut(p)
	}
	if through != nil {
		o.cutTo(through)
	}
	return len(o.Outline) >= 3
}

// cutTo keeps what is seen through another opening.
func (o *Opening) cutTo(through *Opening) {
	o.cut(through.Plane)
	var within mgl64.Vec3
	for _, corner := range through.Outline {
		within = within.Add(corner)
	}
	for i, from := range through.Outline {
		to := through.Outline[(i+1)%len(through.Outline)]
		if normal := from.Cross(to); normal.Len() > 1e-9*from.Len()*to.Len() { // an edge of no length has no direction
			o.cut(geom.Plane{Normal: normal.Mul(math.Copysign(1, normal.Dot(within)))})
		}
	}
}

// cut keeps the part of the outline that is on a plane's positive side.
func (o *Opening) cut(p geom.Plane) {
	kept := o.spare[:0]
	for i, from := range o.Outline {
		to := o.Outline[(i+1)%len(o.Outline)]
		a, b := p.Normal.Dot(from)+p.Offset, p.Normal.Dot(to)+p.Offset
		if a >= 0 {
			kept = append(kept, from)
		}
		if a > 0 && b < 0 || a < 0 && b > 0 {
			kept = append(kept, from.Add(to.Sub(from).Mul(a/(a-b))))
		}
	}
	o.Outline, o.spare = kept, o.Outline
}
