package pieces

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/hp"
)

// grid is a lattice of cells. Its size is zero on an axis that it does not divide.
type grid struct{ origin, size mgl64.Vec3 }

func (g *grid) index(x float64, axis int) int64 {
	if g.size[axis] == 0 {
		return 0
	}
	return int64(math.Floor((x - g.origin[axis]) / g.size[axis]))
}

// sortIntoCells groups triangles by the cell that holds their middle. If any is
// too long for that to help, all are first cut at the walls of the cells, so
// that neighbours still meet edge to edge; the geometry returned has the cuts.
func sortIntoCells(g *draft.Geometry, cell mgl64.Vec3, maxCells int) (*draft.Geometry, [][]triangle) {
	box := hp.BoxOf(g.Positions...)
	lattice, size, longest := grid{box.Min, cell}, box.Size(), longestSides(g)
	for ; ; lattice.size = lattice.size.Mul(2) {
		long, countable := false, true
		for i := range size {
			if lattice.size[i] >= size[i] {
				lattice.size[i] = 0
			}
			if lattice.size[i] > 0 {
				long = long || longest[i] > lattice.size[i]/2
				countable = countable && size[i] < lattice.size[i]*(1<<52)
			}
		}
		if !countable {
			continue
		}
		cut := g
		if long {
			if cut = cutAtWalls(g, lattice, maxCells); cut == nil {
				continue
			}
		}
		if groups := lattice.sort(cut, max(maxCells, 1)); groups != nil {
			return cut, groups
		}
	}
}

// longestSides returns the greatest width of a triangle on each axis.
func longestSides(g *draft.Geometry) (longest mgl64.Vec3) {
	for i := 0; i < len(g.Indices); i += 3 {
		a, b, c := &g.Positions[g.Indices[i]], &g.Positions[g.Indices[i+1]], &g.Positions[g.Indices[i+2]]
		for axis := range longest {
			longest[axis] = max(longest[axis], math.Abs(a[axis]-b[axis]), math.Abs(b[axis]-c[axis]), math.Abs(c[axis]-a[axis]))
		}
	}
	return longest
}

// sort returns the triangles of each cell, or nil if they lie in more than maxCells.
func (g *grid) sort(source *draft.Geometry, maxCells int) [][]triangle {
	groupOf := map[[3]int64]int32{}
	homes := make([]int32, len(source.Indices)/3)
	var counts []int
	var last [3]int64
	for i := range homes {
		t := source.Indices[3*i:]
		a, b, c := &source.Positions[t[0]], &source.Positions[t[1]], &source.Positions[t[2]]
		var cell [3]int64
		for axis := range cell {
			cell[axis] = g.index((a[axis]+b[axis]+c[axis])/3, axis)
		}
		if i > 0 && cell == last {
			homes[i] = homes[i-1]
		} else if home, ok := groupOf[cell]; ok {
			homes[i] = home
		} else if len(counts) == maxCells {
			return nil
		} else {
			homes[i], groupOf[cell], counts = int32(len(counts)), int32(len(counts)), append(counts, 0)
		}
		counts[homes[i]]++
		last = cell
	}
	groups := make([][]triangle, len(counts))
	for i, count := range counts {
		groups[i] = make([]triangle, 0, count)
	}
	for i, home := range homes {
		groups[home] = append(groups[home], triangle(source.Indices[3*i:]))
	}
	return groups
}
