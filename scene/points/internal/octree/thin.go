package octree

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// grid numbers the cells of a cube.
type grid struct {
	corner mgl64.Vec3
	cell   float64 // its width
	scale  float64 // cells in a unit of length
	side   int     // a power of two
}

func newGrid(corner mgl64.Vec3, width float64, side int) grid {
	return grid{corner, width / float64(side), float64(side) / width, side}
}

// locate returns a point's cell, and the square of its distance from that cell's centre, in cells.
func (g *grid) locate(p *mgl64.Vec3) (cell int, off float64) {
	for i := 2; i >= 0; i-- {
		x := float64((p[i] - g.corner[i]) * g.scale) // conversions stop fusing, so that all machines build the same index
		n := min(max(int(x), 0), g.side-1)
		x -= float64(n) + 0.5
		cell, off = cell*g.side+n, off+float64(x*x)
	}
	return cell, off
}

// thinner keeps one point for each cell of a grid. It holds scratch space.
type thinner struct {
	slots []int32 // for each cell, 1 more than its index into cells, or 0
	cells []thinCell
	seen  []uint64 // a bit for each cell
}

type thinCell struct {
	index, count uint32
	nearest      *point
	off          float64
	color        [3]uint32
	intensity    uint64
}

// thin returns, for each cell that has points, the one nearest its centre with the mean colour and
// intensity of them all, which keeps a distant cloud from sparkling. It also returns a cell's width.
func (t *thinner) thin(parts []subtree, c cube, side, most int) ([]point, float64) {
	if len(t.slots) < side*side*side {
		t.slots = make([]int32, side*side*side)
	}
	g := newGrid(c.center.Sub(mgl64.Vec3{c.half, c.half, c.half}), 2*c.half, side)
	t.cells = t.cells[:0]
	for _, part := range parts {
		for i := 0; i < len(part.points) && len(t.cells) <= most; i++ {
			t.add(&g, &part.points[i])
		}
	}
	for i := range t.cells {
		t.slots[t.cells[i].index] = 0
	}
	if len(t.cells) > most { // the points fill the volume, as a forest's do
		return t.thin(parts, c, side/2, most)
	}
	kept := make([]point, len(t.cells))
	for i := range t.cells {
		cell := &t.cells[i]
		kept[i] = *cell.nearest
		kept[i].Intensity = uint16((cell.intensity + uint64(cell.count/2)) / uint64(cell.count))
		for channel, sum := range cell.color {
			kept[i].Color[channel] = uint8((sum + cell.count/2) / cell.count)
		}
	}
	return kept, g.cell
}

func (t *thinner) add(g *grid, p *point) {
	index, off := g.locate(&p.position)
	if t.slots[index] == 0 {
		t.cells = append(t.cells, thinCell{index: uint32(index), off: math.Inf(1)})
		t.slots[index] = int32(len(t.cells))
	}
	cell := &t.cells[t.slots[index]-1]
	if off < cell.off {
		cell.nearest, cell.off = p, off
	}
	cell.count, cell.intensity = cell.count+1, cell.intensity+uint64(p.Intensity)
	for channel, v := range p.Color {
		cell.color[channel] += uint32(v)
	}
}

// spacing estimates the distance between neighbours, taking the points to lie on surfaces. It finds
// the finest grid whose occupied cells hold several points each, and shares a cell's area among them.
func (t *thinner) spacing(points []point, b *hp.Box) float64 {
	const finest, several = 64, 6
	if coincident(b) {
		return 0
	}
	if t.seen == nil {
		t.seen = make([]uint64, finest*finest*finest/64)
	}
	for side := finest; ; side /= 2 {
		if side > 1 && several*side > len(points) {
			continue
		}
		g, seen, occupied := newGrid(b.Min, width(b), side), t.seen[:(side*side*side+63)/64], 0
		clear(seen)
		for i := range points {
			cell, _ := g.locate(&points[i].position)
			seen[cell/64] |= 1 << (cell % 64)
		}
		for _, word := range seen {
			occupied += bits.OnesCount64(word)
		}
		if len(points) >= several*occupied || side == 1 {
			return g.cell * math.Sqrt(float64(occupied)/float64(len(points)))
		}
	}
}
