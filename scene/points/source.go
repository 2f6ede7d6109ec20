package points

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene/points/internal/octree"
	"example.com/farplane/scene/stream"
)

const (
	// A node's geometric error is this many times its spacing. The usual 16 pixels
	// of error then leave neighbouring points less than 3 pixels apart.
	errorPerSpacing = 6
	// A point is this many spacings wide, which closes nearly all the gaps between unevenly spread discs.
	widthPerSpacing = 1.8
	smallestPoint   = 1.5 // pixels
	// With fewer points than this across the whole cloud they show no surface, and discs that
	// met would hide where each point is. They are drawn as dots of a fixed size.
	fewestAcross = 50
	dotPixels    = 5
)

// Select implements [scene.Source].
func (c *Cloud) Select(s *stream.Selection) error {
	if c.index == nil {
		return errNotOpen
	}
	tree := &c.trees[c.color]
	if tree.Roots == nil {
		tree.Roots, tree.Lookahead = []*stream.Node{c.newNode(c.index.Root(), c.color)}, 1
	}
	return tree.Select(s)
}

// newNode returns a node of the index, in one colouring.
func (c *Cloud) newNode(index int32, by ColorBy) *stream.Node {
	n := &c.index.Nodes[index]
	reach := widthPerSpacing * n.Spacing / 2
	half := c.fromFile(n.Half().Add(mgl64.Vec3{reach, reach, reach}))
	node := &stream.Node{
		Bounds: stream.Box{Center: c.fromFile(n.Center()), HalfAxes: mgl64.Diag3(half)},
		Error:  errorPerSpacing * n.Spacing, Points: int64(n.Count),
		Tiles: []stream.Tile{{Load: func(ctx context.Context) (*stream.Content, error) {
			defer stream.Compute(ctx)()
			return c.load(index, by)
		}}},
	}
	if !n.Leaf() {
		node.Children = func() (children []*stream.Node) {
			for _, child := range n.Children {
				if child >= 0 {
					children = append(children, c.newNode(child, by))
				}
			}
			return children
		}
	}
	return node
}

func (c *Cloud) load(index int32, by ColorBy) (*stream.Content, error) {
	positions, attributes, err := c.index.Read(index)
	if errors.Is(err, octree.ErrDamaged) {
		c.store.discard()
		return nil, fmt.Errorf("%s: the cached index is damaged, so some detail is missing; open the file again to rebuild it", c.name)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", c.name, err)
	}
	n := &c.index.Nodes[index]
	center := c.fromFile(n.Center())
	mesh := &assets.Mesh{
		Mode: assets.Points, Positions: positions, Colors: make([]color.NRGBA, len(positions)),
		SizePixels: smallestPoint, SizeMetres: float32(widthPerSpacing * n.Spacing),
	}
	if root := &c.index.Nodes[c.index.Root()]; n.Leaf() && n.Spacing*fewestAcross > root.Max.Sub(root.Min).Len() {
		mesh.SizePixels, mesh.SizeMetres = dotPixels, 0
	}
	paint := c.palette(by)
	for i, p := range positions {
		if c.zUp {
			positions[i] = mgl32.Vec3{p[0], p[2], -p[1]}
		}
		height := center[1] + float64(positions[i][1])
		if site := c.index.Site; site != nil && by == ByHeight {
			height = site.Height(n.Center().Add(mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])}))
		}
		mesh.Colors[i] = paint(&attributes[i], height)
	}
	const attributeBytes = 6
	return &stream.Content{
		Pieces:     []stream.Piece{{Mesh: mesh, Pose: hp.Pose{Position: center}, Material: assets.Material{Unlit: true, DepthShaded: true}}},
		ExtraBytes: attributeBytes * int64(len(attributes)),
		Properties: func(_, _, point int) []stream.Property { return c.describe(&attributes[point]) },
	}, nil
}

// describe lists the values that the file has for a point.
func (c *Cloud) describe(a *octree.Attributes) (properties []stream.Property) {
	x := c.index
	if x.HasClass {
		properties = append(properties, stream.Property{Name: "class", Value: className(a.Class)})
	}
	if x.HasIntensity {
		intensity := x.Intensity[0] + (x.Intensity[1]-x.Intensity[0])*float64(a.Intensity)/65535
		digits := 4
		if x.Intensity[1] >= 100 {
			intensity, digits = mgl64.Round(intensity, 0), 6
		}
		properties = append(properties, stream.Property{Name: "intensity", Value: strconv.FormatFloat(intensity, 'g', digits, 64)})
	}
	if x.HasColor {
		properties = append(properties, stream.Property{Name: "colour", Value: fmt.Sprintf("#%x", a.Color[:])})
	}
	return properties
}
