package headless

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/ebitengine/purego"
)

// Values from the Khronos registries.
const (
	eglSurfaceType         = 0x3033
	eglNone                = 0x3038
	eglRenderableType      = 0x3040
	eglExtensions          = 0x3055
	eglContextMajorVersion = 0x3098
	eglOpenGLAPI           = 0x30A2
	eglContextMinorVersion = 0x30FB
	eglContextFlags        = 0x30FC
	eglContextProfileMask  = 0x30FD
	eglPlatformDevice      = 0x313F
	eglPlatformSurfaceless = 0x31DD

	glRenderer = 0x1F01

	eglPbufferBit           = 1
	eglOpenGLBit            = 8
	eglCoreProfileBit       = 1
	eglForwardCompatibleBit = 2
)

// egl is the library, loaded at run time so that programs start without it.
type egl struct {
	getProcAddress func(name string) unsafe.Pointer
	getError       func() int32
	queryString    func(display uintptr, name int32) string
	initialize     func(display uintptr, major, minor *int32) uint32
	bindAPI        func(api uint32) uint32
	chooseConfig   func(display uintptr, attribs *int32, configs *uintptr, size int32, count *int32) uint32
	createContext  func(display, config, share uintptr, attribs *int32) uintptr
	destroyContext func(display, context uintptr) uint32
	makeCurrent    func(display, draw, read, context uintptr) uint32

	// Extensions: nil where the library lacks them.
	getPlatformDisplay func(platform uint32, native uintptr, attribs *int32) uintptr
	queryDevices       func(size int32, devices *uintptr, count *int32) uint32
	queryDeviceString  func(device uintptr, name int32) string
}

func loadEGL() (*egl, error) {
	lib, err := purego.Dlopen("libEGL.so.1", purego.RTLD_NOW|purego.RTLD_GLOBAL)
	if err != nil {
		return nil, errors.New("libEGL.so.1 cannot be loaded")
	}
	e := new(egl)
	for name, fn := range map[string]any{
		"eglGetProcAddress": &e.getProcAddress,
		"eglGetError":       &e.getError,
		"eglQueryString":    &e.queryString,
		"eglInitialize":     &e.initialize,
		"eglBindAPI":        &e.bindAPI,
		"eglChooseConfig":   &e.chooseConfig,
		"eglCreateContext":  &e.createContext,
		"eglDestroyContext": &e.destroyContext,
		"eglMakeCurrent":    &e.makeCurrent,
	} {
		address, err := purego.Dlsym(lib, name)
		if err != nil {
			return nil, fmt.Errorf("libEGL.so.1 lacks %s", name)
		}
		purego.RegisterFunc(fn, address)
	}
	for name, fn := range map[string]any{
		"eglGetPlatformDisplayEXT": &e.getPlatformDisplay,
		"eglQueryDevicesEXT":       &e.queryDevices,
		"eglQueryDeviceStringEXT":  &e.queryDeviceString,
	} {
		if address := e.getProcAddress(name); address != nil {
			purego.RegisterFunc(fn, uintptr(address))
		}
	}
	return e, nil
}

// openEGL makes a context current on the chosen GPU or, with no choice, on the best display
// that gives one. Displays are never terminated, since all contexts of the process share them.
func openEGL(choice string) (backend, error) {
	e, err := loadEGL()
	if err != nil {
		return nil, err
	}
	err = errors.New("EGL found no driver")
	if e.getPlatformDisplay == nil {
		return nil, err
	}
	cards, software := e.displays()
	if choice != "" {
		displays, names := e.named(append(cards, software...))
		i, err := chooseGPU(names, choice)
		if err != nil {
			return nil, err
		}
		return e.open(displays[i])
	}
	if forced, _ := strconv.ParseBool(os.Getenv("LIBGL_ALWAYS_SOFTWARE")); forced {
		cards = nil
	}
	if len(cards) > 1 {
		if displays, names := e.named(cards); len(names) > 0 {
			return e.open(displays[fastestGPU(names)])
		}
	}
	if hasWord(e.queryString(0, eglExtensions), "EGL_MESA_platform_surfaceless") {
		cards = append(cards, e.getPlatformDisplay(eglPlatformSurfaceless, 0, nil)) // Mesa's own choice
	}
	for _, display := range append(cards, software...) {
		b, failure := e.open(display)
		if failure == nil {
			return b, nil
		}
		if !errors.Is(failure, errNoDisplay) {
			err = failure
		}
	}
	return nil, err
}

// displays returns one for each device.
func (e *egl) displays() (cards, software []uintptr) {
	for _, device := range e.devices() {
		display := e.getPlatformDisplay(eglPlatformDevice, device, nil)
		if hasWord(e.queryDeviceString(device, eglExtensions), "EGL_MESA_device_software") {
			software = append(software, display)
		} else {
			cards = append(cards, display)
		}
	}
	return cards, software
}

// named returns those of the displays that give a context, and the names of their GPUs.
func (e *egl) named(displays []uintptr) (working []uintptr, names []string) {
	for _, display := range displays {
		if b, err := e.open(display); err == nil {
			var getString func(name uint32) string
			purego.RegisterFunc(&getString, uintptr(b.procAddress("glGetString")))
			working, names = append(working, display), append(names, getString(glRenderer))
			b.release()
			b.destroy()
		}
	}
	return working, names
}

func (e *egl) devices() []uintptr {
	var (
		devices [32]uintptr
		count   int32
	)
	if e.queryDevices == nil || e.queryDeviceString == nil ||
		e.queryDevices(int32(len(devices)), &devices[0], &count) == 0 {
		return nil
	}
	return devices[:count]
}

func hasWord(list, word string) bool { return slices.Contains(strings.Fields(list), word) }

var errNoDisplay = errors.New("EGL cannot start the driver")

func (e *egl) open(display uintptr) (backend, error) {
	if display == 0 || e.initialize(display, nil, nil) == 0 {
		return nil, errNoDisplay
	}
	var (
		config uintptr
		count  int32
	)
	wanted := []int32{eglSurfaceType, eglPbufferBit, eglRenderableType, eglOpenGLBit, eglNone}
	if e.bindAPI(eglOpenGLAPI) == 0 || e.chooseConfig(display, &wanted[0], &config, 1, &count) == 0 || count == 0 {
		return nil, errors.New("the EGL driver has no desktop OpenGL")
	}
	version := []int32{
		eglContextMajorVersion, 4, eglContextMinorVersion, 1,
		eglContextProfileMask, eglCoreProfileBit, eglContextFlags, eglForwardCompatibleBit, eglNone,
	}
	c := eglContext{e, display, e.createContext(display, config, 0, &version[0])}
	if c.context == 0 {
		return nil, errors.New("the EGL driver offers only older versions")
	}
	if err := c.makeCurrent(); err != nil {
		c.destroy()
		return nil, err
	}
	return c, nil
}

// eglContext is the backend that needs no display.
type eglContext struct {
	egl              *egl
	display, context uintptr
}

func (c eglContext) makeCurrent() error {
	c.egl.bindAPI(eglOpenGLAPI) // the choice belongs to the thread
	if c.egl.makeCurrent(c.display, 0, 0, c.context) == 0 {
		return fmt.Errorf("EGL cannot make the context current: error %#x", c.egl.getError())
	}
	return nil
}

func (c eglContext) release()                               { c.egl.makeCurrent(c.display, 0, 0, 0) }
func (c eglContext) procAddress(name string) unsafe.Pointer { return c.egl.getProcAddress(name) }
func (c eglContext) destroy()                               { c.egl.destroyContext(c.display, c.context) }
