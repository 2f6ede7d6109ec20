package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/platform"
)

// Gamepad is the state of a game controller. Every model that GLFW knows is given the layout of an Xbox one.
type Gamepad struct {
	Slot int // from 0 to 15; it stays the same while the gamepad is connected
	// Left and Right are the sticks: x right and y up, at most 1 long, and zero within the dead zone.
	Left, Right               mgl64.Vec2
	LeftTrigger, RightTrigger float64   // from 0 to 1
	Held                      PadButton // down now
	Pressed                   PadButton // went down since the last frame
}

// PadButton is a button of a gamepad. Buttons combine as bits.
type PadButton uint16

// The buttons of a gamepad. On a PlayStation one, A is the cross, B the circle, X the square and Y the triangle.
const (
	PadA           PadButton = 1 << glfw.ButtonA
	PadB           PadButton = 1 << glfw.ButtonB
	PadX           PadButton = 1 << glfw.ButtonX
	PadY           PadButton = 1 << glfw.ButtonY
	PadLeftBumper  PadButton = 1 << glfw.ButtonLeftBumper
	PadRightBumper PadButton = 1 << glfw.ButtonRightBumper
	PadBack        PadButton = 1 << glfw.ButtonBack
	PadStart       PadButton = 1 << glfw.ButtonStart
	PadGuide       PadButton = 1 << glfw.ButtonGuide
	PadLeftStick   PadButton = 1 << glfw.ButtonLeftThumb
	PadRightStick  PadButton = 1 << glfw.ButtonRightThumb
	PadUp          PadButton = 1 << glfw.ButtonDpadUp
	PadRight       PadButton = 1 << glfw.ButtonDpadRight
	PadDown        PadButton = 1 << glfw.ButtonDpadDown
	PadLeft        PadButton = 1 << glfw.ButtonDpadLeft
)

// Has reports whether any of the given buttons is in the set.
func (b PadButton) Has(buttons PadButton) bool { return b&buttons != 0 }

// Axis returns 1 if the set has plus, -1 if it has minus, and 0 for both or neither.
func (b PadButton) Axis(minus, plus PadButton) float64 { return axis(b.Has(minus), b.Has(plus)) }

// Gamepad returns the first gamepad, or one at rest if none is connected.
func (in *Input) Gamepad() Gamepad {
	if len(in.Gamepads) == 0 {
		return Gamepad{}
	}
	return in.Gamepads[0]
}

func (g Gamepad) active() bool { return g != Gamepad{Slot: g.Slot} }

// The parts of their travel that count as rest, since worn sticks and triggers do not return to zero.
const (
	stickDeadZone   = 0.2
	triggerDeadZone = 0.1
)

// gamepads holds the buttons that were down in the last frame, for each slot.
type gamepads [platform.GamepadSlots]PadButton

// poll appends each connected gamepad to list.
func (held *gamepads) poll(list []Gamepad, read func(slot int) (platform.GamepadState, bool)) []Gamepad {
	for slot := range held {
		state, found := read(slot)
		now, axes := PadButton(state.Buttons), &state.Axes
		if found {
			list = append(list, Gamepad{
				Slot: slot, Held: now, Pressed: now &^ held[slot],
				Left:        stick(axes[glfw.AxisLeftX], axes[glfw.AxisLeftY]),
				Right:       stick(axes[glfw.AxisRightX], axes[glfw.AxisRightY]),
				LeftTrigger: trigger(axes[glfw.AxisLeftTrigger]), RightTrigger: trigger(axes[glfw.AxisRightTrigger]),
			})
		}
		held[slot] = now
	}
	return list
}

// stick applies a round dead zone, which keeps the direction.
func stick(right, down float64) mgl64.Vec2 {
	v := mgl64.Vec2{right, -down}
	if travel := pastDeadZone(v.Len(), stickDeadZone); travel > 0 {
		return v.Mul(travel / v.Len())
	}
	return mgl64.Vec2{}
}

func trigger(value float64) float64 { return pastDeadZone((value+1)/2, triggerDeadZone) }

// pastDeadZone stretches the travel beyond a dead zone to run from 0 to 1.
func pastDeadZone(travel, zone float64) float64 { return mgl64.Clamp((travel-zone)/(1-zone), 0, 1) }
