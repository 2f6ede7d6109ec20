// Package headless makes an OpenGL context without a window, for drawing
// pictures on a server or in a test.
//
// On Linux it needs no display: it uses EGL, on a graphics card if there is one
// and else on Mesa's software driver (LIBGL_ALWAYS_SOFTWARE=1 asks for that). Of several
// cards it takes a discrete one, unless FARPLANE_GPU or [OpenGPU] chooses another.
// Elsewhere, and where EGL is missing, it uses a hidden window, so a portable
// program opens and closes its Context on the main thread:
//
//	func init() { runtime.LockOSThread() }
package headless

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"unsafe"

	"example.com/farplane/internal/platform"
)

// Context is an OpenGL 4.1 (or later) core, forward-compatible context. It has
// no default framebuffer to rely on: draw into framebuffer objects. One
// goroutine at a time may use it.
type Context struct {
	backend backend // nil once closed
	current bool
}

// backend is one way of getting a context from the system.
type backend interface {
	makeCurrent() error
	release()
	procAddress(name string) unsafe.Pointer
	destroy()
}

// Open makes a context current for the calling goroutine, which stays locked to
// its thread until Release or Close. If the driver is missing or too old, the
// error says what to install. It is [OpenGPU] with the environment's FARPLANE_GPU.
func Open() (*Context, error) { return OpenGPU(os.Getenv("FARPLANE_GPU")) }

// OpenGPU is Open on one GPU, which is given by its number, from 0, or by a part of its name, such as
// "nvidia". If there is no such GPU, the error lists those that there are. An empty choice
// means the fastest. Any other needs EGL, and so Linux.
func OpenGPU(choice string) (*Context, error) {
	runtime.LockOSThread()
	b, err := open(choice)
	if err != nil {
		runtime.UnlockOSThread()
		return nil, err
	}
	return &Context{backend: b, current: true}, nil
}

func open(choice string) (backend, error) {
	b, err := openEGL(choice)
	switch {
	case err == nil:
		return b, nil
	case choice != "" && errors.Is(err, errors.ErrUnsupported):
		return nil, fmt.Errorf("cannot choose the GPU %q, which works only on Linux; choose it in the system's graphics settings, and unset FARPLANE_GPU", choice)
	case choice != "":
		return nil, fmt.Errorf("cannot choose the GPU %q: %w", choice, err)
	}
	w, windowErr := platform.Open(platform.Options{Width: 64, Height: 64, Hidden: true})
	switch {
	case windowErr == nil:
		return hiddenWindow{w}, nil
	case errors.Is(err, errors.ErrUnsupported):
		return nil, windowErr
	default:
		return nil, fmt.Errorf("%w (%w); %s", platform.ErrNoOpenGL, err, platform.DriverRemedy())
	}
}

// ProcAddress returns the address of the named OpenGL function, for a loader.
// The context must be current. An address does not prove that the driver
// supports the function; the version and the list of extensions do.
func (c *Context) ProcAddress(name string) unsafe.Pointer {
	if !c.current {
		return nil
	}
	return c.backend.procAddress(name)
}

// Release gives the context up, so that another goroutine may call MakeCurrent.
// Call it from the goroutine that has the context.
func (c *Context) Release() {
	if c.current {
		c.backend.release()
		c.current = false
		runtime.UnlockOSThread()
	}
}

// MakeCurrent gives a released context to the calling goroutine, and locks that
// to its thread until Release or Close.
func (c *Context) MakeCurrent() error {
	switch {
	case c.backend == nil:
		return errors.New("the OpenGL context is closed")
	case c.current:
		return errors.New("the OpenGL context is in use; call Release first")
	}
	runtime.LockOSThread()
	if err := c.backend.makeCurrent(); err != nil {
		runtime.UnlockOSThread()
		return err
	}
	c.current = true
	return nil
}

// Close destroys the context and all that was made in it. Call it from the
// goroutine that has the context, or after Release. A second call does nothing.
func (c *Context) Close() {
	if c.backend != nil {
		c.Release()
		c.backend.destroy()
		c.backend = nil
	}
}

// hiddenWindow is the backend that needs a display.
type hiddenWindow struct{ w *platform.Window }

func (h hiddenWindow) makeCurrent() error                     { h.w.MakeCurrent(); return nil }
func (h hiddenWindow) release()                               { h.w.Release() }
func (h hiddenWindow) procAddress(name string) unsafe.Pointer { return h.w.ProcAddress(name) }
func (h hiddenWindow) destroy()                               { h.w.Close() }
