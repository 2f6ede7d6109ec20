package core

import "example.com/farplane/hp"

// NodeMap keeps a value for some nodes. The zero NodeMap is ready.
type NodeMap[V any] map[hp.Transform]V

// Set stores a node's value. It also forgets a few nodes that were removed, so that those do not pile up.
func (m *NodeMap[V]) Set(node hp.Transform, value V) {
	if *m == nil {
		*m = NodeMap[V]{}
	}
	checked := 0
	for other := range *m { // from a random place
		if !other.Alive() {
			delete(*m, other)
		}
		if checked++; checked == 4 {
			break
		}
	}
	(*m)[node] = value
}
