//go:build !linux

package headless

import "errors"

func openEGL(string) (backend, error) { return nil, errors.ErrUnsupported }
