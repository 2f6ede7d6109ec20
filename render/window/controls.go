package window

import (
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene/pilot"
)

const (
	mouseRate = 0.0025 // radians for each unit of Input.Look
	stickRate = 2.5    // radians a second, at full travel
	// longestStep keeps a stall, such as a dragged window, from throwing anything far.
	longestStep = 250 * time.Millisecond
)

// Seconds returns the time step for this frame: Elapsed, but at most a quarter of a second.
func (in *Input) Seconds() float64 { return min(max(in.Elapsed, 0), longestStep).Seconds() }

// Controls returns what the input means to a camera of package pilot.
//
//	         Keys and mouse   Gamepad
//	Move     W A S D          left stick
//	         Space, C         right trigger, left trigger
//	Turn     arrows; Q, E     bumpers
//	Look     drag             right stick
//	Notches  wheel; -, =      d-pad down, up
//	Boost    Shift            left stick, pressed
//	Brake    X                B
//	Jump     Space            A
//
// Keys held with Control, Alt or Super are left to the desktop.
func (in *Input) Controls() pilot.Controls {
	keys, pad := in.Held, in.Gamepad()
	if in.Mods&(Control|Alt|Super) != 0 {
		keys = KeySet{}
	}
	pressed := func(k Key) bool { return keys.Has(k) && in.Pressed(k) }
	both := func(a, b float64) float64 { return mgl64.Clamp(a+b, -1, 1) }
	return pilot.Controls{
		Seconds: in.Seconds(),
		Move: mgl64.Vec3{
			both(keys.Axis(KeyA, KeyD), pad.Left[0]),
			both(keys.Axis(KeyC, KeySpace), pad.RightTrigger-pad.LeftTrigger),
			both(keys.Axis(KeyS, KeyW), pad.Left[1]),
		},
		Turn: mgl64.Vec3{
			keys.Axis(KeyRight, KeyLeft), keys.Axis(KeyDown, KeyUp),
			both(keys.Axis(KeyE, KeyQ), pad.Held.Axis(PadRightBumper, PadLeftBumper)),
		},
		Look:    in.Look.Mul(-mouseRate).Add(mgl64.Vec2{-pad.Right[0], pad.Right[1]}.Mul(stickRate * in.Seconds())),
		Notches: in.Wheel + axis(pressed(KeyMinus), pressed(KeyEqual)) + pad.Pressed.Axis(PadDown, PadUp),
		Boost:   keys.mods()&Shift != 0 || pad.Held.Has(PadLeftStick),
		Brake:   keys.Has(KeyX) || pad.Held.Has(PadB),
		Jump:    pressed(KeySpace) || pad.Pressed.Has(PadA),
	}
}
