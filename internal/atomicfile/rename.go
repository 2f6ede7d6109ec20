package atomicfile

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
)

// rename is os.Rename, but waits up to two seconds on Windows for another
// program, such as a virus scanner or a viewer, to let go of either file.
func rename(from, to string) error {
	return retry(runtime.GOOS, time.Sleep, func() error { return os.Rename(from, to) })
}

func retry(system string, sleep func(time.Duration), try func() error) error {
	const (
		accessDenied, sharingViolation = syscall.Errno(5), syscall.Errno(32) // Windows' codes
		patience                       = 2 * time.Second
	)
	var waited time.Duration
	for pause := time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		err := try()
		if system != "windows" || !errors.Is(err, accessDenied) && !errors.Is(err, sharingViolation) {
			return err
		}
		if waited >= patience {
			return inUseError{err}
		}
		sleep(pause)
		waited += pause
	}
}
