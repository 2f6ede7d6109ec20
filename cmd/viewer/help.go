package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/agnivade/levenshtein"
	"github.com/alecthomas/kong"

	"example.com/farplane/assets"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
)

// version is set by the Makefile.
var version string

const description = "Farplane flies, draws and measures worlds too large for float32."

type example struct{ call, does string }

// examples returns those of a command, or for no command a few of each.
func examples(command string) []example {
	return map[string][]example{
		"": {
			{"viewer", "fly the plane: jitter beside no jitter"},
			{"viewer --flight tour", "have it explained in a minute"},
			{"viewer survey.obj", "open your own model where it really is"},
			{"viewer dem.tif photo.tif", "open several files as layers"},
			{"viewer shot --out a.png", "one picture; needs no display"},
			{"viewer compare --out report", "choose a strategy from measurements"},
			{"viewer measure game.mp4", "find the jitter in any engine"},
			{"viewer inspect track.gpx", "what was read, and where it lies"},
		},
		"fly": {
			{"viewer station", "a built-in scene; H lists its keys"},
			{"viewer --split none,camera --site 1000km", "two strategies side by side"},
			{"viewer scan.las --crs EPSG:32632", "put a file on the Earth"},
		},
		"shot": {
			{"viewer shot --split none,grid --hud --out a.png", "jitter beside no jitter"},
			{"viewer shot solar --site moon --out moon.png", "a site of a scene"},
		},
		"record": {
			{"viewer record --split none,grid --out a.gif", "3 s of jitter"},
			{"viewer record ship.glb --flight orbit --out a.gif", "circle a model"},
		},
		"compare": {
			{"viewer compare --out report", "every strategy, with a report"},
			{"viewer compare level.yaml --check", "fail if your scene shakes"},
		},
		"measure": {
			{"viewer measure far.mp4 --out report", "jitter, with a report"},
			{"viewer measure far.mp4 --reference origin.mp4", "the error too"},
		},
		"bench": {
			{"viewer bench --moving 10", "a million cubes, a tenth moving"},
			{"viewer bench tileset.json --flight orbit", "your own data"},
		},
		"inspect": {
			{"viewer inspect track.gpx --json", "what was read, and where it lies"},
			{"viewer inspect dem.tif --height-at 46.5,8", "the terrain's height at a place"},
		},
	}[command]
}

// flagGroups returns the headings of the flags that commands share, in the order of the help.
func flagGroups() []kong.Group {
	return []kong.Group{
		{Key: "precision", Title: "Precision:"},
		{Key: "camera", Title: "Camera:"},
		{Key: "picture", Title: "Picture:"},
		{Key: "files", Title: "Your files:"},
		{Key: "streaming", Title: "Streamed data:"},
	}
}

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

// printHelp puts a command's own flags first, and adds the built-in scenes and some examples.
func printHelp(options kong.HelpOptions, call *kong.Context) error {
	options.Compact = true
	command := ""
	if node := call.Selected(); node != nil {
		command = node.Name
		rank := func(f *kong.Flag) int {
			return slices.IndexFunc(flagGroups(), func(g kong.Group) bool { return f.Group != nil && f.Group.Key == g.Key })
		}
		slices.SortStableFunc(node.Flags, func(a, b *kong.Flag) int { return rank(a) - rank(b) })
	}
	if err := kong.DefaultHelpPrinter(options, call); err != nil {
		return err
	}
	text := ""
	if command != "measure" { // it takes no scene
		text = "\nBuilt-in scenes:\n"
		for _, name := range assets.Scenes() {
			file, _ := assets.Scene(name)
			about, _, _ := bytes.Cut(file, []byte("\n"))
			text += fmt.Sprintf("  %s\t%s\n", name, bytes.Trim(about, "# \r"))
		}
	}
	text += "\nExamples:\n"
	for _, e := range examples(command) {
		text += fmt.Sprintf("  %s\t%s\n", e.call, e.does)
	}
	table := tabwriter.NewWriter(call.Stdout, 0, 0, 3, ' ', 0)
	_, err := io.WriteString(table, text)
	return cmp.Or(err, table.Flush())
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
