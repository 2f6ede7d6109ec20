package main

import (
	"os/exec"
	"path/filepath"
	"testing"

	"example.com/farplane/internal/xtest"
)

func TestTheWindowShowsTheCube(t *testing.T) {
	program := filepath.Join(t.TempDir(), "window")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	server := xtest.Start(t)
	running := server.Command(program)
	if err := running.Start(); err != nil {
		t.Fatal(err)
	}
	window := server.Window("Far away")
	// In plain float32 a cube of 1 m has no width at 50,000 km, and nothing would be red.
	xtest.Await(t, "a red cube under a blue sky", func() bool {
		picture := window.Screenshot()
		cube, sky := picture.RGBAAt(480, 270), picture.RGBAAt(480, 10)
		return int(cube.R) > 2*int(cube.G) && int(sky.B) > int(sky.R)+30
	})
	window.RequestClose()
	if err := running.Wait(); err != nil {
		t.Error(err)
	}
}
