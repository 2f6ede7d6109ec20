package scene_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
)

func Example() {
	world := scene.New()
	post, err := world.Add(scene.Object{Shape: assets.Cube, Pose: hp.Pose{Position: mgl64.Vec3{5e7 + 0.25, 1, -4}}})
	if err != nil {
		log.Fatal(err)
	}
	world.Camera.Position = mgl64.Vec3{5e7, 1, 0}

	for _, strategy := range []origin.Strategy{origin.None{}, origin.Grid{}} {
		view, err := scene.NewView(world, strategy)
		if err != nil {
			log.Fatal(err)
		}
		list, err := view.Update(1280, 720)
		if err != nil {
			log.Fatal(err)
		}
		instance, _, _ := view.Instance(post, -1)
		fmt.Println(strategy, list.Instances[instance].Offset.Sub(list.Camera.Eye.M))
	}
	// Output:
	// none [0 0 -4]
	// grid [0.25 0 -4]
}

func ExampleView_Pick() {
	world, err := scene.Parse("wall.yaml", []byte(`
version: 1
camera: {position: [3000km, 2, 0]}
objects: [{name: wall, shape: cube, position: [3000km, 2, -20.5], scale: [40, 4, 1]}]
`), assets.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	view, err := scene.NewView(world, nil)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := view.Update(1280, 720); err != nil {
		log.Fatal(err)
	}
	hit, _ := view.Pick(640, 360)
	fmt.Printf("%s at %.3f\n", world.Name(hit.Object), hit.Point)
	// Output: wall at [3000000.000 2.000 -20.000]
}
