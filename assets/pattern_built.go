package assets

import "math"

// The patterns of things that people make.

func paintChecker(u, v float64) tint {
	s := slabAt(u, v, 2, 2)
	level := 0.96
	if s.id == 1 || s.id == 2 {
		level = 0.66
	}
	fine := slabAt(u, v, 8, 8).inset(0)
	level *= 1 - 0.05*easeBetween(1.2, 0.2, fine) + 0.012*cloudNoise(u, v, 8, 1) + 0.008*grainNoise(u, v, 2)
	return greyTint(level*(1+0.03*s.bevel(2.5)), 0)
}

func paintBrick(u, v float64) tint {
	row, _ := latticeCell(v, 16)
	s := slabAt(u+float64(row%2)/8, v, 4, 16)
	grain, mottle := grainNoise(u, v, 3), cloudNoise(u, v, 16, 4)
	burnt := easeBetween(0.6, 1, s.random(3))
	level := 0.80 + 0.075*s.random(1) - 0.13*burnt + 0.055*mottle + 0.025*grain + 0.07*s.bevel(3.5)
	mortar := greyTint(0.93+0.04*grain-0.36*easeBetween(s.height-3, s.height, s.y), 0)
	face := easeBetween(0.6, 1.7, s.inset(2.5)+0.55*tilingNoise(u, v, 64, 64, 7))
	return mortar.mix(greyTint(level, 0.045+0.025*s.random(2)), face)
}

func paintPlanks(u, v float64) tint {
	row, _ := latticeCell(v, 8)
	s := slabAt(u+float64(row*3%8)/8+0.04*latticeHash(row, 0, 9), v, 1, 8)
	// Growth rings are the contour lines of a field that changes slowly along the board.
	rings := s.y/7 + 2.2*tilingNoise(s.x/patternSize, v, 4, 16, 10+row) + 0.2*tilingNoise(u, v, 16, 64, 20)
	late := easeBetween(0.35, 0.9, rings-math.Floor(rings)) * easeBetween(1, 0.85, rings-math.Floor(rings))
	level := 0.86 + 0.07*s.random(4) - 0.11*late + 0.045*tilingNoise(u, v, 16, 256, 21) + 0.012*grainNoise(u, v, 22)
	x, y := s.sides()
	level *= 1 - 0.45*easeBetween(1.9, 0.7, math.Sqrt((x-6)*(x-6)+(y-8)*(y-8))) // nails
	level *= (1 + 0.05*s.bevel(3.5)) * (0.42 + 0.58*easeBetween(0.2, 1.7, s.inset(1)))
	return greyTint(level, 0.045+0.03*late+0.012*s.random(5))
}

// hullPlate cuts the period into plates of several sizes.
func hullPlate(u, v float64) slab {
	row, _ := latticeCell(v, 2)
	s := slabAt(u+float64(row)*0.3125, v, 1, 2)
	for i, plate := range [...]struct{ row, x, y, width, height float64 }{
		{0, 0, 0, 112, 128}, {0, 112, 0, 144, 48}, {0, 112, 48, 80, 80}, {0, 192, 48, 64, 80},
		{1, 0, 0, 160, 80}, {1, 0, 80, 64, 48}, {1, 64, 80, 96, 48}, {1, 160, 0, 96, 128},
	} {
		x, y := s.x-plate.x, s.y-plate.y
		if plate.row == float64(row) && x >= 0 && x < plate.width && y >= 0 && y < plate.height {
			return slab{x, y, plate.width, plate.height, i}
		}
	}
	return s
}

