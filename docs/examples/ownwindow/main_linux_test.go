package main

import (
	"testing"

	"example.com/farplane/internal/xtest"
)

func TestTheWindowShowsTheCube(t *testing.T) {
	window := xtest.Start(t).Run("Far away")
	// In plain float32 a cube of 1 m has no width at 50,000 km, and nothing would be red.
	xtest.Await(t, "a red cube under a blue sky", func() bool {
		picture := window.Screenshot()
		cube, sky := picture.RGBAAt(480, 270), picture.RGBAAt(480, 10)
		return int(cube.R) > 2*int(cube.G) && int(sky.B) > int(sky.R)+30
	})
	window.RequestClose()
	window.Wait()
}
