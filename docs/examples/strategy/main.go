// Command strategy defines a rebasing strategy of its own, and measures its error
// beside that of two built-in ones. It needs OpenGL, but no display.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/render/headless"
	"example.com/farplane/render/meter"
	"example.com/farplane/scene"
)

// leapfrog puts the root ahead of the camera, so that a straight flight needs half the rebases.
type leapfrog struct{ reach float64 } // metres

func (l leapfrog) Next(s origin.State) (hp.Root, error) {
	if s.Teleported || s.Distance <= l.reach {
		return s.Follow(false), nil
	}
	ahead := s.Rotation.Rotate(mgl64.Vec3{0, 0, -0.9 * l.reach})
	return hp.Root{Anchor: s.Anchor, Position: s.Position.Add(ahead)}, nil
}

const farAway = `
version: 1
camera: {position: [40000km, 1.7, 40000km]}
objects:
  - {shape: cube, position: [40000.003km, 1, 39999.99km], repeat: {count: 200, step: [0, 0, -50]}}
`

func measure(r *render.Renderer, strategy origin.Strategy) (meter.Result, error) {
	world, err := scene.Parse("far.yaml", []byte(farAway), assets.ReadOptions{})
	if err != nil {
		return meter.Result{}, err
	}
	defer world.Close()
	trial := meter.Trial{Strategy: strategy, Flight: "sprint", Frames: 600, Timed: 1}
	return meter.Run(context.Background(), r, world, trial)
}

func run(out io.Writer, opts render.Options) error {
	r, err := render.New(opts)
	if err != nil {
		return err
	}
	defer r.Close()
	for _, strategy := range []origin.Strategy{origin.None{}, origin.Distance{Threshold: 500}, leapfrog{500}} {
		result, err := measure(r, strategy)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%-16T error %8.3f px, at worst %6.3f px, %2d rebases\n", strategy, result.Error, result.Worst, result.Rebases)
	}
	return nil
}

// On macOS a context belongs to the main thread.
func init() { runtime.LockOSThread() }

func main() {
	gpu, err := headless.Open()
	if err != nil {
		log.Fatal(err)
	}
	err = run(os.Stdout, render.Options{ProcAddress: gpu.ProcAddress})
	gpu.Close()
	if err != nil {
		log.Fatal(err)
	}
}
