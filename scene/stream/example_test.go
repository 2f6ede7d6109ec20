package stream_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene"
	"example.com/farplane/scene/stream"
)

var cube = assets.Cube.Mesh(0)

// dust returns a cube that is replaced by four smaller ones, down to 10 cm.
func dust(center mgl64.Vec3, size float64) *stream.Node {
	node := &stream.Node{Bounds: stream.Box{Center: center, HalfAxes: mgl64.Ident3().Mul(size / 2)}, Error: size / 3}
	node.Tiles = []stream.Tile{{Load: func(context.Context) (*stream.Content, error) {
		pose := hp.Pose{Position: center, Scale: mgl64.Vec3{size, size, size}}
		return &stream.Content{Pieces: []stream.Piece{{Mesh: cube, Pose: pose, Shared: true}}}, nil
	}}}
	if size > 0.3 {
		node.Children = func() (children []*stream.Node) {
			for _, corner := range []mgl64.Vec3{{-1, 0, -1}, {1, 0, -1}, {-1, 0, 1}, {1, 0, 1}} {
				children = append(children, dust(center.Add(corner.Mul(size/3)), size/3))
			}
			return children
		}
	}
	return node
}

func ExampleTree() {
	world := scene.New()
	tree := &stream.Tree{Roots: []*stream.Node{dust(mgl64.Vec3{0, 0, -900}, 810)}}
	if _, err := world.AddSource(tree, hp.Transform{}); err != nil {
		log.Fatal(err)
	}
	view, err := scene.NewView(world, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, height := range []float64{50_000, 10_000, 3_000} {
		world.Camera.Position = mgl64.Vec3{0, height, -899}
		world.Camera.LookAt(mgl64.Vec3{0, 0, -900}, mgl64.Vec3{0, 0, -1})
		list, err := view.Update(1280, 720)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(list.Drawn, "from", height, "m")
	}
	if err := world.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 1 from 50000 m
	// 4 from 10000 m
	// 16 from 3000 m
}
