package stream

// AwaitWorkers returns when the workers have done all that they may before the next selection.
func (l *Loader) AwaitWorkers() { l.workers.running.Wait() }

// Nodes counts the nodes that a tree with no subtrees remembers.
func (t *Tree) Nodes() int { return countNodes(t.Roots) }

func countNodes(nodes []*Node) (count int) {
	for _, n := range nodes {
		count += 1 + countNodes(n.children)
	}
	return count
}
