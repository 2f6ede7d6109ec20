package platform

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/farplane/internal/native"
)

var (
	// ErrNoDisplay means that there is no screen to put a window on.
	ErrNoDisplay = errors.New("no display")
	// ErrNoOpenGL means that the graphics driver is missing or too old.
	ErrNoOpenGL = errors.New("no OpenGL 4.1 driver")
)

// DriverRemedy says how to get OpenGL 4.1 on this operating system.
func DriverRemedy() string {
	switch runtime.GOOS {
	case "darwin":
		return "run from a desktop session, on a Mac made in 2012 or later"
	case "windows":
		return "install the current driver from the maker of the graphics card, or put Mesa's opengl32.dll beside the program"
	default:
		mesa := native.Packages{
			Apt: "libegl1 libegl-mesa0 libgl1 libglx-mesa0 libgl1-mesa-dri", Dnf: "mesa-libEGL mesa-libGL mesa-dri-drivers", Pacman: "mesa",
			Otherwise: "ask the package manager for its EGL, GLX and DRI drivers",
		}
		return "update the graphics driver, or install Mesa, which needs no graphics card: " + mesa.Advice()
	}
}

// create starts GLFW and makes a window. GLFW is never terminated, since that
// would destroy every other window of the process too.
func create(o Options) (w *glfw.Window, err error) {
	cause := captureErrors(func() { err = glfw.Init() })
	// Init returns nil without a display, and may meet errors that do no harm. Only a later call tells.
	if err != nil || captureErrors(func() { glfw.GetTime() }) != "" {
		return nil, noDisplay(cause)
	}
	cause = captureErrors(func() {
		hint(o)
		w, err = glfw.CreateWindow(o.Width, o.Height, o.Title, nil, nil)
	})
	if w != nil && err == nil {
		return w, nil
	}
	if cause != "" {
		cause = " (" + cause + ")"
	}
	return nil, fmt.Errorf("%w%s; %s", ErrNoOpenGL, cause, DriverRemedy())
}

func hint(o Options) {
	glfw.DefaultWindowHints()
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
	glfw.WindowHint(glfw.Samples, 0)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	glfw.WindowHintString(glfw.X11ClassName, "Farplane")
	glfw.WindowHintString(glfw.X11InstanceName, "farplane")
	if o.Hidden {
		glfw.WindowHint(glfw.Visible, glfw.False)
	}
}

func noDisplay(cause string) error {
	name := os.Getenv("DISPLAY")
	switch {
	case runtime.GOOS == "darwin" || runtime.GOOS == "windows":
		return fmt.Errorf("%w: a window needs a desktop session (%s)", ErrNoDisplay, cause)
	case name != "":
		return fmt.Errorf("%w: the X server that DISPLAY names (%s) cannot be reached", ErrNoDisplay, name)
	case os.Getenv("WAYLAND_DISPLAY") != "":
		return fmt.Errorf("%w: DISPLAY is not set; on Wayland, turn on Xwayland", ErrNoDisplay)
	default:
		return fmt.Errorf("%w: DISPLAY is not set", ErrNoDisplay)
	}
}
