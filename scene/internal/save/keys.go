package save

import (
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/core"
)

// Key names a node in a save. It follows from the scene, and not from the order in which
// a release happens to make nodes. The zero Key is the universe.
type Key struct {
	Kind   nodeKind `json:"kind,omitempty"`
	Object int      `json:"object,omitempty"` // the object of the file that it is, or lies under, from 1 in the order of the text
	Name   string   `json:"name,omitempty"`   // of a part, or the scope of a helper
	N      int      `json:"n,omitempty"`      // among those that are otherwise alike
}

type nodeKind string

const (
	datumNode  nodeKind = "stage"
	objectNode nodeKind = "object" // written in the file
	fieldNode  nodeKind = "field"
	partNode   nodeKind = "part"   // made by a model or a globe
	helperNode nodeKind = "helper" // hidden
	addedNode  nodeKind = "added"  // by the program
)

// nodeKeys turns nodes into keys and back.
type nodeKeys struct {
	baseline *baseline
	byNode   map[hp.Transform]Key
	byKey    map[Key]hp.Transform
	added    []hp.Transform
}

func keysOf(w *core.World) *nodeKeys {
	k := &nodeKeys{core.Find[baseline](w), map[hp.Transform]Key{{}: {}}, map[Key]hp.Transform{{}: {}}, nil}
	for _, m := range k.baseline.members {
		k.byNode[m.node], k.byKey[m.key] = m.key, m.node
	}
	return k
}

// Key returns a node's key, if it has not been removed and the save holds it.
func (k *nodeKeys) Key(node hp.Transform) (key Key, listed bool) {
	if node.Stale() {
		return Key{}, false
	}
	if n := node.Index() - k.baseline.field.First; n < k.baseline.field.Count && k.baseline.fieldNode(n) == node {
		return Key{Kind: fieldNode, N: int(n)}, true
	}
	key, listed = k.byNode[node]
	return key, listed
}

// NearestListed returns a node if the save holds it, or else its nearest ancestor that it does.
func (k *nodeKeys) NearestListed(node hp.Transform) (hp.Transform, Key) {
	for ; ; node = node.Parent() {
		if key, listed := k.Key(node); listed {
			return node, key
		}
	}
}

// Node undoes Key. The node may have been removed.
func (k *nodeKeys) Node(key Key) (node hp.Transform, found bool) {
	if key.Kind == fieldNode && key.N >= 0 && key.N < int(k.baseline.field.Count) {
		return k.baseline.fieldNode(uint32(key.N)), true
	}
	node, found = k.byKey[key]
	return node, found
}

// KeyOrNil returns nil for a node that was removed, or that the save does not hold.
func (k *nodeKeys) KeyOrNil(node hp.Transform) *Key {
	if key, listed := k.Key(node); listed {
		return &key
	}
	return nil
}

// NodeOrStale undoes KeyOrNil.
func (k *nodeKeys) NodeOrStale(key *Key) hp.Transform {
	if key != nil {
		if node, found := k.Node(*key); found {
			return node
		}
	}
	return k.baseline.world.StaleNode()
}

// Object is Node for one that has not been removed, and is not the universe.
func (k *nodeKeys) Object(key Key) (node hp.Transform, found bool) {
	node, found = k.Node(key)
	return node, found && k.baseline.world.Owns(node)
}

// Added reports whether the program made a living node, and not the scene.
func (k *nodeKeys) Added(node hp.Transform) bool { return !k.baseline.world.Store.Marked(node) }

// List gives a key to a node that the program added.
func (k *nodeKeys) List(node hp.Transform) {
	key := Key{Kind: addedNode, N: len(k.added)}
	k.byNode[node], k.byKey[key], k.added = key, node, append(k.added, node)
}
