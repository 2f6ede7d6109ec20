//go:build windows || (cgo && (linux || darwin))

package native

import "github.com/ebitengine/purego"

const canOpen = true

func bind(handle uintptr, function any, symbol string) bool {
	address, err := find(handle, symbol)
	if err == nil {
		purego.RegisterFunc(function, address)
	}
	return err == nil
}

// Callback returns a C pointer to a Go function. Each one made lasts for ever.
func Callback(function any) uintptr { return purego.NewCallback(function) }
