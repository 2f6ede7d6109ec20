package spatial

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/internal/geom"
)

// shadowScales are the widths of the near and far shadow boxes, as parts of the shadow range.
var shadowScales = [...]float64{1.0 / 8, 1}

const (
	shadowDepth   = 4    // the half-depth of both boxes, in shadow ranges
	shadowOverlap = 0.85 // the part of the near box's width within which the far one is never read
	shadowLead    = 0.7  // how far ahead of the camera a box is centred, in half-widths
)

// aimShadows places the shadow boxes around the camera, and sets their passes' volumes.
//
// A box moves only by whole texels, counted in float64 from the origin of whatever
// carries the camera, or else of the world. So its texels stay where they are when
// the camera moves or the root does.
func (l *Lister) aimShadows() []drawlist.Shadow {
	if l.ShadowRange == 0 {
		return nil
	}
	fixed := hp.Root{Anchor: cmp.Or(l.Camera.Anchor, l.World)}
	fixedFromUniverse, _ := fixed.From(hp.Transform{}) // aim has checked the camera and the root
	fixed.Rotation = hp.LookAlong(fixedFromUniverse.Vector(l.Sun).Mul(-1), yUp)
	sunFromView, _ := fixed.FromRoot(l.Camera)

	reach := l.ShadowRange
	for i, scale := range shadowScales {
		half := mgl64.Vec3{reach * scale, reach * scale, reach * shadowDepth}
		texel := 2 * half[0] / drawlist.ShadowTexels
		eye, lead := sunFromView.Point(zero), sunFromView.Vector(mgl64.Vec3{0, 0, -shadowLead * half[0]})
		lightFromView := hp.Affine{Linear: sunFromView.Linear}
		for axis := range 3 {
			past := geom.Modulo(eye[axis], texel)
			lightFromView.Offset[axis] = past - texel*math.Round((past+lead[axis])/texel)
		}
		shadow := &l.shadows[i]
		shadow.LightFromRoot = hp.Narrow(lightFromView.Mul(l.ViewFromRoot))
		shadow.HalfWidth, shadow.HalfDepth = float32(half[0]), float32(half[2])

		p := &l.passes[1+i]
		p.texel, p.volume = texel, boxVolume(half, 3, &lightFromView)
		if i+1 < len(shadowScales) { // what the near box holds casts nothing where the far one is read
			l.passes[2+i].hole = boxVolume(half.Mul(shadowOverlap), 2, &lightFromView)
		}
	}
	return l.shadows[:]
}

// boxVolume returns, in view space, a box about the origin of another space that is bounded along its first axes.
func boxVolume(half mgl64.Vec3, axes int, boxFromView *hp.Affine) (inView geom.Volume) {
	inBox := geom.Volume{Used: 1<<(2*axes) - 1}
	for axis := range axes {
		inBox.Planes[2*axis].Normal[axis], inBox.Planes[2*axis].Offset = 1, half[axis]
		inBox.Planes[2*axis+1].Normal[axis], inBox.Planes[2*axis+1].Offset = -1, half[axis]
	}
	inView.SetSeenFrom(&inBox, inBox.Used, boxFromView)
	return inView
}
