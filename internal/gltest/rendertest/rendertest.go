// Package rendertest gives a test a renderer. It is apart from gltest, which render's own tests import.
package rendertest

import (
	"testing"

	"example.com/farplane/internal/gltest"
	"example.com/farplane/render"
)

// Do is [gltest.Do] with a new renderer, which is closed when f returns.
func Do(t testing.TB, opts render.Options, f func(*render.Renderer)) {
	t.Helper()
	gltest.Do(t, func() {
		opts.ProcAddress = gltest.ProcAddress
		r, err := render.New(opts)
		if err != nil {
			t.Fatal(err)
		}
		defer r.Close()
		f(r)
		if slow := r.Stats().SlowShaders; slow > 0 {
			t.Errorf("the driver refused %d shaders as render/software.go rewrites them; they may have too many uniforms", slow)
		}
	})
}
