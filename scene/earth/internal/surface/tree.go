package surface

import (
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/fetch"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene/stream"
)

// tree is the tiles of one set of layers. Its nodes are made as the camera nears them.
type tree struct {
	stream.Tree
	ground *Ground
}

type node struct {
	stream.Node
	ground  *Ground
	rect    Rect
	metrics metrics // a guess from its parent, until it has loaded
	loaded  metrics // written by Load
}

// metrics are what making a tile finds out.
type metrics struct {
	low, high float64
	error     float64 // the geometric error, in metres: 0 if its children would be no better
	spacing   float64 // the metres between the finest elevation data
}

// smallestTile is the size in metres at which tiles are no longer refined.
const smallestTile = 4

// solidTile is the size in metres that will do for collision, once a tile holds all the relief. Smaller ones only look better.
const solidTile = 128

func newTree(g *Ground) *tree {
	t := &tree{ground: g, Tree: stream.Tree{ForbidHoles: true, Lookahead: 3, Retry: fetch.Transient}}
	guess := metrics{low: g.base, high: max(g.high, g.base)}
	for _, r := range [...]Rect{{-180, -90, 0, 90}, {0, -90, 180, 90}} {
		t.Roots = g.appendNode(t.Roots, r, guess)
	}
	return t
}

// appendNode appends a new node, unless no layer reaches its rectangle.
func (g *Ground) appendNode(nodes []*stream.Node, r Rect, guess metrics) []*stream.Node {
	// The ground slopes down for one step past the edge of its data, and that step may be in the next tile.
	if reach := r.Padded(1.0 / quads); !slices.ContainsFunc(g.layers, func(l *Layer) bool { return l.Bounds.Overlaps(reach) }) {
		return nodes
	}
	n := &node{ground: g, rect: r}
	n.setMetrics(guess)
	n.Tiles = []stream.Tile{{Load: func(ctx context.Context) (content *stream.Content, err error) {
		content, n.loaded, err = g.makeTile(ctx, r)
		return content, err
	}}}
	n.Visible, n.OnLoad = n.visible, func() { n.setMetrics(n.loaded) }
	if r.Size() > smallestTile {
		n.Children = n.split
	}
	return append(nodes, &n.Node)
}

// Padded returns r, grown on each side by a part of its own size.
func (r Rect) Padded(part float64) Rect {
	x, y := (r.East-r.West)*part, (r.North-r.South)*part
	return Rect{r.West - x, r.South - y, r.East + x, r.North + y}
}

func (n *node) setMetrics(f metrics) {
	size := n.rect.Size()
	n.metrics, n.Error, n.Solid = f, f.error, size <= solidTile && size/quads <= f.spacing/2
	// The box has the axes of the tile's middle, and holds the points of its hull with room for the bulge between them.
	middle := wgs84.Geo{Lat: (n.rect.South + n.rect.North) / 2, Lon: (n.rect.West + n.rect.East) / 2}
	axes, from := mgl64.Mat3FromCols(middle.ENU()), middle.Universe()
	toLocal := axes.Transpose()
	local := hp.EmptyBox()
	for _, p := range n.rect.Hull(f.low, f.high) {
		local.Add(toLocal.Mul3x1(p.Sub(from)))
	}
	room := clearance(n.rect) + size*n.rect.bend()/256
	n.Bounds = stream.Box{
		Center:   from.Add(axes.Mul3x1(local.Center())),
		HalfAxes: axes.Mul3(mgl64.Diag3(local.Half().Add(mgl64.Vec3{room, room, room}))),
	}
}

// bend returns the radians through which the longer edges of r turn.
func (r Rect) bend() float64 { return mgl64.DegToRad(max(r.East-r.West, r.North-r.South)) }

// split makes the children that some layer reaches. Near a pole it halves only the latitudes, so that tiles stay about square and few.
func (n *node) split() (children []*stream.Node) {
	r, f, relief := n.rect, n.metrics, n.metrics.high-n.metrics.low
	guess := metrics{low: max(f.low-relief/4, n.ground.base), high: f.high + relief/4, error: f.error / 2, spacing: f.spacing}
	lat := (r.South + r.North) / 2
	for _, half := range [...]Rect{{r.West, lat, r.East, r.North}, {r.West, r.South, r.East, lat}} {
		if lon := (r.West + r.East) / 2; half.width() > 1.4*(half.North-half.South) {
			children = n.ground.appendNode(children, Rect{half.West, half.South, lon, half.North}, guess)
			half.West = lon
		}
		children = n.ground.appendNode(children, half, guess)
	}
	if children == nil { // it holds only the slope past the edge of the data, which is narrower at the next level
		blank := func(context.Context) (*stream.Content, error) { return new(stream.Content), nil }
		return []*stream.Node{{Bounds: n.Bounds, Tiles: []stream.Tile{{Load: blank}}}}
	}
	return children
}

// visible is true also of what is close and out of view, since the camera may turn to it, or stand on it.
func (n *node) visible(s *stream.Selection) bool {
	distance := s.Distance(n.Bounds)
	return distance < n.rect.Size()/8 || s.Sees(n.Bounds) && distance <= n.horizon(s.Eye())
}

// horizon returns the distance from an eye beyond which the Earth hides all of a node.
func (n *node) horizon(eye mgl64.Vec3) float64 {
	radius := wgs84.Polar + min(n.ground.base, 0) // of a ball that is inside the ground everywhere
	tangent := func(fromCenter float64) float64 { return math.Sqrt(max(fromCenter*fromCenter-radius*radius, 0)) }
	return tangent(eye.Len()) + tangent(wgs84.Equatorial+n.metrics.high+clearance(n.rect))
}
