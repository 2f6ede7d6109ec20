package spatial

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/geom"
)

// octree is a loose octree of the children of one space that share a primitive. An
// entry goes to the leaf whose cube holds its centre, and stays there until it
// has strayed well outside, so most moves only touch that leaf.
type octree struct {
	octreeKey
	root        *octant
	position    int // in space.octrees
	inPrimitive int // in Primitive.trees
	number      uint32
	slot        slot // its entry in its space's index
	grown       bool
}

type octreeKey struct {
	space     *space
	primitive uint32 // or spacesOctree, or indexOctree
	mirrored  bool
}

// Two kinds of octree hold no objects, and have these in place of a primitive.
const (
	spacesOctree = 0              // its entries are nodes, standing for their spaces
	indexOctree  = math.MaxUint32 // its entries are the numbers of the space's other octrees
)

const (
	manyOctrees = 64   // a space with more than this indexes them
	leafSize    = 128  // a leaf with this many entries is split
	leastHalf   = 1e-3 // metres; no cube is split below this
	looseness   = 1.5  // how many half-widths from the centre of its cube an entry may stray
)

// octant is a leaf of an octree, or a branch with up to eight children.
type octant struct {
	bounds   hp.Box // of all entries below it; may be larger than it need be
	version  uint64 // the store's epoch when the entries of a leaf last changed
	number   uint32
	octree   *octree
	entries  []uint32 // node indexes
	branch   bool
	churn    int // moves and removals since the bounds were last made tight
	limit    int // the count of entries at which to try a split
	center   mgl64.Vec3
	half     float64 // of its cube; +Inf for a leaf that is the whole tree
	parent   *octant
	children [8]*octant
}

// slot says where an entry is. The zero slot is nowhere.
type slot struct{ octant, at uint32 }

func (s *Store) newOctant(tree *octree, parent *octant) *octant {
	number, c := s.octants.reuse()
	*c = octant{
		bounds: hp.EmptyBox(), version: s.epoch, number: number, octree: tree,
		entries: c.entries[:0], limit: leafSize, half: math.Inf(1), parent: parent,
	}
	return c
}

func (s *Store) slotOf(tree *octree, node uint32) *slot {
	switch tree.primitive {
	case indexOctree:
		return &s.trees.all[node].slot
	case spacesOctree:
		return &s.spaces.all[s.record(node).space].slot
	}
	return &s.record(node).slot
}

// boundsOf sets b to the bounds of an entry, in the space of its octree.
func (s *Store) boundsOf(b *hp.Box, tree *octree, node uint32) {
	var local *hp.Box
	var padded hp.Box
	switch tree.primitive {
	case indexOctree:
		*b = s.trees.all[node].root.bounds
		return
	case spacesOctree:
		local = &s.spaces.all[s.record(node).space].bounds
	default:
		primitive := s.primitives.all[tree.primitive]
		if local = &primitive.Bounds; primitive.margin > 0 {
			padded = primitive.drawnBounds()
			local = &padded
		}
	}
	if x, y, z, plain := s.Nodes.Peek(node); plain {
		b.SetMoved(local, &mgl64.Vec3{x, y, z})
		return
	}
	parentFromNode := hp.Identity().Child(s.Pose(node))
	*b = local.Mapped(&parentFromNode)
}

func (s *Store) insert(tree *octree, node uint32) {
	var b hp.Box
	s.boundsOf(&b, tree, node)
	center := centerOf(&b)
	for !tree.root.reaches(&center, 1) && tree.root.half < geom.MaxLength {
		s.raiseRoot(tree, &center)
	}
	s.insertBelow(tree.root, node, &b)
}

func (s *Store) insertBelow(c *octant, node uint32, b *hp.Box) {
	center := centerOf(b)
	for c.branch {
		octant := c.childToward(&center)
		if c.children[octant] == nil {
			child := s.newOctant(c.octree, c)
			child.half, child.center = c.half/2, c.center.Add(octantSigns(octant).Mul(c.half/2))
			c.children[octant] = child
		}
		c = c.children[octant]
	}
	*s.slotOf(c.octree, node) = slot{c.number, uint32(len(c.entries))}
	c.entries = append(s.spareEntries.withRoom(c.entries), node)
	c.version = s.epoch
	s.enlarge(c, b)
	if len(c.entries) >= c.limit {
		s.split(c)
	}
}

// raiseRoot doubles the root's cube toward a point outside it.
func (s *Store) raiseRoot(tree *octree, toward *mgl64.Vec3) {
	old := tree.root
	octant := old.childToward(toward)
	root := s.newOctant(tree, nil)
	root.branch, root.bounds = true, old.bounds
	root.half, root.center = 2*old.half, old.center.Add(octantSigns(octant).Mul(old.half))
	root.children[octant^7], old.parent = old, root
	tree.root = root
}

