package spatial

// octreeFor returns the octree that a node belongs in.
func (s *Store) octreeFor(node, primitive uint32) *octree {
	return s.octreeAt(octreeKey{s.spaceOf(s.Nodes.At(node).Parent().Index()), primitive, primitive != spacesOctree && s.mirrored(node)})
}

// octreeAt returns the octree with a key, making it if need be.
func (s *Store) octreeAt(key octreeKey) *octree {
	if s.recent == nil || s.recent.octreeKey != key {
		if s.recent = s.octrees[key]; s.recent == nil {
			s.recent = s.newOctree(key)
		}
	}
	return s.recent
}

func (s *Store) newOctree(key octreeKey) *octree {
	number, tree := s.trees.reuse()
	inside := key.space
	*tree = octree{octreeKey: key, number: number, position: len(inside.octrees)}
	tree.root, s.octrees[key] = s.newOctant(tree, nil), tree
	if key.primitive == indexOctree {
		inside.index = tree
		return tree
	}
	if l := s.primitives.all[key.primitive]; l != nil {
		tree.inPrimitive, l.trees = len(l.trees), append(l.trees, tree)
	}
	if inside.octrees = append(inside.octrees, tree); !inside.indexed && len(inside.octrees) > manyOctrees {
		inside.indexed = true
		for _, other := range inside.octrees {
			s.markTreeGrown(other)
		}
	}
	return tree
}

func (s *Store) dropOctree(tree *octree) {
	inside := tree.space
	if tree.primitive == indexOctree {
		inside.index = nil
	} else {
		s.remove(&tree.slot)
		inside.octrees = without(inside.octrees, tree.position, func(other *octree) *int { return &other.position })
		if l := s.primitives.all[tree.primitive]; l != nil {
			l.trees = without(l.trees, tree.inPrimitive, func(other *octree) *int { return &other.inPrimitive })
		}
	}
	delete(s.octrees, tree.octreeKey)
	s.trees.recycle(tree.number)
	*tree, s.recent = octree{}, nil
}

func (s *Store) markTreeGrown(tree *octree) {
	if !tree.grown {
		tree.grown = true
		s.grownTrees = append(s.grownTrees, tree)
	}
}

// indexGrownTrees makes or moves the entry of each grown octree in its space's index.
func (s *Store) indexGrownTrees() {
	for _, tree := range s.grownTrees {
		if !tree.grown { // it was dropped
			continue
		}
		if tree.grown = false; tree.slot.octant != 0 {
			s.move(s.octants.all[tree.slot.octant], tree.number)
		} else {
			s.insert(s.octreeAt(octreeKey{space: tree.space, primitive: indexOctree}), tree.number)
		}
	}
	s.grownTrees = s.grownTrees[:0]
}

// roots returns the octrees that a search of a space starts from. It may use one as storage.
func (inside *space) roots(one *[1]*octree) []*octree {
	if inside.index == nil {
		return inside.octrees
	}
	one[0] = inside.index
	return one[:]
}
