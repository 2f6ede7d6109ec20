package terrain

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/stream"
)

// land is the shape and the colours of a terrain. It never changes, so any goroutine may read it.
type land struct {
	seed    uint64
	peak    float64 // metres
	side    int     // squares along a chunk
	step    float64 // metres between vertices
	lattice origin.Lattice
	custom  func(x, z, builtIn float64) float64 // the height, if not nil
	water   assets.Material

	shores, ranges, woods, seasons, meadows noise
	hills                                   [4]noise
	ridges                                  [5]noise
}

// vertexGrain is what float32 coordinates are rounded to, in metres. Within 16 km
// of the root a shift by whole metres then rounds nothing, and chunks meet exactly.
const vertexGrain = 1.0 / 1024

func newLand(seed uint64, peak, cell float64, side int) land {
	l := land{seed: hash(seed), peak: peak, side: side, step: cell / float64(side)}
	l.lattice = flatLattice(l.step)
	count := l.seed
	wide := func(peaks float64) noise {
		count++
		return newNoise(count, peaks*peak/l.step)
	}
	l.shores, l.ranges, l.woods, l.seasons, l.meadows = wide(4.5), wide(6), wide(0.9), wide(1.3), wide(0.25)
	for i := range l.hills {
		l.hills[i] = wide(1.5 / math.Pow(2.2, float64(i)))
	}
	for i := range l.ridges {
		l.ridges[i] = wide(2.8 / math.Pow(2.3, float64(i)))
	}
	return l
}

// height returns a vertex's metres above the water: lakes, rolling hills, and here and there a range.
func (l *land) height(v vertex) float64 {
	h := 0.03 + 0.11*l.shores.at(v)
	size := 0.075
	for i := range l.hills {
		h += size * l.hills[i].at(v)
		size *= 0.42
	}
	if rise := geom.Smoothstep(-0.1, 0.55, l.ranges.at(v)); rise > 0 {
		crest, weight := 0.0, 0.62
		for i := range l.ridges {
			ridge := max(1-1.2*math.Abs(l.ridges[i].at(v)), 0)
			crest += weight * ridge * ridge
			weight *= 0.2 + 0.25*ridge // valleys are smoother than crests
		}
		h += 0.85 * rise * crest
	}
	if h *= l.peak; l.custom != nil {
		h = l.custom(float64(v.i)*l.step, float64(v.j)*l.step, h)
	}
	return math.Round(h/vertexGrain) * vertexGrain
}

// sample is a point of the ground as it is drawn.
type sample struct {
	vertex        // the least corner of its square
	height, slope float64
}

// sampleAt returns the ground under a point of the terrain's space.
func (l *land) sampleAt(p mgl64.Vec3) sample {
	at, _ := l.lattice.Locate(p) // past the last vertex there is no ground, and any answer will do
	v := vertex{at.Cell[0], at.Cell[2]}
	// The square is cut along the diagonal from its least corner; find the half that holds the point.
	x, z := at.Offset[0]/l.step, at.Offset[2]/l.step
	middle := vertex{v.i + 1, v.j}
	if z > x {
		middle, x, z = vertex{v.i, v.j + 1}, z, x
	}
	a, b, c := l.height(v), l.height(middle), l.height(vertex{v.i + 1, v.j + 1})
	return sample{v, a + x*(b-a) + z*(c-b), math.Hypot(b-a, c-b) / l.step}
}

// wooded returns how much of a point trees cover, from 0 to 1.
func (l *land) wooded(s sample) float64 {
	h := s.height / l.peak
	return geom.Smoothstep(-0.05, 0.3, l.woods.at(s.vertex)+0.3*l.meadows.at(s.vertex)) *
		geom.Smoothstep(0.004, 0.012, h) * geom.Smoothstep(0.42, 0.3, h) * geom.Smoothstep(0.85, 0.6, s.slope)
}

// rgb is an sRGB colour from 0 to 255, for mixing.
type rgb mgl64.Vec3

func (t rgb) toward(other rgb, share float64) rgb {
	return rgb{lerp(t[0], other[0], share), lerp(t[1], other[1], share), lerp(t[2], other[2], share)}
}

func (t rgb) color() color.NRGBA { return color.NRGBA{uint8(t[0]), uint8(t[1]), uint8(t[2]), 255} }

