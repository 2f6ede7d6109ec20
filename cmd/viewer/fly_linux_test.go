package main

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/farplane/internal/xtest"
)

// beacons has a red post ahead of the camera, a green one to its right, and a blue one at a far site.
const beacons = `version: 1
background: "#000000"
ground: none
camera: {position: [0, 0, 8], look_at: [0, 0, 0]}
objects:
  - {shape: cube, scale: 2, color: "#ff0000", unlit: true}
  - {shape: cube, position: [8, 0, 8], scale: 6, color: "#00ff00", unlit: true}
  - {shape: cube, position: [50000km, 0, 0], color: "#0000ff", unlit: true}
sites:
  - {name: far, position: [50000km, 0, 4], look_at: [50000km, 0, 0]}
`

// windowPixelsOf counts the pixels of a colour.
func windowPixelsOf(picture *image.RGBA, r, g, b uint8) (n int) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if picture.RGBAAt(x, y) == (color.RGBA{r, g, b, 255}) {
				n++
			}
		}
	}
	return n
}

func TestTheRealWindow(t *testing.T) {
	folder := t.TempDir()
	binary, path := filepath.Join(folder, "viewer"), filepath.Join(folder, "beacons.yaml")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	write := func(path, text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(path, beacons)
	x := xtest.Start(t)

	var log bytes.Buffer
	program := x.Command(binary, path, "--size", "640x360")
	program.Dir, program.Stderr = folder, &log
	if err := program.Start(); err != nil {
		t.Fatal(err)
	}
	win := x.Window("beacons.yaml - Farplane")
	shows := func(what string, r, g, b uint8, least, most int) {
		t.Helper()
		xtest.Await(t, what, func() bool { n := windowPixelsOf(win.Screenshot(), r, g, b); return least <= n && n <= most })
	}
	exists := func(name string) {
		t.Helper()
		xtest.Await(t, name, func() bool { info, err := os.Stat(filepath.Join(folder, name)); return err == nil && info.Size() > 0 })
	}
	const all = 1 << 30
	shows("the red post", 255, 0, 0, 5000, 12_000)

	win.MoveMouse(20, 180)
	x.Do("key u click 5 click 5 click 5 keydown s") // hide the HUD, slow down and back away
	shows("the post to shrink", 255, 0, 0, 1, 4500)
	x.Do("keyup s mousedown 1 mousemove_relative 300 0 mousemove_relative 300 0 mouseup 1")
	shows("the green post, after a drag to the right", 0, 255, 0, 3000, all)

	x.Do("key 1")
	shows("the far post", 0, 0, 255, 5000, all)
	x.Do("key F5 key F12")
	exists("farplane.save")
	exists("farplane-0001.png")
	x.Do("key j")
	shows("float32 to flatten the far post", 0, 0, 255, 0, 0)
	x.Do("key F9")
	shows("the quick save", 0, 0, 255, 5000, all)

	write(path, strings.Replace(beacons, "#0000ff", "#ffff00", 1))
	shows("the edited file", 255, 255, 0, 5000, all)
	win.Resize(320, 180)
	shows("a smaller picture", 255, 255, 0, 1000, 3000)
	win.SetMinimised(true)
	win.SetMinimised(false)

	other := filepath.Join(folder, "other.yaml")
	write(other, "version: 1\nbackground: \"#00ffff\"\nground: none\n")
	win.Drop(other)
	shows("the dropped file", 0, 255, 255, 30_000, all)
	xtest.Await(t, "the new title", func() bool { return win.Title() == "other.yaml - Farplane" })

	x.Do("key Escape")
	if err := program.Wait(); err != nil || strings.Count(log.String(), "\n") != 2 {
		t.Errorf("the viewer ended with %v, and said:\n%s", err, &log)
	}

	out, err := x.Command(binary, path, "--size", "64x48", "--frames", "5").Output()
	if !regexp.MustCompile(`^5 frames at 64x48: median [0-9.]+ .?s, [0-9.]+ frames a second \(.+\)\n$`).Match(out) || err != nil {
		t.Errorf("--frames printed %q, with error %v", out, err)
	}

	blind := exec.Command(binary, path)
	blind.Env = append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=")
	if out, _ := blind.CombinedOutput(); blind.ProcessState.ExitCode() != 1 || !bytes.Contains(out, []byte("no display")) || !bytes.Contains(out, []byte("viewer shot")) {
		t.Errorf("with no display: %v, %s", blind.ProcessState, out)
	}

	old := x.Command(binary, path)
	old.Env = append(old.Environ(), "MESA_GL_VERSION_OVERRIDE=3.3", "LIBGL_ALWAYS_SOFTWARE=1", "__GLX_VENDOR_LIBRARY_NAME=mesa")
	if out, _ := old.CombinedOutput(); old.ProcessState.ExitCode() != 1 || !bytes.Contains(out, []byte("update the graphics driver")) {
		t.Errorf("with an old driver: %v, %s", old.ProcessState, out)
	}
}
