package spatial

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/rig"
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
)

// rigBounds gives a box that holds a mesh in any pose, without visiting its vertices.
type rigBounds struct {
	whole   hp.Box
	joints  []hp.Box // of the vertices that each joint moves
	targets []hp.Box // of each morph target's offsets
}

// measureRig measures a mesh that has passed its Check.
func measureRig(m *rig.Mesh, positions []mgl32.Vec3) *rigBounds {
	around := func(p mgl32.Vec3) hp.Box { return hp.Box{Min: geom.Widen(p), Max: geom.Widen(p)} }
	b := &rigBounds{whole: hp.EmptyBox(), targets: make([]hp.Box, len(m.Targets))}
	for vertex, position := range positions {
		b.whole.Include(around(position))
		for _, in := range m.Influences[vertex*m.PerVertex:][:m.PerVertex] {
			if in.Weight == 0 {
				break
			}
			for int(in.Joint) >= len(b.joints) {
				b.joints = append(b.joints, hp.EmptyBox())
			}
			b.joints[in.Joint].Include(around(position))
		}
	}
	for i, target := range m.Targets {
		for _, offset := range target.Positions {
			b.targets[i].Include(around(offset))
		}
	}
	return b
}

// in returns a box that holds the mesh in a pose. It is an error if the pose has
// too few joints or too many weights for the mesh, or is not finite.
func (b *rigBounds) in(pose rig.Pose) (hp.Box, error) {
	switch {
	case len(pose.Joints) > 0 && len(pose.Joints) < len(b.joints) || len(pose.Joints) > rig.MaxJoints:
		return hp.Box{}, fmt.Errorf("a pose has %d joints and its mesh uses %d; give those, and at most %d", len(pose.Joints), len(b.joints), rig.MaxJoints)
	case len(pose.Weights) > len(b.targets):
		return hp.Box{}, fmt.Errorf("a pose has %d morph weights and its mesh %d targets; give at most one for each", len(pose.Weights), len(b.targets))
	}
	var morph hp.Box
	for i, weight := range pose.Weights {
		for axis := range 3 {
			from, to := weight*b.targets[i].Min[axis], weight*b.targets[i].Max[axis]
			morph.Min[axis] += min(from, to)
			morph.Max[axis] += max(from, to)
		}
	}
	morphed := func(b *hp.Box) hp.Box { return hp.Box{Min: b.Min.Add(morph.Min), Max: b.Max.Add(morph.Max)} }
	all := morphed(&b.whole)
	if len(pose.Joints) > 0 && len(b.joints) > 0 {
		// A skinned vertex is an average of where its joints put it, so it lies between their boxes.
		all = hp.EmptyBox()
		for i := range b.joints {
			if !b.joints[i].Empty() {
				includeMoved(&all, morphed(&b.joints[i]), &pose.Joints[i])
			}
		}
	}
	if size := all.Max.Sub(all.Min); !(size[0]+size[1]+size[2] < math.MaxFloat32) {
		return hp.Box{}, errors.New("a pose is NaN, infinite or too large; give finite joints and weights")
	}
	return all, nil
}

// includeMoved grows all to hold a box that a joint has moved. It is written out, since a crowd runs it for every joint in every frame.
func includeMoved(all *hp.Box, b hp.Box, joint *mgl64.Mat3x4) {
	cx, cy, cz := (b.Min[0]+b.Max[0])/2, (b.Min[1]+b.Max[1])/2, (b.Min[2]+b.Max[2])/2
	hx, hy, hz := b.Max[0]-cx, b.Max[1]-cy, b.Max[2]-cz
	for row := range 3 {
		x, y, z := joint[row], joint[3+row], joint[6+row]
		center, half := x*cx+y*cy+z*cz+joint[9+row], math.Abs(x)*hx+math.Abs(y)*hy+math.Abs(z)*hz
		all.Min[row], all.Max[row] = min(all.Min[row], center-half), max(all.Max[row], center+half)
	}
}
