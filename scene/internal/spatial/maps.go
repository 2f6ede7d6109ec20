package spatial

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// spaceMaps gives rootFromSpace for each space met on the way down from the top.
// Most follow from their parent's map. The ancestors of the root's anchor must
// not: going out to the top and back again would round away what is near.
type spaceMaps struct {
	nodes *hp.Tree
	root  hp.Root
	line  []ancestor // the universe first, the anchor last

	// The parent of the space that was last started from; siblings tend to follow each other.
	parent      ancestor
	parentDepth int
}

type ancestor struct {
	node         uint32
	rootFromNode hp.Affine
}

func (r *spaceMaps) reset(nodes *hp.Tree, root hp.Root) error {
	r.nodes, r.root, r.line = nodes, root, r.line[:0]
	if root.Anchor != nodes.At(root.Anchor.Index()) {
		return hp.ErrStale
	}
	for n := root.Anchor; ; n = n.Parent() {
		rootFromNode, err := root.From(n)
		if err != nil {
			return err
		}
		r.line = append(r.line, ancestor{n.Index(), rootFromNode})
		if n == (hp.Transform{}) {
			slices.Reverse(r.line)
			r.parent, r.parentDepth = r.line[0], 0
			return nil
		}
	}
}

func (r *spaceMaps) universe() *hp.Affine { return &r.line[0].rootFromNode }

// child sets out to rootFromNode for a node at the given depth, 1 being the top level.
func (r *spaceMaps) child(out, rootFromParent *hp.Affine, node uint32, depth int) {
	if depth < len(r.line) && r.line[depth].node == node {
		*out = r.line[depth].rootFromNode
	} else if x, y, z, plain := r.nodes.Peek(node); plain {
		*out = hp.Affine{Linear: rootFromParent.Linear, Offset: rootFromParent.Point(mgl64.Vec3{x, y, z})}
	} else {
		pose, _ := r.nodes.At(node).Local() // octrees hold only living nodes
		*out = rootFromParent.Child(pose)
	}
}

// start sets out to the map for the universe or for a detached space, and returns that space's depth.
func (r *spaceMaps) start(out *hp.Affine, from hp.Transform) (depth int) {
	if from == (hp.Transform{}) {
		*out = *r.universe()
		return 0
	}
	if parent := from.Parent(); parent.Index() != r.parent.node {
		rootFromParent, _ := r.root.From(parent) // reset has checked the root
		r.parent, r.parentDepth = ancestor{parent.Index(), rootFromParent}, 0
		for ; parent != (hp.Transform{}); parent = parent.Parent() {
			r.parentDepth++
		}
	}
	r.child(out, &r.parent.rootFromNode, from.Index(), r.parentDepth+1)
	return r.parentDepth + 1
}
