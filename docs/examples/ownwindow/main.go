// Ownwindow circles a scene 50,000 km out, in a GLFW window that it opens itself.
package main

import (
	"image"
	"log"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/farplane/assets"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

const farAway = `
version: 1
shadows: true
camera: {position: [50000km, 1.7, 4], look_at: [50000km, 0.5, 0]}
objects: [{shape: cube, position: [50000km, 0.5, 0], color: "#e03020"}]`

func init() { runtime.LockOSThread() }

func main() {
	check(glfw.Init())
	defer glfw.Terminate()
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	window := must(glfw.CreateWindow(960, 540, "Far away", nil, nil))
	window.MakeContextCurrent()

	renderer := must(render.New(render.Options{}))
	world := must(scene.Parse("far.yaml", []byte(farAway), assets.ReadOptions{}))
	view := must(scene.NewView(world, nil))
	check(world.Fly("orbit"))
	for ; !window.ShouldClose(); glfw.PollEvents() {
		width, height := window.GetFramebufferSize()
		width, height = max(width, 1), max(height, 1) // 0x0 while minimised
		check(world.Step(max(glfw.GetTime()-world.Time(), 0)))
		check(renderer.Begin(width, height))
		check(renderer.Draw(must(view.Update(width, height)), image.Point{}))
		check(renderer.Present())
		window.SwapBuffers()
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
