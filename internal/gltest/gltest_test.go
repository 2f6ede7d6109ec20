package gltest

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/ebitengine/purego"
)

func TestMain(m *testing.M) { Main(m) }

// newTexture returns the name of a new texture, or 0 with no current context.
func newTexture() (name uint32) {
	var gen func(int32, *uint32)
	purego.RegisterFunc(&gen, uintptr(ProcAddress("glGenTextures")))
	gen(1, &name)
	return name
}

func TestParallelTestsShareOneContext(t *testing.T) {
	seen := map[uint32]bool{} // guarded by Do
	for i := range 8 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			Do(t, func() {
				name := newTexture()
				runtime.Gosched()
				if name == 0 || seen[name] {
					t.Errorf("got texture %d after %v", name, seen)
				}
				seen[name] = true
			})
		})
	}
}

func TestDoNests(t *testing.T) {
	Do(t, func() {
		var inner uint32
		Do(t, func() { inner = newTexture() })
		if outer := newTexture(); inner == 0 || outer == 0 {
			t.Errorf("textures %d and %d, want a context inside and after the inner Do", inner, outer)
		}
	})
}

// TestChild fails on purpose, in the process that TestFailures starts.
func TestChild(t *testing.T) {
	if os.Getenv("GLTEST_CHILD") == "" {
		return
	}
	t.Run("fatal", func(t *testing.T) { Do(t, func() { t.Fatal("stopped inside") }) })
	t.Run("around", func(t *testing.T) {
		Do(t, func() { t.Run("inner", func(t *testing.T) { Do(t, func() {}) }) })
	})
	t.Run("after", func(t *testing.T) { Do(t, func() { t.Log("still draws:", newTexture() != 0) }) })
}

func TestFailures(t *testing.T) {
	check := func(env []string, wants ...string) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestChild$", "-test.v", "-test.timeout=1m")
		cmd.Env = append(append(os.Environ(), "GLTEST_CHILD=1"), env...)
		out, err := cmd.CombinedOutput()
		for _, want := range wants {
			if err == nil || !strings.Contains(string(out), want) {
				t.Errorf("want a failure that says %q; got %v:\n%s", want, err, out)
			}
		}
	}
	check(nil, "stopped inside", "inside t.Run, not around it", "still draws: true")
	if runtime.GOOS == "linux" {
		check([]string{"DISPLAY=", "__EGL_VENDOR_LIBRARY_FILENAMES=" + os.DevNull},
			"no OpenGL 4.1 driver", "FAIL: TestChild/after")
	}
}
