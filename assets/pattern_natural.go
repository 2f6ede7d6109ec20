package assets

import "math"

// paintRock is a face of tilted facets, cracked along some of their borders.
func paintRock(u, v float64) tint {
	rough := cloudNoise(u, v, 16, 80)
	relief := rough - cloudNoise(u, v+1.5/patternSize, 16, 80)
	bend := tilingNoise(u, v, 8, 8, 83)
	large, border := rockFacet(u+0.02*bend+0.012*rough, v-0.02*bend+0.008*rough, 4, 8)
	small, _ := rockFacet(u+0.01*rough, v+0.01*bend, 16, 16)
	crack := easeBetween(-0.5, 0.5, tilingNoise(u, v, 8, 8, 84)) * (0.3*easeBetween(0.06, 0, border) + 0.1*easeBetween(0.3, 0, border))
	level := 0.82 + 0.085*large + 0.04*small + 0.03*rough - 0.13*relief + 0.025*grainNoise(u, v, 85)
	return greyTint(level*(1-crack), 0.015+0.012*bend)
}

// rockFacet returns the shade of the nearest of some scattered points' regions, and
// about how far its border is, in cells.
func rockFacet(u, v float64, columns, rows int) (shade, border float64) {
	column, x := latticeCell(u, columns)
	row, y := latticeCell(v, rows)
	nearest, second := 9.0, 9.0
	for j := -1; j <= 1; j++ {
		for i := -1; i <= 1; i++ {
			c, r := (column+i)&(columns-1), (row+j)&(rows-1)
			dx := x - float64(i) - 0.5 - 0.45*latticeHash(c, r, 86)
			dy := y - float64(j) - 0.5 - 0.45*latticeHash(c, r, 87)
			if d := dx*dx + dy*dy; d < nearest {
				nearest, second, shade = d, nearest, 0.6*latticeHash(c, r, 88)-dy-0.4*dx
			} else if d < second {
				second = d
			}
		}
	}
	return shade, math.Sqrt(second) - math.Sqrt(nearest)
}

// paintGrass lays short blades over one another, the lighter ones on top.
func paintGrass(u, v float64) tint {
	const layers, cells = 12, 16
	clump := cloudNoise(u, v, 8, 90)
	level, dry := 0.58+0.05*grainNoise(u, v, 93), 0.0
	for layer := range layers {
		column, x := latticeCell(u+0.618*float64(layer), cells)
		row, y := latticeCell(v+0.414*float64(layer), cells)
		// The blade runs through the middle of its cell, from -(dx, dy) to its tip at (dx, dy).
		x, y = x-0.5, y-0.5
		dx, dy := 0.5*latticeHash(column, row, 100+layer), 0.5*latticeHash(column, row, 120+layer)
		length2, aside := dx*dx+dy*dy+1e-9, x*dy-y*dx
		if aside*aside > 0.012*length2 {
			continue
		}
		along := (x*dx + y*dy) / length2
		cover := easeBetween(0.1, 0.02, math.Abs(aside)/math.Sqrt(length2)+0.025*along) * easeBetween(1, 0.7, math.Abs(along))
		level += cover * (0.72 + 0.02*float64(layer) + 0.07*along - level)
		dry += cover * (latticeHash(column, row, 140+layer) - dry)
	}
	dry = 0.03*dry + 0.025*clump
	return tint{0.95 + dry, 1, 0.87 - dry}.times(0.1 + level + 0.045*clump)
}
