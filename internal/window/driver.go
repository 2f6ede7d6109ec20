package window

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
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
		return "update the graphics driver, or install Mesa, which needs no graphics card " +
			"(Debian, Ubuntu: sudo apt-get install libegl1 libegl-mesa0 libgl1 libglx-mesa0 libgl1-mesa-dri)"
	}
}

// Quietly runs f, which loads a graphics driver, with Mesa told to keep its
// warnings to itself: it complains about each device that it tries and passes
// over. A variable that the user has set is left alone.
func Quietly(f func()) {
	for name, value := range map[string]string{
		"EGL_LOG_LEVEL": "fatal",
		"LIBGL_DEBUG":   "quiet",
		"MESA_LOG_FILE": os.DevNull,
	} {
		if _, set := os.LookupEnv(name); !set && os.Setenv(name, value) == nil {
			defer os.Unsetenv(name)
		}
	}
	f()
}

// create starts GLFW and makes a window. GLFW is never terminated, since that
// would destroy every other window of the process too.
func create(o Options) (w *glfw.Window, err error) {
	// The binding reports platform errors only through the standard logger.
	platform := &platformLog{rest: log.Writer()}
	log.SetOutput(platform)
	defer log.SetOutput(platform.rest)

	if guard(glfw.Init) != nil || guard(probe) != nil {
		return nil, noDisplay(platform.last)
	}
	err = guard(func() error {
		hint(o)
		w, err = glfw.CreateWindow(o.Width, o.Height, o.Title, nil, nil)
		return err
	})
	if w != nil {
		return w, nil
	}
	cause := platform.last
	if e := (*glfw.Error)(nil); errors.As(err, &e) {
		cause = e.Desc
	}
	if cause != "" {
		cause = " (" + cause + ")"
	}
	return nil, fmt.Errorf("%w%s; %s", ErrNoOpenGL, cause, DriverRemedy())
}

// probe panics unless GLFW really started: Init returns nil without a display.
func probe() error {
	glfw.GetTime()
	return nil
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

// guard turns the panics by which the binding reports GLFW's errors into errors.
func guard(f func() error) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *glfw.Error:
			err = r
		default:
			panic(r)
		}
	}()
	return f()
}

// platformLog keeps the last GLFW platform error and passes other lines on.
type platformLog struct {
	rest io.Writer
	last string
}

func (p *platformLog) Write(line []byte) (int, error) {
	_, cause, found := bytes.Cut(line, []byte("PlatformError: "))
	if !found {
		return p.rest.Write(line)
	}
	p.last = strings.TrimSpace(string(cause))
	return len(line), nil
}
