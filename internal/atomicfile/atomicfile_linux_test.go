package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"syscall"
	"testing"

	"example.com/farplane/internal/must"
)

func TestModes(t *testing.T) {
	enter(t)
	defer syscall.Umask(syscall.Umask(0o027))
	must.OK(t, os.Chmod("old", 0o766))
	for name, want := range map[string]fs.FileMode{"old": 0o766, "new": 0o640} {
		must.OK(t, Write(name, text("x")))
		info, err := os.Stat(name)
		must.OK(t, err)
		if info.Mode() != want {
			t.Errorf("%s has mode %v, want %v", name, info.Mode(), want)
		}
	}
}

func TestLinksAreFollowed(t *testing.T) {
	enter(t)
	must.OK(t, os.MkdirAll("a/b", 0o755))
	for link, target := range map[string]string{
		"short": "a/b", "a/b/up": "../../old", "link": "short/up", "dangling": "new", "loop": "loop",
	} {
		must.OK(t, os.Symlink(target, link))
	}
	must.OK(t, WriteAll(File{"link", text("1")}, File{"dangling", text("2")}))
	says(t, Write("loop", text("3")), "too many levels")
	holds(t, map[string]string{"a": "", "short": "", "loop": "", "link": "1", "old": "1", "dangling": "2", "new": "2"})
}

func TestFullDisk(t *testing.T) {
	enter(t)
	big := text(string(make([]byte, 1<<20)))
	for _, write := range []func(io.Writer) error{
		text("fails only when flushed"), big,
		func(w io.Writer) error { _ = big(w); return nil },
		func(w io.Writer) error { _ = big(w); return errors.New("the encoder's own words") },
	} {
		err := WriteAll(File{"old", text("x")}, File{"/dev/full", write})
		says(t, err, "cannot write /dev/full: the disk is full")
		if !errors.Is(err, syscall.ENOSPC) {
			t.Errorf("%v does not wrap ENOSPC", err)
		}
	}
	holds(t, map[string]string{"old": "old"})
}

func TestPipeIsNotReplaced(t *testing.T) {
	enter(t)
	must.OK(t, syscall.Mkfifo("pipe", 0o600))
	must.OK(t, Check("pipe")) // must not wait for a reader
	r, err := os.OpenFile("pipe", os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must.OK(t, err)
	defer r.Close()
	must.OK(t, Write("pipe", text("through")))
	if got, _ := io.ReadAll(r); string(got) != "through" {
		t.Errorf("read %q from the pipe", got)
	}
}

func TestRedirectedOutputIsAppendedTo(t *testing.T) {
	enter(t)
	f, err := os.OpenFile("old", os.O_WRONLY|os.O_APPEND, 0)
	must.OK(t, err)
	defer f.Close()
	must.OK(t, Write(fmt.Sprint("/dev/fd/", f.Fd()), text(" and new")))
	holds(t, map[string]string{"old": "old and new"})
}

func TestUnwritableFolder(t *testing.T) {
	enter(t)
	must.OK(t, os.Chmod(".", 0o555))
	defer func() { must.OK(t, os.Chmod(".", 0o755)) }()
	if os.Geteuid() == 0 { // root may write anywhere, so this thread acts as nobody
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		must.OK(t, syscall.Setfsuid(65534))
		defer func() { must.OK(t, syscall.Setfsuid(0)) }()
	}
	for _, err := range []error{Check("new"), CheckDir("report"), Write("old", text("x"))} {
		says(t, err, "permission denied; choose")
	}
	holds(t, map[string]string{"old": "old"})
}
