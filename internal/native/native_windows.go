package native

import "golang.org/x/sys/windows"

// open never looks in the working folder, which may be that of a downloaded file.
func open(name string) (handle uintptr, found bool) {
	h, err := windows.LoadLibraryEx(name, 0, windows.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
	return uintptr(h), err == nil
}

func find(handle uintptr, symbol string) (uintptr, error) {
	return windows.GetProcAddress(windows.Handle(handle), symbol)
}
