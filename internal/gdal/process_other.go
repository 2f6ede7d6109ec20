//go:build !unix && !windows

package gdal

import (
	"errors"
	"os"
	"os/exec"
)

func inherit(*exec.Cmd, *os.File) (uintptr, error) { return 0, errors.ErrUnsupported }

func residentBytes() uint64 { return 0 }
