package atomicfile

import (
	"errors"
	"io"
	"maps"
	"os"
	"strings"
	"testing"

	"example.com/farplane/internal/must"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

// enter makes an empty working folder, but for a file "old" that says "old".
func enter(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	must.OK(t, os.WriteFile("old", []byte("old"), 0o644))
}

// holds checks all that is in the working folder, hidden files too.
func holds(t *testing.T, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	must.OK(t, err)
	got := map[string]string{}
	for _, e := range entries {
		data, _ := os.ReadFile(e.Name()) // a folder reads as ""
		got[e.Name()] = string(data)
	}
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func says(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), ".tmp") {
		t.Errorf("got error %v, want one that says %q", err, want)
	}
}

func TestWrite(t *testing.T) {
	enter(t)
	long := strings.Repeat("n", 255)
	must.OK(t, Check("new"))
	must.OK(t, CheckDir("deep/down"))
	holds(t, map[string]string{"old": "old"})
	must.OK(t, WriteUnsynced(long, text("1")))
	must.OK(t, WriteAll(File{"old", text("2")}, File{"new", text("3")}))
	holds(t, map[string]string{long: "1", "old": "2", "new": "3"})
}

func TestFailedWriteHarmsNothing(t *testing.T) {
	enter(t)
	stop := errors.New("stop")
	fail := func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return stop
	}
	for _, err := range []error{
		Write("old", fail), Write("new", fail),
		WriteAll(File{"old", text("1")}, File{"new", text("2")}, File{"last", fail}),
	} {
		if !errors.Is(err, stop) {
			t.Errorf("got %v, want the writer's own error", err)
		}
	}
	func() {
		defer func() { _ = recover() }()
		_ = Write("old", func(io.Writer) error { panic("bug") })
	}()
	holds(t, map[string]string{"old": "old"})
}

func TestLateFailurePutsFilesBack(t *testing.T) {
	enter(t)
	blocked := func(io.Writer) error { return os.Mkdir("last", 0o755) }
	says(t, WriteAll(File{"old", text("1")}, File{"new", text("2")}, File{"last", blocked}), "cannot write last")
	holds(t, map[string]string{"old": "old", "last": ""})
}

func TestBadPaths(t *testing.T) {
	enter(t)
	must.OK(t, os.WriteFile("locked", []byte("locked"), 0o444))
	for path, want := range map[string]string{
		"":           "no name",
		".":          "cannot write .: it is a folder",
		"new/":       "it is a folder",
		"gone/a.png": "cannot write gone/a.png: the folder gone does not exist",
		"old/a.png":  "folder",
		"locked":     "read-only",
	} {
		says(t, Check(path), want)
		says(t, Write(path, text("x")), want)
		says(t, WriteAll(File{"old", text("x")}, File{path, text("x")}), want)
	}
	says(t, CheckDir("old/report"), "old is a file")
	holds(t, map[string]string{"old": "old", "locked": "locked"})
}
