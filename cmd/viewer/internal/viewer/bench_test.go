package viewer

import (
	"image"
	"testing"

	"example.com/farplane/internal/must"
	"example.com/farplane/render/window"
)

// BenchmarkFrame draws the opening of the plane at 1280x720. The cases differ by what the viewer adds to the loop.
func BenchmarkFrame(b *testing.B) {
	for _, c := range []struct {
		name    string
		overlay Overlay
		aids    Aids
	}{{"bare", Bare, 0}, {"hud", FullHUD, 0}, {"graph", FullHUD, Graph}, {"aids", FullHUD, Graph | Magnifier | Root | Cells | Lattice}} {
		b.Run(c.name, func(b *testing.B) {
			drive(b, "plane", func(r *rig) {
				r.size, r.Overlay, r.Aids = image.Pt(1280, 720), c.overlay, c.aids
				r.idle(5)
				in := &window.Input{Elapsed: frameTime}
				b.ReportAllocs()
				for b.Loop() {
					_, err := r.Frame(in, r.size, 1)
					must.OK(b, err)
					must.OK(b, r.renderer.Finish())
				}
			})
		})
	}
}
