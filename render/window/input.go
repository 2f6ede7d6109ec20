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
