package scene_test

import (
	"fmt"
	"log"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
	"example.com/farplane/scene/physics"
)

func ExampleWorld_AddZone() {
	w := scene.New()
	w.Environment.Ground = scene.NoGround
	ship, err := w.Add(scene.Object{Name: "ship"})
	if err != nil {
		log.Fatal(err)
	}
	deck, err := w.Add(scene.Object{Parent: ship, Shape: assets.Cube, Pose: hp.Pose{Position: mgl64.Vec3{0, -0.5, 0}, Scale: mgl64.Vec3{20, 1, 20}}})
	if err != nil {
		log.Fatal(err)
	}

	if err := w.Animate(ship, physics.Motion{Velocity: mgl64.Vec3{0, 0, -2000}}); err != nil {
		log.Fatal(err)
	}
	if err := w.AddZone(ship, scene.Zone{Radius: 12, Gravity: mgl64.Vec3{0, -9.81, 0}}); err != nil {
		log.Fatal(err)
	}
	if err := w.AddSolid(deck); err != nil {
		log.Fatal(err)
	}
	player, err := w.AddPlayer()
	if err != nil {
		log.Fatal(err)
	}
	player.Move(0, 0, 2, false)
	if err := w.Step(1); err != nil {
		log.Fatal(err)
	}

	var at scene.Whereabouts
	w.Whereabouts(&at)
	fmt.Printf("%v: %.0f m/s, and %.0f m/s in the universe\n", at.Zones, at.ZoneSpeed, at.UniverseSpeed)
	// Output: [ship]: 2 m/s, and 2002 m/s in the universe
}

// patternFromRoot maps root-relative metres to repeats of a pattern that is fixed to a space.
func patternFromRoot(space, root hp.Root, period float64) (mgl32.Mat4, error) {
	spaceFromRoot, err := space.FromRoot(root)
	phase := spaceFromRoot.Point(mgl64.Vec3{})
	for axis := range phase {
		phase[axis] = math.Mod(phase[axis], period) / period // in float64, before narrowing
	}
	return hp.Narrow(hp.Affine{Linear: spaceFromRoot.Linear.Mul(1 / period), Offset: phase}), err
}

// A stripe that repeats every 3 m stays where it is, 10,000 km out, while the root moves and turns.
func Example_ownShader() {
	w := scene.New()
	view, err := scene.NewView(w, origin.Player{})
	if err != nil {
		log.Fatal(err)
	}
	for _, x := range []float64{9_999_990, 10_000_020} {
		w.Camera.Position = mgl64.Vec3{x, 2, 5}
		w.Camera.LookAt(mgl64.Vec3{10_000_001.5, 0, 0}, mgl64.Vec3{0, 1, 0})
		if err := w.Step(262_145); err != nil {
			log.Fatal(err)
		}
		_, err := view.Update(640, 360)
		if err != nil {
			log.Fatal(err)
		}

		uniform, err := patternFromRoot(hp.Root{Position: w.Datum()}, view.Frame().Root(), 3)
		if err != nil {
			log.Fatal(err)
		}
		cycle := float32(math.Mod(w.Time(), 8) / 8)

		// What the shader does, in float32.
		posRoot, err := view.Frame().Root().Narrow(mgl64.Vec3{10_000_001.5, 0, 0})
		if err != nil {
			log.Fatal(err)
		}
		u := float64(uniform.Mul4x1(posRoot.M.Vec4(1)).X())
		fmt.Printf("u %.4f, cycle %v\n", u-math.Floor(u), cycle)
	}
	// Output:
	// u 0.8333, cycle 0.125
	// u 0.8333, cycle 0.25
}
