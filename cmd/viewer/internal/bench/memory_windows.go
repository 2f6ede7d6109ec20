package bench

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// peakMemory returns the most bytes that the process has had resident, or 0 if that is not known.
func peakMemory() float64 {
	var counters struct { // PROCESS_MEMORY_COUNTERS
		size, _        uint32
		peakWorkingSet uintptr
		_              [7]uintptr
	}
	counters.size = uint32(unsafe.Sizeof(counters))
	read := windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")
	if ok, _, _ := read.Call(uintptr(windows.CurrentProcess()), uintptr(unsafe.Pointer(&counters)), uintptr(counters.size)); ok == 0 {
		return 0
	}
	return float64(counters.peakWorkingSet)
}
