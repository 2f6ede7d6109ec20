package native

import (
	"slices"
	"strings"
	"testing"
)

func TestAdviceFitsTheSystemAndTheUser(t *testing.T) {
	all := Packages{Apt: "a b", Dnf: "d", Pacman: "p", Brew: "w", Otherwise: "build it"}
	aptOnly := Packages{Apt: "a", Otherwise: "build it"}
	for _, c := range []struct {
		packages         Packages
		system, commands string
		isRoot           bool
		want             string
	}{
		{all, "linux", "apt-get sudo", false, `run "sudo apt-get update && sudo apt-get install a b"`},
		{all, "linux", "apt-get", false, `as root, run "apt-get update && apt-get install a b"`},
		{all, "linux", "apt-get", true, `run "apt-get update && apt-get install a b"`},
		{all, "linux", "dnf sudo", false, `run "sudo dnf install d"`},
		{all, "linux", "pacman sudo", true, `run "pacman -S p"`},
		{all, "linux", "sudo", false, "build it"},
		{all, "darwin", "sudo", false, `run "brew install w"`},
		{all, "windows", "pacman sudo", false, "build it"},
		{aptOnly, "linux", "dnf pacman", true, "build it"},
		{aptOnly, "darwin", "", false, "build it"},
	} {
		has := func(command string) bool { return slices.Contains(strings.Fields(c.commands), command) }
		if got := c.packages.advice(c.system, c.isRoot, has); got != c.want {
			t.Errorf("%s with %q, root %v: got %s, want %s", c.system, c.commands, c.isRoot, got, c.want)
		}
	}
}
