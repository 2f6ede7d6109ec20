//go:build unix

package gdal

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

// inherit passes a file to a command, and returns its descriptor there.
func inherit(command *exec.Cmd, file *os.File) (uintptr, error) {
	command.ExtraFiles = []*os.File{file}
	return 3, nil
}

// residentBytes returns the memory that this process uses, or 0 if that cannot be told.
func residentBytes() uint64 {
	if runtime.GOOS == "darwin" {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return uint64(usage.Maxrss)
	}
	// On Linux a child's Maxrss starts at its parent's.
	var size, pages uint64
	text, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(text), &size, &pages)
	return pages * uint64(os.Getpagesize())
}
