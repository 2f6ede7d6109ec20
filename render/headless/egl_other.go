//go:build !linux

package headless

import "errors"

func openEGL() (backend, error) { return nil, errors.ErrUnsupported }
