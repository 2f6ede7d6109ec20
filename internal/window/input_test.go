package window

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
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

func TestOpenRefusesAbsurdSizes(t *testing.T) {
	for _, o := range []Options{{Width: -1}, {Height: -720}, {Width: 16385}, {Height: 1 << 30}} {
		if _, err := Open(o); err == nil || !strings.Contains(err.Error(), "from 1 to 16384") {
			t.Errorf("%+v: got %v", o, err)
		}
	}
}
