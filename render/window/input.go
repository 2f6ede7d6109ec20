package window

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"
)

// Input is what the user did during one frame. It is plain data, so a test can
// make one by hand. The next frame reuses its slices.
type Input struct {
	// Elapsed is the time since the last frame, less any spent minimised. It is 0 in the first.
	Elapsed time.Duration

	Held    KeySet  // down at any time since the last frame, so a brief tap counts
	Presses []Press // each key that went down, in order, without auto-repeat
	Mods    Mods    // the modifiers in Held

	// Cursor is in framebuffer pixels, right and down from the top left corner.
	// While Captured it is the centre of the picture.
	Cursor mgl64.Vec2
	// Look is how far the mouse moved while dragging or Captured, in pixels divided by Window.Scale.
	Look     mgl64.Vec2
	Buttons  Button  // down now
	Clicks   []Click // presses that were let go without dragging
	Wheel    float64 // notches away from the user; touchpads give fractions
	Captured bool    // see Window.SetCaptured

	Gamepads []Gamepad // those that are connected
	Dropped  []string  // paths of files dropped on the window
}

// Holding returns the input of a frame in which the given keys stay down.
func Holding(keys ...Key) *Input {
	in := &Input{Held: Keys(keys...)}
	in.Mods = in.Held.mods()
	return in
}

// Pressing returns the input of a frame in which the given keys go down.
func Pressing(keys ...Key) *Input {
	in := Holding(keys...)
	for _, k := range keys {
		in.Presses = append(in.Presses, Press{Key: k, Mods: in.Mods})
	}
	return in
}

// Press is one key going down.
type Press struct {
	Key  Key
	Mods Mods // as they were at that moment
	Char rune // what it types on the user's layout, or 0
}

// Click is a mouse button pressed and released in one place.
type Click struct {
	Button Button
	At     mgl64.Vec2
}

// Pressed reports whether k went down during the frame.
func (in *Input) Pressed(k Key) bool {
	return slices.ContainsFunc(in.Presses, func(p Press) bool { return p.Key == k })
}

// Active reports whether the user did anything but move a free cursor.
func (in *Input) Active() bool {
	return in.Held != KeySet{} || in.Look != mgl64.Vec2{} || in.Buttons != 0 || in.Wheel != 0 ||
		len(in.Presses)+len(in.Clicks)+len(in.Dropped) > 0 || slices.ContainsFunc(in.Gamepads, Gamepad.active)
}

// dragSlack is how far the mouse may slip during a click, in pixels at scale 1.
const dragSlack = 4

// tracker gathers events into the next frame's Input.
type tracker struct {
	next     Input
	down     KeySet
	typing   bool       // the last key event was a press, so a character belongs to it
	anchor   mgl64.Vec2 // where the first of the held buttons went down
	dragging bool
}

func (t *tracker) press(k Key, mods Mods) {
	t.down.put(k, true)
	t.next.Presses = append(t.next.Presses, Press{Key: k, Mods: mods & (Shift | Control | Alt | Super)})
	t.typing = true
}

func (t *tracker) repeat()       { t.typing = false }
func (t *tracker) release(k Key) { t.down.put(k, false) }

func (t *tracker) char(c rune) {
	if t.typing {
		t.next.Presses[len(t.next.Presses)-1].Char = c
		t.typing = false
	}
}

func (t *tracker) buttonDown(b Button) {
	if t.next.Buttons == 0 {
		t.anchor, t.dragging = t.next.Cursor, false
	}
	t.next.Buttons |= b
}

func (t *tracker) buttonUp(b Button) {
	if t.next.Buttons&b != 0 && !t.dragging {
		t.next.Clicks = append(t.next.Clicks, Click{b, t.anchor})
	}
	t.next.Buttons &^= b
}

func (t *tracker) move(to mgl64.Vec2, scale float64) {
	from := t.next.Cursor
	t.next.Cursor = to
	switch {
	case t.next.Captured, t.next.Buttons != 0 && t.dragging:
		t.next.Look = t.next.Look.Add(to.Sub(from).Mul(1 / scale))
	case t.next.Buttons != 0 && to.Sub(t.anchor).Len() > dragSlack*scale:
		t.dragging = true
		t.next.Look = t.next.Look.Add(to.Sub(t.anchor).Mul(1 / scale))
	}
}

// scroll adds a turn of the wheel. macOS sends that as sideways while Shift is down,
// and GLFW counts ten points of a trackpad there as a notch, which is too few.
func (t *tracker) scroll(x, y float64, macOS bool) {
	const macNotch = 5 // of GLFW's units, so 50 points
	if macOS {
		if y == 0 && t.down.mods()&Shift != 0 {
			y = x
		}
		y /= macNotch
	}
	t.next.Wheel += y
}

// capture notes a change of cursor mode, which leaves the cursor at a new place
// without the mouse having moved. A click or drag under way is forgotten.
func (t *tracker) capture(on bool, cursor mgl64.Vec2) {
	t.next.Captured, t.next.Cursor, t.next.Buttons = on, cursor, 0
}

// take moves the frame's events to in, and starts the next frame.
func (t *tracker) take(in *Input, center mgl64.Vec2) {
	// The two swap slices, so that neither allocates once they have grown.
	presses, clicks, dropped, gamepads := in.Presses[:0], in.Clicks[:0], in.Dropped[:0], in.Gamepads[:0]
	*in = t.next
	in.Gamepads = gamepads
	t.next = Input{
		Presses: presses, Clicks: clicks, Dropped: dropped,
		Cursor: in.Cursor, Buttons: in.Buttons, Captured: in.Captured,
	}
	t.typing = false

	in.Held = t.down
	for _, p := range in.Presses {
		in.Held.put(p.Key, true)
	}
	in.Mods = in.Held.mods()
	if in.Captured {
		in.Cursor = center
		for i := range in.Clicks {
			in.Clicks[i].At = center
		}
	}
}
