package window

import (
	"github.com/go-gl/mathgl/mgl64"
)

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
