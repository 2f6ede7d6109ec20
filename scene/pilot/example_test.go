package pilot_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene"
	"example.com/farplane/scene/pilot"
)

func Example() {
	world := scene.New()
	camera := pilot.Fly(world)
	camera.Speed = 100
	for range 60 {
		pilot.Steer(world, pilot.Controls{Move: mgl64.Vec3{0, 0, 1}})
		if err := world.Step(1.0 / 60); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Printf("%.0f m\n", -world.Camera.Position.Z())
	// Output: 93 m
}
