// Package render draws a draw list with OpenGL 4.1 core. It knows nothing of
// windows, nor of which strategy moves the root.
//
// Make a context current, with GLFW or package headless, and call [New]. Then for
// each frame call [Renderer.Begin], [Renderer.Draw] once for each view, and
// [Renderer.Present] or [Renderer.Picture]. Every call must come from the thread
// that has the context.
//
// The renderer sets all the state that it needs, and does not put back what it found.
// Before drawing with the context yourself, set your own: the framebuffer, the viewport,
// blending, the depth test and its clear value, and glClipControl if [Driver].ReversedZ.
package render
