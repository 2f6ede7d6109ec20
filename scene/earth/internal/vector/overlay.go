package vector

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/heights"
	"example.com/farplane/assets/material"
	"example.com/farplane/scene/earth/internal/grid"
	"example.com/farplane/scene/earth/internal/surface"
	"example.com/farplane/scene/earth/internal/vector/feature"
)

// quad is four corners in longitude, latitude and height, counter-clockwise from the bottom left of a picture.
type quad [4]mgl64.Vec3

// at returns the point at shares of the picture's width and height, from its top left.
func (q *quad) at(u, v float64) mgl64.Vec3 { return lerp(lerp(q[3], q[2], u), lerp(q[0], q[1], u), v) }

// find undoes at, by Newton's method. It is NaN, or outside the unit square, for a point that is not in the quad.
func (q *quad) find(point mgl64.Vec2) (u, v float64) {
	u, v = 0.5, 0.5
	for range 12 {
		miss := point.Sub(q.at(u, v).Vec2())
		across, down := q.at(1, v).Sub(q.at(0, v)), q.at(u, 1).Sub(q.at(u, 0))
		area := across[0]*down[1] - across[1]*down[0]
		du, dv := (miss[0]*down[1]-miss[1]*down[0])/area, (across[0]*miss[1]-across[1]*miss[0])/area
		if u, v = u+du, v+dv; math.Abs(du)+math.Abs(dv) < 1e-6 {
			return u, v
		}
	}
	return math.NaN(), math.NaN()
}

// overlay is a picture on the ground.
type overlay struct {
	quad
	bounds surface.Rect
	levels []*image.RGBA // each half the size of the one before
	size   float64       // the metres along its longer side
	pixel  float64       // and along the shorter of a pixel
	order  float64
}

// overlays implements surface.Imagery, from the bottom up.
type overlays []*overlay

func (p *placer) placeOverlays(set *feature.Set, sys *system) {
	for _, o := range set.Overlays {
		l, q := p.levelOf(sys, o.Heights), quad(o.Corners)
		for i := 0; i < len(q) && l.flat; i++ {
			q[i][2] = 0
		}
		l.toWGS84(q[:])
		width, height := metresBetween(q.at(0, 0.5), q.at(1, 0.5)), metresBetween(q.at(0.5, 0), q.at(0.5, 1))
		if !onEarth(q[:]) || !(width*height > 0) {
			set.Note(int(o.Place), "ground overlays that have no size, or are not on the Earth, were left out")
			continue
		}
		p.report(l.rule, l.projection)
		if p.include(q[:]); !l.draped {
			p.pieces = append(p.pieces, p.raisedOverlay(&q, o.Picture, max(width, height), l))
			continue
		}
		size := o.Picture.Rect.Size()
		draped := &overlay{quad: q, bounds: surface.NoRect(), size: max(width, height), pixel: min(width/float64(size.X), height/float64(size.Y)), order: o.Order}
		for _, corner := range q {
			draped.bounds.Include(corner[0], corner[1])
		}
		draped.levels = []*image.RGBA{o.Picture}
		for last := o.Picture; last.Rect.Dx()*last.Rect.Dy() > 1; draped.levels = append(draped.levels, last) {
			last = grid.HalfPicture(last)
		}
		p.overlays = append(p.overlays, draped)
	}
}

// raisedOverlay returns a picture as a mesh, which follows the Earth's curve, or the terrain if its height is above that.
func (p *placer) raisedOverlay(q *quad, picture *image.RGBA, size float64, l *level) *piece {
	const mostQuads = 64
	onGround, step := l.rule.From == heights.Ground, float64(longestEdge)
	if onGround {
		step = terrainStep
	}
	texture := &material.Texture{Image: image.NewNRGBA(picture.Rect), WrapU: material.Clamp, WrapV: material.Clamp}
	draw.Draw(texture.Image, picture.Rect, picture, image.Point{}, draw.Src)
	out := &piece{
		mesh: new(assets.Mesh), paint: paint{color.NRGBA{255, 255, 255, 255}, true},
		material: assets.Material{Texture: texture, DoubleSided: true, Blend: !picture.Opaque()},
	}
	side := uint32(min(size/step, mostQuads-1)) + 2
	for i := range side * side {
		u, v := float64(i%side)/float64(side-1), float64(i/side)/float64(side-1)
		out.places, out.onGround = append(out.places, q.at(u, v)), append(out.onGround, onGround)
		out.mesh.UVs = append(out.mesh.UVs, mgl32.Vec2{float32(u), float32(v)})
		if i%side > 0 && i/side > 0 {
			out.mesh.Indices = append(out.mesh.Indices, i-side-1, i-1, i, i-side-1, i, i-side)
		}
	}
	for _, corner := range q {
		p.solids.vertex(corner, onGround) // for the bounds
	}
	return newPiece(out)
}

// Paint implements surface.Imagery.
func (all overlays) Paint(ctx context.Context, patch surface.Patch, picture *image.RGBA) (finest float64, err error) {
	const leastSamples = 1024 // along an overlay, so that its edge is sharp however few pixels it has
	finest = math.Inf(1)
	for _, o := range all {
		if o.bounds.Overlaps(patch.Rect) && ctx.Err() == nil {
			o.paint(patch, picture)
			finest = min(finest, o.pixel, o.size/leastSamples)
		}
	}
	return finest, ctx.Err()
}

func (o *overlay) paint(patch surface.Patch, picture *image.RGBA) {
	level := int(mgl64.Clamp(math.Log2(patch.Spacing()/o.pixel), 0, float64(len(o.levels)-1)))
	size, middle := o.levels[0].Rect.Size(), (o.bounds.West+o.bounds.East)/2
	width, height := math.Ldexp(float64(size.X), -level), math.Ldexp(float64(size.Y), -level)
	for y := range patch.Side {
		if _, lat := patch.At(0, float64(y)); lat < o.bounds.South || lat > o.bounds.North {
			continue
		}
		for x := range patch.Side {
			lon, lat := patch.At(float64(x), float64(y))
			if lon -= 360 * math.Round((lon-middle)/360); lon < o.bounds.West || lon > o.bounds.East {
				continue
			}
			if u, v := o.find(mgl64.Vec2{lon, lat}); max(math.Abs(u-0.5), math.Abs(v-0.5)) <= 0.5+1e-9 {
				grid.Over(picture, x, y, grid.ColorAt(o.levels[level], u*width, v*height))
			}
		}
	}
}
