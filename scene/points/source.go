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

// node is the state of a node of the index.
type node struct {
	tiles [ByClass + 1]*stream.Tile // for each colouring, made when it is first wanted
}

// Select implements [scene.Source].
func (c *Cloud) Select(s *stream.Selection) error {
	root := c.index.Root()
	if tile := c.tile(root, 0); c.request(s, tile, 1e9) == stream.Loaded && s.Sees(tile.Bounds) {
		c.refine(s, root, tile)
	}
	return nil
}

// refine draws a loaded node, or its children in its place once all those in view have loaded.
func (c *Cloud) refine(s *stream.Selection, index int32, tile *stream.Tile) {
	n := &c.index.Nodes[index]
	pixels := s.ErrorPixels(errorPerSpacing*n.Spacing, tile.Bounds)
	if n.Leaf() || pixels <= s.MaxError() {
		s.Draw(tile)
		return
	}
	var inView [len(n.Children)]*stream.Tile
	ready := true
	for i, child := range n.Children {
		if child < 0 {
			break
		}
		if t := c.tile(child, tile.Level+1); s.Sees(t.Bounds) {
			inView[i], ready = t, c.request(s, t, pixels) == stream.Loaded && ready
		} else {
			s.Prefetch(t, -1/pixels) // to be ready when the camera turns
		}
	}
	if !ready {
		s.Draw(tile)
		return
	}
	for i, t := range inView {
		if t != nil {
			c.refine(s, n.Children[i], t)
		}
	}
}

func (c *Cloud) request(s *stream.Selection, t *stream.Tile, priority float64) stream.State {
	state := s.Request(t, priority)
	if state == stream.Failed {
		s.Warn(t.Err().Error())
	}
	return state
}

func (c *Cloud) tile(index int32, level int) *stream.Tile {
	slot := &c.nodes[index].tiles[c.color]
	if *slot == nil {
		n, by := &c.index.Nodes[index], c.color
		reach := widthPerSpacing * n.Spacing / 2
		half := c.fromFile(n.Max.Sub(n.Min).Mul(0.5).Add(mgl64.Vec3{reach, reach, reach}))
		*slot = &stream.Tile{
			Level: level, Bounds: stream.Box{Center: c.fromFile(n.Center()), HalfAxes: mgl64.Diag3(half)},
			Load: func(ctx context.Context) (*stream.Content, error) {
				defer stream.Compute(ctx)()
				return c.load(index, by)
			},
		}
	}
	return *slot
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
		Extra:      attributeBytes * int64(len(attributes)),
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
