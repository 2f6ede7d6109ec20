package paint

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/internal/geom"
)

// Brush paints in the space of one node. Its colours are sRGB with premultiplied
// alpha, and one with no alpha adds light.
type Brush struct {
	ViewFromSpace hp.Affine
	Sun           mgl64.Vec3 // the unit vector toward it, in the node's space

	canvas        *Canvas
	rootFromSpace hp.Affine
}

// In returns a brush for the space of a living node, or for the universe if that is zero.
func (c *Canvas) In(space hp.Transform) Brush {
	b := Brush{canvas: c}
	// The world has checked the camera and the root.
	b.rootFromSpace, _ = c.Root.From(space)
	b.ViewFromSpace, _ = c.Camera.From(space)
	viewFromUniverse, _ := c.Camera.From(hp.Transform{})
	b.Sun = b.ViewFromSpace.Inverse().Vector(viewFromUniverse.Vector(c.Sun)).Normalize()
	return b
}

func (b *Brush) hasList() bool { return b.canvas != nil && b.canvas.List != nil }

// Disc paints a soft disc that faces the camera.
func (b *Brush) Disc(at mgl64.Vec3, radius float64, tint color.RGBA) {
	if !b.hasList() {
		return
	}
	c, inView := b.canvas, b.ViewFromSpace.Point(at)
	depth := -inView[2]
	if depth < c.Near || radius*c.Focal < 0.1*depth ||
		math.Abs(inView[0])-radius > depth*c.Tan[0] || math.Abs(inView[1])-radius > depth*c.Tan[1] {
		return
	}
	// One that is about to swallow the camera fades away, and so never fills the picture.
	c.sprites = append(c.sprites, sprite{hp.NarrowPoint(&b.rootFromSpace, at), depth, float32(radius), Fade(tint, depth/radius-1)})
}

// Knot is a point of a band.
type Knot struct {
	At, Heading mgl64.Vec3 // Heading is the band's direction there, of any length
	Width       float64
	Color       color.RGBA
}

// Band paints a strip between two knots that faces the camera. Strips that share a knot join without a gap.
func (b *Brush) Band(from, to Knot) {
	if !b.hasList() {
		return
	}
	list := b.canvas.List
	for _, k := range [2]*Knot{&from, &to} {
		inView := b.ViewFromSpace.Point(k.At)
		width := max(k.Width, 2*math.Abs(inView[2])/b.canvas.Focal)
		side := sideways(inView, b.ViewFromSpace.Vector(k.Heading), width)
		list.Effects = appendEnd(list.Effects, hp.NarrowPoint(&b.rootFromSpace, k.At).M, side, Fade(k.Color, k.Width/width))
	}
}

// Vertex adds one vertex of a flat quad. Give four, in the order of a triangle strip.
// The quad fades out where edge, which runs between its vertices, reaches -1 or 1.
func (b *Brush) Vertex(at mgl64.Vec3, edge float64, tint color.RGBA) {
	if !b.hasList() {
		return
	}
	list := b.canvas.List
	list.Effects = append(list.Effects, drawlist.Vertex{Position: hp.NarrowPoint(&b.rootFromSpace, at).M, Edge: mgl32.Vec2{float32(edge), 0}, Color: color.NRGBA(tint)})
}

// sideways returns half a width, square to both a line and the ray to it.
func sideways(inView, heading mgl64.Vec3, width float64) mgl32.Vec3 {
	side := heading.Cross(inView)
	if !(side.Len() > 0) { // which it may not be for a vector that is merely tiny
		return mgl32.Vec3{}
	}
	return geom.Single(side.Mul(width / 2 / side.Len()))
}

func appendEnd(vertices []drawlist.Vertex, at, side mgl32.Vec3, c color.RGBA) []drawlist.Vertex {
	return append(vertices,
		drawlist.Vertex{Position: at, Spread: side.Mul(-1), Edge: mgl32.Vec2{-1, 0}, Color: color.NRGBA(c)},
		drawlist.Vertex{Position: at, Spread: side, Edge: mgl32.Vec2{1, 0}, Color: color.NRGBA(c)})
}

// Premultiply converts a colour for a brush.
func Premultiply(c color.NRGBA) color.RGBA {
	return Fade(color.RGBA{c.R, c.G, c.B, 255}, float64(c.A)/255)
}

// Fade scales a brush's colour by a strength, which is clamped to [0, 1].
func Fade(c color.RGBA, strength float64) color.RGBA {
	if !(strength < 1) {
		return c
	}
	scale := func(v uint8) uint8 { return uint8(float64(v)*max(strength, 0) + 0.5) }
	return color.RGBA{scale(c.R), scale(c.G), scale(c.B), scale(c.A)}
}
