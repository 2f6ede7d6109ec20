// Package window runs a world in a desktop window, or off screen for a test.
//
//	world := scene.New()
//	pilot.Fly(world)
//	err := window.Run(world, window.Options{Title: "Far away"})
//
// An [App] is that with a program's own Update and Draw. Each of its frames runs one way:
//
//	input -> Update -> steer the camera -> step the world -> origin update -> Draw -> draw
//
// [Input] is one frame's keys, mouse and gamepads as plain data. A [Canvas] takes text,
// lines and labels. A [Window] is the part beneath an App, for a loop and a renderer of your own.
//
// Everything here belongs to the main thread. Importing the package locks main's goroutine
// to it, so call it from there. On Linux any one goroutine may use a headless window.
package window
