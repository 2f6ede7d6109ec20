package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// octree is a loose octree of the children of one space that share a look. An
// entry goes to the leaf whose cube holds its centre, and stays there until it
// has strayed well outside, so most moves only touch that leaf.
type octree struct {
	octreeKey
	root     *cell
	position int // in space.octrees
}

type octreeKey struct {
	space    *space
	look     uint32 // 0 for the octree of spaces
	mirrored bool
}

const (
	leafSize  = 128  // a leaf with this many entries is split
	leastHalf = 1e-3 // metres; no cube is split below this
	looseness = 1.5  // how many half-widths from the centre of its cube an entry may stray
)

// cell is a leaf of an octree, or a branch with up to eight children.
type cell struct {
	bounds   box    // of all entries below it; may be larger than it need be
	version  uint64 // the store's epoch when the entries of a leaf last changed
	number   uint32
	octree   *octree
	entries  []uint32 // node indexes
	branch   bool
	churn    int // moves and removals since the bounds were last made tight
	limit    int // the count of entries at which to try a split
	centre   mgl64.Vec3
	half     float64 // of its cube; +Inf for a leaf that is the whole tree
	parent   *cell
	children [8]*cell
}

// slot says where an entry is. The zero slot is nowhere.
type slot struct{ cell, at uint32 }

// octreeFor returns the octree that a node belongs in.
func (s *store) octreeFor(node, look uint32) *octree {
	key := octreeKey{s.spaceOf(s.nodes.At(node).Parent().Index()), look, look != 0 && s.mirrored(node)}
	if s.recent != nil && s.recent.octreeKey == key {
		return s.recent
	}
	tree := s.octrees[key]
	if tree == nil {
		tree = &octree{octreeKey: key, position: len(key.space.octrees)}
		tree.root = s.newCell(tree, nil)
		s.octrees[key] = tree
		key.space.octrees = append(key.space.octrees, tree)
	}
	s.recent = tree
	return tree
}

func (s *store) newCell(tree *octree, parent *cell) *cell {
	number, c := s.cells.reuse()
	*c = cell{
		bounds: emptyBox(), version: s.epoch, number: number, octree: tree,
		entries: c.entries[:0], limit: leafSize, half: math.Inf(1), parent: parent,
	}
	return c
}

func (s *store) slotOf(tree *octree, node uint32) *slot {
	if tree.look == 0 {
		return &s.spaces.all[s.record(node).space].slot
	}
	return &s.record(node).slot
}

// boundsOf sets b to the bounds of an entry, in the space of its octree.
func (s *store) boundsOf(b *box, tree *octree, node uint32) {
	var local *box
	if tree.look == 0 {
		local = &s.spaces.all[s.record(node).space].bounds
	} else {
		local = &s.looks.all[tree.look].bounds
	}
	if x, y, z, plain := s.nodes.Peek(node); plain {
		b.setMoved(local, &mgl64.Vec3{x, y, z})
		return
	}
	parentFromNode := hp.Identity().Child(s.pose(node))
	*b = local.mapped(&parentFromNode)
}

func (s *store) insert(tree *octree, node uint32) {
	var b box
	s.boundsOf(&b, tree, node)
	centre := b.centre()
	for !tree.root.reaches(&centre, 1) && tree.root.half < maxLength {
		s.raiseRoot(tree, &centre)
	}
	s.insertBelow(tree.root, node, &b)
}

func (s *store) insertBelow(c *cell, node uint32, b *box) {
	centre := b.centre()
	for c.branch {
		octant := c.octant(&centre)
		if c.children[octant] == nil {
			child := s.newCell(c.octree, c)
			child.half, child.centre = c.half/2, c.centre.Add(octantSigns(octant).Mul(c.half/2))
			c.children[octant] = child
		}
		c = c.children[octant]
	}
	*s.slotOf(c.octree, node) = slot{c.number, uint32(len(c.entries))}
	c.entries = append(s.spareEntries.roomy(c.entries), node)
	c.version = s.epoch
	s.enlarge(c, b)
	if len(c.entries) >= c.limit {
		s.split(c)
	}
}

// raiseRoot doubles the root's cube toward a point outside it.
func (s *store) raiseRoot(tree *octree, toward *mgl64.Vec3) {
	old := tree.root
	octant := old.octant(toward)
	root := s.newCell(tree, nil)
	root.branch, root.bounds = true, old.bounds
	root.half, root.centre = 2*old.half, old.centre.Add(octantSigns(octant).Mul(old.half))
	root.children[octant^7], old.parent = old, root
	tree.root = root
}

