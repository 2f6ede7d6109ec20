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

func orStop(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleWorld_AddZone() {
	w := scene.New()
	w.Environment.Ground = scene.NoGround
	ship, err := w.Add(scene.Object{Name: "ship"})
	orStop(err)
	deck, err := w.Add(scene.Object{Parent: ship, Shape: assets.Cube, Pose: hp.Pose{Position: mgl64.Vec3{0, -0.5, 0}, Scale: mgl64.Vec3{20, 1, 20}}})
	orStop(err)

	orStop(w.Animate(ship, physics.Motion{Velocity: mgl64.Vec3{0, 0, -2000}}))
	orStop(w.AddZone(ship, scene.Zone{Radius: 12, Gravity: mgl64.Vec3{0, -9.81, 0}}))
	orStop(w.AddSolid(deck))
	player, err := w.AddPlayer()
	orStop(err)
	player.Move(0, 0, 2, false)
	orStop(w.Step(1))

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
	orStop(err)
	for _, x := range []float64{9_999_990, 10_000_020} {
		w.Camera.Position = mgl64.Vec3{x, 2, 5}
		w.Camera.LookAt(mgl64.Vec3{10_000_001.5, 0, 0}, mgl64.Vec3{0, 1, 0})
		orStop(w.Step(262_145))
		_, err := view.Update(640, 360)
		orStop(err)

		uniform, err := patternFromRoot(hp.Root{Position: w.Datum()}, view.Frame().Root(), 3)
		orStop(err)
		cycle := float32(math.Mod(w.Time(), 8) / 8)

		// What the shader does, in float32.
		posRoot, err := view.Frame().Root().Narrow(mgl64.Vec3{10_000_001.5, 0, 0})
		orStop(err)
		u := float64(uniform.Mul4x1(posRoot.M.Vec4(1)).X())
		fmt.Printf("u %.4f, cycle %v\n", u-math.Floor(u), cycle)
	}
	// Output:
	// u 0.8333, cycle 0.125
	// u 0.8333, cycle 0.25
}
