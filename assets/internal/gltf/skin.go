package gltf

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/assets/rig"
	"example.com/farplane/hp"
	"example.com/farplane/internal/textfile"
)

type skin struct {
	Joints              []whole
	InverseBindMatrices *whole
}

// bindNode ties each place of one of the file's nodes to its skin and its morph weights.
func (g *rigReader) bindNode(index whole) error {
	n := &g.doc.Nodes[index]
	if n.Mesh == nil || len(g.placed[index]) == 0 {
		return nil
	}
	surfaces := g.surfaces[*n.Mesh]
	var b rig.Binding
	if err := g.morphWeights(&b, n, surfaces); err != nil {
		return err
	}
	if n.Skin != nil {
		var err error
		if b.Joints, err = g.jointsFor(n, surfaces); err != nil {
			return err
		}
	}
	if len(b.Joints)+len(b.Weights) == 0 {
		return nil
	}
	for _, place := range g.placed[index] {
		if b.Node = place; len(b.Joints) > 0 {
			b.Node = g.detach(place, len(n.Children) == 0 && !g.isJoint[index])
		}
		g.bindings[place] = len(g.model.Bindings)
		g.model.Bindings = append(g.model.Bindings, b)
		nodes := g.model.Nodes
		for i := b.Node; i == b.Node || i < len(nodes) && nodes[i].Index < 0 && nodes[i].Parent == b.Node; i++ { // and its instances
			nodes[i].Binding = len(g.model.Bindings)
			if err := g.charge(len(nodes[i].Surfaces) * (len(b.Joints) + len(b.Weights))); err != nil {
				return err
			}
		}
	}
	return nil
}

// detach moves a skinned node's surfaces to the top level, where no transform applies to them,
// and returns the node that has them. The node itself goes along if nothing else needs it.
func (g *rigReader) detach(place int, withNode bool) int {
	n := &g.model.Nodes[place]
	top := draft.Node{Name: n.Name, Parent: -1, ParentFromNode: mgl64.Ident4(), Surfaces: n.Surfaces, Index: -1}
	if withNode && n.Light == nil && n.Camera == nil {
		*n = top
		return place
	}
	n.Surfaces = nil
	g.model.Nodes = append(g.model.Nodes, top)
	return len(g.model.Nodes) - 1
}

// jointsFor returns the joints of a node's skin, or none if its mesh cannot use them.
func (g *rigReader) jointsFor(n *node, surfaces []draft.Surface) ([]rig.Joint, error) {
	source, err := item(g.doc.Skins, "skins", *n.Skin)
	if err != nil {
		return nil, err
	}
	joints, done := g.skins[*n.Skin]
	if !done {
		if joints, err = g.joints(source); err != nil {
			return nil, fmt.Errorf("skins[%d]: %w", *n.Skin, err)
		}
		g.skins[*n.Skin] = joints
	}
	skinned := 0
	for _, surface := range surfaces {
		if used := surface.Geometry.Joints; used > len(joints) {
			return nil, fmt.Errorf("meshes[%d] uses joint %d, and skins[%d] has only %d; export the mesh and its skin together", *n.Mesh, used-1, *n.Skin, len(joints))
		} else if used > 0 {
			skinned++
		}
	}
	if skinned < len(surfaces) {
		g.job.Warn("Primitives that have a skin but no JOINTS_0 are not bent by it.")
	}
	if n.Extensions.Instancing != nil {
		g.job.Warn("Skins of instanced nodes are ignored.")
		skinned = 0
	}
	if skinned == 0 {
		return nil, nil
	}
	return joints, nil
}

func (g *rigReader) joints(s *skin) ([]rig.Joint, error) {
	if len(s.Joints) == 0 || len(s.Joints) > rig.MaxJoints {
		return nil, fmt.Errorf("it has %d joints; give it from 1 to the limit of %d", len(s.Joints), rig.MaxJoints)
	}
	joints := make([]rig.Joint, len(s.Joints))
	for i, index := range s.Joints {
		_, err := item(g.doc.Nodes, "nodes", index)
		if err == nil {
			joints[i].Node, err = g.placeJoint(index)
		}
		if err != nil {
			return nil, fmt.Errorf("joints[%d]: %w", i, err)
		}
		joints[i].InverseBind = mgl64.Ident4()
	}
	if s.InverseBindMatrices != nil {
		if err := g.inverseBinds(joints, *s.InverseBindMatrices); err != nil {
			return nil, fmt.Errorf("inverseBindMatrices: %w", err)
		}
	}
	return joints, nil
}

// placeJoint returns a joint's place in the model. Some exporters leave the skeleton
// out of the scene, so one that has no place is given one, as an empty node.
func (g *rigReader) placeJoint(index whole) (place int, err error) {
	if len(g.placed[index]) > 0 {
		return g.placed[index][0], nil
	}
	if g.parents == nil {
		g.parents = make([]whole, len(g.doc.Nodes))
		for i := range g.doc.Nodes {
			for _, child := range g.doc.Nodes[i].Children {
				g.parents[child] = whole(i + 1)
			}
		}
	}
	n := draft.Node{Name: g.doc.Nodes[index].Name, Parent: -1, Index: int(index)}
	if n.ParentFromNode, err = g.doc.Nodes[index].matrix(); err != nil {
		return 0, fmt.Errorf("nodes[%d]: %w", index, err)
	}
	if parent := g.parents[index]; parent > 0 {
		n.Parent, err = g.placeJoint(parent - 1)
	}
	g.model.Nodes = append(g.model.Nodes, n)
	g.placed[index] = []int{len(g.model.Nodes) - 1}
	return g.placed[index][0], err
}