func (l *land) groundColor(s sample) color.NRGBA {
	d := randomAt(l.seed, s.i, s.j)
	patchy := l.meadows.at(s.vertex)
	h := s.height/l.peak + 0.05*patchy
	c := rgb{104, 148, 58}.toward(rgb{164, 170, 72}, geom.Smoothstep(-0.4, 0.7, patchy+l.seasons.at(s.vertex)))
	c = c.toward(rgb{146, 138, 86}, geom.Smoothstep(0.22, 0.42, h))
	c = c.toward(rgb{52, 96, 50}, 0.9*l.wooded(s))
	rock := rgb{138, 126, 116}.toward(rgb{96, 92, 98}, d.next(0, 0.5)+0.5*geom.Smoothstep(0.7, 1.4, s.slope))
	c = c.toward(rock, max(geom.Smoothstep(0.55, 0.85, s.slope), geom.Smoothstep(0.38, 0.48, h)))
	c = c.toward(rgb{246, 248, 255}, geom.Smoothstep(0.5, 0.56, h-0.1*max(s.slope-0.6, 0)))
	c = c.toward(rgb{222, 204, 152}, geom.Smoothstep(0.006, 0.001, s.height/l.peak))
	return c.toward(rgb{}, d.next(0, 0.06)).color()
}

func (l *land) waterColor(height float64) color.NRGBA {
	depth := -height / l.peak
	c := rgb{120, 196, 184}.toward(rgb{40, 138, 164}, geom.Smoothstep(-0.002, 0.012, depth))
	return c.toward(rgb{20, 78, 132}, geom.Smoothstep(0.008, 0.06, depth)).color()
}

// chunk makes the ground and the water of one cell, measured from its least corner.
func (l *land) chunk(cell origin.Cell) *chunk {
	first, row := vertex{cell[0] * int64(l.side), cell[2] * int64(l.side)}, l.side+1
	// The heights reach one vertex past the chunk, so that neighbours agree on the slope along their border.
	wide := row + 2
	around := make([]float64, wide*wide)
	for n := range around {
		around[n] = l.height(vertex{first.i + int64(n%wide-1), first.j + int64(n/wide-1)})
	}
	p := &chunk{heights: make([]float32, row*row)}
	spots := make([]sample, row*row)
	for n := range spots {
		k := (n/row+1)*wide + n%row + 1
		slope := math.Hypot(around[k+1]-around[k-1], around[k+wide]-around[k-wide]) / (2 * l.step)
		spots[n] = sample{vertex{first.i + int64(n%row), first.j + int64(n/row)}, around[k], slope}
		p.heights[n] = float32(around[k])
	}
	if ground := l.sheet(spots, false); ground != nil {
		p.pieces = append(p.pieces, stream.Piece{Mesh: ground})
	}
	if water := l.sheet(spots, true); water != nil {
		p.pieces = append(p.pieces, stream.Piece{Mesh: water, Material: l.water})
	}
	return p
}

// sheet returns the squares of a chunk in which the ground shows, or the water; or nil if there are none.
func (l *land) sheet(spots []sample, water bool) *assets.Mesh {
	row := l.side + 1
	mesh := new(assets.Mesh)
	numbers := make([]uint32, len(spots)) // each vertex's index plus one
	shows := func(n int) bool { return spots[n].height < 0 == water }
	for square := range l.side * l.side {
		a := square/l.side*row + square%l.side
		if !shows(a) && !shows(a+1) && !shows(a+row) && !shows(a+row+1) {
			continue
		}
		for _, n := range [...]int{a, a + row + 1, a + 1, a, a + row, a + row + 1} {
			if numbers[n] == 0 {
				l.addVertex(mesh, mgl64.Vec3{float64(n%row) * l.step, 0, float64(n/row) * l.step}, spots[n], water)
				numbers[n] = uint32(len(mesh.Positions))
			}
			mesh.Indices = append(mesh.Indices, numbers[n]-1)
		}
	}
	if mesh.Indices == nil {
		return nil
	}
	return mesh
}

func (l *land) addVertex(mesh *assets.Mesh, at mgl64.Vec3, s sample, water bool) {
	if water {
		d := randomAt(l.seed, s.i, s.j)
		mesh.Normals = append(mesh.Normals, mgl32.Vec3{float32(d.next(-0.03, 0.03)), 1, float32(d.next(-0.03, 0.03))})
		mesh.Colors = append(mesh.Colors, l.waterColor(s.height))
	} else {
		at[1] = s.height
		mesh.Colors = append(mesh.Colors, l.groundColor(s))
	}
	mesh.Positions = append(mesh.Positions, geom.Single(snapped(at, vertexGrain)))
}
