//go:build !draco || !cgo

package draco

import (
	"fmt"
	"runtime/debug"

	"example.com/farplane/internal/native"
)

// builtBy is set to "make" by the Makefile, which adds the build tag by itself.
var builtBy string

var packages = native.Packages{
	Apt: "g++ pkg-config libdraco-dev", Dnf: "gcc-c++ draco-devel", Pacman: "gcc draco", Brew: "pkgconf draco",
	Otherwise: "install a C++ compiler and the Draco library, where pkg-config finds it",
}

// missing returns ErrMissing with the commands that give this program a decoder.
func missing() error {
	build, _ := debug.ReadBuildInfo()
	return fmt.Errorf("%w; %s, then %s", ErrMissing, packages.Advice(), rebuildAdvice(builtBy, build))
}

// rebuildAdvice says how to build a program again, in the way that it was built, with the decoder.
func rebuildAdvice(tool string, build *debug.BuildInfo) string {
	switch {
	case tool == "make":
		return `run "make build" in Farplane's source folder`
	case build == nil || build.Main.Replace != nil: // the command cannot be told
	case build.Main.Sum != "": // only a downloaded module has a checksum
		return fmt.Sprintf(`run "go install -tags draco %s@%s"`, build.Path, build.Main.Version)
	case build.Path == "example.com/farplane/cmd/viewer":
		return `run "go install -tags draco ./cmd/viewer" in Farplane's source folder`
	}
	return `build this program again with cgo and "-tags draco"`
}
