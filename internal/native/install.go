package native

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
)

// Packages names a library's packages for each package manager. Those that do not have it are left empty.
type Packages struct {
	Apt, Dnf, Pacman, Brew string
	// Otherwise is the advice where none of them applies.
	Otherwise string
}

// Advice says how to install the packages on this system, for this user, as in `run "brew install gdal"`.
func (p Packages) Advice() string { return p.advice(runtime.GOOS, os.Geteuid() == 0, onPath) }

// AdviceToOpen is Advice for a library that Open did not find.
func (p Packages) AdviceToOpen() string {
	if !canOpen {
		return p.Advice() + ", and build this program again with CGO_ENABLED=1"
	}
	return p.Advice()
}

func onPath(command string) bool {
	_, err := exec.LookPath(command)
	return err == nil
}

func (p Packages) advice(system string, isRoot bool, has func(command string) bool) string {
	var commands []string
	switch {
	case system == "darwin" && p.Brew != "":
		return `run "brew install ` + p.Brew + `"`
	case system != "linux":
		return p.Otherwise
	case p.Apt != "" && has("apt-get"):
		// A new container has no package lists, and old lists name files that are gone.
		commands = []string{"apt-get update", "apt-get install " + p.Apt}
	case p.Dnf != "" && has("dnf"):
		commands = []string{"dnf install " + p.Dnf}
	case p.Pacman != "" && has("pacman"):
		commands = []string{"pacman -S " + p.Pacman}
	default:
		return p.Otherwise
	}
	switch {
	case isRoot:
		return `run "` + strings.Join(commands, " && ") + `"`
	case has("sudo"):
		return `run "sudo ` + strings.Join(commands, " && sudo ") + `"`
	default:
		return `as root, run "` + strings.Join(commands, " && ") + `"`
	}
}
