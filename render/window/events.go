package window

import (
	"context"
	"image"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/platform"
	"example.com/farplane/internal/stopwatch"
)

// poll fills in with what has happened since the last call, and reports whether the window is to go on.
// It allocates nothing when given the same Input every frame. While the window is minimised it waits.
func (w *Window) poll(ctx context.Context, in *Input) bool {
	const wakeSeconds = 0.1 // how soon a cancelled ctx is noticed
	if w.glfw == nil {
		*in = Input{Elapsed: headlessTick}
		return !w.quit && ctx.Err() == nil
	}
	now := stopwatch.Now()
	if !w.polled.IsZero() {
		w.input.next.Elapsed = now.Sub(w.polled)
	}
	glfw.PollEvents()
	for w.minimised() && !w.quit && ctx.Err() == nil {
		glfw.WaitEventsTimeout(wakeSeconds)
		now = stopwatch.Now() // the wait is no part of any frame
	}
	w.polled = now
	w.input.take(in, mgl64.Vec2{float64(w.size.X) / 2, float64(w.size.Y) / 2})
	in.Gamepads = w.gamepads.poll(in.Gamepads[:0], w.reader.Read)
	return !w.quit && ctx.Err() == nil
}

func (w *Window) minimised() bool { return w.iconified || w.size.X < 1 || w.size.Y < 1 }

// SetCaptured hides the cursor and makes every mouse movement count as
// Input.Look, or gives the cursor back. Losing the focus gives it back too.
func (w *Window) SetCaptured(on bool) {
	if w == nil || w.glfw == nil || on == w.input.next.Captured {
		return
	}
	mode := glfw.CursorNormal
	if on {
		mode = glfw.CursorDisabled
	}
	w.glfw.SetInputMode(glfw.CursorMode, mode)
	w.input.capture(on, w.pixels(w.glfw.GetCursorPos()))
}

// pixels converts a position from window units to pixels of the picture.
func (w *Window) pixels(x, y float64) mgl64.Vec2 { return mgl64.Vec2{x, y}.Mul(w.pixelsPerUnit) }

// readGeometry reads the window's geometry. GLFW's getters allocate, so it is called
// only when that changes.
func (w *Window) readGeometry() {
	w.framebuffer = image.Pt(w.glfw.GetFramebufferSize())
	size, ratio := platform.FitPicture(w.framebuffer)
	w.size = size
	if units, _ := w.glfw.GetSize(); units > 0 && size.X > 0 {
		w.pixelsPerUnit = ratio * float64(w.framebuffer.X) / float64(units)
	}
	if scale, _ := w.glfw.GetContentScale(); scale > 0 {
		w.scale = ratio * float64(scale)
	}
}

// listen routes GLFW's events to the tracker.
func (w *Window) listen() {
	g, t := w.glfw, &w.input
	g.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { w.readGeometry() })
	g.SetSizeCallback(func(*glfw.Window, int, int) { w.readGeometry() })
	g.SetContentScaleCallback(func(*glfw.Window, float32, float32) { w.readGeometry() })
	g.SetIconifyCallback(func(_ *glfw.Window, iconified bool) { w.iconified = iconified })
	g.SetCloseCallback(func(*glfw.Window) { w.Quit() })
	g.SetFocusCallback(w.onFocus)
	g.SetKeyCallback(w.onKey)
	g.SetCharCallback(func(_ *glfw.Window, c rune) { t.char(c) })
	g.SetMouseButtonCallback(w.onButton)
	g.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { t.move(w.pixels(x, y), w.scale) })
	g.SetScrollCallback(func(_ *glfw.Window, x, y float64) { t.scroll(x, y, runtime.GOOS == "darwin") })
	g.SetDropCallback(func(_ *glfw.Window, paths []string) { t.next.Dropped = append(t.next.Dropped, paths...) })
	if glfw.RawMouseMotionSupported() {
		g.SetInputMode(glfw.RawMouseMotion, glfw.True) // applies only while captured
	}
	w.readGeometry()
	t.next.Cursor = w.pixels(g.GetCursorPos())
}

func (w *Window) onFocus(_ *glfw.Window, focused bool) {
	if !focused {
		w.SetCaptured(false)
		w.input.next.Buttons = 0 // GLFW releases them next, which is no click
	}
}

func (w *Window) onKey(_ *glfw.Window, k glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
	switch action {
	case glfw.Press:
		w.input.press(Key(k), Mods(mods))
	case glfw.Repeat:
		w.input.repeat()
	case glfw.Release:
		w.input.release(Key(k))
	}
}

func (w *Window) onButton(_ *glfw.Window, b glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
	switch {
	case b > glfw.MouseButtonMiddle:
	case action == glfw.Press:
		w.input.buttonDown(1 << b)
	default:
		w.input.buttonUp(1 << b)
	}
}
