// Package rig holds what makes a model move, as plain data: keyframe animations,
// skins and morph targets. It also samples the keyframes and deforms vertices on
// the CPU, in float64. Package scene/animation plays them in a world.
package rig

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// The limits of one mesh.
const (
	MaxJoints     = 1 << 16
	MaxInfluences = 32 // joints that move one vertex
	MaxTargets    = 1024
)

// Mesh says how the vertices of a mesh deform. Morph targets apply first, then the skin.
type Mesh struct {
	// Influences has PerVertex entries for each position, the strongest first.
	// The weights of a vertex add up to 1. It is empty if the mesh has no skin.
	Influences []Influence `json:"Influences"`
	PerVertex  int         `json:"PerVertex"`
	Targets    []Target    `json:"Targets"`
}

// Influence is one joint's share in a vertex.
type Influence struct {
	Joint  uint32 // an index into Pose.Joints
	Weight float32
}

// Target is a morph target: offsets that are scaled by its weight and added to the
// mesh. Each slice has one offset for each position, or is nil.
type Target struct {
	Positions []mgl32.Vec3 `json:"Positions"`
	Normals   []mgl32.Vec3 `json:"Normals"`
	Tangents  []mgl32.Vec3 `json:"Tangents"`
}

// Binding ties the meshes of one node of a model to their joints and morph weights.
// Nodes are named by their index in the model.
type Binding struct {
	// Node is what a channel of Weights names. If there are joints, its own transform is
	// ignored: it is a top-level node that a player keeps near them, with no children but Meshes.
	Node   int     `json:"Node"`
	Meshes []int   `json:"Meshes"` // the nodes that have the meshes: Node itself, or nodes below it
	Joints []Joint `json:"Joints"`

	Weights     []float64 `json:"Weights"`     // of the morph targets, when no animation sets them
	TargetNames []string  `json:"TargetNames"` // one for each weight, or nil
}

// Joint is a node that moves part of a skin.
type Joint struct {
	Node        int        `json:"Node"`
	InverseBind mgl64.Mat4 `json:"InverseBind"` // takes a point of Binding.Node's meshes to the joint's space
}

// Check returns an error unless m fits a mesh of that many positions.
func (m *Mesh) Check(positions int) error {
	switch {
	case m.PerVertex < 0 || m.PerVertex > MaxInfluences || len(m.Influences) != m.PerVertex*positions:
		return fmt.Errorf("a mesh has %d positions and %d influences; give each position PerVertex of them, from 0 to %d",
			positions, len(m.Influences), MaxInfluences)
	case len(m.Targets) > MaxTargets:
		return fmt.Errorf("a mesh has %d morph targets; use at most %d", len(m.Targets), MaxTargets)
	}
	for vertex := 0; m.PerVertex > 0 && vertex < positions; vertex++ {
		sum, previous := 0.0, float32(math.MaxFloat32)
		for _, in := range m.influencesOf(vertex) {
			if in.Joint >= MaxJoints || !(in.Weight >= 0 && in.Weight <= previous) {
				return fmt.Errorf("vertex %d has joint %d with weight %g; use joints below %d, and weights of zero or more, the greatest first",
					vertex, in.Joint, in.Weight, MaxJoints)
			}
			sum, previous = sum+float64(in.Weight), in.Weight
		}
		if math.Abs(sum-1) > 1e-5 {
			return fmt.Errorf("the weights of vertex %d add up to %g; make that 1", vertex, sum)
		}
	}
	for i, target := range m.Targets {
		if !fits(target.Positions, positions) || !fits(target.Normals, positions) || !fits(target.Tangents, positions) {
			return fmt.Errorf("morph target %d does not fit its mesh; give one finite offset for each of the %d positions, or none", i, positions)
		}
	}
	return nil
}

func fits(offsets []mgl32.Vec3, positions int) bool {
	for _, v := range offsets {
		if v[0]*0+v[1]*0+v[2]*0 != 0 {
			return false
		}
	}
	return len(offsets) == 0 || len(offsets) == positions
}

func (m *Mesh) influencesOf(vertex int) []Influence {
	return m.Influences[vertex*m.PerVertex:][:m.PerVertex]
}

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
