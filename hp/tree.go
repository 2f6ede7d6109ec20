package hp

import (
	"iter"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Tree stores a hierarchy of transforms in flat pages: at most 49 bytes a node, and 56
// more for one that is turned or scaled. Growing it never moves a node.
// The zero Tree is empty and ready; it must not be copied after use.
//
// Any number of goroutines may read a tree at once, or call
// [Transform.SetPosition] on different nodes. Every other change needs the tree
// to itself.
type Tree struct {
	pages []*page
	used  uint32 // the highest index handed out; index 0 stands for the universe
	free  uint32 // the first removed node, chained through links.next
	count int

	bases     []*[pageSize]basis
	basesUsed uint32
	freeBases []uint32

	parts   map[uint32][]mgl32.Mat4
	changed atomic.Bool // some page has
}

const pageSize = 4096

type page struct {
	nodes   [pageSize]node
	links   [pageSize]links
	changes [pageSize]uint8 // each a Change
	changed atomic.Bool
}

type node struct {
	position   mgl64.Vec3
	generation uint32 // odd while the node is alive
	basis      uint32 // 0 if it is neither turned nor scaled
}

// links lie apart from the nodes, so that moving many nodes reads a third less memory.
// Children of the universe are not chained to each other.
type links struct{ parent, firstChild, previous, next uint32 }

type basis struct {
	rotation mgl64.Quat
	scale    mgl64.Vec3
}

// Add makes a node under parent, which is the zero Transform for the top level.
func (t *Tree) Add(parent Transform, local Pose) (Transform, error) {
	if parent.Stale() || parent.tree != nil && parent.tree != t {
		return Transform{}, ErrStale
	}
	local, err := local.checked()
	if err != nil {
		return Transform{}, err
	}
	index := t.free
	if index != 0 {
		t.free = t.links(index).next
	} else {
		t.used++
		index = t.used
		if int(index/pageSize) == len(t.pages) {
			t.pages = append(t.pages, new(page))
		}
	}
	n := t.node(index)
	*n = node{position: local.Position, generation: n.generation + 1}
	t.setBasis(n, local)
	t.link(index, parent.index)
	t.pages[index/pageSize].changes[index%pageSize] = 0
	t.count++
	return Transform{t, index, n.generation}, nil
}

// Len returns the number of nodes.
func (t *Tree) Len() int { return t.count }

// At returns the node with the given [Transform.Index]. The handle is stale if
// there is none.
func (t *Tree) At(index uint32) Transform {
	switch {
	case index == 0:
		return Transform{}
	case index > t.used:
		return Transform{tree: t}
	}
	// For a free index this is the last node that had it, never the next.
	return Transform{t, index, (t.node(index).generation - 1) | 1}
}

// Peek returns the local position of the node with the given index, and whether
// that is its whole pose: no rotation and no scale. It is for loops over many
// nodes, and checks nothing: the index must be that of a living node. The
// coordinates come apart because Go keeps those in registers, and never an array.
func (t *Tree) Peek(index uint32) (x, y, z float64, plain bool) {
	n := t.node(index)
	return n.position[0], n.position[1], n.position[2], n.basis == 0
}

// All yields every node, in order of index.
func (t *Tree) All() iter.Seq[Transform] {
	return func(yield func(Transform) bool) {
		for index := uint32(1); index <= t.used; index++ {
			if n := t.At(index); n.Alive() && !yield(n) {
				return
			}
		}
	}
}

func (t *Tree) node(index uint32) *node { return &t.pages[index/pageSize].nodes[index%pageSize] }

func (t *Tree) links(index uint32) *links { return &t.pages[index/pageSize].links[index%pageSize] }

func (t *Tree) basis(index uint32) *basis { return &t.bases[index/pageSize][index%pageSize] }

// setBasis stores the rotation and scale of a checked pose.
func (t *Tree) setBasis(n *node, local Pose) {
	if local.Rotation == mgl64.QuatIdent() && local.Scale == unitScale {
		t.dropBasis(n)
		return
	}
	if last := len(t.freeBases) - 1; n.basis == 0 && last >= 0 {
		n.basis, t.freeBases = t.freeBases[last], t.freeBases[:last]
	} else if n.basis == 0 {
		t.basesUsed++
		n.basis = t.basesUsed
		if int(n.basis/pageSize) == len(t.bases) {
			t.bases = append(t.bases, new([pageSize]basis))
		}
	}
	*t.basis(n.basis) = basis{local.Rotation, local.Scale}
}

func (t *Tree) dropBasis(n *node) {
	if n.basis != 0 {
		t.freeBases = append(t.freeBases, n.basis)
		n.basis = 0
	}
}

func (t *Tree) link(index, parent uint32) {
	n := t.links(index)
	if parent == 0 && *n == (links{}) {
		return // memory that is never written costs nothing
	}
	n.parent, n.previous, n.next = parent, 0, 0
	if parent == 0 {
		return
	}
	p := t.links(parent)
	if n.next = p.firstChild; n.next != 0 {
		t.links(n.next).previous = index
	}
	p.firstChild = index
}

func (t *Tree) unlink(index uint32) {
	n := t.links(index)
	if n.next != 0 {
		t.links(n.next).previous = n.previous
	}
	if n.previous != 0 {
		t.links(n.previous).next = n.next
	} else if n.parent != 0 {
		t.links(n.parent).firstChild = n.next
	}
}

// remove frees a node and all below it, leaves first.
func (t *Tree) remove(top uint32) {
	for index := top; ; {
		n := t.links(index)
		if n.firstChild != 0 {
			index = n.firstChild
			continue
		}
		t.unlink(index)
		t.dropBasis(t.node(index))
		delete(t.parts, index)
		t.mark(index, Removed)
		// An index that has used up its generations is retired, or old handles would revive.
		if t.node(index).generation++; t.node(index).generation != 0 {
			n.next, t.free = t.free, index
		}
		t.count--
		if index == top {
			return
		}
		index = n.parent
	}
}
