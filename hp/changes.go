package hp

// Change is a set of things that happened to a node itself. What happens to its
// ancestors is not a change to it.
type Change uint8

// The kinds of change.
const (
	Moved      Change = 1 << iota // its local position was set
	Reshaped                      // its local rotation, its scale or its parts were set
	Reparented                    // it has another parent
	Removed                       // it is gone, and its index is free for a new node
)

// Changes calls visit for each node that has changed since it was added or since
// the last call, in order of index, and forgets those changes. It lets one owner,
// such as a spatial index, follow the tree at a cost set by what changed.
//
// Adding is not a change, and a new node starts with none: if it takes the index
// of a removed node, that removal is no longer reported.
func (t *Tree) Changes(visit func(index uint32, what Change)) {
	for number, p := range t.pages {
		if !p.changed.Load() {
			continue
		}
		p.changed.Store(false)
		for i, what := range &p.changes {
			if what != 0 {
				p.changes[i] = 0
				visit(uint32(number*pageSize+i), what)
			}
		}
	}
}

func (t *Tree) mark(index uint32, what Change) {
	p := t.pages[index/pageSize]
	p.changes[index%pageSize] |= what
	if !p.changed.Load() {
		p.changed.Store(true)
	}
}
