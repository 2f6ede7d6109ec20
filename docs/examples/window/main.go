// Window lets you fly round a scene that is 100,000 km across.
package main

import (
	"log"

	"example.com/farplane/assets"
	"example.com/farplane/render/window"
	"example.com/farplane/scene"
	"example.com/farplane/scene/pilot"
)

func main() {
	world, err := scene.Load("plane", assets.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	pilot.Fly(world)
	if err := window.Run(world, window.Options{Title: "Far away"}); err != nil {
		log.Fatal(err)
	}
}
