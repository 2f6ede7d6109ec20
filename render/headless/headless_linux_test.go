package headless_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebitengine/purego"

	"example.com/farplane/internal/xtest"
	"example.com/farplane/render/headless"
)

// A driver is chosen once in a process, so each case gets a child of its own.
func TestMain(m *testing.M) {
	if os.Getenv("HEADLESS_CHILD") == "" {
		m.Run()
		return
	}
	c, err := headless.Open()
	if err != nil {
		fmt.Println(err)
		return
	}
	defer c.Close()
	fmt.Println(describe(c))
}

const wanted = "4.1 or later, core, forward-compatible"

// describe asks the driver what the calling thread's context is.
func describe(c *headless.Context) string {
	var getIntegerv func(name uint32, value *int32)
	purego.RegisterFunc(&getIntegerv, uintptr(c.ProcAddress("glGetIntegerv")))
	get := func(name uint32) (value int32) { getIntegerv(name, &value); return value }
	major, minor, flags, profile := get(0x821B), get(0x821C), get(0x821E), get(0x9126)
	if 10*major+minor >= 41 && flags&1 != 0 && profile&1 != 0 {
		return wanted
	}
	return fmt.Sprintf("version %d.%d, flags %#x, profile %#x", major, minor, flags, profile)
}

func TestDrivers(t *testing.T) {
	broken := t.TempDir()
	if err := os.WriteFile(filepath.Join(broken, "libEGL.so.1"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	var (
		display   = "DISPLAY=" + xtest.Start(t).Display
		noLibrary = "LD_LIBRARY_PATH=" + broken
		noVendor  = "__EGL_VENDOR_LIBRARY_FILENAMES=" + os.DevNull
		old       = "MESA_GL_VERSION_OVERRIDE=3.3"
	)
	const refusal = "no OpenGL 4.1 driver ("
	for name, c := range map[string]struct {
		env  []string
		want string
	}{
		"no display":           {nil, wanted},
		"hidden window":        {[]string{noLibrary, display}, wanted},
		"no library":           {[]string{noLibrary}, refusal + "libEGL.so.1 cannot be loaded)"},
		"no vendor":            {[]string{noVendor}, refusal + "EGL found no driver)"},
		"old driver":           {[]string{old}, refusal + "the EGL driver offers only older versions)"},
		"old driver, a window": {[]string{old, noLibrary, display}, refusal},
	} {
		t.Run(name, func(t *testing.T) {
			child := exec.CommandContext(t.Context(), os.Args[0])
			child.Env = append(os.Environ(), "HEADLESS_CHILD=1", "DISPLAY=", "LIBGL_ALWAYS_SOFTWARE=1")
			child.Env = append(child.Env, c.env...)
			raw, err := child.CombinedOutput()
			out := string(raw)
			if err != nil || !strings.HasPrefix(out, c.want) || strings.Count(out, "\n") != 1 {
				t.Errorf("got %v and %q, want one line that starts %q", err, out, c.want)
			}
			if c.want != wanted && !strings.Contains(out, "install Mesa") {
				t.Errorf("no remedy in %q", out)
			}
		})
	}
}

func TestHandOver(t *testing.T) {
	c, err := headless.Open()
	if err != nil {
		t.Fatal(err)
	}
	if c.MakeCurrent() == nil {
		t.Error("MakeCurrent took a context that is in use")
	}
	c.Release()

	// Closing another context must leave this one alive.
	other, err := headless.Open()
	if err != nil {
		t.Fatal(err)
	}
	other.Close()

	got := make(chan string)
	go func() {
		defer close(got)
		if err := c.MakeCurrent(); err == nil {
			defer c.Release()
			got <- describe(c)
		}
	}()
	if s := <-got; s != wanted {
		t.Errorf("on another goroutine: %q", s)
	}
	<-got
	c.Close()
	c.Close()
	if c.MakeCurrent() == nil || c.ProcAddress("glClear") != nil {
		t.Error("a closed context can still be used")
	}
}
