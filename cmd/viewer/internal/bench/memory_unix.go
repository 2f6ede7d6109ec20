//go:build unix

package bench

import (
	"runtime"
	"syscall"
)

// peakMemory returns the most bytes that the process has had resident, or 0 if that is not known.
func peakMemory() float64 {
	var usage syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &usage) != nil {
		return 0
	}
	if runtime.GOOS == "darwin" {
		return float64(usage.Maxrss)
	}
	return float64(usage.Maxrss) * 1024
}
