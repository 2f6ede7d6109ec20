package platform

/*
// These are GLFW's own, and are linked in by the Go binding.
typedef void (*errorCallback)(int, const char *);
typedef struct { unsigned char buttons[15]; float axes[6]; } gamepadState;
extern errorCallback glfwSetErrorCallback(errorCallback);
extern int glfwGetError(const char **description);
extern int glfwGetGamepadState(int slot, gamepadState *state);
*/
import "C"

// captureErrors runs f, and returns the description of the last GLFW error in it, or "".
// The binding would print that through the standard logger, or panic.
func captureErrors(f func()) string {
	defer C.glfwSetErrorCallback(C.glfwSetErrorCallback(nil))
	C.glfwGetError(nil)
	f()
	var description *C.char
	C.glfwGetError(&description) //nolint:gocritic // it objects to the check that cgo generates
	return C.GoString(description)
}

// GamepadSlots is how many gamepads GLFW can have at once.
const GamepadSlots = 16

// GamepadReader reads gamepads without allocating, which the binding cannot.
type GamepadReader struct{ state C.gamepadState }

// GamepadState is a gamepad as GLFW reports it.
type GamepadState struct {
	Buttons uint16     // a bit for each glfw.GamepadButton
	Axes    [6]float64 // by glfw.GamepadAxis: each from -1 to 1, with y down and triggers at rest at -1
}

// Read returns the state of the gamepad in a slot, if one is there. A window must have been opened.
func (r *GamepadReader) Read(slot int) (state GamepadState, found bool) {
	if C.glfwGetGamepadState(C.int(slot), &r.state) == 0 {
		return state, false
	}
	for i, down := range r.state.buttons {
		state.Buttons |= uint16(down) << i
	}
	for i, value := range r.state.axes {
		state.Axes[i] = float64(value)
	}
	return state, true
}
