package scene

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/strict"
)

// nodeKey names a node in a save. It follows from the text of the scene, and not
// from the order in which a release happens to make nodes. The zero key is the universe.
type nodeKey struct {
	Kind   nodeKind `json:"kind,omitempty"`
	Object int      `json:"object,omitempty"` // the object of the file that it is, or lies under, from 1 in the order of the text
	Name   string   `json:"name,omitempty"`   // of a part, or the scope of a helper
	N      int      `json:"n,omitempty"`      // among those that are otherwise alike
}

type nodeKind string

const (
	stageNode  nodeKind = "stage"
	objectNode nodeKind = "object" // written in the file
	fieldNode  nodeKind = "field"
	partNode   nodeKind = "part"   // made by a model or a globe
	helperNode nodeKind = "helper" // hidden
	addedNode  nodeKind = "added"  // by the program
)

// baseline lists what a world had when it was loaded, so that a save need hold only what has changed.
type baseline struct {
	members []member
	field   fieldMembers
	moves   []move // since then; the stamps are of what loading and then making these gives
}

// maxMoves bounds the time that resuming takes. What later ones move is saved node by node.
const maxMoves = 16

// follow notes a move that is about to be made, and stamps each member as that will leave it.
func (r *baseline) follow(w *World, m move) {
	if r == nil || len(r.moves) == maxMoves {
		return
	}
	r.moves = append(r.moves, m)
	restamp := func(node hp.Transform, stamp *uint64) {
		if node.Stale() {
			return
		}
		switch pose := poseOf(node); {
		case w.stamp(node, pose) != *stamp:
			*stamp = 0 // there is no telling where resuming will put it, so it always needs a record
		case node.Parent() == hp.Transform{}:
			pose.Position = m.of(pose.Position)
			*stamp = w.stamp(node, pose)
		}
	}
	for i := range r.members {
		restamp(r.members[i].node, &r.members[i].stamp)
	}
	for n := range r.field.stamps {
		restamp(r.field.node(w, uint32(n)), &r.field.stamps[n])
	}
}

type member struct {
	node  hp.Transform
	key   nodeKey
	stamp uint64
}

// fieldMembers stands for the members of a field, which are many, alike and have consecutive indexes.
type fieldMembers struct {
	first, count uint32
	stamps       []uint64
}

func (f *fieldMembers) has(index uint32) bool { return index-f.first < f.count }

// node returns a member. It is stale if it was removed, even if something else has its index now.
func (f *fieldMembers) node(w *World, n uint32) hp.Transform {
	if !w.store.Marked(w.store.Nodes.At(f.first + n)) {
		return w.store.Nodes.At(math.MaxUint32)
	}
	return w.store.Nodes.At(f.first + n)
}

// placedObject is an object of a scene file, and where in the text it is.
type placedObject struct {
	node hp.Transform
	at   strict.Place
}

// addListedField is addField, and notes which nodes it made.
func (b *builder) addListedField() error {
	before := b.world.store.Nodes.Len()
	err := b.addField()
	b.field = fieldMembers{first: uint32(before + 1), count: uint32(b.world.store.Nodes.Len() - before)}
	return err
}

// takeBaseline is called once, on a world that has just been made.
func (w *World) takeBaseline(placed []placedObject, field fieldMembers) {
	slices.SortStableFunc(placed, func(a, b placedObject) int {
		return cmp.Or(a.at.Line-b.at.Line, a.at.Column-b.at.Column)
	})
	numbers := make(map[hp.Transform]int, len(placed))
	for i, object := range placed {
		numbers[object.node] = i + 1
	}
	r := &baseline{field: field}
	r.field.stamps = make([]uint64, 0, field.count)
	alike := map[nodeKey]int{}
	for node := range w.store.Nodes.All() {
		stamp := w.stamp(node, poseOf(node))
		if field.has(node.Index()) {
			r.field.stamps = append(r.field.stamps, stamp)
			continue
		}
		key := w.keyAtLoad(node, numbers)
		if key.Kind != objectNode {
			alike[key]++
			key.N = alike[key] - 1
		}
		r.members = append(r.members, member{node, key, stamp})
	}
	w.baseline = r
	w.store.Mark()
}

