package animation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/rig"
	"example.com/farplane/hp"
)

// deformer poses the meshes of one binding.
type deformer struct {
	index  int // of its node in the model
	node   hp.Transform
	meshes []mesh

	defaults, weights []float64
	names             []string
	changed           bool // the weights, since the meshes were last given them

	joints    []joint        // a parent comes before its children
	matrices  []mgl64.Mat3x4 // in the binding's order, and in node's space
	shifted   []mgl64.Mat3x4 // the same in a mesh's
	anchor    mgl64.Vec3     // a point of the first mesh, in the first joint's space
	anchorArm mgl64.Vec3     // from node to that point in node's space
}

type mesh struct {
	object  hp.Transform
	center  mgl64.Vec3 // in the binding's node
	targets int
}

type joint struct {
	node          hp.Transform
	slot          int // in the binding
	parent        int // in deformer.joints, or -1
	inverseBind   mgl64.Mat3x4
	nodeFromJoint mgl64.Mat3x4
}

func newDeformer(model *assets.Model, b *rig.Binding, nodes []hp.Transform) (deformer, error) {
	used := append([]int{b.Node}, b.Meshes...)
	for _, j := range b.Joints {
		used = append(used, j.Node)
	}
	if slices.Min(used) < 0 || slices.Max(used) >= len(nodes) {
		return deformer{}, fmt.Errorf("it names a node that does not exist; use indexes below %d", len(nodes))
	}
	d := deformer{
		index: b.Node, node: nodes[b.Node], changed: true,
		defaults: slices.Clone(b.Weights), weights: slices.Clone(b.Weights), names: b.TargetNames[:min(len(b.TargetNames), len(b.Weights))],
		matrices: make([]mgl64.Mat3x4, len(b.Joints)),
	}
	for _, index := range b.Meshes {
		source := model.Nodes[index].Mesh
		if source == nil || source.Rig == nil {
			return d, fmt.Errorf("node %d has no mesh with a rig; give it one, or leave it out", index)
		}
		m := mesh{object: nodes[index], targets: min(len(source.Rig.Targets), len(b.Weights))}
		if index != b.Node {
			m.center = model.Nodes[index].Pose.Position
		}
		d.meshes = append(d.meshes, m)
	}
	for slot, j := range b.Joints {
		d.joints = append(d.joints, joint{node: nodes[j.Node], slot: slot, inverseBind: affinePart(&j.InverseBind)})
	}
	slices.SortStableFunc(d.joints, func(x, y joint) int { return cmp.Compare(b.Joints[x.slot].Node, b.Joints[y.slot].Node) })
	earlier := map[int]int{} // by node of the model
	for i := range d.joints {
		index := b.Joints[d.joints[i].slot].Node
		d.joints[i].parent = earlier[model.Nodes[index].Parent] - 1
		earlier[index] = i + 1
	}
	if len(d.joints) > 0 && len(d.meshes) > 0 {
		d.anchorArm = d.meshes[0].center
		d.anchor = d.joints[0].inverseBind.Mul4x1(d.anchorArm.Vec4(1))
	}
	return d, nil
}

// deformerOf returns the deformer whose weights a channel changes, or nil.
func (p *Player) deformerOf(c *rig.Channel) *deformer {
	if c.Property != rig.Weights {
		return nil
	}
	return p.byNode[c.Node]
}

// Deform brings the model's skins and morph targets up to date with its nodes. A world calls it in each step.
func (p *Player) Deform() error {
	if p.Expired() {
		return nil
	}
	for i := range p.deformers {
		d := &p.deformers[i]
		if err := d.update(p.world); err != nil {
			return fmt.Errorf("animation: node %.60q: %w", p.model.Nodes[d.index].Name, err)
		}
	}
	return nil
}

