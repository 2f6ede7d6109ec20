package rig

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Pose is the state of a deformed mesh. The zero Pose leaves it as it was modelled.
type Pose struct {
	// Joints each take a point of the mesh to where that joint puts it, in the space
	// of the mesh's object. With none, the mesh is not skinned.
	Joints  []mgl64.Mat3x4 `json:"Joints"`
	Weights []float64      `json:"Weights"` // of the morph targets; those left off the end are zero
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
