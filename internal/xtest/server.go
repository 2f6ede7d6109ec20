// Package xtest lets a test use a program's real window as a person would: on a
// private X server (Xvfb), with key and mouse events from xdotool. It works on
// Linux, so give tests that use it a name that ends in _linux_test.go.
package xtest

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// patience bounds each wait. It is long because it only ever ends a failing test.
const patience = time.Minute

// The private server needs no authority file, and xgb would log that it has none.
func init() { xgb.Logger.SetOutput(io.Discard) }

// Server is an X server with one 1920 by 1080 screen and no window manager.
// Its methods fail the test that started it if anything goes wrong.
type Server struct {
	Display string // the value for DISPLAY

	t    testing.TB
	conn *xgb.Conn
	root xproto.Window
}

// Start starts a server on a free display, and ends it when the test ends.
func Start(t testing.TB) *Server {
	t.Helper()
	s := &Server{t: t}
	r, w, err := os.Pipe()
	s.must(err)
	defer r.Close()

	// With -terminate the server goes when its last client does, so it cannot
	// outlive a test binary that is killed.
	var log bytes.Buffer
	xvfb := exec.Command("Xvfb", "-displayfd", "3", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-terminate")
	xvfb.ExtraFiles, xvfb.Stderr = []*os.File{w}, &log
	err = xvfb.Start()
	_ = w.Close()
	if err != nil {
		t.Fatalf("%v; install Xvfb and xdotool, as make test does", err)
	}
	stop := func() {
		_ = xvfb.Process.Signal(syscall.SIGTERM)
		_ = xvfb.Wait()
	}
	t.Cleanup(stop)

	s.must(r.SetReadDeadline(time.Now().Add(patience)))
	number, err := bufio.NewReader(r).ReadString('\n')
	if err != nil {
		stop()
		t.Fatalf("Xvfb did not start: %v\n%s", err, &log)
	}
	s.Display = ":" + strings.TrimSpace(number)
	s.conn, err = xgb.NewConnDisplay(s.Display)
	s.must(err)
	t.Cleanup(s.conn.Close)
	s.root = xproto.Setup(s.conn).DefaultScreen(s.conn).Root
	return s
}

// Command returns a command that will use this server, and be killed if it is
// still running when the test ends.
func (s *Server) Command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), name, args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+s.Display, "WAYLAND_DISPLAY=")
	return cmd
}

// Do runs xdotool with a script such as "keydown w sleep 0.1 keyup w", whose
// arguments are split at spaces. The events are queued for the window on return.
func (s *Server) Do(script string) {
	s.t.Helper()
	if out, err := s.Command("xdotool", strings.Fields(script)...).CombinedOutput(); err != nil {
		s.t.Fatalf("xdotool %s: %v\n%s", script, err, out)
	}
}

// SetScale makes the screen HiDPI for programs that start afterwards.
func (s *Server) SetScale(scale float64) {
	s.t.Helper()
	s.setProperty(s.root, xproto.AtomResourceManager, xproto.AtomString, 8, fmt.Appendf(nil, "Xft.dpi: %g\n", 96*scale))
}

// Await calls done until it returns true, and fails the test after a minute.
// what completes "gave up waiting for".
func Await(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (s *Server) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatalf("X server: %v", err)
	}
}

func (s *Server) atom(name string) xproto.Atom {
	s.t.Helper()
	reply, err := xproto.InternAtom(s.conn, false, uint16(len(name)), name).Reply()
	s.must(err)
	return reply.Atom
}

func (s *Server) setProperty(w xproto.Window, name, kind xproto.Atom, bits byte, value []byte) {
	s.t.Helper()
	count := uint32(len(value) * 8 / int(bits))
	s.must(xproto.ChangePropertyChecked(s.conn, xproto.PropModeReplace, w, name, kind, bits, count, value).Check())
}
