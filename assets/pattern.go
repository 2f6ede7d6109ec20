package assets

import (
	"fmt"
	"image"
	"math"
	"strings"

	"example.com/farplane/assets/material"
)

const patternSize = 256

// A painter gives the colour at (u, v), each from 0 to 1, with v growing downward.
// It repeats with a period of 1 both ways.
type painter func(u, v float64) tint

type namedPainter struct {
	name  string
	paint painter
}

func painters() []namedPainter {
	return []namedPainter{
		{"brick", paintBrick}, {"checker", paintChecker}, {"concrete", paintConcrete},
		{"grass", paintGrass}, {"hazard", paintHazard}, {"panels", paintPanels},
		{"planks", paintPlanks}, {"rock", paintRock}, {"solar", paintSolar}, {"tiles", paintTiles},
	}
}

// Patterns returns the names that [Pattern] knows, in alphabetical order.
func Patterns() []string {
	var names []string
	for _, p := range painters() {
		names = append(names, p.name)
	}
	return names
}

// Pattern paints a new 256x256 texture that tiles without a seam, for use with
// [Material.Triplanar]. Most are light and nearly grey, so that an object's colour
// tints them; "solar" and "hazard" have colours of their own, and suit white.
func Pattern(name string) (*material.Texture, error) {
	for _, p := range painters() {
		if strings.EqualFold(strings.TrimSpace(name), p.name) {
			return &material.Texture{Image: p.paint.image()}, nil
		}
	}
	return nil, fmt.Errorf("%q is not a pattern; use one of %s", name, strings.Join(Patterns(), ", "))
}

func (paint painter) image() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, patternSize, patternSize))
	for y := range patternSize {
		for x := range patternSize {
			c := paint((float64(x)+0.5)/patternSize, (float64(y)+0.5)/patternSize)
			pixel := img.Pix[img.PixOffset(x, y):]
			pixel[0], pixel[1], pixel[2], pixel[3] = tintByte(c.r), tintByte(c.g), tintByte(c.b), 255
		}
	}
	return img
}

// tint is an sRGB colour, with channels from 0 to 1.
type tint struct{ r, g, b float64 }

func tintByte(v float64) uint8 { return uint8(clampUnit(v)*255 + 0.5) }

// greyTint is a grey that leans to orange as warmth rises above 0, and to blue below.
func greyTint(level, warmth float64) tint { return tint{1 + warmth, 1, 1 - 1.4*warmth}.times(level) }

func (c tint) times(k float64) tint { return tint{c.r * k, c.g * k, c.b * k} }

func (c tint) mix(to tint, t float64) tint {
	return tint{c.r + (to.r-c.r)*t, c.g + (to.g-c.g)*t, c.b + (to.b-c.b)*t}
}

func clampUnit(x float64) float64 {
	switch {
	case x < 0:
		return 0
	case x > 1:
		return 1
	}
	return x
}

// easeBetween goes smoothly from 0 at x = from to 1 at x = to.
func easeBetween(from, to, x float64) float64 {
	t := clampUnit((x - from) / (to - from))
	return t * t * (3 - 2*t)
}

// latticeHash is a fixed random number from -1 to 1 for each cell and seed.
func latticeHash(x, y, seed int) float64 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 ^ uint32(seed)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(int32(h^h>>15)) / (1 << 31)
}

// latticeCell splits the period into count cells, a power of two, and returns the
// one that holds u, and how far across it u is.
func latticeCell(u float64, count int) (cell int, across float64) {
	x := u * float64(count)
	whole := math.Floor(x)
	return int(whole) & (count - 1), x - whole
}

// tilingNoise is smooth noise from -1 to 1 on a lattice of columns by rows, both powers of two.
func tilingNoise(u, v float64, columns, rows, seed int) float64 {
	x, s := latticeCell(u, columns)
	y, t := latticeCell(v, rows)
	right, below := (x+1)&(columns-1), (y+1)&(rows-1)
	s, t = s*s*(3-2*s), t*t*(3-2*t)
	top := latticeHash(x, y, seed)*(1-s) + latticeHash(right, y, seed)*s
	bottom := latticeHash(x, below, seed)*(1-s) + latticeHash(right, below, seed)*s
	return top + (bottom-top)*t
}

// cloudNoise sums three octaves, each shifted so that their lattices do not line up.
func cloudNoise(u, v float64, cells, seed int) float64 {
	return 0.55*tilingNoise(u, v, cells, cells, seed) +
		0.35*tilingNoise(u+0.37, v+0.11, 2*cells, 2*cells, seed+1) +
		0.25*tilingNoise(u+0.71, v+0.53, 4*cells, 4*cells, seed+2)
}

// grainNoise differs for each texel.
func grainNoise(u, v float64, seed int) float64 {
	x, _ := latticeCell(u, patternSize)
	y, _ := latticeCell(v, patternSize)
	return latticeHash(x, y, seed)
}

// slab is a place on one rectangle of a pattern, in texels from its top left corner.
type slab struct {
	x, y, width, height float64
	id                  int
}

func slabAt(u, v float64, columns, rows int) slab {
	column, x := latticeCell(u, columns)
	row, y := latticeCell(v, rows)
	width, height := patternSize/float64(columns), patternSize/float64(rows)
	return slab{x * width, y * height, width, height, row*columns + column}
}

func (s slab) random(seed int) float64 { return latticeHash(s.id, 17, seed) }

// sides returns the distances to the nearest upright edge and the nearest level one.
func (s slab) sides() (x, y float64) { return min(s.x, s.width-s.x), min(s.y, s.height-s.y) }

// inset returns the distance to the outline, whose corners are rounded.
func (s slab) inset(radius float64) float64 {
	x, y := s.sides()
	if x < radius && y < radius {
		return radius - math.Sqrt((radius-x)*(radius-x)+(radius-y)*(radius-y))
	}
	return min(x, y)
}

// bevel is 1 along the top and left edges, -1 along the others, and 0 from width inward.
func (s slab) bevel(width float64) float64 {
	return easeBetween(width, width/3, min(s.x, s.y)) - easeBetween(width, width/3, min(s.width-s.x, s.height-s.y))
}

// studShade is the brightness of a round head, lit from above, at (x, y) texels from its centre.
func studShade(x, y, radius float64) float64 {
	if x*x+y*y > 4*radius*radius+4 {
		return 1
	}
	d := math.Sqrt(x*x + y*y)
	head := easeBetween(radius+0.4, radius-0.6, d)
	return 1 - 0.4*(1-head)*easeBetween(radius+1.4, radius, d) - 0.16*head*y/radius
}
