package window

import "github.com/go-gl/glfw/v3.3/glfw"

// Key is a position on the keyboard, named for what a US layout has there:
// KeyW is above KeyS on every layout.
type Key int

// Letters, digits and function keys, each group in order: Key1+2 is Key3.
const (
	KeyA   = Key(glfw.KeyA)
	KeyB   = Key(glfw.KeyB)
	KeyC   = Key(glfw.KeyC)
	KeyD   = Key(glfw.KeyD)
	KeyE   = Key(glfw.KeyE)
	KeyF   = Key(glfw.KeyF)
	KeyG   = Key(glfw.KeyG)
	KeyH   = Key(glfw.KeyH)
	KeyI   = Key(glfw.KeyI)
	KeyJ   = Key(glfw.KeyJ)
	KeyK   = Key(glfw.KeyK)
	KeyL   = Key(glfw.KeyL)
	KeyM   = Key(glfw.KeyM)
	KeyN   = Key(glfw.KeyN)
	KeyO   = Key(glfw.KeyO)
	KeyP   = Key(glfw.KeyP)
	KeyQ   = Key(glfw.KeyQ)
	KeyR   = Key(glfw.KeyR)
	KeyS   = Key(glfw.KeyS)
	KeyT   = Key(glfw.KeyT)
	KeyU   = Key(glfw.KeyU)
	KeyV   = Key(glfw.KeyV)
	KeyW   = Key(glfw.KeyW)
	KeyX   = Key(glfw.KeyX)
	KeyY   = Key(glfw.KeyY)
	KeyZ   = Key(glfw.KeyZ)
	Key0   = Key(glfw.Key0)
	Key1   = Key(glfw.Key1)
	Key2   = Key(glfw.Key2)
	Key3   = Key(glfw.Key3)
	Key4   = Key(glfw.Key4)
	Key5   = Key(glfw.Key5)
	Key6   = Key(glfw.Key6)
	Key7   = Key(glfw.Key7)
	Key8   = Key(glfw.Key8)
	Key9   = Key(glfw.Key9)
	KeyF1  = Key(glfw.KeyF1)
	KeyF2  = Key(glfw.KeyF2)
	KeyF3  = Key(glfw.KeyF3)
	KeyF4  = Key(glfw.KeyF4)
	KeyF5  = Key(glfw.KeyF5)
	KeyF6  = Key(glfw.KeyF6)
	KeyF7  = Key(glfw.KeyF7)
	KeyF8  = Key(glfw.KeyF8)
	KeyF9  = Key(glfw.KeyF9)
	KeyF10 = Key(glfw.KeyF10)
	KeyF11 = Key(glfw.KeyF11)
	KeyF12 = Key(glfw.KeyF12)
)

// The other keys.
const (
	KeySpace        = Key(glfw.KeySpace)
	KeyEscape       = Key(glfw.KeyEscape)
	KeyEnter        = Key(glfw.KeyEnter)
	KeyTab          = Key(glfw.KeyTab)
	KeyBackspace    = Key(glfw.KeyBackspace)
	KeyInsert       = Key(glfw.KeyInsert)
	KeyDelete       = Key(glfw.KeyDelete)
	KeyLeft         = Key(glfw.KeyLeft)
	KeyRight        = Key(glfw.KeyRight)
	KeyUp           = Key(glfw.KeyUp)
	KeyDown         = Key(glfw.KeyDown)
	KeyPageUp       = Key(glfw.KeyPageUp)
	KeyPageDown     = Key(glfw.KeyPageDown)
	KeyHome         = Key(glfw.KeyHome)
	KeyEnd          = Key(glfw.KeyEnd)
	KeyMinus        = Key(glfw.KeyMinus)
	KeyEqual        = Key(glfw.KeyEqual)
	KeyLeftBracket  = Key(glfw.KeyLeftBracket)
	KeyRightBracket = Key(glfw.KeyRightBracket)
	KeyBackslash    = Key(glfw.KeyBackslash)
	KeySemicolon    = Key(glfw.KeySemicolon)
	KeyApostrophe   = Key(glfw.KeyApostrophe)
	KeyGraveAccent  = Key(glfw.KeyGraveAccent)
	KeyComma        = Key(glfw.KeyComma)
	KeyPeriod       = Key(glfw.KeyPeriod)
	KeySlash        = Key(glfw.KeySlash)
	KeyKPAdd        = Key(glfw.KeyKPAdd)
	KeyKPSubtract   = Key(glfw.KeyKPSubtract)
	KeyLeftShift    = Key(glfw.KeyLeftShift)
	KeyRightShift   = Key(glfw.KeyRightShift)
	KeyLeftControl  = Key(glfw.KeyLeftControl)
	KeyRightControl = Key(glfw.KeyRightControl)
	KeyLeftAlt      = Key(glfw.KeyLeftAlt)
	KeyRightAlt     = Key(glfw.KeyRightAlt)
	KeyLeftSuper    = Key(glfw.KeyLeftSuper)
	KeyRightSuper   = Key(glfw.KeyRightSuper)
)

// KeySet is a set of keys. The zero value is empty.
type KeySet struct{ bits [glfw.KeyLast/64 + 1]uint64 }

// Keys returns the set of the given keys.
func Keys(keys ...Key) (s KeySet) {
	for _, k := range keys {
		s.put(k, true)
	}
	return s
}

// Has reports whether k is in the set.
func (s KeySet) Has(k Key) bool { return k.known() && s.bits[k/64]>>(k%64)&1 != 0 }

// Axis returns 1 if the set has plus, -1 if it has minus, and 0 for both or neither.
func (s KeySet) Axis(minus, plus Key) float64 { return axis(s.Has(minus), s.Has(plus)) }

func axis(minus, plus bool) (v float64) {
	if plus {
		v++
	}
	if minus {
		v--
	}
	return v
}

func (s *KeySet) put(k Key, in bool) {
	switch {
	case !k.known():
	case in:
		s.bits[k/64] |= 1 << (k % 64)
	default:
		s.bits[k/64] &^= 1 << (k % 64)
	}
}

// known is false for keys that GLFW has no name for, such as media keys.
func (k Key) known() bool { return k >= 0 && k <= Key(glfw.KeyLast) }

// Mods is a set of modifiers, either hand alike.
type Mods uint8

// The modifiers. Super is the Windows or Command key.
const (
	Shift   = Mods(glfw.ModShift)
	Control = Mods(glfw.ModControl)
	Alt     = Mods(glfw.ModAlt)
	Super   = Mods(glfw.ModSuper)
)

func (s KeySet) mods() (m Mods) {
	for i, mod := range [...]Mods{Shift, Control, Alt, Super} {
		if s.Has(KeyLeftShift+Key(i)) || s.Has(KeyRightShift+Key(i)) {
			m |= mod
		}
	}
	return m
}

// Button is a mouse button. Buttons combine as bits.
type Button uint8

// The mouse buttons.
const (
	ButtonLeft Button = 1 << iota
	ButtonRight
	ButtonMiddle
)
