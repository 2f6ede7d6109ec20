package window

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"
)

// Input is what the user did during one frame. Positions and movements are in
// framebuffer pixels, right and down from the top left corner. It is plain data,
// so a test can make one by hand. The next Poll reuses its slices.
type Input struct {
	Held    KeySet  // down at any time since the last frame, so a brief tap counts
	Presses []Press // each key that went down, in order, without auto-repeat
	Mods    Mods    // the modifiers in Held

	Cursor   mgl64.Vec2 // the centre of the picture while Captured
	Look     mgl64.Vec2 // how far the mouse moved while dragging or Captured
	Buttons  Button     // down now
	Clicks   []Click    // presses that were let go without dragging
	Wheel    float64    // notches away from the user; touchpads give fractions
	Captured bool       // see Window.SetCaptured

	Dropped []string      // paths of files dropped on the window
	Close   bool          // the user, or Poll's context, has asked to end
	Waited  time.Duration // spent minimised in Poll: leave it out of the frame's time step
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
		len(in.Presses)+len(in.Clicks)+len(in.Dropped) > 0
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
		t.next.Look = t.next.Look.Add(to.Sub(from))
	case t.next.Buttons != 0 && to.Sub(t.anchor).Len() > dragSlack*scale:
		t.dragging = true
		t.next.Look = t.next.Look.Add(to.Sub(t.anchor))
	}
}

// capture notes a change of cursor mode, which leaves the cursor at a new place
// without the mouse having moved. A click or drag under way is forgotten.
func (t *tracker) capture(on bool, cursor mgl64.Vec2) {
	t.next.Captured, t.next.Cursor, t.next.Buttons = on, cursor, 0
}

// take moves the frame's events to in, and starts the next frame.
func (t *tracker) take(in *Input, centre mgl64.Vec2) {
	// The two swap slices, so that neither allocates once they have grown.
	presses, clicks, dropped := in.Presses[:0], in.Clicks[:0], in.Dropped[:0]
	*in = t.next
	t.next = Input{
		Presses: presses, Clicks: clicks, Dropped: dropped,
		Cursor: in.Cursor, Buttons: in.Buttons, Captured: in.Captured, Close: in.Close,
	}
	t.typing = false

	in.Held = t.down
	for _, p := range in.Presses {
		in.Held.put(p.Key, true)
	}
	in.Mods = in.Held.mods()
	if in.Captured {
		in.Cursor = centre
		for i := range in.Clicks {
			in.Clicks[i].At = centre
		}
	}
}
