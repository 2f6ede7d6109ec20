package viewer

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

const (
	cellReach = 4    // cells to either side of the camera's
	cellPart  = 0.97 // keeps a border out of the ground that it lies on
	pickets   = 16   // to a side of the origin cell
)

// cells draws the borders round the camera, on the floor of its cell, and fences in the origin cell.
func (g *guides) cells() {
	o := g.View.Home().Frame.Origin()
	anchorFromParent, err := hp.Between(o.Root.Anchor, g.camera.Parent)
	if err != nil {
		return
	}
	here, err := o.Lattice.Locate(anchorFromParent.Point(g.camera.Position))
	if err != nil {
		return
	}
	for dz := int64(-cellReach); dz <= cellReach; dz++ {
		for dx := int64(-cellReach); dx <= cellReach; dx++ {
			cell := origin.Cell{here.Cell[0] + dx, here.Cell[1], here.Cell[2] + dz}
			g.border(cellBox(&o, cell), faded(borderColor, 1.2-math.Hypot(float64(dx), float64(dz))/(cellReach+1)))
		}
	}
	g.fence(cellBox(&o, o.Cell))
}

// box is a cell: the map from its offsets to the root's space, and its size.
type box struct {
	rootFromCell hp.Affine
	size         mgl64.Vec3
}

// cellBox gives an undivided axis the length of the shortest other.
func cellBox(o *origin.Origin, cell origin.Cell) box {
	b := box{o.FromCell(cell), o.Lattice.Size(cell)}
	shortest := min(b.size[0], b.size[1], b.size[2])
	for i, width := range b.size {
		if math.IsInf(width, 1) {
			b.size[i] = shortest
		}
	}
	return b
}

// at returns a point of the box, from parts of its size.
func (b *box) at(x, y, z float64) mgl64.Vec3 {
	return b.rootFromCell.Point(mgl64.Vec3{x * b.size[0], y * b.size[1], z * b.size[2]})
}

// border draws the two edges of a cell's floor that meet at its least corner, and a post there.
func (g *guides) border(b box, c color.NRGBA) {
	corner := b.at(0, 0, 0)
	g.line(corner, b.at(1, 0, 0), cellPart, 2.5, c)
	g.line(corner, b.at(0, 0, 1), cellPart, 2.5, c)
	g.line(corner, b.at(0, 0.25, 0), cellPart, 2.5, c)
}

// fence draws a cell's edges, and pickets along them that stand out of any hills.
func (g *guides) fence(b box) {
	const part, height = cellPart * cellPart, 0.125
	corners := [...][2]float64{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}
	var sign mgl64.Vec3 // the top of the picket that is most nearly ahead
	facing := 0.0
	for i, from := range corners[:4] {
		to := corners[i+1]
		along := func(t, y float64) mgl64.Vec3 { return b.at(from[0]+t*(to[0]-from[0]), y, from[1]+t*(to[1]-from[1])) }
		g.line(along(0, 0), along(0, 1), part, 4, originColor)
		for _, y := range [...]float64{0, height, 1} {
			g.line(along(0, y), along(1, y), part, 3, originColor)
		}
		for picket := 1; picket < pickets; picket++ {
			t := float64(picket) / pickets
			g.line(along(t, 0), along(t, height), part, 2, faded(originColor, 0.7))
			if seen := g.viewFromRoot.Point(along(t, height)); -seen[2] > facing*seen.Len() {
				sign, facing = along(t, height), -seen[2]/seen.Len()
			}
		}
	}
	if facing > 0 {
		g.label("origin cell", sign)
	}
}

// faded returns c with its alpha scaled by a strength, which is clamped to [0, 1].
func faded(c color.NRGBA, strength float64) color.NRGBA {
	c.A = uint8(float64(c.A) * mgl64.Clamp(strength, 0, 1))
	return c
}