func (d *deformer) update(w World) error {
	if !d.changed && len(d.joints) == 0 || d.node.Stale() {
		return nil
	}
	d.changed = false
	if len(d.joints) > 0 {
		if err := d.follow(); err != nil {
			return err
		}
		if err := d.compose(); err != nil {
			return err
		}
	}
	for _, m := range d.meshes {
		if !m.object.Alive() {
			continue
		}
		err := w.Deform(m.object, rig.Pose{Joints: d.around(m.center), Weights: d.weights[:m.targets]})
		if err != nil && !errors.Is(err, rig.ErrRigid) { // the program may have given it another mesh
			return err
		}
	}
	return nil
}

// follow keeps the node where the first joint has carried the mesh. The joints' matrices
// then hold only short distances, however far an animation takes the skeleton.
func (d *deformer) follow() error {
	first := d.joints[0].node
	if !first.Alive() {
		return nil
	}
	parentFromJoint, err := hp.Between(d.node.Parent(), first)
	if err != nil {
		return err
	}
	position := parentFromJoint.Point(d.anchor)
	if d.anchorArm != (mgl64.Vec3{}) {
		local, _ := d.node.Local() // update has seen that it is alive
		position = position.Sub(hp.Identity().Child(local).Vector(d.anchorArm))
	}
	return d.node.SetPosition(position)
}

// compose works out each joint's matrix in float64. A joint that was removed keeps its last.
func (d *deformer) compose() error {
	for i := range d.joints {
		j := &d.joints[i]
		local, stale := j.node.Local()
		switch {
		case stale != nil:
			continue
		case j.parent >= 0 && j.node.Parent() == d.joints[j.parent].node:
			parentFromJoint := matrixOf(&local)
			multiply(&j.nodeFromJoint, &d.joints[j.parent].nodeFromJoint, &parentFromJoint)
		default:
			nodeFromJoint, err := hp.Between(d.node, j.node)
			if err != nil {
				return err
			}
			m := nodeFromJoint.Mat4()
			j.nodeFromJoint = affinePart(&m)
		}
		multiply(&d.matrices[j.slot], &j.nodeFromJoint, &j.inverseBind)
	}
	return nil
}

// around returns the matrices for a mesh whose origin is at a point of the node's space.
func (d *deformer) around(center mgl64.Vec3) []mgl64.Mat3x4 {
	if center == (mgl64.Vec3{}) {
		return d.matrices
	}
	d.shifted = append(d.shifted[:0], d.matrices...)
	for i := range d.shifted {
		d.shifted[i].SetCol(3, d.shifted[i].Mul4x1(center.Vec4(1)).Sub(center))
	}
	return d.shifted
}

func affinePart(m *mgl64.Mat4) mgl64.Mat3x4 {
	return mgl64.Mat3x4{m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10], m[12], m[13], m[14]}
}

// matrixOf takes a pose as Transform.Local returns it, with a rotation of unit length.
func matrixOf(p *hp.Pose) mgl64.Mat3x4 {
	x, y, z, w := p.Rotation.V[0], p.Rotation.V[1], p.Rotation.V[2], p.Rotation.W
	sx, sy, sz := p.Scale[0], p.Scale[1], p.Scale[2]
	return mgl64.Mat3x4{
		sx * (1 - 2*(y*y+z*z)), sx * 2 * (x*y + w*z), sx * 2 * (x*z - w*y),
		sy * 2 * (x*y - w*z), sy * (1 - 2*(x*x+z*z)), sy * 2 * (y*z + w*x),
		sz * 2 * (x*z + w*y), sz * 2 * (y*z - w*x), sz * (1 - 2*(x*x+y*y)),
		p.Position[0], p.Position[1], p.Position[2],
	}
}

// multiply sets out to the map that applies b and then a. Out is neither of them.
func multiply(out, a, b *mgl64.Mat3x4) {
	for c := 0; c < 12; c += 3 {
		x, y, z := b[c], b[c+1], b[c+2]
		out[c], out[c+1], out[c+2] = a[0]*x+a[3]*y+a[6]*z, a[1]*x+a[4]*y+a[7]*z, a[2]*x+a[5]*y+a[8]*z
	}
	out[9], out[10], out[11] = out[9]+a[9], out[10]+a[10], out[11]+a[11]
}
