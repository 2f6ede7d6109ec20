package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"syscall"
)

var (
	errNoName   = errors.New("cannot write a file with no name; give a path")
	errFolder   = errors.New("it is a folder; name a file in it")
	errReadOnly = errors.New("the file is read-only; make it writable or choose another name")
)

// inUseError is the system's error for a file that stayed busy.
type inUseError struct{ error }

func (e inUseError) Unwrap() error { return e.error }

// writeError puts a system error in plain words, without the hidden file's name.
type writeError struct {
	path string
	err  error
}

func explain(path string, err error) error {
	if err == nil || path == "" {
		return err
	}
	return &writeError{path, err}
}

func (e *writeError) Unwrap() error { return e.err }
func (e *writeError) Error() string { return fmt.Sprintf("cannot write %s: %s", e.path, e.cause()) }

func (e *writeError) cause() string {
	var errno syscall.Errno
	if !errors.As(e.err, &errno) {
		return e.err.Error()
	}
	switch {
	case errors.As(e.err, new(inUseError)):
		return "another program has it open, or it is protected; close that program or choose another name"
	case diskFull(errno):
		return "the disk is full; free some space or choose another place"
	case errors.Is(errno, fs.ErrNotExist):
		return fmt.Sprintf("the folder %s does not exist; create it or choose another", e.folder())
	case errors.Is(errno, fs.ErrPermission):
		return "permission denied; choose a place that you may write to"
	case errno == syscall.EROFS:
		return "the disk is read-only; choose another place"
	case errno == syscall.ENOTDIR:
		return "part of the path is a file, not a folder; choose another path"
	default:
		return errno.Error()
	}
}

// folder returns the folder that was tried, which a link may have led to.
func (e *writeError) folder() string {
	if tried := (*fs.PathError)(nil); errors.As(e.err, &tried) {
		return filepath.Dir(tried.Path)
	}
	return filepath.Dir(e.path)
}

func diskFull(errno syscall.Errno) bool {
	const handleDiskFull, diskFull = 39, 112 // Windows has codes of its own
	return errno == syscall.ENOSPC || errno == syscall.EDQUOT ||
		runtime.GOOS == "windows" && (errno == handleDiskFull || errno == diskFull)
}
