package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// volume is a convex region: the points p with normal·(p - pivot) + offset >= 0
// for each plane that is in use.
type volume struct {
	planes [6]plane
	pivot  mgl64.Vec3
	used   planeSet
}

type plane struct {
	normal mgl64.Vec3
	offset float64
}

// planeSet has a bit for each plane of a volume.
type planeSet uint8

// frustum returns what a lens sees, in view space.
func (l *lens) frustum() volume {
	v := volume{used: 0b011111, planes: [6]plane{
		{normal: mgl64.Vec3{1, 0, -l.tan[0]}}, {normal: mgl64.Vec3{-1, 0, -l.tan[0]}},
		{normal: mgl64.Vec3{0, 1, -l.tan[1]}}, {normal: mgl64.Vec3{0, -1, -l.tan[1]}},
		{mgl64.Vec3{0, 0, -1}, -l.near}, {mgl64.Vec3{0, 0, 1}, l.far},
	}}
	if l.far > 0 {
		v.used = 0b111111
	}
	return v
}

// setSeenFrom makes v the given planes of a view-space volume, in another space.
func (v *volume) setSeenFrom(inView *volume, planes planeSet, viewFromSpace *hp.Affine) {
	v.pivot, v.used = viewFromSpace.Pivot, planes
	m, offset := &viewFromSpace.Linear, viewFromSpace.Offset.Sub(inView.pivot)
	for i := range v.planes {
		if planes&(1<<i) != 0 {
			n := &inView.planes[i].normal
			v.planes[i] = plane{
				mgl64.Vec3{m[0]*n[0] + m[1]*n[1] + m[2]*n[2], m[3]*n[0] + m[4]*n[1] + m[5]*n[2], m[6]*n[0] + m[7]*n[1] + m[8]*n[2]},
				n.Dot(offset) + inView.planes[i].offset,
			}
		}
	}
}

// test compares a box with some of the planes. It returns those that cut the box,
// which are all that its contents need be tested against, and whether any of it is inside.
func (v *volume) test(b *box, planes planeSet) (cutting planeSet, inside bool) {
	if planes == 0 {
		return 0, true
	}
	hx, hy, hz := (b.max[0]-b.min[0])/2, (b.max[1]-b.min[1])/2, (b.max[2]-b.min[2])/2
	x, y, z := b.min[0]-v.pivot[0]+hx, b.min[1]-v.pivot[1]+hy, b.min[2]-v.pivot[2]+hz
	for i := range v.planes {
		if planes&(1<<i) == 0 {
			continue
		}
		p := &v.planes[i]
		middle := p.normal[0]*x + p.normal[1]*y + p.normal[2]*z + p.offset
		// A box may span light years and end beside the camera, so allow for the rounding of its middle.
		reach := (math.Abs(p.normal[0])*hx + math.Abs(p.normal[1])*hy + math.Abs(p.normal[2])*hz) * (1 + 0x1p-48)
		if middle < -reach {
			return 0, false
		}
		if middle < reach {
			cutting |= 1 << i
		}
	}
	return cutting, true
}

// holds reports whether a volume has planes, and a box lies wholly inside them.
func (v *volume) holds(b *box) bool {
	if v.used == 0 {
		return false
	}
	cutting, inside := v.test(b, v.used)
	return inside && cutting == 0
}