func (w *World) keyAtLoad(node hp.Transform, numbers map[hp.Transform]int) nodeKey {
	owner := node
	for owner != (hp.Transform{}) && numbers[owner] == 0 {
		owner = owner.Parent()
	}
	switch {
	case node == w.stage:
		return nodeKey{Kind: stageNode}
	case node == owner:
		return nodeKey{Kind: objectNode, Object: numbers[owner]}
	case w.store.Hidden(node):
		return nodeKey{Kind: helperNode, Object: numbers[owner], Name: w.ScopeOf(node)}
	}
	return nodeKey{Kind: partNode, Object: numbers[owner], Name: w.store.Name(node)}
}

// stamp is a hash of a node's parent and colour, and of a pose.
func (w *World) stamp(node hp.Transform, p hp.Pose) uint64 {
	c := w.store.Color(node)
	sum := uint64(node.Parent().Index())<<32 | uint64(c.R)<<24 | uint64(c.G)<<16 | uint64(c.B)<<8 | uint64(c.A)
	for _, v := range [...]mgl64.Vec3{p.Position, p.Scale, p.Rotation.V, {p.Rotation.W}} {
		for _, x := range v {
			sum = (sum ^ sum>>29) * 0x9e3779b97f4a7c15
			sum = (sum ^ sum>>32) ^ math.Float64bits(x)
		}
	}
	return sum
}

// all yields every member, living or not.
func (r *baseline) all(w *World) iter.Seq[member] {
	return func(yield func(member) bool) {
		for _, m := range r.members {
			if !yield(m) {
				return
			}
		}
		for n, stamp := range r.field.stamps {
			if !yield(member{r.field.node(w, uint32(n)), nodeKey{Kind: fieldNode, N: n}, stamp}) {
				return
			}
		}
	}
}

// nodeKeys turns nodes into keys and back.
type nodeKeys struct {
	world  *World
	byNode map[hp.Transform]nodeKey
	byKey  map[nodeKey]hp.Transform
	added  []hp.Transform
}

func (r *baseline) keys(w *World) *nodeKeys {
	k := &nodeKeys{w, map[hp.Transform]nodeKey{{}: {}}, map[nodeKey]hp.Transform{{}: {}}, nil}
	for _, m := range r.members {
		k.byNode[m.node], k.byKey[m.key] = m.key, m.node
	}
	return k
}

func (k *nodeKeys) key(node hp.Transform) (key nodeKey, listed bool) {
	if field := &k.world.baseline.field; field.has(node.Index()) && field.node(k.world, node.Index()-field.first) == node {
		return nodeKey{Kind: fieldNode, N: int(node.Index() - field.first)}, true
	}
	key, listed = k.byNode[node]
	return key, listed
}

// add lists a node that the program added.
func (k *nodeKeys) add(node hp.Transform) {
	key := nodeKey{Kind: addedNode, N: len(k.added)}
	k.byNode[node], k.byKey[key], k.added = key, node, append(k.added, node)
}

// nearestListed returns a node if a save can name it, or else its nearest ancestor that it can.
func (k *nodeKeys) nearestListed(node hp.Transform) (hp.Transform, nodeKey) {
	for ; ; node = node.Parent() {
		if key, listed := k.key(node); listed {
			return node, key
		}
	}
}

func (k *nodeKeys) node(key nodeKey) (node hp.Transform, found bool) {
	if field := &k.world.baseline.field; key.Kind == fieldNode && key.N >= 0 && key.N < len(field.stamps) {
		return field.node(k.world, uint32(key.N)), true
	}
	node, found = k.byKey[key]
	return node, found
}
