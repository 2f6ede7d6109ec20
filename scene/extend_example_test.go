package scene_test

import (
	"context"
	"fmt"
	"image/color"
	"log"
	"os"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene"
	"example.com/farplane/scene/paint"
	"example.com/farplane/scene/stream"
)

// beacon is a System that blinks over an object, for as long as that is there.
type beacon struct {
	object hp.Transform
	lit    bool
}

func (b *beacon) Step(time, _ float64) error {
	b.lit = int(time)%2 == 1
	return nil
}

func (b *beacon) Expired() bool { return !b.object.Alive() }

func (b *beacon) Paint(c *paint.Canvas) {
	if b.lit && !b.Expired() {
		brush := c.In(b.object)
		brush.Disc(mgl64.Vec3{0, 2, 0}, 0.5, color.RGBA{R: 255})
	}
}

// posts is a Source: a row of posts along X, each made only once it would cover some pixels.
type posts struct {
	spacing float64
	tiles   []stream.Tile
}

func newPosts(count int, spacing float64) *posts {
	p, mesh := &posts{spacing, make([]stream.Tile, count)}, assets.Cube.Mesh(0)
	for i := range p.tiles {
		p.tiles[i].Load = func(context.Context) (*stream.Content, error) {
			pose := hp.Pose{Position: mgl64.Vec3{float64(i) * spacing, 0, 0}}
			return &stream.Content{Pieces: []stream.Piece{{Mesh: mesh, Pose: pose, Shared: true}}}, nil
		}
	}
	return p
}

func (p *posts) Select(s *stream.Selection) error {
	for i := range p.tiles {
		box := stream.Box{Center: mgl64.Vec3{float64(i) * p.spacing, 0, 0}, HalfAxes: mgl64.Ident3().Mul(0.5)}
		if pixels := s.ErrorPixels(1, box); s.Sees(box) && pixels > s.MaxError() {
			s.Request(&p.tiles[i], pixels)
			s.Draw(&p.tiles[i])
		}
	}
	return nil
}

// fenceFormat is a Format for files that hold a count of posts and their spacing.
type fenceFormat struct{}

func (fenceFormat) Match(path string) bool { return filepath.Ext(path) == ".fence" }

func (fenceFormat) Read(_ context.Context, path string, _ assets.ReadOptions) (*scene.Layer, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var count uint16
	var spacing float64
	if _, err := fmt.Sscan(string(text), &count, &spacing); err != nil {
		return nil, fmt.Errorf("%s: %w; write a count and a spacing", path, err)
	}
	return &scene.Layer{
		Contents: scene.Contents{Max: mgl64.Vec3{float64(count) * spacing, 1, 1}},
		Add: func(w *scene.World, parent hp.Transform) error {
			_, err := w.AddSource(newPosts(int(count), spacing), parent)
			return err
		},
	}, nil
}

// This adds a System, a Source and a Format, with nothing but the public API.
func Example_extending() {
	const file = `
version: 1
camera: {position: [50000km, 1, 20]}
objects: [{name: fence, model: testdata/long.fence, position: [50000km, 0, 0]}]`
	loader := scene.Loader{Formats: []scene.Format{fenceFormat{}}}
	world, err := loader.Parse(context.Background(), "yard.yaml", []byte(file))
	if err != nil {
		log.Fatal(err)
	}
	fence, _ := world.Find("fence")
	_, err = world.AddSystem(scene.Following, &beacon{object: fence})
	if err != nil {
		log.Fatal(err)
	}

	view, err := scene.NewView(world, nil)
	if err != nil {
		log.Fatal(err)
	}
	if err := world.Step(1.5); err != nil {
		log.Fatal(err)
	}
	list, err := view.Update(1280, 720)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(world.StreamStats().Tiles, "of 10000 posts loaded,", list.Drawn, "drawn, and", len(list.Effects)/4, "light")
	if err := world.Close(); err != nil {
		log.Fatal(err)
	}
	// Output: 6 of 10000 posts loaded, 6 drawn, and 1 light
}