func paintPanels(u, v float64) tint {
	const hatch, vent = 2, 6 // the plates that have one
	s := hullPlate(u, v)
	inset := s.inset(3)
	level := 0.87 + 0.06*s.random(6) + 0.025*cloudNoise(u, v, 8, 30) + 0.01*tilingNoise(u, v, 8, 256, 33)
	level *= 1 - 0.08*easeBetween(12, 0, inset) + 0.11*s.bevel(4)
	x, y := s.sides()
	if y < 12 && x > 3 {
		level *= studShade(math.Mod(s.x, 16)-8, math.Copysign(7-y, s.y-s.height/2), 1.7)
	}
	if s.id == hatch {
		level *= 1 - 0.35*easeBetween(1.3, 0.2, math.Abs(s.inset(26)-17)) - 0.07*easeBetween(16, 18, s.inset(26))
	}
	if s.id == vent && x > 16 {
		slot := slab{x: math.Mod(s.x, 8), y: s.y - 14, width: 8, height: s.height - 28}
		level *= 1 - 0.6*easeBetween(1.5, 2.7, slot.inset(4))
	}
	return greyTint(level*(0.34+0.66*easeBetween(0.3, 1.7, inset)), -0.008+0.008*s.random(7))
}

func paintTiles(u, v float64) tint {
	s := slabAt(u, v, 4, 4)
	cloud := cloudNoise(u, v, 8, 40+3*s.id)
	vein := easeBetween(0.12, 0, math.Abs(cloud+(s.x*s.random(11)+s.y*s.random(12))/60))
	level := 0.91 + 0.04*s.random(8) + 0.03*cloud - 0.05*vein + 0.06*s.bevel(4.5)
	grout := greyTint(0.58+0.05*grainNoise(u, v, 41), 0.01)
	return grout.mix(greyTint(level, 0.008*s.random(9)), easeBetween(0.8, 2, s.inset(4)))
}

// paintConcrete is cast in forms, with their joints and tie holes.
func paintConcrete(u, v float64) tint {
	s := slabAt(u, v, 1, 2)
	level := 0.85 + 0.012*s.random(10) + 0.04*cloudNoise(u, v, 4, 50) + 0.03*cloudNoise(u, v, 32, 53) + 0.022*grainNoise(u, v, 56)
	level -= 0.05 * easeBetween(s.height, 0, s.y) * clampUnit(tilingNoise(u, v, 64, 4, 57)) // rain streaks
	level -= 0.2 * easeBetween(0.985, 1, grainNoise(u, v, 58))                              // air pockets
	_, y := s.sides()
	x := slabAt(u, v, 2, 1).x - 64
	level *= 1 - 0.36*easeBetween(3.8, 2, math.Sqrt(x*x+(y-30)*(y-30)))
	return greyTint(level*(1-0.2*easeBetween(1.5, 0, s.inset(0))+0.03*s.bevel(3)), 0.008)
}

func paintSolar(u, v float64) tint {
	s := slabAt(u, v, 4, 4)
	x, y := s.sides()
	silver := tint{0.76, 0.79, 0.84}
	sheen := 1 + 0.1*s.random(13) + 0.12*(s.width-s.x-s.y)/s.width + 0.06*tilingNoise(u, v, 32, 32, 60)
	c := tint{0.09, 0.16, 0.38 + 0.02*s.random(14)}.times(sheen)
	c = c.mix(silver, 0.11*easeBetween(1.2, 0.5, math.Mod(s.y, 4))) // fingers
	c = c.mix(silver, 0.55*easeBetween(1.1, 0.2, math.Abs(x-16.5))) // bus bars
	return silver.mix(c, easeBetween(0.6, 1.7, min(x, y, (x+y-7)/math.Sqrt2)))
}

func paintHazard(u, v float64) tint {
	_, across := latticeCell(u+v, 2)
	c := tint{0.13, 0.13, 0.14}.mix(tint{0.98, 0.78, 0.12}, easeBetween(0.243, 0.257, math.Abs(across-0.5)))
	wear := cloudNoise(u, v, 8, 70)
	chips := easeBetween(0.72, 0.9, 0.6*wear+0.6*cloudNoise(u, v, 32, 73))
	return c.mix(greyTint(0.5, 0), 0.8*chips).times(0.95 - 0.05*wear + 0.025*grainNoise(u, v, 76))
}
