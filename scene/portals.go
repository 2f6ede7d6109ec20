package scene

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/internal/scopes"
)

// maxPortals is the doorways that one picture looks through, the nearer ones first.
const maxPortals = 16

// portalLister lists what is seen through one doorway.
type portalLister struct {
	lister
	scopes.Opening
	corners []mgl32.Vec3
}

// listPortals adds to the view's list a list for each doorway in sight, and for those seen through them.
func (v *View) listPortals() error {
	v.listed = 0
	if err := v.listDoorways(&v.lister, nil); err != nil {
		return err
	}
	for i := 0; i < v.listed; i++ { //nolint:intrange // the count grows meanwhile
		if err := v.listDoorways(&v.portals[i].lister, &v.portals[i].Opening); err != nil {
			return err
		}
	}
	v.releasePortals(v.listed)
	return nil
}

// releasePortals lets go of what was streamed for the doorways from one on.
func (v *View) releasePortals(first int) {
	for _, p := range v.portals[first:] {
		v.world.Sources.Release(&p.List)
	}
}

// listDoorways fills in the portals of one list, which is itself seen through an opening unless that is nil.
func (v *View) listDoorways(outer *lister, through *scopes.Opening) error {
	outer.List.Portals = outer.List.Portals[:0]
	first := v.listed
	for exit := range scopes.Exits(v.world, outer.scope) {
		if v.listed == maxPortals {
			break
		}
		if v.listed == len(v.portals) {
			v.portals = append(v.portals, new(portalLister))
		}
		if p := v.portals[v.listed]; p.Open(exit, outer.camera.Root(), &outer.lens, through) {
			if err := p.fillBeyond(v, outer.frameState, exit.Beyond); err != nil {
				return err
			}
			v.listed++
		}
	}
	found := v.portals[first:v.listed]
	slices.SortStableFunc(found, func(a, b *portalLister) int { return cmp.Compare(b.Distance, a.Distance) })
	for _, p := range found {
		outer.List.Portals = append(outer.List.Portals, drawlist.Portal{Outline: p.corners, List: &p.List})
	}
	return nil
}

// fillBeyond makes the list of the scope beyond, from the same camera and in that scope's own frame.
func (p *portalLister) fillBeyond(v *View, s frameState, beyond string) error {
	if err := s.enterScope(v.world, beyond); err != nil {
		return err
	}
	frame := v.frames.Home(beyond).Frame
	s.root, s.origin, s.main = frame.Root(), nil, false
	s.onGPU = origin.TraitsOf(frame.Strategy()).SubtractOnGPU
	if err := p.fill(v.world, s); err != nil {
		return err
	}
	// The clip plane is a little short of the doorway, so that a floor that runs through it has no gap.
	slack := 0.01 + 2*p.Distance/s.lens.Focal
	rootFromView := p.ViewFromRoot.Inverse()
	normal := rootFromView.Vector(p.Plane.Normal)
	on := hp.NarrowPoint(&rootFromView, p.Plane.Normal.Mul(-p.Plane.Offset-slack))
	p.List.Clip = geom.Single(normal).Vec4(-geom.Single(normal).Dot(on.M))
	p.corners = p.corners[:0]
	for _, c := range p.Outline {
		p.corners = append(p.corners, geom.Single(mgl64.Vec3{c[0] / s.lens.Tan[0], c[1] / s.lens.Tan[1], 1}.Mul(1/max(-c[2], 1e-30))))
	}
	return nil
}
