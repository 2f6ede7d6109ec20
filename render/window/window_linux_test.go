package window

import (
	"bytes"
	"context"
	"errors"
	"image/color"
	"log"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebitengine/purego"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/farplane/internal/xtest"
)

// rig is a real 400 by 300 window on a server of its own. On X11 any one thread
// can stand in for the main one.
type rig struct {
	*Window
	t       *testing.T
	x       *xtest.Server
	desktop *xtest.Window
	going   bool // what the last poll returned
}

func startX(t *testing.T) *xtest.Server {
	t.Helper()
	runtime.LockOSThread()
	t.Cleanup(runtime.UnlockOSThread)
	x := xtest.Start(t)
	t.Setenv("DISPLAY", x.Display)
	t.Cleanup(glfw.Terminate) // the next test has another server
	return x
}

func open(t *testing.T, x *xtest.Server) *rig {
	t.Helper()
	w, err := Open(Options{Title: "rig", Width: 400, Height: 300})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	r := &rig{w, t, x, x.Window("rig"), true}
	r.desktop.MoveMouse(100, 50)
	r.frame()
	return r
}

// frame returns all that has been done since the last one as a single frame.
func (r *rig) frame() (in Input) {
	r.glfw.GetPos() // a round trip, after which the server's events have arrived
	r.going = r.poll(r.t.Context(), &in)
	return in
}

// expect plays an xdotool script within one frame, and checks the whole Input.
func (r *rig) expect(script string, want Input) {
	r.t.Helper()
	if script != "" {
		r.x.Do(script)
	}
	if diff := cmp.Diff(want, r.frame(), cmpopts.EquateEmpty(), cmpopts.IgnoreFields(want, "Elapsed"), cmpopts.EquateComparable(KeySet{})); diff != "" {
		r.t.Errorf("after %q (-want +got):\n%s", script, diff)
	}
}

func TestKeys(t *testing.T) {
	r, at := open(t, startX(t)), mgl64.Vec2{100, 50}
	r.expect("keydown w", Input{Cursor: at, Held: Keys(KeyW), Presses: []Press{{KeyW, 0, 'w'}}})
	r.expect("sleep 0.9", Input{Cursor: at, Held: Keys(KeyW)}) // long enough for auto-repeat
	r.expect("keyup w", Input{Cursor: at})
	r.expect("key --delay 60 Tab Tab", Input{Cursor: at, Held: Keys(KeyTab), Presses: []Press{{Key: KeyTab}, {Key: KeyTab}}})
	r.expect("key shift+slash", Input{
		Cursor: at, Held: Keys(KeyLeftShift, KeySlash), Mods: Shift,
		Presses: []Press{{Key: KeyLeftShift}, {KeySlash, Shift, '?'}},
	})
	r.expect("", Input{Cursor: at})
}

func TestKeysArePositions(t *testing.T) {
	x := startX(t)
	x.Do("key shift") // the fake keyboard takes a layout only once it has been used
	if out, err := x.Command("setxkbmap", "fr").CombinedOutput(); err != nil {
		t.Fatalf("setxkbmap: %v\n%s", err, out)
	}
	open(t, x).expect("key z", Input{Cursor: mgl64.Vec2{100, 50}, Held: Keys(KeyW), Presses: []Press{{KeyW, 0, 'z'}}})
}

func TestMouse(t *testing.T) {
	r := open(t, startX(t))
	r.expect("mousemove_relative 10 10", Input{Cursor: mgl64.Vec2{110, 60}})
	r.expect("mousedown 1 mousemove_relative 2 1 mouseup 1 click 3", Input{
		Cursor: mgl64.Vec2{112, 61},
		Clicks: []Click{{ButtonLeft, mgl64.Vec2{110, 60}}, {ButtonRight, mgl64.Vec2{112, 61}}},
	})
	r.expect("mousedown 1 mousemove_relative 3 0", Input{Cursor: mgl64.Vec2{115, 61}, Buttons: ButtonLeft})
	r.expect("mousemove_relative 27 9", Input{Cursor: mgl64.Vec2{142, 70}, Buttons: ButtonLeft, Look: mgl64.Vec2{30, 9}})
	// A drag that comes back to its start is still no click.
	r.expect("mousemove_relative -- -30 -9 mouseup 1", Input{Cursor: mgl64.Vec2{112, 61}, Look: mgl64.Vec2{-30, -9}})
	r.expect("click 4 click 4 click 4 click 5 click 8", Input{Cursor: mgl64.Vec2{112, 61}, Wheel: 2})
}

