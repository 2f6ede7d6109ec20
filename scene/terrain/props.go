package terrain

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene/stream"
)

// The kinds of prop.
const (
	pineProp = iota
	oakProp
	mapleProp
	rockProp
	propKinds
)

// forest scatters trees and rocks over a land, at most one to each square plot. Any goroutine may read it.
type forest struct {
	land     *land
	lattice  origin.Lattice
	side     int                     // plots along a chunk
	plot     float64                 // metres
	clearing func(x, z float64) bool // may be nil
	meshes   [propKinds]*assets.Mesh
}

func newForest(l *land, cell, spacing float64) *forest {
	side := max(math.Round(cell/spacing), 1)
	bark := rgb{92, 66, 46}
	return &forest{
		land: l, lattice: flatLattice(cell), side: int(side), plot: cell / side,
		meshes: [propKinds]*assets.Mesh{
			pineProp: revolve(
				lathe{3, bark, bark, []mgl32.Vec2{{0.05, -0.15}, {0, 0.5}}},
				lathe{5, rgb{30, 72, 50}, rgb{58, 112, 66}, []mgl32.Vec2{{0.27, 0.12}, {0, 0.78}}},
				lathe{5, rgb{38, 86, 54}, rgb{84, 138, 74}, []mgl32.Vec2{{0.19, 0.48}, {0, 1}}}),
			oakProp:   leafyTree(bark, rgb{44, 92, 44}, rgb{128, 170, 64}),
			mapleProp: leafyTree(bark, rgb{168, 76, 36}, rgb{240, 178, 58}),
			rockProp:  revolve(lathe{5, rgb{104, 100, 98}, rgb{168, 162, 154}, []mgl32.Vec2{{0.75, -0.5}, {0.5, 0.5}, {0, 0.7}}}),
		},
	}
}

func leafyTree(bark, under, top rgb) *assets.Mesh {
	return revolve(
		lathe{3, bark, bark, []mgl32.Vec2{{0.07, -0.15}, {0, 0.6}}},
		lathe{5, under, top, []mgl32.Vec2{{0, 0.16}, {0.34, 0.34}, {0.28, 0.68}, {0, 0.82}}})
}

// lathe is an outline of radii and heights that is turned about +Y, and coloured from foot to top.
type lathe struct {
	sides     int
	foot, top rgb
	outline   []mgl32.Vec2
}

// revolve returns a flat-shaded mesh of some solids. Each ring is half a side on from the one below.
func revolve(solids ...lathe) *assets.Mesh {
	mesh := new(assets.Mesh)
	for _, s := range solids {
		var below, ring []uint32
		for level, point := range s.outline {
			below, ring = ring, s.addRing(mesh, level, point)
			for k := range below {
				next := (k + 1) % s.sides
				for _, t := range [2][3]uint32{{below[k], below[next], ring[k]}, {below[next], ring[next], ring[k]}} {
					if t[0] != t[1] && t[1] != t[2] {
						mesh.Indices = append(mesh.Indices, t[:]...)
					}
				}
			}
		}
	}
	return mesh
}

// addRing returns a vertex for each side: the same one, if the ring has no radius.
func (s lathe) addRing(mesh *assets.Mesh, level int, point mgl32.Vec2) (ring []uint32) {
	for k := range s.sides {
		if k == 0 || point[0] > 0 {
			sin, cos := math.Sincos((float64(k) + float64(level)/2) * 2 * math.Pi / float64(s.sides))
			mesh.Positions = append(mesh.Positions, mgl32.Vec3{point[0] * float32(sin), point[1], point[0] * float32(cos)})
			mesh.Colors = append(mesh.Colors, s.foot.toward(s.top, float64(level)/float64(len(s.outline)-1)).color())
		}
		ring = append(ring, uint32(len(mesh.Positions)-1))
	}
	return ring
}

// tallest returns a height that no prop reaches.
func (w *forest) tallest() float64 { return 1.6 * w.plot }

// chunk makes the props of one cell, measured from its least corner.
func (w *forest) chunk(cell origin.Cell) *chunk {
	var parts [propKinds][]mgl32.Mat4
	corner := w.lattice.Corner(cell)
	d := randomAt(^w.land.seed, cell[0], cell[2])
	for n := range w.side * w.side {
		at := mgl64.Vec3{float64(n%w.side) + d.next(0.05, 0.95), 0, float64(n/w.side) + d.next(0.05, 0.95)}.Mul(w.plot)
		s := w.land.sampleAt(corner.Add(at))
		kind, size := w.choose(s, &d)
		if size == 0 || w.clearing != nil && w.clearing(corner[0]+at[0], corner[2]+at[2]) {
			continue
		}
		at[1] = s.height
		pose := hp.Pose{
			Position: snapped(at, vertexGrain), Rotation: mgl64.QuatRotate(d.next(0, 2*math.Pi), mgl64.Vec3{0, 1, 0}),
			Scale: mgl64.Vec3{d.next(0.85, 1.2), 1, d.next(0.85, 1.2)}.Mul(size * w.plot),
		}
		parts[kind] = append(parts[kind], hp.Narrow(hp.Identity().Child(pose)))
	}
	p := new(chunk)
	for kind, places := range parts {
		if places != nil {
			p.pieces = append(p.pieces, stream.Piece{Mesh: w.meshes[kind], Parts: places, Shared: true})
		}
	}
	return p
}

// choose returns what stands on a point and its height in plots, which is 0 for nothing.
func (w *forest) choose(s sample, d *random) (kind int, size float64) {
	h, luck := s.height/w.land.peak, d.next(0, 1)
	meadow := h > 0.006 && h < 0.25 && s.slope < 0.5
	switch {
	case luck > 0.975 && h > -0.002 && s.slope < 0.8 && h < 0.5:
		return rockProp, d.next(0.08, 0.35)
	case luck > 0.85*w.land.wooded(s) && (!meadow || luck > 0.015):
		return 0, 0
	case h+d.next(-0.06, 0.06) > 0.085:
		return pineProp, d.next(0.9, 1.55)
	case w.land.seasons.at(s.vertex)+d.next(-0.35, 0.35) > 0.3:
		return mapleProp, d.next(0.75, 1.2)
	}
	return oakProp, d.next(0.8, 1.3)
}
