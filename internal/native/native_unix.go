//go:build cgo && (linux || darwin)

package native

import "github.com/ebitengine/purego"

func open(name string) (handle uintptr, found bool) {
	handle, err := purego.Dlopen(name, purego.RTLD_LAZY|purego.RTLD_LOCAL)
	return handle, err == nil
}

func find(handle uintptr, symbol string) (uintptr, error) { return purego.Dlsym(handle, symbol) }
