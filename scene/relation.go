package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// relation gives rootFromSpace for each space met on the way down from the top.
// Most follow from their parent's map. The ancestors of the root's anchor must
// not: going out to the top and back again would round away what is near.
type relation struct {
	nodes *hp.Tree
	line  []ancestor // the universe first, the anchor last
}

type ancestor struct {
	node         uint32
	rootFromNode hp.Affine
}

func (r *relation) reset(nodes *hp.Tree, root hp.Root) error {
	r.nodes, r.line = nodes, r.line[:0]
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
			return nil
		}
	}
}

func (r *relation) universe() *hp.Affine { return &r.line[0].rootFromNode }

// child sets out to rootFromNode for a node at the given depth, 1 being the top level.
func (r *relation) child(out, rootFromParent *hp.Affine, node uint32, depth int) {
	if depth < len(r.line) && r.line[depth].node == node {
		*out = r.line[depth].rootFromNode
	} else if x, y, z, plain := r.nodes.Peek(node); plain {
		*out = hp.Affine{Linear: rootFromParent.Linear, Offset: rootFromParent.Point(mgl64.Vec3{x, y, z})}
	} else {
		pose, _ := r.nodes.At(node).Local() // octrees hold only living nodes
		*out = rootFromParent.Child(pose)
	}
}

// start sets out to the map for the top space or for one that is apart from it,
// and returns that space's depth.
func (r *relation) start(out *hp.Affine, from *space) (depth int) {
	if from.node == 0 {
		*out = *r.universe()
		return 0
	}
	r.child(out, r.universe(), from.node, 1)
	return 1
}
