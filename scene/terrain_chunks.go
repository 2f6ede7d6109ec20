package scene

import (
	"context"
	"errors"
	"image/color"
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/origin"
)

// grouping is one kind of the terrain's data, on square cells of its own.
type grouping struct {
	cell   float64 // metres
	radius float64 // how far from a camera it is drawn; 0 for not at all
	sink   float64 // how far its chunks are lowered at that distance, so that they come into sight gradually
	load   func(origin.Cell) *patch

	lattice origin.Lattice
	chunks  *origin.Chunks[*patch]
	stream  *origin.Stream[*patch]
}

// patch is one chunk's float32 data. It is measured from the root that it was
// last shifted to, and drawn as it is, from a node at that root.
type patch struct {
	pieces  []piece
	heights []float32    // of the ground's vertices, row by row; no shift changes them
	node    hp.Transform // zero while the patch is not in the world
}

// piece is a mesh of the patch's own or, if it has parts, the places of a mesh that all patches share.
type piece struct {
	mesh     *assets.Mesh
	parts    []mgl32.Mat4
	material assets.Material
}

// flatLattice returns squares with no floors. The width has been checked.
func flatLattice(width float64) origin.Lattice {
	l, _ := origin.NewLattice([]float64{width}, nil, []float64{width})
	return l
}

func (g *grouping) open(t *terrain) (err error) {
	g.lattice = flatLattice(g.cell)
	g.chunks, err = origin.NewChunks(t.frame, origin.ChunkConfig[*patch]{
		Lattice: g.lattice, Method: t.method, Reach: max(8192, 4*g.radius),
		Move: (*patch).move,
		Copy: func(p *patch) *patch { return t.counted(p.duplicate()) },
		Free: func(p *patch) {
			p.hide()
			t.bytes.Add(-p.bytes())
		},
	})
	return err
}

func (t *terrain) counted(p *patch) *patch {
	t.bytes.Add(p.bytes())
	return p
}

// update streams the chunks, and puts those in sight into the world.
func (g *grouping) update(t *terrain) (err error) {
	if g.radius == 0 {
		return nil
	}
	if g.stream == nil {
		if g.stream, err = g.start(t); err != nil {
			return err
		}
	}
	if err := g.stream.Update(t.eyes...); err != nil {
		return err
	}
	root := t.frame.Root().Position
	for chunk := range g.chunks.All() {
		// What is drawn depends only on where the cameras are, and not on what is still loaded.
		far := g.gap(chunk.Cell, t.eyes) / g.radius
		if far > 1 {
			chunk.Data.hide()
			continue
		}
		at := root.Add(chunk.RootFromData.Point(zero))
		at[1] -= g.sink * smoothstep(0.75, 1, far)
		if err := chunk.Data.show(t, at); err != nil {
			return err
		}
	}
	return nil
}

// start returns a stream that loads a little ahead of what is drawn.
func (g *grouping) start(t *terrain) (*origin.Stream[*patch], error) {
	return origin.NewStream(g.chunks, origin.StreamConfig[*patch]{
		Radius: g.radius + g.cell/2, Margin: g.cell / 2, Lockstep: !t.realTime,
		Load: func(_ context.Context, cell origin.Cell) (*patch, error) { return t.counted(g.load(cell)), nil },
	})
}

// gap returns the metres, along the level, from a cell to the nearest of some points.
func (g *grouping) gap(cell origin.Cell, points []mgl64.Vec3) float64 {
	corner, least := g.lattice.Corner(cell), math.Inf(1)
	for _, p := range points {
		x, z := max(corner[0]-p[0], 0, p[0]-corner[0]-g.cell), max(corner[2]-p[2], 0, p[2]-corner[2]-g.cell)
		least = min(least, x*x+z*z)
	}
	return math.Sqrt(least)
}

// move is the shifter. The terrain's frame never turns, so it only has points to move.
func (p *patch) move(m origin.Move) {
	p.hide() // a mesh must not change while it is in the world
	for _, piece := range p.pieces {
		for i := range piece.parts {
			piece.parts[i].SetCol(3, hp.NarrowPoint(&m.NewFromOld, widen(piece.parts[i].Col(3).Vec3())).M.Vec4(1))
		}
		if piece.parts == nil {
			for i, position := range piece.mesh.Positions {
				piece.mesh.Positions[i] = hp.NarrowPoint(&m.NewFromOld, widen(position)).M
			}
		}
	}
}

func (p *patch) duplicate() *patch {
	twin := &patch{pieces: slices.Clone(p.pieces), heights: slices.Clone(p.heights)}
	for i := range twin.pieces {
		piece := &twin.pieces[i]
		if piece.parts = slices.Clone(piece.parts); piece.parts == nil {
			m := piece.mesh
			piece.mesh = &assets.Mesh{
				Positions: slices.Clone(m.Positions), Normals: slices.Clone(m.Normals),
				Colors: slices.Clone(m.Colors), Indices: slices.Clone(m.Indices),
			}
		}
	}
	return twin
}

func (p *patch) bytes() int64 {
	n := bytesOf(p.heights)
	for _, piece := range p.pieces {
		if n += bytesOf(piece.parts); piece.parts == nil {
			m := piece.mesh
			n += bytesOf(m.Positions) + bytesOf(m.Normals) + bytesOf(m.Colors) + bytesOf(m.Indices)
		}
	}
	return n
}

func bytesOf[T any](items []T) int64 { return int64(len(items)) * int64(unsafe.Sizeof(items[0])) }

// show hangs the patch from a node at a point of the stage.
func (p *patch) show(t *terrain, at mgl64.Vec3) (err error) {
	w := t.world
	if p.node != (hp.Transform{}) && p.node.Alive() {
		if now, err := p.node.Position(); err == nil && now == at {
			return nil
		}
		return p.node.SetPosition(at)
	}
	if p.node, err = w.nodes.Add(t.node, hp.Pose{Position: at}); err != nil {
		return err
	}
	w.adopt(p.node, record{})
	for _, piece := range p.pieces {
		err = errors.Join(err, piece.show(w, p.node))
	}
	return err
}

func (p piece) show(w *World, parent hp.Transform) error {
	if p.parts == nil {
		fresh := *p.mesh // a renderer knows a mesh by its address, and the vertices may have moved
		p.mesh = &fresh
	}
	node, err := w.Add(Object{Parent: parent, Mesh: p.mesh, Material: p.material, Color: color.NRGBA{255, 255, 255, 255}})
	if err != nil || p.parts == nil {
		return err
	}
	return node.SetParts(p.parts)
}

func (p *patch) hide() {
	if p.node != (hp.Transform{}) {
		_ = p.node.Remove() // it fails only if the node is gone already
		p.node = hp.Transform{}
	}
}

// snapped rounds each coordinate to a multiple of a power of two.
func snapped(p mgl64.Vec3, unit float64) mgl64.Vec3 {
	for axis, v := range p {
		p[axis] = math.Round(v/unit) * unit
	}
	return p
}
