// Package platform makes a GLFW window with an OpenGL 4.1 core context. It is what
// render/window and render/headless share. Call it on the main thread.
package platform

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// MaxSide is the longest side of a window, in window units. Every OpenGL 4.1
// driver can draw this size, and X11 ends the process at 32,768.
const MaxSide = 16384

// maxPixels is the renderer's limit on a picture: 16K by 8K.
const maxPixels = 1 << 27

// Options describes a window.
type Options struct {
	Title         string // "" means "Farplane"
	Width, Height int    // before HiDPI scaling
	Hidden        bool   // never shown: only the context is wanted
}

// Window is a resizable window whose default framebuffer has colour only.
type Window struct{ GLFW *glfw.Window }

// Open makes a window and makes its context current, with vsync on. Where that
// cannot be done the error wraps ErrNoDisplay or ErrNoOpenGL.
func Open(o Options) (*Window, error) {
	o.Title = cmp.Or(o.Title, "Farplane")
	if err := CheckSize(o.Width, o.Height); err != nil {
		return nil, err
	}
	created, err := create(o)
	if err != nil {
		return nil, err
	}
	w := &Window{created}
	w.MakeCurrent()
	glfw.SwapInterval(1)
	return w, nil
}

// CheckSize returns an error unless a window can have the given size.
func CheckSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > MaxSide || width*height > maxPixels {
		return fmt.Errorf("a window cannot be %dx%d; use sides from 1 to %d, and at most %d pixels in all", width, height, MaxSide, maxPixels)
	}
	return nil
}

// FitPicture returns the size of the picture for a framebuffer, and their ratio. The two are the same,
// unless the desktop has made the window larger than a picture can be.
func FitPicture(framebuffer image.Point) (size image.Point, ratio float64) {
	width, height := float64(framebuffer.X), float64(framebuffer.Y)
	ratio = min(1, MaxSide/max(width, height), math.Sqrt(maxPixels/(width*height)))
	if ratio == 1 || framebuffer.X < 1 || framebuffer.Y < 1 {
		return framebuffer, 1
	}
	return image.Pt(max(int(width*ratio), 1), max(int(height*ratio), 1)), ratio
}

// Close destroys the window and its context. A second call does nothing.
func (w *Window) Close() {
	if w.GLFW != nil {
		w.GLFW.Destroy()
		w.GLFW = nil
	}
}

// MakeCurrent makes the context current on the calling thread, which may be any.
func (w *Window) MakeCurrent() { w.GLFW.MakeContextCurrent() }

// Release leaves the calling thread with no current context.
func (w *Window) Release() { glfw.DetachCurrentContext() }

// ProcAddress returns the address of an OpenGL function. The context must be current.
func (w *Window) ProcAddress(name string) unsafe.Pointer { return glfw.GetProcAddress(name) }
