package window

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/farplane/internal/platform"
	"example.com/farplane/scene/pilot"
)

func TestKeySet(t *testing.T) {
	s := Keys(KeyW, KeyA, KeyD, KeyRightSuper, KeyLeftControl, -1, 9999)
	if s.Has(-1) || s.Has(9999) || s.Has(KeyS) || !s.Has(KeyRightSuper) {
		t.Errorf("wrong members: %x", s.bits)
	}
	if got := [3]float64{s.Axis(KeyS, KeyW), s.Axis(KeyW, KeyS), s.Axis(KeyA, KeyD)}; got != [3]float64{1, -1, 0} {
		t.Errorf("axes %v, want 1, -1, 0", got)
	}
	if got := s.mods(); got != Control|Super {
		t.Errorf("modifiers %b, want Control and Super", got)
	}
}

func TestActive(t *testing.T) {
	for _, in := range []Input{
		{Held: Keys(KeyW)}, {Presses: []Press{{Key: KeyP}}}, {Look: mgl64.Vec2{0, 1}},
		{Buttons: ButtonRight}, {Clicks: []Click{{}}}, {Wheel: -1}, {Dropped: []string{"a"}},
	} {
		if !in.Active() {
			t.Errorf("%+v is not active", in)
		}
	}
	if in := (Input{Cursor: mgl64.Vec2{3, 4}, Captured: true}); in.Active() {
		t.Errorf("%+v is active", in)
	}
}

func TestPressed(t *testing.T) {
	in := Input{Held: Keys(KeyW, KeyP), Presses: []Press{{Key: KeyP}}}
	if !in.Pressed(KeyP) || in.Pressed(KeyW) {
		t.Error("want P pressed, and W only held")
	}
}

func TestTheWheel(t *testing.T) {
	for _, c := range []struct {
		name         string
		x, y         float64
		shift, macOS bool
		want         float64
	}{
		{"a notch", 0, 1, false, false, 1},
		{"sideways, with Shift", 1, 0, true, false, 0},
		{"50 points of a Mac's trackpad", 0, 5, false, true, 1},
		{"a Mac's wheel with Shift", -5, 0, true, true, -1},
		{"sideways on a Mac", 5, 0, false, true, 0},
	} {
		var events tracker
		events.down.put(KeyLeftShift, c.shift)
		if events.scroll(c.x, c.y, c.macOS); events.next.Wheel != c.want {
			t.Errorf("%s: %v notches, want %v", c.name, events.next.Wheel, c.want)
		}
	}
}

func TestGamepads(t *testing.T) {
	rest := platform.GamepadState{Axes: [6]float64{0.1, -0.1, 0, 0, -1, -0.9}}
	pushed := platform.GamepadState{Buttons: 1<<0 | 1<<11, Axes: [6]float64{0.6, 0, 1, -1, -1, 1}}
	var pads gamepads
	for i, step := range []struct {
		state platform.GamepadState
		want  Gamepad
	}{
		{rest, Gamepad{Slot: 3}},
		{pushed, Gamepad{3, mgl64.Vec2{0.5, 0}, mgl64.Vec2{math.Sqrt2 / 2, math.Sqrt2 / 2}, 0, 1, PadA | PadUp, PadA | PadUp}},
		{pushed, Gamepad{3, mgl64.Vec2{0.5, 0}, mgl64.Vec2{math.Sqrt2 / 2, math.Sqrt2 / 2}, 0, 1, PadA | PadUp, 0}},
	} {
		in := Input{Gamepads: pads.poll(nil, func(slot int) (platform.GamepadState, bool) { return step.state, slot == 3 })}
		if diff := cmp.Diff([]Gamepad{step.want}, in.Gamepads, cmpopts.EquateApprox(0, 1e-12)); diff != "" || in.Active() != (i > 0) {
			t.Errorf("frame %d: active is %v (-want +got):\n%s", i, in.Active(), diff)
		}
	}
}

func TestControls(t *testing.T) {
	pad := Gamepad{Left: mgl64.Vec2{-0.5, 1}, Right: mgl64.Vec2{1, 0}, LeftTrigger: 0.25, Held: PadLeftBumper | PadB, Pressed: PadA | PadDown}
	for _, c := range []struct {
		in   *Input
		want pilot.Controls
	}{
		{Holding(KeyW, KeyD, KeySpace, KeyLeft, KeyE, KeyMinus), pilot.Controls{Move: mgl64.Vec3{1, 1, 1}, Turn: mgl64.Vec3{1, 0, -1}}},
		{Pressing(KeySpace, KeyEqual, KeyRightShift, KeyX), pilot.Controls{Move: mgl64.Vec3{0, 1, 0}, Notches: 1, Boost: true, Brake: true, Jump: true}},
		{Pressing(KeyLeftControl, KeyS, KeySpace), pilot.Controls{}},
		{&Input{Elapsed: time.Hour, Look: mgl64.Vec2{400, -40}, Wheel: 2}, pilot.Controls{Seconds: 0.25, Look: mgl64.Vec2{-1, 0.1}, Notches: 2}},
		{&Input{Elapsed: time.Second / 10, Held: Keys(KeyW), Gamepads: []Gamepad{pad}}, pilot.Controls{
			Seconds: 0.1, Move: mgl64.Vec3{-0.5, -0.25, 1}, Turn: mgl64.Vec3{0, 0, 1}, Look: mgl64.Vec2{-0.25, 0}, Notches: -1, Brake: true, Jump: true,
		}},
	} {
		if diff := cmp.Diff(c.want, c.in.Controls(), cmpopts.EquateApprox(0, 1e-12)); diff != "" {
			t.Errorf("%+v (-want +got):\n%s", c.in, diff)
		}
	}
}

func TestOpenRefusesAbsurdSizes(t *testing.T) {
	for _, o := range []Options{{Width: -1}, {Height: -720}, {Width: 16385}, {Height: 1 << 30}} {
		if _, err := Open(o); err == nil || !strings.Contains(err.Error(), "from 1 to 16384") {
			t.Errorf("%+v: got %v", o, err)
		}
	}
}
