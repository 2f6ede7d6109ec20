package bvh

import (
	"slices"

	"example.com/farplane/hp"
)

// Tree finds items by their boxes. Items are numbered from 0. The zero Tree is empty.
// Any number of goroutines may query a tree that is not being changed.
type Tree struct{ tree[float64] }

// Build makes the tree anew over n items, with the surface area heuristic. It reuses the tree's memory.
func (t *Tree) Build(n int, box func(item int) hp.Box) {
	t.build(n, func(item int) bounds[float64] { return boundsFrom(box(item)) })
}

// Update is Build for items that have moved. It only refits the boxes while the
// number of items is the same and queries have not become much slower.
func (t *Tree) Update(n int, box func(item int) hp.Box) {
	t.update(n, func(item int) bounds[float64] { return boundsFrom(box(item)) })
}

type tree[F float] struct {
	nodes []node[F] // the root first, and children after their parent
	items []uint32  // in the order of the leaves
	cost  float64   // totalArea, when it was built
	refs  []ref[F]  // scratch space for building
}

// node is a leaf of count items from first on or, with no count, the parent of nodes first and first+1.
type node[F float] struct {
	bounds[F]
	first, count uint32
}

type ref[F float] struct {
	bounds[F]
	item uint32
}

const (
	leafSize = 4
	binCount = 12
	// Below sahDepth nodes are cut in half by count, so no tree is deeper than maxDepth.
	sahDepth = 32
	maxDepth = 64
)

func (t *tree[F]) build(n int, boundsAt func(item int) bounds[F]) {
	t.nodes, t.items, t.refs = t.nodes[:0], t.items[:0], slices.Grow(t.refs[:0], n)
	if n == 0 {
		return
	}
	for i := range n {
		t.refs = append(t.refs, ref[F]{boundsAt(i), uint32(i)})
	}
	t.nodes = append(slices.Grow(t.nodes, 1+2*n/3), node[F]{bounds: boundsOf(t.refs), count: uint32(n)})
	t.split(0, 0)
	t.items = slices.Grow(t.items, n)
	for i := range t.refs {
		t.items = append(t.items, t.refs[i].item)
	}
	t.cost = t.totalArea()
}

func (t *tree[F]) update(n int, boundsAt func(item int) bounds[F]) {
	if n != len(t.items) {
		t.build(n, boundsAt)
		return
	}
	for i := len(t.nodes) - 1; i >= 0; i-- {
		at := &t.nodes[i]
		if at.count == 0 {
			at.bounds = t.nodes[at.first].bounds
			at.add(&t.nodes[at.first+1].bounds)
			continue
		}
		at.bounds = emptyBounds[F]()
		for _, item := range t.items[at.first : at.first+at.count] {
			b := boundsAt(int(item))
			at.add(&b)
		}
	}
	if n > leafSize && !(t.totalArea() <= 1.25*t.cost) {
		t.build(n, boundsAt)
	}
}

// Trim frees the memory that only the next Build would use.
func (t *tree[F]) Trim() { t.refs = nil }

// Bounds returns the box around all items.
func (t *tree[F]) Bounds() hp.Box {
	if len(t.nodes) == 0 {
		return hp.EmptyBox()
	}
	return t.nodes[0].box()
}

// totalArea is in proportion to the work of a query.
func (t *tree[F]) totalArea() float64 {
	var all float64
	for i := range t.nodes {
		all += t.nodes[i].area()
	}
	return all
}

func boundsOf[F float](refs []ref[F]) bounds[F] {
	b := emptyBounds[F]()
	for i := range refs {
		b.add(&refs[i].bounds)
	}
	return b
}

// split divides a leaf until its parts are small enough.
func (t *tree[F]) split(index, depth int) {
	first, count := t.nodes[index].first, t.nodes[index].count
	if count <= leafSize {
		return
	}
	refs := t.refs[first : first+count]
	var left, right bounds[F]
	n := 0
	if depth < sahDepth {
		n, left, right = partition(refs)
	}
	if n == 0 {
		n = len(refs) / 2
		left, right = boundsOf(refs[:n]), boundsOf(refs[n:])
	}
	children := len(t.nodes)
	t.nodes = append(t.nodes, node[F]{left, first, uint32(n)}, node[F]{right, first + uint32(n), count - uint32(n)})
	t.nodes[index].first, t.nodes[index].count = uint32(children), 0
	t.split(children, depth+1)
	t.split(children+1, depth+1)
}

// binning sorts boxes into equal slices of one axis, by their centres.
type binning struct {
	axis       int
	low, scale float64
}

// widestAxis returns the bins along the axis on which the centres are most spread.
func widestAxis[F float](refs []ref[F]) (b binning, found bool) {
	centers := emptyBounds[F]() // doubled
	for i := range refs {
		r := &refs[i]
		centers.addPoint(&[3]F{r.Min[0] + r.Max[0], r.Min[1] + r.Max[1], r.Min[2] + r.Max[2]})
	}
	widest := 0.0
	for axis := range 3 {
		if width := float64(centers.Max[axis]) - float64(centers.Min[axis]); width > widest {
			widest, b = width, binning{axis, float64(centers.Min[axis]), binCount / width}
		}
	}
	return b, widest > 0
}

func (r *ref[F]) bin(b *binning) int {
	at := (float64(r.Min[b.axis]+r.Max[b.axis]) - b.low) * b.scale
	if !(at < binCount) {
		return binCount - 1
	}
	return int(at)
}

// partition puts first the n refs that are best kept apart from the rest. It returns 0 if none are.
func partition[F float](refs []ref[F]) (n int, left, right bounds[F]) {
	by, found := widestAxis(refs)
	if !found {
		return 0, left, right
	}
	var bins, above [binCount]bounds[F]
	var counts [binCount]int
	below := emptyBounds[F]()
	for i := range bins {
		bins[i] = below
	}
	for i := range refs {
		k := refs[i].bin(&by)
		bins[k].add(&refs[i].bounds)
		counts[k]++
	}
	above[binCount-1] = bins[binCount-1]
	for k := binCount - 2; k > 0; k-- {
		above[k] = above[k+1]
		above[k].add(&bins[k])
	}
	last, least, count := 0, 0.0, 0
	for k := range binCount - 1 {
		if count += counts[k]; counts[k] == 0 || count == len(refs) {
			continue
		}
		below.add(&bins[k])
		if cost := below.area()*float64(count) + above[k+1].area()*float64(len(refs)-count); n == 0 || cost < least {
			last, least, n, left, right = k, cost, count, below, above[k+1]
		}
	}
	for i, j := 0, n; i < n; i++ {
		if refs[i].bin(&by) > last {
			for refs[j].bin(&by) > last {
				j++
			}
			refs[i], refs[j] = refs[j], refs[i]
			j++
		}
	}
	return n, left, right
}
