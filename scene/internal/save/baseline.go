package save

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/core"
)

// Field stands for the members of a scene's field, which are many, alike and have consecutive indexes.
type Field struct{ First, Count uint32 }

// baseline lists what a world had when it was loaded, so that a save need hold only what has changed.
type baseline struct {
	world       *core.World
	members     []member
	field       Field
	fieldStamps []uint64
	savers      []saverKey // but not those of sources, which go with their nodes
	assets      loadedAssets
	moves       []core.Move // since then; the stamps are of what loading and then making these gives
}

type member struct {
	node      hp.Transform
	key       Key
	stamp     uint64
	parts     []mgl32.Mat4
	invisible bool
}

// EndLoading notes what a world has that was just made. The objects are those of its scene file, in the order of the text.
func EndLoading(w *core.World, objects []hp.Transform, field Field) {
	numbers := make(map[hp.Transform]int, len(objects))
	for i, object := range objects {
		numbers[object] = i + 1
	}
	b := &baseline{world: w, field: field, fieldStamps: make([]uint64, 0, field.Count), assets: loadedAssets{byPointer: map[any]*asset{}}}
	alike := map[Key]int{}
	for node := range w.Store.Nodes.All() {
		stamp := b.stamp(node, core.PoseOf(node))
		if node.Index()-field.First < field.Count {
			b.fieldStamps = append(b.fieldStamps, stamp)
			continue
		}
		key := b.keyAtLoad(node, numbers)
		if key.Kind != objectNode {
			alike[key]++
			key.N = alike[key] - 1
		}
		b.members = append(b.members, member{node, key, stamp, node.Parts(), !w.Store.Visible(node)})
		b.assets.list(key, w.Store.Appearance(node))
	}
	for _, hook := range savers(w) {
		if hook.Node == (hp.Transform{}) {
			b.savers = append(b.savers, keyOfSaver(hook))
		}
	}
	w.Extend(core.Scripted, b)
	w.Store.Mark()
	w.Loaded = true
}

func (b *baseline) keyAtLoad(node hp.Transform, numbers map[hp.Transform]int) Key {
	owner := node
	for owner != (hp.Transform{}) && numbers[owner] == 0 {
		owner = owner.Parent()
	}
	switch w := b.world; {
	case node == w.DatumNode:
		return Key{Kind: datumNode}
	case node == owner:
		return Key{Kind: objectNode, Object: numbers[owner]}
	case w.Store.Hidden(node):
		return Key{Kind: helperNode, Object: numbers[owner], Name: w.ScopeOf(node)}
	default:
		return Key{Kind: partNode, Object: numbers[owner], Name: w.Store.Name(node)}
	}
}

// fieldNode returns a member of the field. It is stale if it was removed, even if something else has its index now.
func (b *baseline) fieldNode(n uint32) hp.Transform {
	if node := b.world.Store.Nodes.At(b.field.First + n); b.world.Store.Marked(node) {
		return node
	}
	return b.world.StaleNode()
}

// all yields every member, living or not.
func (b *baseline) all(yield func(member) bool) {
	for _, m := range b.members {
		if !yield(m) {
			return
		}
	}
	for n, stamp := range b.fieldStamps {
		if !yield(member{node: b.fieldNode(uint32(n)), key: Key{Kind: fieldNode, N: n}, stamp: stamp}) {
			return
		}
	}
}

// stamp is a hash of a node's parent and colour, and of a pose.
func (b *baseline) stamp(node hp.Transform, p hp.Pose) uint64 {
	c := b.world.Store.Color(node)
	sum := uint64(node.Parent().Index())<<32 | uint64(c.R)<<24 | uint64(c.G)<<16 | uint64(c.B)<<8 | uint64(c.A)
	for _, v := range [...]mgl64.Vec3{p.Position, p.Scale, p.Rotation.V, {p.Rotation.W}} {
		for _, x := range v {
			sum = (sum ^ sum>>29) * 0x9e3779b97f4a7c15
			sum = (sum ^ sum>>32) ^ math.Float64bits(x)
		}
	}
	return sum
}

// moved reports whether a member's pose, colour or parent has changed. A stamp holds only
// the parent's index, which an added node may have taken over from a removed one.
func (b *baseline) moved(m member) bool {
	parent := m.node.Parent()
	return b.stamp(m.node, core.PoseOf(m.node)) != m.stamp || parent != hp.Transform{} && !b.world.Store.Marked(parent)
}

// hasOtherParts reports whether a member has been given parts since it was loaded, or has lost its own.
func (m *member) hasOtherParts() bool {
	now := m.node.Parts()
	return len(now) != len(m.parts) || len(now) > 0 && &now[0] != &m.parts[0]
}

// maxMoves bounds the time that resuming takes. What later ones move is saved node by node.
const maxMoves = 16

// FollowMove stamps each member as a move will leave it.
func (b *baseline) FollowMove(m core.Move) {
	if len(b.moves) == maxMoves || !repeatable(m) {
		return
	}
	b.moves = append(b.moves, m)
	restamp := func(node hp.Transform, stamp *uint64) {
		if !node.Alive() {
			return
		}
		switch pose := core.PoseOf(node); {
		case b.stamp(node, pose) != *stamp:
			*stamp = 0 // there is no telling where resuming will put it, so it always needs a record
		case node.Parent() == hp.Transform{}:
			pose.Position = m.Of(pose.Position)
			*stamp = b.stamp(node, pose)
		}
	}
	for i := range b.members {
		restamp(b.members[i].node, &b.members[i].stamp)
	}
	for n := range b.fieldStamps {
		restamp(b.fieldNode(uint32(n)), &b.fieldStamps[n])
	}
}
