package rig

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Pose is the state of a deformed mesh. The zero Pose leaves it as it was modelled.
type Pose struct {
	// Joints each take a point of the mesh to where that joint puts it, in the space
	// of the mesh's object. With none, the mesh is not skinned.
	Joints  []mgl64.Mat3x4
	Weights []float64 // of the morph targets; those left off the end are zero
}

// ErrRigid is the error for giving a pose to something that has no mesh with a rig.
var ErrRigid = errors.New("rig: the object has no mesh with a Rig, so it cannot be deformed")

// Deform returns where a pose puts a vertex, given its position in the mesh.
func (m *Mesh) Deform(pose Pose, vertex int, position mgl32.Vec3) mgl64.Vec3 {
	p := widen(position)
	for i, weight := range pose.Weights {
		if offsets := m.Targets[i].Positions; weight != 0 && len(offsets) > 0 {
			p = p.Add(widen(offsets[vertex]).Mul(weight))
		}
	}
	if len(pose.Joints) == 0 || m.PerVertex == 0 {
		return p
	}
	var x, y, z float64
	for _, in := range m.influencesOf(vertex) {
		if in.Weight == 0 {
			break
		}
		j, w := &pose.Joints[in.Joint], float64(in.Weight)
		x += w * (j[0]*p[0] + j[3]*p[1] + j[6]*p[2] + j[9])
		y += w * (j[1]*p[0] + j[4]*p[1] + j[7]*p[2] + j[10])
		z += w * (j[2]*p[0] + j[5]*p[1] + j[8]*p[2] + j[11])
	}
	return mgl64.Vec3{x, y, z}
}

// Bounds gives a box that holds a mesh in any pose, without visiting its vertices.
type Bounds struct {
	whole   box
	joints  []box // of the vertices that each joint moves
	targets []box // of each morph target's offsets
}

// NewBounds measures a mesh that has passed Check.
func NewBounds(m *Mesh, positions []mgl32.Vec3) *Bounds {
	b := &Bounds{whole: emptyBox(), targets: make([]box, len(m.Targets))}
	for vertex, position := range positions {
		p := widen(position)
		b.whole.add(p, p)
		for _, in := range m.influencesOf(vertex) {
			if in.Weight == 0 {
				break
			}
			for int(in.Joint) >= len(b.joints) {
				b.joints = append(b.joints, emptyBox())
			}
			b.joints[in.Joint].add(p, p)
		}
	}
	for i, target := range m.Targets {
		for _, offset := range target.Positions {
			b.targets[i].add(widen(offset), widen(offset))
		}
	}
	return b
}

// In returns the corners of a box that holds the mesh in a pose. It is an error if the
// pose has too few joints or too many weights for the mesh, or is not finite.
func (b *Bounds) In(pose Pose) (low, high mgl64.Vec3, err error) {
	switch {
	case len(pose.Joints) > 0 && len(pose.Joints) < len(b.joints) || len(pose.Joints) > MaxJoints:
		return low, high, fmt.Errorf("a pose has %d joints and its mesh uses %d; give those, and at most %d", len(pose.Joints), len(b.joints), MaxJoints)
	case len(pose.Weights) > len(b.targets):
		return low, high, fmt.Errorf("a pose has %d morph weights and its mesh %d targets; give at most one for each", len(pose.Weights), len(b.targets))
	}
	var morph box
	for i, weight := range pose.Weights {
		for axis := range 3 {
			from, to := weight*b.targets[i].low[axis], weight*b.targets[i].high[axis]
			morph.low[axis] += min(from, to)
			morph.high[axis] += max(from, to)
		}
	}
	all := b.whole.grown(&morph)
	if len(pose.Joints) > 0 && len(b.joints) > 0 {
		// A skinned vertex is an average of where its joints put it, so it lies between their boxes.
		all = emptyBox()
		for i := range b.joints {
			if moved := &b.joints[i]; moved.low[0] <= moved.high[0] {
				grown := moved.grown(&morph)
				all.add(grown.mapped(&pose.Joints[i]))
			}
		}
	}
	if size := all.high.Sub(all.low); !(size[0]+size[1]+size[2] < math.MaxFloat32) {
		return low, high, errors.New("a pose is NaN, infinite or too large; give finite joints and weights")
	}
	return all.low, all.high, nil
}

type box struct{ low, high mgl64.Vec3 }

func emptyBox() box {
	inf := math.Inf(1)
	return box{mgl64.Vec3{inf, inf, inf}, mgl64.Vec3{-inf, -inf, -inf}}
}

// add grows b to hold another box. A NaN stays.
func (b *box) add(low, high mgl64.Vec3) {
	for axis := range 3 {
		b.low[axis], b.high[axis] = min(b.low[axis], low[axis]), max(b.high[axis], high[axis])
	}
}

func (b *box) grown(by *box) box { return box{b.low.Add(by.low), b.high.Add(by.high)} }

func (b *box) mapped(m *mgl64.Mat3x4) (low, high mgl64.Vec3) {
	cx, cy, cz := (b.low[0]+b.high[0])/2, (b.low[1]+b.high[1])/2, (b.low[2]+b.high[2])/2
	hx, hy, hz := b.high[0]-cx, b.high[1]-cy, b.high[2]-cz
	for row := range 3 {
		x, y, z := m[row], m[3+row], m[6+row]
		centre, half := x*cx+y*cy+z*cz+m[9+row], math.Abs(x)*hx+math.Abs(y)*hy+math.Abs(z)*hz
		low[row], high[row] = centre-half, centre+half
	}
	return low, high
}
