// Package scene holds what is in a world and how it moves, and turns that into a
// draw list. It needs neither cgo nor OpenGL.
//
// Make a [World] with [New] or [Load], and look at it through a [View]. Each frame
// runs one way:
//
//	world.Step(dt)             // everything moves, in float64
//	view.Update(width, height) // the origin may shift; then cull, and narrow to float32
//	renderer.Draw(list, at)    // package render
//
// An object is an [hp.Transform]: move, reparent and remove it through that
// handle, and the world follows.
//
// Features plug in as a [System], a [Source] or a [Format], and one [Driver] at a time
// moves the camera. A world and its views belong to one goroutine.
package scene
