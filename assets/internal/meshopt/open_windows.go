package meshopt

import (
	"fmt"

	"golang.org/x/sys/windows"
)

func open() (find func(symbol string) (uintptr, error), err error) {
	// Never from the working folder, which may be that of a downloaded model.
	handle, err := windows.LoadLibraryEx("meshoptimizer.dll", 0, windows.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
	if err != nil {
		return nil, fmt.Errorf(`%w; run "vcpkg install meshoptimizer" and put meshoptimizer.dll beside the program`, ErrMissing)
	}
	return func(symbol string) (uintptr, error) { return windows.GetProcAddress(handle, symbol) }, nil
}
