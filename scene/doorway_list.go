package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/internal/geom"
)

const (
	maxPortals = 16 // doorways that one picture looks through, the nearer ones first
	// doorwayGap is the least distance, in metres, that a doorway is drawn at. From
	// nearer it would be edge on, and show nothing for the frame in which it is crossed.
	doorwayGap = 1e-6
)

// portalLister lists what is seen through one doorway.
type portalLister struct {
	lister
	opening
	corners []mgl32.Vec3
}

// opening is the visible part of a doorway, in view space.
type opening struct {
	outline, spare []mgl64.Vec3 // a convex polygon
	beyond         geom.Plane   // the doorway's own, facing away from the camera
	distance       float64      // to its middle
}

// listPortals adds to the view's list a list for each doorway in sight, and for those seen through them.
func (v *View) listPortals() error {
	v.listed = 0
	if err := v.listDoorways(&v.lister, nil); err != nil {
		return err
	}
	for i := 0; i < v.listed; i++ { //nolint:intrange // the count grows meanwhile
		if err := v.listDoorways(&v.portals[i].lister, &v.portals[i].opening); err != nil {
			return err
		}
	}
	v.releasePortals(v.listed)
	return nil
}

// releasePortals lets go of what was streamed for the doorways from one on.
func (v *View) releasePortals(first int) {
	for _, p := range v.portals[first:] {
		v.world.sources.Release(&p.List)
	}
}

// listDoorways fills in the portals of one list, which is itself seen through an opening unless that is nil.
func (v *View) listDoorways(outer *lister, through *opening) error {
	outer.List.Portals = outer.List.Portals[:0]
	ds := find[doorways](v.world)
	if ds == nil {
		return nil
	}
	first := v.listed
	for _, d := range ds.all {
		beyond, side := d.from(outer.scope)
		if side == 0 || v.listed == maxPortals {
			continue
		}
		if v.listed == len(v.portals) {
			v.portals = append(v.portals, new(portalLister))
		}
		if p := v.portals[v.listed]; p.open(d, side, outer, through) {
			if err := p.look(v, outer.frameState, beyond); err != nil {
				return err
			}
			v.listed++
		}
	}
	found := v.portals[first:v.listed]
	slices.SortStableFunc(found, func(a, b *portalLister) int { return cmp.Compare(b.distance, a.distance) })
	for _, p := range found {
		outer.List.Portals = append(outer.List.Portals, drawlist.Portal{Outline: p.corners, List: &p.List})
	}
	return nil
}

// open finds the part of a doorway that is in the picture and within another opening, and reports whether there is any.
func (o *opening) open(d *doorway, side float64, outer *lister, through *opening) bool {
	viewFromDoor := outer.viewFrom(d.node)
	doorFromView := viewFromDoor.Inverse()
	middle := viewFromDoor.Point(zero)
	away := doorFromView.Linear.Row(2).Normalize().Mul(-side)
	gap := away.Dot(middle)
	if !(gap > -doorwayGap) {
		return false
	}
	push := max(doorwayGap-gap, 0)
	o.beyond, o.distance, o.outline = geom.Plane{Normal: away, Offset: -gap - push}, middle.Len(), o.outline[:0]
	for _, corner := range [4]mgl64.Vec2{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		inDoor := mgl64.Vec3{corner[0] * side * d.Width / 2, corner[1] * d.Height / 2, 0}
		o.outline = append(o.outline, viewFromDoor.Point(inDoor).Add(away.Mul(push)))
	}
	frustum := outer.lens.Frustum()
	for _, p := range frustum.Planes[:4] {
		o.cut(p)
	}
	if through != nil {
		o.cutTo(through)
	}
	return len(o.outline) >= 3
}

// cutTo keeps what is seen through another opening.
func (o *opening) cutTo(through *opening) {
	o.cut(through.beyond)
	var within mgl64.Vec3
	for _, corner := range through.outline {
		within = within.Add(corner)
	}
	for i, from := range through.outline {
		to := through.outline[(i+1)%len(through.outline)]
		if normal := from.Cross(to); normal.Len() > 1e-9*from.Len()*to.Len() { // an edge of no length has no direction
			o.cut(geom.Plane{Normal: normal.Mul(math.Copysign(1, normal.Dot(within)))})
		}
	}
}

// cut keeps the part of the outline that is on a plane's positive side.
func (o *opening) cut(p geom.Plane) {
	kept := o.spare[:0]
	for i, from := range o.outline {
		to := o.outline[(i+1)%len(o.outline)]
		a, b := p.Normal.Dot(from)+p.Offset, p.Normal.Dot(to)+p.Offset
		if a >= 0 {
			kept = append(kept, from)
		}
		if a > 0 && b < 0 || a < 0 && b > 0 {
			kept = append(kept, from.Add(to.Sub(from).Mul(a/(a-b))))
		}
	}
	o.outline, o.spare = kept, o.outline
}

// look makes the list of the scope beyond, from the same camera and in that scope's own frame.
func (p *portalLister) look(v *View, s frameState, beyond string) error {
	if err := v.world.enterScope(&s, beyond); err != nil {
		return err
	}
	frame := v.homeOf(beyond).Frame
	s.root, s.origin, s.main = frame.Root(), nil, false
	s.onGPU = origin.TraitsOf(frame.Strategy()).SubtractOnGPU
	if err := p.fill(v.world, s); err != nil {
		return err
	}
	// The clip plane is a little short of the doorway, so that a floor that runs through it has no gap.
	slack := 0.01 + 2*p.distance/s.lens.Focal
	rootFromView := p.ViewFromRoot.Inverse()
	normal := rootFromView.Vector(p.beyond.Normal)
	on := hp.NarrowPoint(&rootFromView, p.beyond.Normal.Mul(-p.beyond.Offset-slack))
	p.List.Clip = geom.Single(normal).Vec4(-geom.Single(normal).Dot(on.M))
	p.corners = p.corners[:0]
	for _, c := range p.outline {
		p.corners = append(p.corners, geom.Single(mgl64.Vec3{c[0] / s.lens.Tan[0], c[1] / s.lens.Tan[1], 1}.Mul(1/max(-c[2], 1e-30))))
	}
	return nil
}
