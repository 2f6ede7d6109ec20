package hp

import "encoding/binary"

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
	if t.changed.Swap(false) {
		t.ChangesIn(0, 1, visit)
	}
}

// Changed reports whether any node has changed since Changes was last called.
func (t *Tree) Changed() bool { return t.changed.Load() }

// ChangesIn is Changes for one of several equal shares of the tree, numbered from
// 0 in order of index. Each share may be taken by its own goroutine, as long as
// nothing changes the tree meanwhile.
func (t *Tree) ChangesIn(share, shares int, visit func(index uint32, what Change)) {
	if share < 0 || share >= shares {
		return
	}
	for number := len(t.pages) * share / shares; number < len(t.pages)*(share+1)/shares; number++ {
		p := t.pages[number]
		if !p.changed.Load() {
			continue
		}
		p.changed.Store(false)
		for first := 0; first < pageSize; first += 8 {
			// Eight at a time, since most have usually not changed.
			eight := binary.LittleEndian.Uint64(p.changes[first:])
			if eight == 0 {
				continue
			}
			clear(p.changes[first : first+8])
			for index := uint32(number*pageSize + first); eight != 0; index, eight = index+1, eight>>8 {
				if what := Change(eight); what != 0 {
					visit(index, what)
				}
			}
		}
	}
}

func (t *Tree) mark(index uint32, what Change) {
	p := t.pages[index/pageSize]
	p.changes[index%pageSize] |= uint8(what)
	if !p.changed.Load() {
		p.changed.Store(true)
		t.changed.Store(true)
	}
}
