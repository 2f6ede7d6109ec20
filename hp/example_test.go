package hp_test

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
)

// Subtract in float64, and narrow last.
func Example() {
	var tree hp.Tree
	post, _ := tree.Add(hp.Transform{}, hp.Pose{Position: mgl64.Vec3{40_000_003.25, 0, 0}})

	root := hp.Root{Position: mgl64.Vec3{40_000_000, 0, 0}}
	rootFromPost, _ := root.From(post)
	fmt.Println("rebased:", hp.Narrow(rootFromPost)[12])

	universeFromPost, _ := hp.Root{}.From(post)
	fmt.Println("plain float32:", hp.Narrow(universeFromPost)[12]-40_000_000)
	// Output:
	// rebased: 3.25
	// plain float32: 4
}

// At 4e15 m even float64 has steps of half a metre. Relatives keep their digits.
func ExampleBetween() {
	var tree hp.Tree
	ship, _ := tree.Add(hp.Transform{}, hp.Pose{Position: mgl64.Vec3{4e15, 0, 0}})
	camera, _ := tree.Add(ship, hp.Pose{Position: mgl64.Vec3{0.1, 0, 0}})
	dial, _ := tree.Add(ship, hp.Pose{Position: mgl64.Vec3{1.3, 0, 0}})

	cameraFromDial, _ := hp.Between(camera, dial)
	fmt.Printf("%.9f\n", cameraFromDial.Point(mgl64.Vec3{}).X())
	// Output: 1.200000000
}

// After a rebase, shift float32 data of your own by the map between the roots.
func ExampleRoot_FromRoot() {
	previous, current := hp.Root{}, hp.Root{Position: mgl64.Vec3{2048, 0, 0}}
	currentFromPrevious, _ := current.FromRoot(previous)
	fmt.Println(hp.NarrowPoint(&currentFromPrevious, mgl64.Vec3{2047.5, 0, 0}).M)
	// Output: [-0.5 0 0]
}

func ExampleTransform_SetParent() {
	var tree hp.Tree
	ship, _ := tree.Add(hp.Transform{}, hp.Pose{Position: mgl64.Vec3{hp.AU, 0, 0}})
	crate, _ := tree.Add(hp.Transform{}, hp.Pose{Position: mgl64.Vec3{hp.AU + 30, 0, 0}})

	_ = crate.SetParent(ship, hp.KeepUniverse)
	local, _ := crate.Local()
	fmt.Println(local.Position)
	fmt.Println(errors.Is(ship.SetParent(crate, hp.KeepLocal), hp.ErrCycle))
	// Output:
	// [30 0 0]
	// true
}

func ExampleTree_Changes() {
	var tree hp.Tree
	_, _ = tree.Add(hp.Transform{}, hp.Pose{})
	buoy, _ := tree.Add(hp.Transform{}, hp.Pose{})

	_ = buoy.SetPosition(mgl64.Vec3{0, 1, 0})
	tree.Changes(func(index uint32, what hp.Change) {
		fmt.Println(tree.At(index) == buoy, what == hp.Moved)
	})
	// Output: true true
}

func ExampleStep32() {
	for _, text := range []string{"1km", "1000km", "50000km"} {
		metres, _ := hp.ParseLength(text)
		fmt.Printf("%s: %.3g m\n", text, hp.Step32(metres))
	}
	// Output:
	// 1km: 6.1e-05 m
	// 1000km: 0.0625 m
	// 50000km: 4 m
}
