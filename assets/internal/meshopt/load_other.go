//go:build !windows && !(cgo && (linux || darwin))

package meshopt

import "fmt"

// Without cgo, purego would make every program that reads models depend on the system's dynamic loader.
func load() (*library, error) {
	return nil, fmt.Errorf(`%w, which this build cannot open; run "sudo apt-get install libmeshoptimizer-dev" and build with CGO_ENABLED=1`, ErrMissing)
}
