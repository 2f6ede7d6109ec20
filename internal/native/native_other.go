//go:build !windows && !(cgo && (linux || darwin))

package native

const canOpen = false

func open(string) (handle uintptr, found bool) { return 0, false }

func bind(uintptr, any, string) bool { return false }

// Callback is never called here, since no library opens.
func Callback(any) uintptr { return 0 }
