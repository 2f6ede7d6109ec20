package main

import (
	"testing"

	"example.com/farplane/internal/xtest"
)

func TestTheArrowKeysLookAtTheSky(t *testing.T) {
	server := xtest.Start(t)
	window := server.Run("Far away")
	skyIsAhead := func() bool { c := window.Screenshot().RGBAAt(640, 400); return int(c.B) > int(c.R)+60 }
	xtest.Await(t, "the engine under a blue sky", func() bool {
		top := window.Screenshot().RGBAAt(1200, 10)
		return int(top.B) > int(top.R)+30 && !skyIsAhead()
	})
	server.Do("keydown Up")
	xtest.Await(t, "the sky ahead", skyIsAhead)
	window.RequestClose()
	window.Wait()
}