// split turns a full leaf into a branch, unless its entries are all in one spot.
func (s *store) split(c *cell) {
	var b box
	centres := emptyBox()
	for _, node := range c.entries {
		s.boundsOf(&b, c.octree, node)
		centres.include(box{b.centre(), b.centre()})
	}
	half := centres.half()
	spread := max(half[0], half[1], half[2])
	if !(spread > leastHalf && c.half > leastHalf && spread < maxLength) {
		c.limit *= 2
		return
	}
	if math.IsInf(c.half, 1) {
		// Start the cube a little below the least corner, so that a flat field is not cut through its thickness.
		c.half = 1.0625 * spread
		c.centre = centres.min.Add(mgl64.Vec3{1, 1, 1}.Mul(c.half - spread/15.9))
	}
	entries := c.entries
	c.entries, c.branch = nil, true
	for _, node := range entries {
		s.boundsOf(&b, c.octree, node)
		s.insertBelow(c, node, &b)
	}
	s.spareEntries.put(entries)
}

// move follows an entry of leaf c that has moved, turned or grown.
func (s *store) move(c *cell, node uint32) {
	var b box
	s.boundsOf(&b, c.octree, node)
	c.version = s.epoch
	if c.bounds.holds(&b) {
		return
	}
	if centre := b.centre(); !c.reaches(&centre, looseness) {
		look := c.octree.look
		s.remove(s.slotOf(c.octree, node))
		s.insert(s.octreeFor(node, look), node)
		return
	}
	s.churned(c)
	half := b.half()
	b = b.padded(min(half[0], half[1], half[2])) // room to move in, so that the next step is free
	s.enlarge(c, &b)
}

// enlarge makes c, the cells above it and their space hold b.
func (s *store) enlarge(c *cell, b *box) {
	inside := c.octree.space
	for ; c != nil; c = c.parent {
		if c.bounds.holds(b) {
			return
		}
		c.bounds.include(*b)
	}
	if !inside.bounds.holds(b) {
		inside.bounds.include(*b)
		s.markGrown(inside)
	}
}

// churned makes a leaf's bounds tight again once enough has changed to pay for it.
func (s *store) churned(c *cell) {
	if c.churn++; c.churn <= 4*len(c.entries) {
		return
	}
	var b box
	tight := emptyBox()
	for _, node := range c.entries {
		s.boundsOf(&b, c.octree, node)
		tight.include(b)
	}
	c.churn, c.bounds = 0, emptyBox()
	s.enlarge(c, &tight)
}

func (s *store) remove(from *slot) {
	if from.cell == 0 {
		return
	}
	c := s.cells.all[from.cell]
	last := len(c.entries) - 1
	c.entries[from.at] = c.entries[last]
	s.slotOf(c.octree, c.entries[last]).at = from.at
	c.entries = c.entries[:last]
	c.version = s.epoch
	*from = slot{}
	if last == 0 {
		s.prune(c)
	} else {
		s.churned(c)
	}
}

// prune frees an empty cell, and whatever that leaves empty above it.
func (s *store) prune(c *cell) {
	tree, parent := c.octree, c.parent
	s.cells.recycle(c.number)
	c.octree = nil
	if parent == nil {
		s.dropOctree(tree)
		return
	}
	parent.children[slices.Index(parent.children[:], c)] = nil
	if parent.children == [8]*cell{} {
		s.prune(parent)
		return
	}
	for c = parent; c != nil; c = c.parent {
		c.bounds = emptyBox()
		for _, child := range &c.children {
			if child != nil {
				c.bounds.include(child.bounds)
			}
		}
	}
}

func (s *store) dropOctree(tree *octree) {
	trees := tree.space.octrees
	last := len(trees) - 1
	trees[tree.position] = trees[last]
	trees[tree.position].position = tree.position
	trees[last] = nil
	tree.space.octrees = trees[:last]
	delete(s.octrees, tree.octreeKey)
	s.recent = nil
}

// reaches reports whether p is within the cell's cube, enlarged by a factor.
func (c *cell) reaches(p *mgl64.Vec3, factor float64) bool {
	reach := c.half * factor
	return !(math.Abs(p[0]-c.centre[0]) > reach || math.Abs(p[1]-c.centre[1]) > reach || math.Abs(p[2]-c.centre[2]) > reach)
}

func (c *cell) octant(p *mgl64.Vec3) (octant int) {
	for axis := range 3 {
		if p[axis] >= c.centre[axis] {
			octant |= 1 << axis
		}
	}
	return octant
}

func octantSigns(octant int) mgl64.Vec3 {
	return mgl64.Vec3{float64(octant&1*2 - 1), float64(octant&2 - 1), float64(octant&4/2 - 1)}
}
