//go:build cgo && (linux || darwin)

package meshopt

import (
	"fmt"
	"runtime"

	"github.com/ebitengine/purego"
)

func open() (find func(symbol string) (uintptr, error), err error) {
	names, command := []string{"libmeshoptimizer.so", "libmeshoptimizer.so.2d"}, `run "sudo apt-get install libmeshoptimizer-dev"`
	if runtime.GOOS == "darwin" {
		names = []string{"libmeshoptimizer.dylib", "/usr/local/lib/libmeshoptimizer.dylib", "/opt/homebrew/lib/libmeshoptimizer.dylib"}
		command = "build it with MESHOPT_BUILD_SHARED_LIBS=ON and install it in /usr/local"
	}
	for _, name := range names {
		if handle, err := purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL); err == nil {
			return func(symbol string) (uintptr, error) { return purego.Dlsym(handle, symbol) }, nil
		}
	}
	return nil, fmt.Errorf("%w; %s", ErrMissing, command)
}
