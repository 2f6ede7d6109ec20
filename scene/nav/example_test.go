package nav_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene/nav"
)

func Example() {
	// Two corridors that meet in an L.
	mesh, err := nav.NewMesh([]mgl64.Vec3{
		{0, 0, 0}, {10, 0, 0}, {10, 0, 2}, {0, 0, 2},
		{8, 0, 2}, {10, 0, 10}, {8, 0, 10},
	}, [][]int{{0, 1, 2, 3}, {4, 2, 5, 6}})
	if err != nil {
		log.Fatal(err)
	}
	goals := []mgl64.Vec3{{1, 0, 1}, {9, 0, 9}}
	path, err := mesh.Path(nil, goals[0], goals[1])
	if err != nil {
		log.Fatal(err)
	}
	guard, err := nav.NewAgent(mesh, goals, 1.4)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f\n", path)
	fmt.Printf("%.1f\n", guard.At(7).Position)
	// Output:
	// [[1.0 0.0 1.0] [8.0 0.0 2.0] [9.0 0.0 9.0]]
	// [8.4 0.0 4.7]
}
