package viewer

import (
	"image"
	"testing"

	"example.com/farplane/render/window"
)

// BenchmarkFrame draws the opening of the plane at 1280x720. The cases differ by what the viewer adds to the loop.
func BenchmarkFrame(b *testing.B) {
	for _, c := range []struct {
		name   string
		detail Detail
		aids   Aids
	}{{"bare", Bare, 0}, {"hud", FullHUD, 0}, {"graph", FullHUD, Graph}, {"aids", FullHUD, Graph | Magnifier | Root | Cells | Lattice}} {
		b.Run(c.name, func(b *testing.B) {
			drive(b, "plane", func(r *rig) {
				r.size, r.Detail, r.Aids = image.Pt(1280, 720), c.detail, c.aids
				r.idle(5)
				in := &window.Input{Elapsed: frameTime}
				b.ReportAllocs()
				for b.Loop() {
					r.run(in)
				}
			})
		})
	}
}
