package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/alecthomas/kong"

	"example.com/farplane/assets"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
)

// version is set by the Makefile.
var version string

const description = "Farplane flies, draws and measures worlds too large for float32."

const examples = `
Examples:
  viewer                                       fly the plane, jitter beside no jitter
  viewer --flight tour                         have it explained in a minute
  viewer survey.obj                            open your own model where it really is
  viewer shot --split none,grid --out a.png    one picture; needs no display
  viewer compare --out report                  choose a strategy from measurements
  viewer inspect track.gpx --json              what was read, and where it lies
`

func helpVariables() kong.Vars {
	built := "unknown"
	if info, ok := debug.ReadBuildInfo(); ok {
		built = info.Main.Version
	}
	return kong.Vars{
		"version":    fmt.Sprintf("viewer %s (Farplane; %s %s/%s)", cmp.Or(version, built), runtime.Version(), runtime.GOOS, runtime.GOARCH),
		"strategies": strings.Join(origin.Names(), ", "),
		"flights":    strings.Join(scene.Flights(), ", "),
	}
}

// printHelp adds the built-in scenes and some examples to the usual help.
func printHelp(options kong.HelpOptions, call *kong.Context) error {
	options.Compact = true
	if err := kong.DefaultHelpPrinter(options, call); err != nil {
		return err
	}
	text := "\nBuilt-in scenes:\n"
	for _, name := range assets.Scenes() {
		file, _ := assets.Scene(name)
		about, _, _ := bytes.Cut(file, []byte("\n"))
		text += fmt.Sprintf("  %-9s %s\n", name, bytes.Trim(about, "# \r"))
	}
	_, err := fmt.Fprint(call.Stdout, text, examples)
	return err
}

// resolveCommand reads "help" and "version" as their flags, and refuses a first word that
// is nearly a command, which would otherwise be taken for a scene to fly.
func resolveCommand(app *kong.Application, args []string) ([]string, error) {
	if len(args) == 0 || strings.HasPrefix(args[0], "-") || slices.Contains(assets.Scenes(), args[0]) {
		return args, nil
	}
	word := args[0]
	if _, err := os.Stat(word); err == nil || slices.ContainsFunc(app.Children, func(n *kong.Node) bool { return n.Name == word }) {
		return args, nil
	}
	if word == "help" || word == "version" {
		return append(slices.Clone(args[1:]), "--"+word), nil
	}
	for _, command := range app.Children {
		if levenshtein.ComputeDistance(strings.ToLower(word), command.Name) <= min(len(command.Name)/2, 2) && !strings.ContainsAny(word, `./\`) {
			return nil, fmt.Errorf("there is no command or file %q; did you mean %q?", word, command.Name)
		}
	}
	return args, nil
}
