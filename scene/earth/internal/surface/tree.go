package surface

import (
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene/stream"
)

// tree is the tiles of one set of layers. Its nodes are made as the camera nears them.
type tree struct {
	ground *Ground
	roots  []*node
}

type node struct {
	stream.Tile
	ground   *Ground
	rect     Rect
	children []*node // those that some layer reaches; nil until it is first refined
	facts            // a guess from its parent, until it is known
	known    bool
	loaded   facts // written by Load
}

// facts are what making a tile finds out.
type facts struct {
	low, high float64
	error     float64 // the geometric error, in metres: 0 if its children would be no better
	spacing   float64 // the metres between the finest elevation data
	empty     bool
}

// smallestTile is the size in metres at which tiles are no longer refined.
const smallestTile = 4

// solidTile is the size in metres that will do for collision, once a tile holds all the relief. Smaller ones only look better.
const solidTile = 128

func newTree(g *Ground) *tree {
	t := &tree{ground: g}
	guess := facts{low: g.base, high: max(g.high, g.base)}
	for _, r := range [...]Rect{{-180, -90, 0, 90}, {0, -90, 180, 90}} {
		t.roots = g.appendNode(t.roots, r, 0, guess)
	}
	return t
}

// appendNode appends a new node, unless no layer reaches its rectangle.
func (g *Ground) appendNode(nodes []*node, r Rect, level int, guess facts) []*node {
	// The ground slopes down for one step past the edge of its data, and that step may be in the next tile.
	if reach := r.Padded(1.0 / quads); !slices.ContainsFunc(g.layers, func(l *Layer) bool { return l.Bounds.Overlaps(reach) }) {
		return nodes
	}
	n := &node{ground: g, rect: r}
	n.Level = level
	n.setFacts(guess)
	n.Load = func(ctx context.Context) (content *stream.Content, err error) {
		content, n.loaded, err = g.makeTile(ctx, r)
		return content, err
	}
	return append(nodes, n)
}

// Padded returns r, grown on each side by a part of its own size.
func (r Rect) Padded(part float64) Rect {
	x, y := (r.East-r.West)*part, (r.North-r.South)*part
	return Rect{r.West - x, r.South - y, r.East + x, r.North + y}
}

func (n *node) setFacts(f facts) {
	n.facts = f
	// The box has the axes of the tile's middle, and holds the net of its hull with room for the bulge between the knots.
	middle := wgs84.Geo{Lat: (n.rect.South + n.rect.North) / 2, Lon: (n.rect.West + n.rect.East) / 2}
	axes, from := mgl64.Mat3FromCols(middle.ENU()), middle.Universe()
	toLocal := axes.Transpose()
	local := hp.EmptyBox()
	for _, p := range n.rect.Hull(f.low, f.high) {
		local.Add(toLocal.Mul3x1(p.Sub(from)))
	}
	room := clearance(n.rect) + n.rect.Size()*n.rect.bend()/256
	n.Bounds = stream.Box{
		Center:   from.Add(axes.Mul3x1(local.Center())),
		HalfAxes: axes.Mul3(mgl64.Diag3(local.Half().Add(mgl64.Vec3{room, room, room}))),
	}
}

// bend returns the radians through which the longer edges of r turn.
func (r Rect) bend() float64 { return mgl64.DegToRad(max(r.East-r.West, r.North-r.South)) }

// split makes the children. Near a pole it halves only the latitudes, so that tiles stay about square and few.
func (n *node) split() {
	r, relief := n.rect, n.high-n.low
	guess := facts{low: max(n.low-relief/4, n.ground.base), high: n.high + relief/4, error: n.error / 2, spacing: n.spacing}
	lat := (r.South + r.North) / 2
	n.children = []*node{}
	for _, half := range [...]Rect{{r.West, lat, r.East, r.North}, {r.West, r.South, r.East, lat}} {
		if lon := (r.West + r.East) / 2; half.width() > 1.4*(half.North-half.South) {
			n.children = n.ground.appendNode(n.children, Rect{half.West, half.South, lon, half.North}, n.Level+1, guess)
			half.West = lon
		}
		n.children = n.ground.appendNode(n.children, half, n.Level+1, guess)
	}
}

// traversal chooses the tiles for one view. A tile is replaced only when all its children are ready, so there are no holes.
type traversal struct {
	*stream.Selection
	load    bool // ask for what is missing
	chosen  []*node
	missing int
}

// lookahead is how many levels below a loaded tile are asked for.
const lookahead = 3

func (t *traversal) visitRoots(tree *tree) {
	for _, root := range tree.roots {
		t.visit(root, 1)
	}
}

// visit chooses tiles that cover a node, and reports whether there were any.
func (t *traversal) visit(n *node, belowLoaded int) (covered bool) {
	if n.State() == stream.Loaded && !n.known {
		n.known = true
		n.setFacts(n.loaded)
	}
	// What is close is refined also out of view, since the camera may turn to it, or stand on it.
	size := n.rect.Size()
	wanted := t.Sees(n.Bounds) && !t.belowHorizon(n) || t.Distance(n.Bounds) < size/8
	if t.load {
		t.request(n, wanted)
	}
	loaded := n.State() == stream.Loaded
	if loaded {
		belowLoaded = 0
	}
	enough := t.Solid && size <= solidTile && size/quads <= n.spacing/2
	if wanted && !enough && belowLoaded < lookahead && n.State() != stream.Failed && size > smallestTile && t.ErrorPixels(n.error, n.Bounds) > t.MaxError() {
		if n.children == nil {
			n.split()
		}
		first := len(t.chosen)
		covered = true
		for _, child := range n.children {
			covered = t.visit(child, belowLoaded+1) && covered
		}
		if covered {
			return true
		}
		t.chosen = t.chosen[:first]
	}
	if loaded {
		t.chosen = append(t.chosen, n)
	}
	return loaded
}

func (t *traversal) request(n *node, wanted bool) {
	priority := t.ErrorPixels(n.rect.Size()/quads, n.Bounds)
	if !wanted {
		priority /= 16
	}
	switch t.Request(&n.Tile, priority) {
	case stream.Loading:
		t.missing++
	case stream.Failed:
		t.Warn(n.Err().Error())
	}
}

// belowHorizon reports whether the Earth hides all of a node.
func (t *traversal) belowHorizon(n *node) bool {
	radius := wgs84.Polar + min(n.ground.base, 0) // of a ball that is inside the ground everywhere
	horizon := func(fromCenter float64) float64 { return math.Sqrt(max(fromCenter*fromCenter-radius*radius, 0)) }
	return t.Distance(n.Bounds) > horizon(t.Eye().Len())+horizon(wgs84.Equatorial+n.high+clearance(n.rect))
}

// prune forgets the nodes below which nothing is loaded. With all, it first unloads what no view holds.
// It reports whether nothing is left.
func (t *tree) prune(all bool) (unloaded bool) { return pruneEach(t.roots, all) }

func pruneEach(nodes []*node, all bool) (unloaded bool) {
	unloaded = true
	for _, n := range nodes {
		unloaded = n.prune(all) && unloaded
	}
	return unloaded
}

func (n *node) prune(all bool) (unloaded bool) {
	if unloaded = pruneEach(n.children, all); unloaded {
		n.children = nil
	}
	if all || n.State() == stream.Failed {
		n.Unload()
	}
	return unloaded && n.State() == stream.Unloaded
}
