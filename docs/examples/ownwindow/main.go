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
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if err := glfw.Init(); err != nil {
		return err
	}
	defer glfw.Terminate()
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	window, err := glfw.CreateWindow(960, 540, "Far away", nil, nil)
	if err != nil {
		return err
	}
	window.MakeContextCurrent()

	renderer, err := render.New(render.Options{})
	if err != nil {
		return err
	}
	world, err := scene.Parse("far.yaml", []byte(farAway), assets.ReadOptions{})
	if err != nil {
		return err
	}
	view, err := scene.NewView(world, nil)
	if err != nil {
		return err
	}
	if err := world.Fly("orbit"); err != nil {
		return err
	}
	for ; !window.ShouldClose(); glfw.PollEvents() {
		width, height := window.GetFramebufferSize()
		width, height = max(width, 1), max(height, 1) // 0x0 while minimised
		if err := world.Step(max(glfw.GetTime()-world.Time(), 0)); err != nil {
			return err
		}
		if err := renderer.Begin(width, height); err != nil {
			return err
		}
		list, err := view.Update(width, height)
		if err != nil {
			return err
		}
		if err := renderer.Draw(list, image.Point{}); err != nil {
			return err
		}
		if err := renderer.Present(); err != nil {
			return err
		}
		window.SwapBuffers()
	}
	return nil
}
