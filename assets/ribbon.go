package assets

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

const (
	// Within this many metres of a piece's centre, float32 moves a coordinate by
	// at most 0.25 mm.
	ribbonReach       = 8192
	ribbonPiecePoints = 4096 // so that a dense line can be culled in parts
)

// Ribbon returns a band of the given width along a line, both in metres, as white,
// unlit, top-level nodes (see [Mesh.Ribbon]). To close a loop, repeat its first point.
//
// The line is cut into pieces, each around a centre of its own, so that float32
// moves it by less than half a millimetre, or one part in a billion of its length
// if that is more. There are no nodes if the line has no length or is not finite,
// or if the width is not above zero.
func Ribbon(points []mgl64.Vec3, width float32) []Node {
	length := 0.0
	for i := 1; i < len(points); i++ {
		length += points[i].Sub(points[i-1]).Len()
	}
	if !(length <= math.MaxFloat32 && width > 0 && width <= math.MaxFloat32) {
		return nil
	}
	b := ribbonBuilder{width: width, reach: max(ribbonReach, length/128)}
	for _, p := range points {
		b.lineTo(ribbonPoint{position: p})
	}
	b.endLine()
	return b.finish()
}

type ribbonPoint struct {
	position, direction mgl64.Vec3
	color               color.NRGBA
	starts              bool // a line, so it is not joined to the point before
}

// ribbonBuilder turns lines into nodes, one point at a time.
type ribbonBuilder struct {
	width   float32
	reach   float64
	colored bool
	nodes   []Node

	last    ribbonPoint // with the direction that the line reached it in, which is zero at the start
	started bool

	piece     []ribbonPoint
	low, high mgl64.Vec3 // the bounds of the piece
	divided   bool       // the line has filled a piece already

	// Short lines share pieces with those near them, since each mesh has a cost of its own.
	batches []*ribbonBatch
	batchAt map[[3]float64]*ribbonBatch // by cell
}

type ribbonBatch struct{ points []ribbonPoint }

func (b *ribbonBuilder) lineTo(p ribbonPoint) {
	if !b.started {
		b.last, b.started = p, true
		return
	}
	from, leg := b.last, p.position.Sub(b.last.position)
	length := leg.Len()
	if length < 1e-9 {
		return
	}
	p.direction = leg.Mul(1 / length)
	// A gentle bend shares one pair of vertices. At a sharp one that would pinch
	// the band, so each leg gets a pair of its own.
	if from.direction.Dot(p.direction) > 0.8 {
		from.direction = from.direction.Add(p.direction).Normalize()
	} else {
		if len(b.piece) > 0 {
			b.emit(from)
		}
		from.direction = p.direction
	}
	b.emit(from)
	steps := math.Ceil(length / b.reach)
	for i := 1.0; i < steps; i++ {
		b.emit(ribbonPoint{position: from.position.Add(leg.Mul(i / steps)), direction: p.direction, color: blendRibbonColors(from.color, p.color, i/steps)})
	}
	b.last = p
}

func (b *ribbonBuilder) endLine() {
	if len(b.piece) > 0 {
		b.emit(b.last)
		if size := b.high.Sub(b.low); b.divided || max(size[0], size[1], size[2]) > b.reach {
			b.addNode(b.piece)
		} else {
			b.batchLine()
		}
	}
	b.piece, b.started, b.divided = b.piece[:0], false, false
}

// batchLine moves the piece to the batch of its cell. Cells are one reach wide,
// and so is the line at most, which keeps a batch within a reach of its centre.
func (b *ribbonBuilder) batchLine() {
	var cell [3]float64
	for i := range cell {
		cell[i] = math.Floor((b.low[i] + b.high[i]) / 2 / b.reach)
	}
	batch := b.batchAt[cell]
	if batch == nil {
		if batch = new(ribbonBatch); b.batchAt == nil {
			b.batchAt = map[[3]float64]*ribbonBatch{}
		}
		b.batchAt[cell], b.batches = batch, append(b.batches, batch)
	}
	if len(batch.points)+len(b.piece) > ribbonPiecePoints {
		b.addNode(batch.points)
		batch.points = batch.points[:0]
	}
	b.piece[0].starts = true
	batch.points = append(batch.points, b.piece...)
}

// finish returns the nodes of the lines that have ended since it was last called.
func (b *ribbonBuilder) finish() []Node {
	for _, batch := range b.batches {
		b.addNode(batch.points)
	}
	nodes := b.nodes
	b.nodes, b.batches, b.batchAt = nil, nil, nil
	return nodes
}

// emit adds a point to the piece. If it does not fit, it goes to a new piece that
// starts where the old one ends.
func (b *ribbonBuilder) emit(p ribbonPoint) {
	if len(b.piece) == 0 {
		b.low, b.high = p.position, p.position
	}
	low, high := widenRibbonBounds(b.low, b.high, p.position)
	if size := high.Sub(low); len(b.piece) == ribbonPiecePoints || max(size[0], size[1], size[2]) > 2*b.reach {
		joint := b.piece[len(b.piece)-1]
		b.addNode(b.piece)
		b.piece, b.divided = append(b.piece[:0], joint), true
		low, high = widenRibbonBounds(joint.position, joint.position, p.position)
	}
	b.piece, b.low, b.high = append(b.piece, p), low, high
}

func widenRibbonBounds(low, high, p mgl64.Vec3) (newLow, newHigh mgl64.Vec3) {
	for i, v := range p {
		low[i], high[i] = min(low[i], v), max(high[i], v)
	}
	return low, high
}

func (b *ribbonBuilder) addNode(points []ribbonPoint) {
	low, high := points[0].position, points[0].position
	for _, p := range points {
		low, high = widenRibbonBounds(low, high, p.position)
	}
	center, count := low.Add(high.Sub(low).Mul(0.5)), 2*len(points)
	pieceFromLine := hp.Affine{Linear: mgl64.Ident3(), Pivot: center}
	m := &Mesh{
		Ribbon: b.width, Positions: make([]mgl32.Vec3, 0, count),
		Normals: make([]mgl32.Vec3, 0, count), Indices: make([]uint32, 0, 3*(count-2)),
	}
	if b.colored {
		m.Colors = make([]color.NRGBA, 0, count)
	}
	for _, p := range points {
		if i := uint32(len(m.Positions)); i > 0 && !p.starts {
			m.Indices = append(m.Indices, i-2, i-1, i, i, i-1, i+1)
		}
		position := hp.NarrowPoint(&pieceFromLine, p.position).M
		along := mgl32.Vec3{float32(p.direction[0]), float32(p.direction[1]), float32(p.direction[2])}
		m.Positions, m.Normals = append(m.Positions, position, position), append(m.Normals, along, along.Mul(-1))
		if b.colored {
			m.Colors = append(m.Colors, p.color, p.color)
		}
	}
	b.nodes = append(b.nodes, Node{
		Parent: -1, Pose: hp.Pose{Position: center}, Mesh: m,
		Material: Material{Unlit: true, DoubleSided: true}, Color: color.NRGBA{255, 255, 255, 255},
	})
}

func blendRibbonColors(a, b color.NRGBA, t float64) color.NRGBA {
	blend := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*t + 0.5) }
	return color.NRGBA{blend(a.R, b.R), blend(a.G, b.G), blend(a.B, b.B), blend(a.A, b.A)}
}
