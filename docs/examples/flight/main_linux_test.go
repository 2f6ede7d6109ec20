package main

import (
	"path/filepath"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/internal/must"
	"example.com/farplane/internal/xtest"
	"example.com/farplane/scene"
)

func TestItTakesOffWithRealKeys(t *testing.T) {
	server := xtest.Start(t)
	program := server.Run("Flight")
	program.Resize(320, 180)
	// await presses F5 until the save shows a state.
	await := func(what string, reached func(s state) bool) {
		t.Helper()
		xtest.Await(t, what, func() bool {
			server.Do("key F5 sleep 0.2")
			world, err := scene.Load(filepath.Join(program.Folder, saveFile), assets.ReadOptions{})
			if err != nil {
				return false
			}
			var saved plane
			_, err = world.AddSystem(scene.Scripted, &saved)
			must.OK(t, err, world.Close())
			return reached(saved.state)
		})
	}

	server.Do("keydown w")
	await("flying speed", func(s state) bool { return s.Throttle == 1 && s.Velocity.Len() > 28 })
	server.Do("keydown Down")
	await("a climb", func(s state) bool { return !s.Landed && !s.Crashed && s.Velocity.Y() > 1 })
	server.Do("keyup Down key c")
	xtest.Await(t, "the red nose, seen from the cockpit", func() bool {
		c := program.Screenshot().RGBAAt(160, 177)
		return int(c.R) > 2*int(c.G)
	})
	server.Do("keyup w key Escape")
	program.Wait()
}
