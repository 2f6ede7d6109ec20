package assets

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/assets/rig"
)

// addPosed adds a node whose pose must stay as its file has it.
func (b *modelBuilder) addPosed(source *draft.Node, parent modelSpace) modelSpace {
	b.model.Nodes = append(b.model.Nodes, Node{Name: source.Name, Parent: parent.node, Pose: *source.Pose})
	return modelSpace{len(b.model.Nodes) - 1, parent.volume}
}

// bindMeshes gives a binding the deformable meshes of the node that was added last.
func (b *modelBuilder) bindMeshes(binding *rig.Binding, holder int) {
	for i := holder; i < len(b.model.Nodes); i++ {
		if mesh := b.model.Nodes[i].Mesh; mesh != nil && mesh.Rig != nil {
			binding.Meshes = append(binding.Meshes, i)
		}
	}
}

// addRig copies a draft's animations and bindings, with the numbers that their nodes
// have in the model. It leaves out what lies under a matrix that flattens it for good.
func (b *modelBuilder) addRig(source *draft.Model, spaces []modelSpace) {
	drawn := map[int]bool{}
	for _, binding := range source.Bindings {
		if len(binding.Meshes) == 0 {
			continue
		}
		drawn[binding.Node], binding.Node = true, spaces[binding.Node].node
		binding.Joints = slices.Clone(binding.Joints)
		for i := range binding.Joints {
			joint := &binding.Joints[i]
			if spaces[joint.Node].volume == 0 {
				joint.InverseBind = mgl64.Mat4{15: 1}
			}
			joint.Node = spaces[joint.Node].node
		}
		b.model.Bindings = append(b.model.Bindings, binding)
	}
	for _, a := range source.Animations {
		a.Channels = slices.DeleteFunc(a.Channels, func(c rig.Channel) bool {
			return spaces[c.Node].volume == 0 || c.Property == rig.Weights && !drawn[c.Node]
		})
		for i := range a.Channels {
			a.Channels[i].Node = spaces[a.Channels[i].Node].node
		}
		b.model.Animations = append(b.model.Animations, a)
	}
}
