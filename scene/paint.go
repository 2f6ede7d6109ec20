package scene

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/drawlist"
)

// canvas paints effects that are kept in float64 in the space of one node.
type canvas struct {
	lister                       *lister
	rootFromSpace, viewFromSpace hp.Affine
	sun                          mgl64.Vec3 // toward the sun, in the node's space
}

func (l *lister) canvas(space hp.Transform) canvas {
	c := canvas{lister: l, rootFromSpace: l.rootFrom(space), viewFromSpace: l.viewFrom(space)}
	c.sun = c.viewFromSpace.Inverse().Vector(l.view.universe().Vector(l.sun())).Normalize()
	return c
}

// sprite is a soft disc, waiting to be sorted.
type sprite struct {
	at     hp.RootPos
	depth  float64
	radius float32
	color  color.NRGBA
}

// disc paints a soft disc that faces the camera. The colour is premultiplied.
func (c *canvas) disc(at mgl64.Vec3, radius float64, premultiplied color.NRGBA) {
	l, inView := c.lister, c.viewFromSpace.Point(at)
	depth := -inView[2]
	if depth < l.lens.near || radius*l.lens.focal < 0.1*depth ||
		math.Abs(inView[0])-radius > depth*l.lens.tan[0] || math.Abs(inView[1])-radius > depth*l.lens.tan[1] {
		return
	}
	// One that is about to swallow the camera fades away, and so never fills the picture.
	premultiplied = faded(premultiplied, depth/radius-1)
	l.puffs = append(l.puffs, sprite{hp.NarrowPoint(&c.rootFromSpace, at), depth, float32(radius), premultiplied})
}

// flushSprites adds the discs to the list, far ones first.
func (l *lister) flushSprites() {
	slices.SortStableFunc(l.puffs, func(a, b sprite) int { return cmp.Compare(b.depth, a.depth) })
	for _, s := range l.puffs {
		for _, edge := range [4]mgl32.Vec2{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
			l.list.Effects = append(l.list.Effects, drawlist.Corner{Position: s.at.M, Spread: edge.Mul(s.radius).Vec3(0), Edge: edge, Color: s.color})
		}
	}
}

// knot is a point of a band.
type knot struct {
	at, heading mgl64.Vec3 // heading is the band's direction there, of any length
	width       float64
	color       color.NRGBA // premultiplied
}

// band paints a strip between two knots that faces the camera. Strips that share a knot join without a gap.
func (c *canvas) band(from, to knot) {
	for _, k := range [2]*knot{&from, &to} {
		inView := c.viewFromSpace.Point(k.at)
		width := max(k.width, 2*math.Abs(inView[2])/c.lister.lens.focal)
		side := sideways(inView, c.viewFromSpace.Vector(k.heading), width)
		c.lister.list.Effects = appendEnd(c.lister.list.Effects, hp.NarrowPoint(&c.rootFromSpace, k.at).M, side, faded(k.color, k.width/width))
	}
}

// Line adds a guide line, of a constant width in pixels, to the list that Update
// last made. Its ends are relative to the view's root. It is exact under any strategy.
func (v *View) Line(from, to mgl64.Vec3, pixels float64, c color.NRGBA) {
	l := &v.lister
	l.guide(l.viewFromRoot.Point(from), l.viewFromRoot.Point(to), pixels, c)
}

// guide adds a line between two points of view space, cut to the frustum in float64.
func (l *lister) guide(from, to mgl64.Vec3, pixels float64, c color.NRGBA) {
	frustum := l.lens.frustum()
	frustum.planes[4].offset *= 2 // stay clear of the near plane
	for _, p := range frustum.planes[:5] {
		a, b := p.normal.Dot(from)+p.offset, p.normal.Dot(to)+p.offset
		switch {
		case !(a >= 0 || b >= 0):
			return
		case a < 0:
			from, to, a, b = to, from, b, a
			fallthrough
		case b < 0:
			if a < -b { // step from the nearer end
				to = from.Add(to.Sub(from).Mul(a / (a - b)))
			} else {
				to = to.Add(from.Sub(to).Mul(b / (b - a)))
			}
		}
	}
	// Work on the screen, where the width is constant.
	onScreen := to.Vec2().Mul(-1 / to[2]).Sub(from.Vec2().Mul(-1 / from[2]))
	if !(onScreen.Len() > 0) {
		return
	}
	across := mgl64.Vec3{-onScreen[1], onScreen[0], 0}.Mul((pixels + 1) / 2 / l.lens.focal / onScreen.Len())
	for _, end := range [2]mgl64.Vec3{from, to} {
		l.list.Guides = appendEnd(l.list.Guides, single(end), single(across.Mul(-end[2])), premultiplied(c))
	}
}

// sideways returns half a width, square to both a line and the ray to it.
func sideways(inView, heading mgl64.Vec3, width float64) mgl32.Vec3 {
	side := heading.Cross(inView)
	if side == zero {
		return mgl32.Vec3{}
	}
	return single(side.Mul(width / 2 / side.Len()))
}

func appendEnd(corners []drawlist.Corner, at, side mgl32.Vec3, c color.NRGBA) []drawlist.Corner {
	return append(corners,
		drawlist.Corner{Position: at, Spread: side.Mul(-1), Edge: mgl32.Vec2{-1, 0}, Color: c},
		drawlist.Corner{Position: at, Spread: side, Edge: mgl32.Vec2{1, 0}, Color: c})
}

func premultiplied(c color.NRGBA) color.NRGBA {
	return faded(color.NRGBA{c.R, c.G, c.B, 255}, float64(c.A)/255)
}

// faded scales a premultiplied colour by a strength, which is clamped to [0, 1].
func faded(c color.NRGBA, strength float64) color.NRGBA {
	if !(strength < 1) {
		return c
	}
	scale := func(v uint8) uint8 { return uint8(float64(v)*max(strength, 0) + 0.5) }
	return color.NRGBA{scale(c.R), scale(c.G), scale(c.B), scale(c.A)}
}