// split turns a full leaf into a branch, unless its entries are all in one spot.
func (s *Store) split(c *octant) {
	var b hp.Box
	centers := hp.EmptyBox()
	for _, node := range c.entries {
		s.boundsOf(&b, c.octree, node)
		centers.Add(centerOf(&b))
	}
	half := centers.Half()
	spread := max(half[0], half[1], half[2])
	if !(spread > leastHalf && c.half > leastHalf && spread < geom.MaxLength) {
		c.limit *= 2
		return
	}
	if math.IsInf(c.half, 1) {
		// Start the cube a little below the least corner, so that a flat field is not cut through its thickness.
		c.half = 1.0625 * spread
		c.center = centers.Min.Add(mgl64.Vec3{1, 1, 1}.Mul(c.half - spread/15.9))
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
func (s *Store) move(c *octant, node uint32) {
	var b hp.Box
	s.boundsOf(&b, c.octree, node)
	c.version = s.epoch
	if c.bounds.Holds(&b) {
		return
	}
	if center := centerOf(&b); !c.reaches(&center, looseness) {
		key := c.octree.octreeKey
		s.remove(s.slotOf(c.octree, node))
		s.insert(s.octreeAt(key), node)
		return
	}
	s.noteChurn(c)
	half := b.Half()
	b = b.Padded(min(half[0], half[1], half[2])) // room to move in, so that the next step is free
	s.enlarge(c, &b)
}

// enlarge makes c, the octants above it and their space hold b.
func (s *Store) enlarge(c *octant, b *hp.Box) {
	tree := c.octree
	inside := tree.space
	for ; c != nil; c = c.parent {
		if c.bounds.Holds(b) {
			return
		}
		c.bounds.Include(*b)
	}
	if tree.primitive == indexOctree {
		return
	}
	if inside.indexed {
		s.markTreeGrown(tree)
	}
	if !inside.bounds.Holds(b) {
		inside.bounds.Include(*b)
		s.markGrown(inside)
	}
}

// noteChurn makes a leaf's bounds tight again once enough has changed to pay for it.
func (s *Store) noteChurn(c *octant) {
	if c.churn++; c.churn <= 4*len(c.entries) {
		return
	}
	var b hp.Box
	tight := hp.EmptyBox()
	for _, node := range c.entries {
		s.boundsOf(&b, c.octree, node)
		tight.Include(b)
	}
	c.churn, c.bounds = 0, hp.EmptyBox()
	s.enlarge(c, &tight)
}

func (s *Store) remove(from *slot) {
	if from.octant == 0 {
		return
	}
	c := s.octants.all[from.octant]
	last := len(c.entries) - 1
	c.entries[from.at] = c.entries[last]
	s.slotOf(c.octree, c.entries[last]).at = from.at
	c.entries = c.entries[:last]
	c.version = s.epoch
	*from = slot{}
	if last == 0 {
		s.prune(c)
	} else {
		s.noteChurn(c)
	}
}

// prune frees an empty octant, and whatever that leaves empty above it.
func (s *Store) prune(c *octant) {
	tree, parent := c.octree, c.parent
	s.octants.recycle(c.number)
	c.octree = nil
	if parent == nil {
		s.dropOctree(tree)
		return
	}
	parent.children[slices.Index(parent.children[:], c)] = nil
	if parent.children == [8]*octant{} {
		s.prune(parent)
		return
	}
	for c = parent; c != nil; c = c.parent {
		c.bounds = hp.EmptyBox()
		for _, child := range &c.children {
			if child != nil {
				c.bounds.Include(child.bounds)
			}
		}
	}
}

// reaches reports whether p is within the octant's cube, enlarged by a factor.
func (c *octant) reaches(p *mgl64.Vec3, factor float64) bool {
	reach := c.half * factor
	return !(math.Abs(p[0]-c.center[0]) > reach || math.Abs(p[1]-c.center[1]) > reach || math.Abs(p[2]-c.center[2]) > reach)
}

func (c *octant) childToward(p *mgl64.Vec3) (octant int) {
	for axis := range 3 {
		if p[axis] >= c.center[axis] {
			octant |= 1 << axis
		}
	}
	return octant
}

func octantSigns(octant int) mgl64.Vec3 {
	return mgl64.Vec3{float64(octant&1*2 - 1), float64(octant&2 - 1), float64(octant&4/2 - 1)}
}

func (c *octant) appendEntries(to []uint32) []uint32 {
	to = append(to, c.entries...)
	for _, child := range &c.children {
		if child != nil {
			to = child.appendEntries(to)
		}
	}
	return to
}

// centerOf is b.Center, without the copy of the box, which shows in the time that it takes to add objects.
func centerOf(b *hp.Box) mgl64.Vec3 {
	return mgl64.Vec3{(b.Min[0] + b.Max[0]) / 2, (b.Min[1] + b.Max[1]) / 2, (b.Min[2] + b.Max[2]) / 2}
}
