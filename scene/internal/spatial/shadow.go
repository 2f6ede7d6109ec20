package spatial

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/internal/geom"
)

const (
	cascadeRatio = 8 // of each shadow box's width to that of the one before
	// A range that is given is covered from boxes of at most this half-width, in metres, unless that takes too many.
	widestFirstCascade = 12
	// FullShadowRange is the range in metres that all the cascades cover, from a box of 3 m with texels of 6 mm.
	FullShadowRange = 1.5 * 32768

	shadowDepth   = 4    // the half-depth of the boxes, in shadow ranges
	deepestBox    = 2048 // half-widths; in a deeper one, float32 depth would be coarser than the texels
	shadowOverlap = 0.85 // the part of a box's width within which the next one is never read
	shadowLead    = 0.7  // how far ahead of the camera a box is centred, in half-widths
)

// cascades returns how many boxes cover a shadow range.
func cascades(reach float64) int {
	if reach == FullShadowRange {
		return drawlist.MaxCascades
	}
	count := 2
	for first := reach / cascadeRatio; first > widestFirstCascade && count < drawlist.MaxCascades; first /= cascadeRatio {
		count++
	}
	return count
}

// aimShadows places the shadow boxes around the camera, and sets their passes' volumes.
//
// A box moves only by whole texels, counted in float64 from the origin of whatever
// carries the camera, or else of the world. So its texels stay where they are when
// the camera moves or the root does.
func (l *Lister) aimShadows() []drawlist.Shadow {
	if l.ShadowRange == 0 {
		return nil
	}
	l.casterSizes = extended(l.casterSizes, len(l.store.octants.all))
	fixed := hp.Root{Anchor: cmp.Or(l.Camera.Anchor, l.World)}
	fixedFromUniverse, _ := fixed.From(hp.Transform{}) // aim has checked the camera and the root
	fixed.Rotation = hp.LookAlong(fixedFromUniverse.Vector(l.Sun).Mul(-1), yUp)
	sunFromView, _ := fixed.FromRoot(l.Camera)

	reach, count := l.ShadowRange, cascades(l.ShadowRange)
	for i := range count {
		width := reach / math.Pow(cascadeRatio, float64(count-1-i))
		half := mgl64.Vec3{width, width, reach * shadowDepth}
		texel := 2 * half[0] / drawlist.ShadowTexels
		eye, lead := sunFromView.Point(zero), sunFromView.Vector(mgl64.Vec3{0, 0, -shadowLead * half[0]})
		lightFromView := hp.Affine{Linear: sunFromView.Linear}
		for axis := range 3 {
			past := geom.Modulo(eye[axis], texel)
			lightFromView.Offset[axis] = past - texel*math.Round((past+lead[axis])/texel)
		}
		shadow := &l.shadows[i]
		shadow.LightFromRoot = hp.Narrow(lightFromView.Mul(l.ViewFromRoot))
		shadow.HalfWidth, shadow.HalfDepth = float32(half[0]), float32(min(half[2], deepestBox*width))

		p := &l.passes[1+i]
		p.texel, p.volume = texel, boxVolume(half, 3, &lightFromView)
		if i+1 < count { // what a box holds casts nothing where the next one is read
			l.passes[2+i].hole = boxVolume(half.Mul(shadowOverlap), 2, &lightFromView)
		}
	}
	return l.shadows[:count]
}

// tooSmallToShade reports whether none of a leaf's entries would cover half a texel of the finest shadow map.
// So the far cascades cost only what is large.
func (l *Lister) tooSmallToShade(leaf *octant, at *place, texel float64) bool {
	const finest = 1.0 / 8 // of the least map's texel
	if leaf.octree == nil {
		return 2*leaf.bounds.Half().Len()*geom.Stretch(&at.viewFromSpace.Linear) < finest*texel
	}
	cached := &l.casterSizes[leaf.number]
	if cached.version != leaf.version+1 {
		*cached = casterSize{version: leaf.version + 1}
		var b hp.Box
		for _, node := range leaf.entries {
			l.store.boundsOf(&b, leaf.octree, node)
			cached.widest = max(cached.widest, 2*b.Half().Len())
		}
	}
	return cached.widest*geom.Stretch(&at.viewFromSpace.Linear) < finest*texel
}

// casterSize is the diagonal of a leaf's largest entry, as of its version less one.
type casterSize struct {
	version uint64
	widest  float64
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
