package zones

import (
	"image/color"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/drawlist"
)

// Objects is what the system needs of a world's objects, beside what their transforms give: poses, children and parts.
type Objects interface {
	// Has reports whether a node is alive and in this world.
	Has(node hp.Transform) bool
	Name(node hp.Transform) string
	// Primitive returns nil if a node has no shape or mesh. The pointer or its Version changes when the mesh does.
	Primitive(node hp.Transform) *drawlist.Primitive
	// Mesh returns a node's mesh, or the finest of its shape, and the box around that. It is nil if there is none.
	Mesh(node hp.Transform) (*assets.Mesh, hp.Box)
	// AddCube adds an object to the universe, with its triplanar texture fixed to itself.
	AddCube(name string, pose hp.Pose, m assets.Material, c color.NRGBA) (hp.Transform, error)
}
