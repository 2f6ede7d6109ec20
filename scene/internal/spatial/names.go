package spatial

import (
	"cmp"
	"container/list"
	"iter"
	"maps"
	"slices"

	"example.com/farplane/hp"
)

// names holds the nodes of each name, in the order in which they were given it.
type names struct {
	byNode map[uint32]*list.Element
	byName map[string]*list.List // of namedNode
}

type namedNode struct {
	node hp.Transform
	name string
}

// SetName names a node that has no name.
func (s *Store) SetName(node hp.Transform, name string) {
	n := &s.names
	if n.byNode == nil {
		n.byNode, n.byName = map[uint32]*list.Element{}, map[string]*list.List{}
	}
	if n.byName[name] == nil {
		n.byName[name] = list.New()
	}
	n.byNode[node.Index()] = n.byName[name].PushBack(namedNode{node, name})
}

// Name returns a node's name, or "".
func (s *Store) Name(node hp.Transform) string {
	if e := s.names.byNode[node.Index()]; e != nil {
		return e.Value.(namedNode).name
	}
	return ""
}

// Find returns the first living node that was given a name.
func (s *Store) Find(name string) (node hp.Transform, found bool) {
	for nodes := s.names.byName[name]; nodes != nil && nodes.Len() > 0; s.names.remove(node.Index()) {
		if node = nodes.Front().Value.(namedNode).node; node.Alive() {
			return node, true
		}
	}
	return hp.Transform{}, false
}

// Named yields the living nodes that have a name, in the order in which they were given it.
func (s *Store) Named(name string) iter.Seq[hp.Transform] {
	return func(yield func(hp.Transform) bool) {
		for e := cmp.Or(s.names.byName[name], list.New()).Front(); e != nil; e = e.Next() {
			if node := e.Value.(namedNode).node; node.Alive() && !yield(node) {
				return
			}
		}
	}
}

// Names returns the names in use, sorted.
func (s *Store) Names() []string { return slices.Sorted(maps.Keys(s.names.byName)) }

func (n *names) remove(node uint32) {
	e := n.byNode[node]
	if e == nil {
		return
	}
	name := e.Value.(namedNode).name
	delete(n.byNode, node)
	if n.byName[name].Remove(e); n.byName[name].Len() == 0 {
		delete(n.byName, name)
	}
}