func TestCapture(t *testing.T) {
	r, center := open(t, startX(t)), mgl64.Vec2{200, 150}
	for range 2 {
		r.SetCaptured(true)
		r.expect("", Input{Cursor: center, Captured: true})
		r.expect("mousemove_relative 7 3", Input{Cursor: center, Captured: true, Look: mgl64.Vec2{7, 3}})
		r.expect("mousemove_relative 900 0 click 1", Input{
			Cursor: center, Captured: true, Look: mgl64.Vec2{900, 0}, Clicks: []Click{{ButtonLeft, center}},
		})
		r.SetCaptured(false)
		r.expect("", Input{Cursor: mgl64.Vec2{100, 50}})
	}
}

func TestLosingFocusLetsGo(t *testing.T) {
	for _, captured := range []bool{false, true} {
		t.Run("", func(t *testing.T) {
			r := open(t, startX(t))
			r.SetCaptured(captured)
			r.x.Do("keydown w mousedown 1")
			if in := r.frame(); !in.Held.Has(KeyW) || in.Buttons != ButtonLeft {
				t.Fatalf("got %+v, want W and the left button held", in)
			}
			r.desktop.SetFocused(false)
			r.expect("", Input{Cursor: mgl64.Vec2{100, 50}})
		})
	}
}

func TestDrawsAtEverySize(t *testing.T) {
	x := startX(t)
	x.SetScale(2)
	r := open(t, x)
	var (
		clearColor func(r, g, b, a float32)
		clearBits  func(mask uint32)
	)
	purego.RegisterFunc(&clearColor, uintptr(r.ProcAddress("glClearColor")))
	purego.RegisterFunc(&clearBits, uintptr(r.ProcAddress("glClear")))
	shows := func(width, height int) {
		t.Helper()
		xtest.Await(t, "an orange far corner", func() bool {
			r.frame()
			clearColor(1, 0.4, 0, 1)
			clearBits(0x4000)
			r.glfw.SwapBuffers()
			return r.desktop.Screenshot().RGBAAt(width-1, height-1) == color.RGBA{255, 102, 0, 255}
		})
		if w, h := r.Size().X, r.Size().Y; w != width || h != height || r.Scale() != 2 {
			t.Errorf("%dx%d at scale %v, want %dx%d at 2", w, h, r.Scale(), width, height)
		}
	}
	shows(800, 600)
	r.desktop.Resize(901, 333)
	shows(901, 333)
	if err := r.Resize(500, 400); err != nil {
		t.Fatal(err)
	}
	shows(1000, 800)
	if r.Resize(0, 0) == nil {
		t.Error("Resize(0, 0) gave no error")
	}
}

func TestMinimisedWaits(t *testing.T) {
	r := open(t, startX(t))
	r.desktop.SetMinimised(true)
	restored, began := make(chan struct{}), time.Now()
	time.AfterFunc(300*time.Millisecond, func() { r.desktop.SetMinimised(false); close(restored) })
	if r.frame(); !r.going || r.minimised() || r.polled.Before(began.Add(300*time.Millisecond)) {
		t.Error("want a wait until the window is restored, which is no part of the next frame")
	}
	<-restored

	r.desktop.SetMinimised(true)
	r.glfw.GetPos()
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	var in Input
	if r.poll(ctx, &in) {
		t.Error("the context ended, but the window goes on")
	}
}

func TestDropAndClose(t *testing.T) {
	r := open(t, startX(t))
	want := []string{"/worlds/far away.yaml", "/zürich.glb"}
	dropped := make(chan struct{})
	go func() { defer close(dropped); r.desktop.Drop(want...) }()
	var in Input
	xtest.Await(t, "the files", func() bool { in = r.frame(); return len(in.Dropped) > 0 })
	<-dropped
	if !slices.Equal(in.Dropped, want) {
		t.Errorf("dropped %q, want %q", in.Dropped, want)
	}
	r.desktop.RequestClose()
	if r.frame(); r.going {
		t.Error("the window goes on")
	}
}

func TestFrameAllocatesNothing(t *testing.T) {
	r := open(t, startX(t))
	var in Input
	frame := func() {
		r.onKey(nil, glfw.KeyW, 0, glfw.Press, 0)
		r.onButton(nil, glfw.MouseButtonLeft, glfw.Press, 0)
		r.onButton(nil, glfw.MouseButtonLeft, glfw.Release, 0)
		r.poll(t.Context(), &in)
		r.glfw.SwapBuffers()
	}
	frame()
	if n := testing.AllocsPerRun(20, frame); n != 0 || len(in.Presses) != 1 || len(in.Clicks) != 1 {
		t.Errorf("%v allocations a frame for %+v", n, in)
	}
}

func TestNoDisplay(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	t.Setenv("DISPLAY", "")
	for range 2 {
		if _, err := Open(Options{}); !errors.Is(err, ErrNoDisplay) || !strings.Contains(err.Error(), "DISPLAY is not set") {
			t.Errorf("got %v, want ErrNoDisplay", err)
		}
	}
	if logged.Len() > 0 || log.Writer() != &logged {
		t.Errorf("the log was disturbed: %q", &logged)
	}
}
