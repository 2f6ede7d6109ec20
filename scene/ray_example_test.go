package scene_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/scene"
	"example.com/farplane/scene/physics"
)

func ExampleWorld_Raycast() {
	w := scene.New()
	_, err := w.Add(scene.Object{Name: "hangar", Shape: assets.Cube, Pose: hp.Pose{Position: mgl64.Vec3{5e7, 0, 0}, Scale: mgl64.Vec3{20, 20, 20}}})
	if err != nil {
		log.Fatal(err)
	}

	hit, found := w.Raycast(scene.Ray{Origin: mgl64.Vec3{5e7 + 7, 30, 0}, Direction: mgl64.Vec3{0, -1, 0}, Max: 100})
	fmt.Printf("%v: the %s, %.3f m away\n", found, w.Name(hit.Object), hit.Distance)
	// Output: true: the hangar, 20.000 m away
}

func ExampleWorld_OnContact() {
	w := scene.New()
	ring, err := w.Add(scene.Object{Shape: assets.Torus, Pose: hp.Pose{Position: mgl64.Vec3{0, 10, 0}, Scale: mgl64.Vec3{20, 20, 20}}})
	if err != nil {
		log.Fatal(err)
	}
	if err := w.AddMeshSolid(ring); err != nil {
		log.Fatal(err)
	}
	for name, x := range map[string]float64{"the ball over the hole": 0, "the ball over the rim": 9} {
		ball, err := w.Add(scene.Object{Name: name, Shape: assets.Sphere, Pose: hp.Pose{Position: mgl64.Vec3{x, 16.5, 0}}})
		if err != nil {
			log.Fatal(err)
		}
		_, err = w.AddBody(ball, physics.Body{Radius: 0.5})
		if err != nil {
			log.Fatal(err)
		}
	}

	w.OnContact(func(c scene.Contact) {
		if c.Began && c.Other == ring {
			fmt.Printf("%s hits the ring at %.0f m/s\n", w.Name(c.Body), c.Speed)
		}
	})
	if err := w.Step(1.2); err != nil {
		log.Fatal(err)
	}
	// Output: the ball over the rim hits the ring at 10 m/s
}