func (g *rigReader) inverseBinds(joints []rig.Joint, index whole) error {
	source, err := item(g.doc.Accessors, "accessors", index)
	if err != nil {
		return err
	}
	if source.Type != "MAT4" || int(source.Count) < len(joints) {
		return fmt.Errorf("accessors[%d] has %d of type %s and needs %d of MAT4, one for each joint", index, source.Count, textfile.Quote(source.Type), len(joints))
	}
	a := &array{index: index, count: int(source.Count), width: 16}
	if err := g.bind(a, source); err != nil {
		return fmt.Errorf("accessors[%d]: %w", index, err)
	}
	for i := range joints {
		m, data := &joints[i].InverseBind, a.bytesOf(i)
		for k := range m {
			if m[k] = 0; data != nil {
				m[k] = a.component.Decode(data[k*a.component.Size():])
			}
			if !draft.InRange(m[k]) {
				return fmt.Errorf("accessors[%d]: matrix %d holds %g, not a finite number within ±%g; export the model again", index, i, m[k], draft.MaxCoordinate)
			}
		}
		if math.Abs(m[3])+math.Abs(m[7])+math.Abs(m[11])+math.Abs(m[15]-1) > 1e-3 {
			return fmt.Errorf("accessors[%d]: matrix %d does not end in the row 0, 0, 0, 1; write it column by column", index, i)
		}
		m.SetRow(3, mgl64.Vec4{3: 1})
	}
	return nil
}

// poseAtRest works out where the bound surfaces lie when nothing plays, for the model's bounds.
// A skinned node is put where its first joint has the mesh, so that it looks right even undeformed.
func (g *rigReader) poseAtRest() error {
	nodes := g.model.Nodes
	modelFromNode := make([]mgl64.Mat4, len(nodes))
	for i := range nodes {
		if modelFromNode[i] = nodes[i].ParentFromNode; nodes[i].Parent >= 0 {
			modelFromNode[i] = modelFromNode[nodes[i].Parent].Mul4(modelFromNode[i])
		}
	}
	for i := range nodes {
		if nodes[i].Binding == 0 || len(nodes[i].Surfaces) == 0 {
			continue
		}
		b := &g.model.Bindings[nodes[i].Binding-1]
		pose := rig.Pose{Weights: b.Weights}
		var nodeFromModel mgl64.Mat4
		for k, joint := range b.Joints {
			modelFromMesh := modelFromNode[joint.Node].Mul4(joint.InverseBind)
			if k == 0 {
				nodes[i].SetPose(poseNear(modelFromMesh))
				nodeFromModel = hp.Identity().Child(*nodes[i].Pose).Inverse().Mat4()
			}
			m := nodeFromModel.Mul4(modelFromMesh)
			pose.Joints = append(pose.Joints, mgl64.Mat3x4FromRows(m.Row(0), m.Row(1), m.Row(2)))
		}
		if err := g.poseSurfaces(&nodes[i], pose); err != nil {
			return fmt.Errorf("node %s: %w", textfile.Quote(nodes[i].Name), err)
		}
	}
	return nil
}

// poseNear returns the pose of a matrix, or only its translation if it is sheared or of an extreme scale.
func poseNear(m mgl64.Mat4) hp.Pose {
	pose, err := hp.PoseOf(m)
	if err != nil || slices.ContainsFunc(pose.Scale[:], func(s float64) bool { return math.Abs(s) < 1e-6 || math.Abs(s) > 1e6 }) {
		return hp.Pose{Position: m.Col(3).Vec3()}
	}
	return pose
}

func (g *rigReader) poseSurfaces(n *draft.Node, pose rig.Pose) error {
	inUse := 0
	for i, weight := range pose.Weights {
		if weight != 0 {
			inUse = i + 1
		}
	}
	if pose.Weights = pose.Weights[:inUse]; inUse+len(pose.Joints) == 0 {
		return nil
	}
	n.Surfaces = slices.Clone(n.Surfaces)
	for i, surface := range n.Surfaces {
		source := surface.Geometry
		if source.Rig == nil {
			continue
		}
		if err := g.spend(len(source.Positions) * (1 + inUse/8)); err != nil {
			return err
		}
		own := rig.Pose{Joints: pose.Joints, Weights: pose.Weights[:min(inUse, len(source.Rig.Targets))]}
		posed := make([]mgl64.Vec3, len(source.Positions))
		for v, p := range source.Positions {
			if posed[v] = source.Rig.Deform(own, v, mgl32.Vec3{float32(p[0]), float32(p[1]), float32(p[2])}); !draft.InRange(posed[v].Len()) {
				return errors.New("its skin or morph targets put a vertex out of range; check the scales of its joints, and its weights")
			}
		}
		n.Surfaces[i].Posed = posed
	}
	return nil
}
