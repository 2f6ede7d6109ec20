package surface

import (
	"context"
	"image"
	"image/color"
	"math"
	"slices"

	"example.com/farplane/assets/material"
	"example.com/farplane/scene/earth/internal/grid"
)

// tileTexture is all the imagery of a tile, over a tint for the height where there is relief.
type tileTexture struct {
	*material.Texture
	finest  float64             // the metres between the finest samples of any imagery here
	painted [quads * quads]bool // a quad with no relief is not wholly clear
	opaque  bool                // nor is any part of those
}

func (g *Ground) makeTexture(ctx context.Context, r Rect, n *vertexGrid) (*tileTexture, error) {
	reaches := func(l *Layer) bool { return l.Imagery != nil && l.Bounds.Overlaps(r.Padded(1.0/quads)) }
	t, patch := &tileTexture{finest: math.Inf(1), opaque: true}, Patch{r, side}
	if slices.ContainsFunc(g.layers, reaches) {
		patch.Side = texels
	}
	picture := image.NewRGBA(image.Rect(0, 0, patch.Side, patch.Side))
	for _, l := range g.layers {
		if reaches(l) {
			finest, err := l.Imagery.Paint(ctx, patch, picture)
			if err != nil {
				return nil, err
			}
			t.finest = min(t.finest, finest)
		}
	}
	tints, out := g.tints(n), image.NewNRGBA(picture.Rect)
	var seeThrough [quads * quads]bool // some texel of the quad is not opaque
	for i := range patch.Side * patch.Side {
		x, y := i%patch.Side, i/patch.Side
		u, v := float64(x)*quads/float64(patch.Side-1), float64(y)*quads/float64(patch.Side-1)
		column, row, c := min(int(u), quads-1), min(int(v), quads-1), picture.RGBAAt(x, y)
		switch quad := row*quads + column; {
		case c.A == 255:
			t.painted[quad] = true
			out.SetNRGBA(x, y, color.NRGBA(c))
		case n.onGround(column, row):
			picture.SetRGBA(x, y, grid.ColorAt(tints, u+0.5, v+0.5))
			grid.Over(picture, x, y, c)
			out.SetNRGBA(x, y, color.NRGBA(picture.RGBAAt(x, y)))
		case c.A == 0: // filtering mixes this colour into the edge of what is painted
			seeThrough[quad] = true
			tint := grid.ColorAt(tints, u+0.5, v+0.5)
			out.SetNRGBA(x, y, color.NRGBA{tint.R, tint.G, tint.B, 0})
		default:
			seeThrough[quad], t.painted[quad] = true, true
			out.SetNRGBA(x, y, color.NRGBAModel.Convert(c).(color.NRGBA))
		}
	}
	for quad, painted := range t.painted {
		t.opaque = t.opaque && (!painted || !seeThrough[quad] || n.onGround(quad%quads, quad/quads))
	}
	t.Texture = &material.Texture{Image: out, WrapU: material.Clamp, WrapV: material.Clamp}
	return t, nil
}

// bare is the colour of the slope from the edge of the data down to the Earth's own surface.
var bare = color.RGBA{150, 140, 124, 255}

// tints returns a colour for each vertex: green at the lowest of all elevation, through brown to pale at the highest.
func (g *Ground) tints(n *vertexGrid) *image.RGBA {
	ramp := &image.RGBA{Rect: image.Rect(0, 0, 5, 1), Stride: 20, Pix: []uint8{
		74, 116, 72, 255, 128, 150, 84, 255, 186, 170, 108, 255, 150, 116, 86, 255, 214, 208, 200, 255,
	}}
	low := max(g.low, min(g.base, 0))
	tints := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		c := bare
		if height := n.heights[gridIndex(i%side, i/side)]; !math.IsNaN(height) {
			c = grid.ColorAt(ramp, 0.5+4*(height-low)/max(g.high-low, 50), 0)
		}
		tints.SetRGBA(i%side, i/side, c)
	}
	return tints
}
