package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// Volume is a convex region: the points p with normal·(p - pivot) + offset >= 0
// for each plane that is in use.
type Volume struct {
	Planes [6]Plane
	Pivot  mgl64.Vec3
	Used   PlaneSet
}

// Plane has the points p with Normal·p + Offset >= 0 on its inner side.
type Plane struct {
	Normal mgl64.Vec3
	Offset float64
}

// PlaneSet has a bit for each plane of a volume.
type PlaneSet uint8

// Lens is the shape of a camera's view for one size of picture.
type Lens struct {
	Tan       mgl64.Vec2 // of half the field of view, across and up
	Focal     float64    // pixels for each unit of tangent
	Near, Far float64    // Far is 0 if there is no limit
}

// Frustum returns what a lens sees, in view space.
func (l Lens) Frustum() Volume {
	v := Volume{Used: 0b011111, Planes: [6]Plane{
		{Normal: mgl64.Vec3{1, 0, -l.Tan[0]}}, {Normal: mgl64.Vec3{-1, 0, -l.Tan[0]}},
		{Normal: mgl64.Vec3{0, 1, -l.Tan[1]}}, {Normal: mgl64.Vec3{0, -1, -l.Tan[1]}},
		{mgl64.Vec3{0, 0, -1}, -l.Near}, {mgl64.Vec3{0, 0, 1}, l.Far},
	}}
	if l.Far > 0 {
		v.Used = 0b111111
	}
	return v
}

// SetSeenFrom makes v the given planes of a view-space volume, in another space.
func (v *Volume) SetSeenFrom(inView *Volume, planes PlaneSet, viewFromSpace *hp.Affine) {
	v.Pivot, v.Used = viewFromSpace.Pivot, planes
	m, offset := &viewFromSpace.Linear, viewFromSpace.Offset.Sub(inView.Pivot)
	for i := range v.Planes {
		if planes&(1<<i) != 0 {
			n := &inView.Planes[i].Normal
			v.Planes[i] = Plane{
				mgl64.Vec3{m[0]*n[0] + m[1]*n[1] + m[2]*n[2], m[3]*n[0] + m[4]*n[1] + m[5]*n[2], m[6]*n[0] + m[7]*n[1] + m[8]*n[2]},
				n.Dot(offset) + inView.Planes[i].Offset,
			}
		}
	}
}

// Test compares a box with some of the planes. It returns those that cut the box,
// which are all that its contents need be tested against, and whether any of it is inside.
func (v *Volume) Test(b *hp.Box, planes PlaneSet) (cutting PlaneSet, inside bool) {
	if planes == 0 {
		return 0, true
	}
	hx, hy, hz := (b.Max[0]-b.Min[0])/2, (b.Max[1]-b.Min[1])/2, (b.Max[2]-b.Min[2])/2
	x, y, z := b.Min[0]-v.Pivot[0]+hx, b.Min[1]-v.Pivot[1]+hy, b.Min[2]-v.Pivot[2]+hz
	for i := range v.Planes {
		if planes&(1<<i) == 0 {
			continue
		}
		p := &v.Planes[i]
		middle := p.Normal[0]*x + p.Normal[1]*y + p.Normal[2]*z + p.Offset
		// A box may span light years and end beside the camera, so allow for the rounding of its middle.
		reach := (math.Abs(p.Normal[0])*hx + math.Abs(p.Normal[1])*hy + math.Abs(p.Normal[2])*hz) * (1 + 0x1p-48)
		if middle < -reach {
			return 0, false
		}
		if middle < reach {
			cutting |= 1 << i
		}
	}
	return cutting, true
}

// Holds reports whether a volume has planes, and a box lies wholly inside them.
func (v *Volume) Holds(b *hp.Box) bool {
	if v.Used == 0 {
		return false
	}
	cutting, inside := v.Test(b, v.Used)
	return inside && cutting == 0
}

// TouchesOriented reports whether some of an oriented box may be inside v.
func (v *Volume) TouchesOriented(center mgl64.Vec3, halfAxes *mgl64.Mat3) bool {
	x, y, z, m := center[0]-v.Pivot[0], center[1]-v.Pivot[1], center[2]-v.Pivot[2], halfAxes
	for i := range v.Planes {
		if p := &v.Planes[i]; v.Used&(1<<i) != 0 {
			nx, ny, nz := p.Normal[0], p.Normal[1], p.Normal[2]
			reach := math.Abs(nx*m[0]+ny*m[1]+nz*m[2]) + math.Abs(nx*m[3]+ny*m[4]+nz*m[5]) + math.Abs(nx*m[6]+ny*m[7]+nz*m[8])
			if nx*x+ny*y+nz*z+p.Offset < -reach {
				return false
			}
		}
	}
	return true
}
