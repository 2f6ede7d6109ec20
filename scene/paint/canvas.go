// Package paint is what a scene.Painter works with. It adds soft discs, bands and
// lines to a draw list from float64 positions, so a rebase does nothing to them.
package paint

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/internal/geom"
)

// Canvas is one draw list in the making, and the point of view that it is for.
type Canvas struct {
	// List has its objects and its light already. A painter may add to it.
	List         *drawlist.List
	Camera, Root hp.Root
	Tan          mgl64.Vec2 // of half the field of view, across and up
	Focal        float64    // the pixels that one metre covers at a distance of one metre
	Near         float64    // metres
	Scope        string     // the key of the scope that is drawn
	Time         float64    // the world's, in seconds
	Sun          mgl64.Vec3 // the unit vector toward it, in the universe
	// Origin is the view's floating origin, or nil for what is seen through a doorway.
	Origin *origin.Frame

	sprites []sprite
}

// sprite is a soft disc, waiting to be sorted.
type sprite struct {
	at     hp.RootPos
	depth  float64
	radius float32
	color  color.RGBA
}

// Flush adds the discs to the list, far ones first. A world calls it after its last painter.
func (c *Canvas) Flush() {
	slices.SortStableFunc(c.sprites, func(a, b sprite) int { return cmp.Compare(b.depth, a.depth) })
	for _, s := range c.sprites {
		for _, edge := range [4]mgl32.Vec2{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
			c.List.Effects = append(c.List.Effects, drawlist.Vertex{Position: s.at.M, Spread: edge.Mul(s.radius).Vec3(0), Edge: edge, Color: color.NRGBA(s.color)})
		}
	}
	c.sprites = c.sprites[:0]
}

// Line adds a guide line, of a constant width in pixels, between two points of view
// space. It is cut to the frustum in float64, and is exact under any strategy.
func (c *Canvas) Line(from, to mgl64.Vec3, pixels float64, tint color.NRGBA) {
	if c.List == nil {
		return
	}
	frustum := geom.Lens{Tan: c.Tan, Near: c.Near}.Frustum()
	frustum.Planes[4].Offset *= 2 // stay clear of the near plane
	for _, p := range frustum.Planes[:5] {
		a, b := p.Normal.Dot(from)+p.Offset, p.Normal.Dot(to)+p.Offset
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
	across := mgl64.Vec3{-onScreen[1], onScreen[0], 0}.Mul((pixels + 1) / 2 / c.Focal / onScreen.Len())
	for _, end := range [2]mgl64.Vec3{from, to} {
		c.List.Guides = appendEnd(c.List.Guides, geom.Single(end), geom.Single(across.Mul(-end[2])), Premultiply(tint))
	}
}
