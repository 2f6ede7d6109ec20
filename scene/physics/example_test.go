package physics_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene/physics"
)

// A crate is thrown off the deck of a fast ship, 50,000 km out.
func Example() {
	const ship = 1
	zones, err := physics.NewZones([]physics.Zone{
		physics.World: {Name: "space"},
		ship: {
			Name:    "ship",
			Motion:  physics.Motion{Position: mgl64.Vec3{5e7, 0, 0}, Velocity: mgl64.Vec3{2000, 0, 0}},
			Size:    mgl64.Vec3{20, 10, 20},
			Gravity: mgl64.Vec3{0, -9.81, 0},
			Boxes:   []physics.Box{{Center: mgl64.Vec3{0, -0.5, 0}, Size: mgl64.Vec3{20, 1, 20}}},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	sim, err := physics.New(zones, 0)
	if err != nil {
		log.Fatal(err)
	}

	throw := physics.State{Zone: ship, Time: 0}
	throw.Position, throw.Velocity = mgl64.Vec3{0, 1.5, 0}, mgl64.Vec3{12, 5, 0}
	crate, err := sim.Add(physics.Body{Radius: 0.25, Friction: 0.6, Rolling: 0.5, Cube: true}, throw)
	if err != nil {
		log.Fatal(err)
	}
	for _, now := range []float64{0.5, 1} {
		sim.Step(now) // with a window, sim.Follow(now)
		s, _ := sim.At(crate, now)
		fmt.Printf("%s: %.0f m/s\n", zones.Zone(s.Zone).Name, s.Velocity.X())
	}
	sim.Close()
	// Output:
	// ship: 12 m/s
	// space: 2012 m/s
}

func ExampleMotion() {
	lift := physics.Motion{Swing: physics.Swing{Offset: mgl64.Vec3{0, 3, 0}, Period: 8}}
	const week = 7 * 24 * 3600
	fmt.Printf("%.6f m\n", lift.At(week+2).Position.Y())
	// Output: 3.000000 m
}
