package hp

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Transform is a handle to a node of a [Tree]. Handles are comparable, and one
// whose node was removed stays stale even after its storage is used again.
//
// The zero Transform is the universe: the parent of every top-level node. It can
// be read and related to, but not changed.
type Transform struct {
	tree       *Tree
	index      uint32
	generation uint32
}

// Alive reports whether the handle is that of a node which has not been removed.
// The universe is no node, so the zero Transform is not alive.
func (n Transform) Alive() bool {
	return n.index != 0 && n.tree.node(n.index).generation == n.generation
}

// Stale reports whether the handle's node has been removed. The zero Transform is never
// stale, so this is the test for a parent, an anchor or a space, which may be the universe.
func (n Transform) Stale() bool { return n.tree != nil && !n.Alive() }

// Index returns a small number that no other living node of the tree has, for
// keeping data of one's own in a slice. The universe has index 0.
func (n Transform) Index() uint32 { return n.index }

// Local returns the node's pose in its parent's space, with no field left zero.
func (n Transform) Local() (Pose, error) {
	if n.Stale() {
		return Pose{}, ErrStale
	}
	return n.local(), nil
}

// SetLocal sets the node's pose in its parent's space.
func (n Transform) SetLocal(local Pose) error { return n.set(local, Moved|Reshaped) }

func (n Transform) set(local Pose, what Change) error {
	if err := n.writable(); err != nil {
		return err
	}
	local, err := local.checked()
	if err != nil {
		return err
	}
	stored := n.tree.node(n.index)
	stored.position = local.Position
	n.tree.setBasis(stored, local)
	n.tree.mark(n.index, what)
	return nil
}

// Position returns the node's position in its parent's space.
func (n Transform) Position() (mgl64.Vec3, error) {
	switch {
	case n.tree == nil:
		return mgl64.Vec3{}, nil
	case n.Stale():
		return mgl64.Vec3{}, ErrStale
	}
	return n.tree.node(n.index).position, nil
}

// SetPosition moves the node in its parent's space.
func (n Transform) SetPosition(local mgl64.Vec3) error {
	if err := n.writable(); err != nil {
		return err
	}
	// Coordinate by coordinate: Go would copy the array through memory, at three times the cost.
	x, y, z := local[0], local[1], local[2]
	if x*0+y*0+z*0 != 0 {
		return ErrNotFinite
	}
	stored := &n.tree.node(n.index).position
	stored[0], stored[1], stored[2] = x, y, z
	n.tree.mark(n.index, Moved)
	return nil
}

// SetRotation turns the node in its parent's space.
func (n Transform) SetRotation(local mgl64.Quat) error {
	pose, err := n.Local()
	if err != nil {
		return err
	}
	pose.Rotation = local
	return n.set(pose, Reshaped)
}

// SetScale scales the node along its own axes.
func (n Transform) SetScale(scale mgl64.Vec3) error {
	pose, err := n.Local()
	if err != nil {
		return err
	}
	if flat(scale) {
		return ErrDegenerate
	}
	pose.Scale = scale
	return n.set(pose, Reshaped)
}

// UniversePosition returns where the node is in the universe. Far out, that is
// coarser than its place among its relatives, which [Between] keeps.
func (n Transform) UniversePosition() (mgl64.Vec3, error) {
	universeFromNode, err := Between(Transform{}, n)
	return universeFromNode.Offset, err
}

// SetUniversePosition moves the node to a position in the universe.
func (n Transform) SetUniversePosition(position mgl64.Vec3) error {
	parentFromUniverse, err := Between(n.Parent(), Transform{})
	if err != nil {
		return err
	}
	return n.SetPosition(parentFromUniverse.Point(position))
}

// UniverseRotation returns the product of the rotations from the universe down to the node.
func (n Transform) UniverseRotation() (mgl64.Quat, error) {
	if n.Stale() {
		return mgl64.Quat{}, ErrStale
	}
	return rotationBetween(Transform{}, n), nil
}

// SetUniverseRotation turns the node so that UniverseRotation gives rotation.
func (n Transform) SetUniverseRotation(rotation mgl64.Quat) error {
	return n.SetRotation(rotationBetween(n.Parent(), Transform{}).Mul(unit(rotation)))
}

// Parent returns the node's parent. It is the universe for a top-level node, for
// the universe itself and for a stale handle.
func (n Transform) Parent() Transform {
	if n.writable() != nil {
		return Transform{}
	}
	return n.tree.At(n.tree.links(n.index).parent)
}

