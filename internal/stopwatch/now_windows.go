package stopwatch

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32  = windows.NewLazySystemDLL("kernel32.dll")
	counter   = kernel32.NewProc("QueryPerformanceCounter")
	perSecond = query(kernel32.NewProc("QueryPerformanceFrequency"))
)

// query calls one of the two functions, which cannot fail. Unlike LazyProc.Call, it allocates nothing.
func query(function *windows.LazyProc) (value int64) {
	_, _, _ = syscall.SyscallN(function.Addr(), uintptr(unsafe.Pointer(&value)))
	return value
}

func now() time.Time {
	ticks := query(counter)
	return time.Unix(ticks/perSecond, ticks%perSecond*int64(time.Second)/perSecond)
}
