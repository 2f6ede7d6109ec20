package window

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"runtime"
	"time"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/farplane/internal/platform"
	"example.com/farplane/render"
	"example.com/farplane/render/headless"
)

// Windows belong to the main thread, so main's goroutine must stay on it.
func init() { runtime.LockOSThread() }

// The reasons why a window cannot open. Test for them with errors.Is.
var (
	ErrNoDisplay = platform.ErrNoDisplay // there is no screen to put it on
	ErrNoOpenGL  = platform.ErrNoOpenGL  // the graphics driver is missing or too old
)

// headlessTick is the Elapsed of every frame that has no screen to wait for.
const headlessTick = time.Second / 60

// Options describes a window. The zero value is a visible one of 1280 by 720.
type Options struct {
	Title         string // "" means "Farplane"
	Width, Height int    // before HiDPI scaling; 0 means 1280 and 720
	// Headless draws off screen, and on Linux needs no display. There is then no
	// input, and each frame takes 1/60 s of the program's time, so a run repeats exactly.
	Headless bool
	// Frames, unless 0, ends the loop after that many.
	Frames int

	// Quality and LogDepth set up an App's renderer, as in [render.Options].
	Quality  render.Quality
	LogDepth bool
}

// Window is a resizable window with an OpenGL 4.1 core context, its input and its
// frame loop. Use it directly to draw with a [render.Renderer] of your own; an [App] does that for you.
type Window struct {
	context glContext
	glfw    *glfw.Window // nil if headless or closed
	frames  int          // the most that a loop runs; 0 for no limit
	quit    bool

	input    tracker
	gamepads gamepads
	reader   platform.GamepadReader
	polled   time.Time

	framebuffer   image.Point
	size          image.Point // of the picture
	pixelsPerUnit float64
	scale         float64
	iconified     bool
}

// glContext is a window's context or a headless one.
type glContext interface {
	ProcAddress(name string) unsafe.Pointer
	Close()
}

// Open makes a window and makes its context current, with vsync on. Call it from main's goroutine.
func Open(o Options) (*Window, error) {
	w := &Window{size: image.Pt(cmp.Or(o.Width, 1280), cmp.Or(o.Height, 720)), frames: o.Frames, pixelsPerUnit: 1, scale: 1}
	if err := platform.CheckSize(w.size.X, w.size.Y); err != nil {
		return nil, err
	}
	if o.Frames < 0 {
		return nil, fmt.Errorf("a window cannot run for %d frames; use 1 or more, or 0 for no limit", o.Frames)
	}
	if o.Headless {
		context, err := headless.Open()
		if err != nil {
			return nil, err
		}
		w.context = context
		return w, nil
	}
	shown, err := platform.Open(platform.Options{Title: o.Title, Width: w.size.X, Height: w.size.Y})
	if err != nil {
		return nil, err
	}
	w.context, w.glfw = shown, shown.GLFW
	w.listen()
	return w, nil
}

var errClosed = errors.New("window: it is closed, or was never opened; use Open or NewApp")

// Loop calls frame with each frame's input, until the user closes the window, Quit is called, ctx ends or
// frame returns an error. Only the last is an error of Loop. It waits while the window is minimised.
func (w *Window) Loop(ctx context.Context, frame func(in *Input) error) error {
	if w == nil || w.context == nil {
		return errClosed
	}
	var in Input
	for done := 0; (w.frames == 0 || done < w.frames) && w.poll(ctx, &in); done++ {
		if err := frame(&in); err != nil {
			return err
		}
	}
	return nil
}

// Quit ends the loop after this frame.
func (w *Window) Quit() {
	if w == nil {
		return
	}
	w.quit = true
}

// Show puts a renderer's picture on the screen, at its next refresh.
func (w *Window) Show(r *render.Renderer) error {
	if w == nil {
		return errClosed
	}
	if w.glfw == nil {
		return r.Finish()
	}
	if err := r.PresentStretched(w.framebuffer.X, w.framebuffer.Y); err != nil {
		return err
	}
	w.glfw.SwapBuffers()
	return nil
}

// Size returns the size of the framebuffer in pixels. Inside the loop it is at least 1 by 1.
// For a window larger than a renderer can draw, it is a smaller size of the same shape, which Show stretches.
func (w *Window) Size() image.Point {
	if w == nil {
		return image.Point{}
	}
	return w.size
}

// Scale returns how much larger than on a plain screen text should be drawn: 2
// on most HiDPI screens.
func (w *Window) Scale() float64 {
	if w == nil {
		return 0
	}
	return w.scale
}

// SetTitle changes the window's title.
func (w *Window) SetTitle(title string) {
	if w != nil && w.glfw != nil {
		w.glfw.SetTitle(title)
	}
}

// Resize asks for a new size, before HiDPI scaling as in Options. If the desktop
// agrees, Size changes in a later frame.
func (w *Window) Resize(width, height int) error {
	if w == nil {
		return errClosed
	}
	if err := platform.CheckSize(width, height); err != nil {
		return err
	}
	if w.glfw == nil {
		w.size = image.Pt(width, height)
		return nil
	}
	units := func(n int) int { return min(platform.MaxSide, int(math.Ceil(float64(n)*w.scale/w.pixelsPerUnit))) }
	w.glfw.SetSize(units(width), units(height))
	return nil
}

// ProcAddress returns the address of an OpenGL function, for [render.Options].
func (w *Window) ProcAddress(name string) unsafe.Pointer {
	if w == nil || w.context == nil {
		return nil
	}
	return w.context.ProcAddress(name)
}

// Close destroys the window and its context. A second call does nothing.
func (w *Window) Close() {
	if w != nil && w.context != nil {
		w.context.Close()
		w.context, w.glfw, w.quit = nil, nil, true
	}
}
