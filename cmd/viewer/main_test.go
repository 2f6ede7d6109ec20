package main

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/farplane/assets"
)

const actAsViewer = "FARPLANE_TEST_ACT_AS_VIEWER"

// The test binary is also the viewer, so that tests see real exit statuses and signals.
func init() {
	if os.Getenv(actAsViewer) != "" {
		main()
	}
}

// ending is how one call of the viewer ended.
type ending struct {
	args     []string
	code     int
	out, log string
}

func viewerProcess(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	process := exec.CommandContext(t.Context(), self, args...)
	process.Env = append(os.Environ(), actAsViewer+"=1")
	return process
}

func runToEnd(t *testing.T, process *exec.Cmd) ending {
	t.Helper()
	var out, log bytes.Buffer
	if process.Stderr = &log; process.Stdout == nil {
		process.Stdout = &out
	}
	if err := process.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return ending{process.Args[1:], process.ProcessState.ExitCode(), out.String(), log.String()}
}

// callApart runs the viewer as a process of its own, as whatever opens OpenGL must be.
func callApart(t *testing.T, args ...string) ending {
	t.Helper()
	return runToEnd(t, viewerProcess(t, args...))
}

func callWithin(t *testing.T, args ...string) ending {
	var out, log bytes.Buffer
	code := run(&console{ctx: t.Context(), out: &out, log: &log, args: args})
	return ending{args, code, out.String(), log.String()}
}

func (e ending) mustSucceed(t *testing.T) string {
	t.Helper()
	if e.code != 0 {
		t.Fatalf("viewer %q ended with %d: %s", e.args, e.code, e.log)
	}
	return e.out
}

func (e ending) mustFail(t *testing.T, code int, says ...string) {
	t.Helper()
	plain := e.out == "" && strings.Contains(e.log, "viewer: ") && !strings.Contains(e.log, "goroutine ")
	for _, words := range says {
		plain = plain && strings.Contains(e.log, words)
	}
	if e.code != code || !plain {
		t.Errorf("viewer %q ended with %d, printed %.200q and said %.600q; want %d and %q", e.args, e.code, e.out, e.log, code, says)
	}
}

const postScene = `version: 1
camera: {position: [0, 1, 4]}
objects: [{name: post, shape: cube, position: [0, 1, 0], texture: brick}]
`

// inFolderOf moves the test to a new folder that holds some files.
func inFolderOf(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

// mustHoldOnly fails unless the working folder holds exactly these files.
func mustHoldOnly(t *testing.T, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		text, err := os.ReadFile(path)
		got[filepath.ToSlash(path)] = string(text)
		return err
	})
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("the folder now holds %.40q: %v", got, err)
	}
}

func TestHelpListsCommandsScenesAndExamples(t *testing.T) {
	for _, word := range []string{"--help", "-h", "help"} {
		text := callWithin(t, word).mustSucceed(t)
		for _, name := range append(assets.Scenes(), "fly", "shot", "record", "compare", "bench", "inspect") {
			if !regexp.MustCompile(`(?m)^  ` + name + ` +\S`).MatchString(text) {
				t.Errorf("%s does not describe %s:\n%s", word, name, text)
			}
		}
	}
	for _, args := range [][]string{{"shot", "--help"}, {"help", "shot"}} {
		if text := callWithin(t, args...).mustSucceed(t); !strings.Contains(text, "--out=F.png") {
			t.Errorf("%q prints %s", args, text)
		}
	}
}

func TestHelpHasOnlyExamplesThatParse(t *testing.T) {
	for _, command := range []string{"", "fly", "shot", "record", "compare", "measure", "bench", "inspect"} {
		text := callWithin(t, strings.Fields(command+" --help")...).mustSucceed(t)
		lines := regexp.MustCompile(`(?m)^  viewer(.*?)  +\w.*`).FindAllStringSubmatch(text, -1)
		if len(lines) == 0 || len(lines) != len(examples(command)) {
			t.Errorf("the help of %q has the examples %q", command, lines)
		}
		for _, line := range lines {
			if !parses(t, strings.Fields(line[1])) || len(line[0]) > 80 {
				t.Errorf("%q is a wrong call, or wider than a terminal", line[0])
			}
		}
	}
}

func TestHelpPutsACommandsOwnFlagsFirst(t *testing.T) {
	text := callWithin(t, "shot", "--help").mustSucceed(t)
	if !regexp.MustCompile(`(?s)--out=.*Precision:.*--split=A,B .*Camera:.*--site=.*Your files:.*--crs=`).MatchString(text) {
		t.Errorf("the help is:\n%s", text)
	}
}

func TestVersionIsOneLine(t *testing.T) {
	for _, word := range []string{"--version", "version"} {
		if e := callApart(t, word); !regexp.MustCompile(`^viewer \S+ \(Farplane; go.*\)\n$`).MatchString(e.mustSucceed(t)) || e.log != "" {
			t.Errorf("%s prints %q and says %q", word, e.out, e.log)
		}
	}
}

func TestWrongCallsAreToldFromFailures(t *testing.T) {
	inFolderOf(t, map[string]string{"bad.yaml": "version: 1\nobjcts: []"})
	for call, want := range map[string]struct {
		code int
		says string
	}{
		"shto --out a.png":              {2, `did you mean "shot"`},
		"Inspect plane":                 {2, `did you mean "inspect"`},
		"compar":                        {2, `did you mean "compare"`},
		"shot":                          {2, "--out"},
		"shot --out":                    {2, "--out"},
		"inspect --jsno":                {2, "--json"},
		"inspect plane field":           {2, "field"},
		"inspect --site nowhere":        {2, "use one of"},
		"inspect --flight track":        {2, "this scene has none"},
		"shot --out a.png --split grid": {2, "two strategies"},
		"shot --out a.png --split none,grid --strategy eye": {2, "leave out --strategy"},
		"plain":            {1, "plane"},
		"inspect gone.obj": {1, "no such file"},
		"inspect bad.yaml": {1, "bad.yaml:2:1: "},
	} {
		callWithin(t, strings.Fields(call)...).mustFail(t, want.code, want.says)
	}
}

func TestUsersTextStaysTextInErrors(t *testing.T) {
	inFolderOf(t, map[string]string{"a.yaml": `{version: 1, sites: [{name: "\e[31mred\e]0;title\a\x9b\u202e"}]}`})
	for _, args := range [][]string{{"a.yaml", "--site", "x"}, {"\x1b[31mred.obj"}, {"--\x1b[31mred"}} {
		e := callWithin(t, append([]string{"inspect"}, args...)...)
		if e.code == 0 || !strings.Contains(e.log, `\x1b[31mred`) || strings.ContainsAny(e.log, "\x1b\a\u009b\u202e") {
			t.Errorf("%q: status %d and %q", args, e.code, e.log)
		}
	}
}
