// Package window opens a desktop window with an OpenGL 4.1 core context, and
// reports each frame's keyboard and mouse input as plain data.
//
// Everything here belongs to the main thread: call runtime.LockOSThread in an
// init function of package main, and use the Window from main's goroutine.
package window

import (
	"cmp"
	"fmt"
	"math"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// maxSide is the longest side of a window, in window units. Every OpenGL 4.1
// driver can draw this size, and X11 ends the process at 32,768.
const maxSide = 16384

// Options describes a window. The zero value is a visible one of 1280 by 720.
type Options struct {
	Title         string // "" means "Farplane"
	Width, Height int    // before HiDPI scaling; 0 means 1280 and 720
	Hidden        bool   // never shown: only the context is wanted
}

// Window is a resizable window whose default framebuffer has colour only.
type Window struct {
	glfw  *glfw.Window
	input tracker

	width, height int // of the framebuffer
	pixelsPerUnit float64
	scale         float64
	iconified     bool
}

// Open makes a window and makes its context current, with vsync on. Where that
// cannot be done the error wraps ErrNoDisplay or ErrNoOpenGL.
func Open(o Options) (*Window, error) {
	o.Title = cmp.Or(o.Title, "Farplane")
	o.Width, o.Height = cmp.Or(o.Width, 1280), cmp.Or(o.Height, 720)
	if err := checkSize(o.Width, o.Height); err != nil {
		return nil, err
	}
	w := &Window{pixelsPerUnit: 1, scale: 1}
	var err error
	w.glfw, err = create(o)
	if err != nil {
		return nil, err
	}
	w.MakeCurrent()
	glfw.SwapInterval(1)
	w.listen()
	return w, nil
}

func checkSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxSide {
		return fmt.Errorf("a window cannot be %dx%d; use sides from 1 to %d", width, height, maxSide)
	}
	return nil
}

// Size returns the size of the framebuffer in pixels, as of the last Poll.
func (w *Window) Size() (width, height int) { return w.width, w.height }

// Scale returns how much larger than on a plain screen text should be drawn: 2
// on most HiDPI screens.
func (w *Window) Scale() float64 { return w.scale }

// Swap shows what has been drawn, at the screen's next refresh.
func (w *Window) Swap() { w.glfw.SwapBuffers() }

// SetTitle changes the window's title.
func (w *Window) SetTitle(title string) { w.glfw.SetTitle(title) }

// Resize asks for a new size, before HiDPI scaling as in Options. If the desktop
// agrees, Size changes at a later Poll.
func (w *Window) Resize(width, height int) error {
	if err := checkSize(width, height); err != nil {
		return err
	}
	units := func(n int) int { return min(maxSide, int(math.Ceil(float64(n)*w.scale/w.pixelsPerUnit))) }
	w.glfw.SetSize(units(width), units(height))
	return nil
}

// Close destroys the window and its context. A second call does nothing.
func (w *Window) Close() {
	if w.glfw != nil {
		w.glfw.Destroy()
		w.glfw = nil
	}
}

// MakeCurrent makes the context current on the calling thread, which may be any.
func (w *Window) MakeCurrent() { w.glfw.MakeContextCurrent() }

// Release leaves the calling thread with no current context.
func (w *Window) Release() { glfw.DetachCurrentContext() }

// ProcAddress returns the address of an OpenGL function. The context must be current.
func (w *Window) ProcAddress(name string) unsafe.Pointer { return glfw.GetProcAddress(name) }