// Children yields the node's children, newest first. The one just yielded may be
// removed or reparented; doing that to the next one ends the loop. For the top
// level, see [Tree.All].
func (n Transform) Children() iter.Seq[Transform] {
	return func(yield func(Transform) bool) {
		if n.writable() != nil {
			return
		}
		for child := n.tree.At(n.tree.links(n.index).firstChild); child.Parent() == n; {
			next := n.tree.At(n.tree.links(child.index).next)
			if !yield(child) {
				return
			}
			child = next
		}
	}
}

// Keep says which pose a node keeps when it gets another parent.
type Keep uint8

// The poses that can be kept.
const (
	KeepUniverse Keep = iota // it stays where it is
	KeepLocal                // it jumps to the same place in the new parent
)

// SetParent moves the node, with all below it, under another node or the universe.
func (n Transform) SetParent(parent Transform, keep Keep) error {
	if err := n.writable(); err != nil {
		return err
	}
	if !related(n, parent) {
		return ErrStale
	}
	if commonAncestor(n, parent) == n {
		return ErrCycle
	}
	if parent == n.Parent() {
		return nil
	}
	if keep == KeepUniverse {
		local, err := n.poseIn(parent)
		if err != nil {
			return err
		}
		if err := n.SetLocal(local); err != nil {
			return err
		}
	}
	n.tree.unlink(n.index)
	n.tree.link(n.index, parent.index)
	n.tree.mark(n.index, Reparented)
	return nil
}

// Remove deletes the node and all below it. Their handles become stale.
func (n Transform) Remove() error {
	if err := n.writable(); err != nil {
		return err
	}
	n.tree.remove(n.index)
	return nil
}

// SetParts makes the node a container of plain float32 children, each given by
// its nodeFromPart matrix. They move with the node as one rigid group, and a
// rebase changes none of them. Keep them within a kilometre or so of the node.
// The slice is copied; nil makes the node an ordinary one again.
func (n Transform) SetParts(nodeFromPart []mgl32.Mat4) error {
	if err := n.writable(); err != nil {
		return err
	}
	for i := range nodeFromPart {
		for _, v := range &nodeFromPart[i] {
			if !Finite(mgl64.Vec3{float64(v)}) {
				return ErrNotFinite
			}
		}
	}
	if n.tree.parts == nil {
		n.tree.parts = map[uint32][]mgl32.Mat4{}
	}
	if len(nodeFromPart) == 0 {
		delete(n.tree.parts, n.index)
	} else {
		n.tree.parts[n.index] = slices.Clone(nodeFromPart)
	}
	n.tree.mark(n.index, Reshaped)
	return nil
}

// Parts returns the node's float32 children. The caller must not change them.
func (n Transform) Parts() []mgl32.Mat4 {
	if n.writable() != nil {
		return nil
	}
	return n.tree.parts[n.index]
}

func (n Transform) writable() error {
	switch {
	case n.tree == nil:
		return ErrUniverse
	case n.Stale():
		return ErrStale
	}
	return nil
}

// local is Local for a handle that is known to be alive.
func (n Transform) local() Pose {
	pose := Pose{Rotation: mgl64.QuatIdent(), Scale: unitScale}
	if n.tree != nil {
		stored := n.tree.node(n.index)
		pose.Position = stored.position
		if stored.basis != 0 {
			b := n.tree.basis(stored.basis)
			pose.Rotation, pose.Scale = b.rotation, b.scale
		}
	}
	return pose
}

// poseIn returns the local pose that would leave the node where it is under parent.
func (n Transform) poseIn(parent Transform) (Pose, error) {
	parentFromNode, err := Between(parent, n)
	if err != nil {
		return Pose{}, err
	}
	pose := Pose{parentFromNode.Offset, rotationBetween(parent, n), n.local().Scale}
	if common := commonAncestor(parent, n); !parent.scaledBelow(common) && !n.Parent().scaledBelow(common) {
		return pose, nil
	}
	// Keep the node's own axes if a scale along them is all that is left: PoseOf
	// would move a mirror to X, and so turn whatever root is attached to the node.
	stretch := rotationMatrix(pose.Rotation.Conjugate()).Mul3(parentFromNode.Linear)
	pose.Scale = stretch.Diag()
	for i, v := range stretch {
		if i%3 != i/3 && math.Abs(v) > 1e-14*math.Abs(pose.Scale[i/3]) {
			return PoseOf(parentFromNode.Mat4())
		}
	}
	return pose, nil
}
