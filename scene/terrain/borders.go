package terrain

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/geom"
	"example.com/farplane/scene/paint"
)

// borderReach is how many cells from the camera the borders of chunks have faded away.
const borderReach = 4

// marker draws lines along the ground into one list.
type marker struct {
	canvas        *paint.Canvas
	viewFromLand  hp.Affine
	color         color.NRGBA
	pixels, reach float64
}

// Paint fades the edge of the land into the sky, and marks the borders of chunks and of the view's origin cell.
func (t *Terrain) Paint(c *paint.Canvas) {
	if t.frame == nil {
		return
	}
	if c.List.Environment.Sky {
		c.List.Environment.Fade = float32(1 / t.ground.radius)
	}
	if !t.borders || c.Origin == nil {
		return
	}
	m := marker{c, c.In(t.node).ViewFromSpace, color.NRGBA{255, 255, 255, 80}, 1.5, min(borderReach*t.ground.cell, t.ground.radius)}
	t.markChunks(&m)
	if o, found := gridOrigin(c.Origin); found {
		m.color, m.pixels, m.reach = color.NRGBA{255, 206, 84, 255}, 2.5, 0.7*t.ground.radius
		t.markCell(&m, t.local(o.Root.Position.Add(o.Position)), o.Lattice.Size(o.Cell))
	}
}

// markChunks draws the two borders that meet at each chunk's least corner.
func (t *Terrain) markChunks(m *marker) {
	eye := m.viewFromLand.Inverse().Point(mgl64.Vec3{})
	center, err := t.ground.lattice.Locate(eye)
	if err != nil {
		return
	}
	const across = 2*borderReach + 1
	for n := range int64(across * across) {
		cell := origin.Cell{center.Cell[0] + n%across - borderReach, 0, center.Cell[2] + n/across - borderReach}
		chunk, loaded := t.ground.chunks.Get(cell)
		if !loaded || t.ground.gap(cell, eye) > m.reach {
			continue
		}
		corner, row := t.ground.lattice.Corner(cell), t.land.side+1
		at := func(i, j int) mgl64.Vec3 {
			return corner.Add(mgl64.Vec3{float64(i) * t.land.step, float64(chunk.Data.heights[j*row+i]), float64(j) * t.land.step})
		}
		for k := range t.land.side {
			m.line(at(k, 0), at(k+1, 0))
			m.line(at(0, k), at(0, k+1))
		}
	}
}

// markCell drapes the outline of a cell over the ground, as far as the marker reaches.
func (t *Terrain) markCell(m *marker, corner, size mgl64.Vec3) {
	eye, step := m.viewFromLand.Inverse().Point(mgl64.Vec3{}), t.land.step
	for side := range 4 {
		along, across := side%2*2, 2-side%2*2
		at := corner
		if side >= 2 {
			at[across] += size[across]
		}
		if math.Abs(at[across]-eye[across]) > m.reach {
			continue
		}
		// The knots lie on the lattice's lines, so that they stay put as the camera moves.
		least, most := max(corner[along], eye[along]-m.reach), min(corner[along]+size[along], eye[along]+m.reach)
		first := math.Floor(least / step)
		for k := range int(math.Ceil(most/step)-first) + 1 {
			from := at
			at[along] = min(max((first+float64(k))*step, least), most)
			if at[1] = t.land.sampleAt(at).height; k > 0 {
				m.line(from, at)
			}
		}
	}
}

// line draws between two points of the ground, or of the water above it.
func (m *marker) line(from, to mgl64.Vec3) {
	from[1], to[1] = max(from[1], 0), max(to[1], 0)
	from, to = m.viewFromLand.Point(from), m.viewFromLand.Point(to)
	c := m.color
	if c.A = uint8(float64(c.A) * geom.Smoothstep(m.reach, 0.3*m.reach, from.Len())); c.A > 0 {
		const nearer = 0.98 // which moves no pixel, and keeps the line out of the ground
		m.canvas.Line(from.Mul(nearer), to.Mul(nearer), m.pixels, c)
	}
}
