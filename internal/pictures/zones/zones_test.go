// Package zones_test checks that the station and the effects look the same wherever the root is.
package zones_test

import (
	"flag"
	"image"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/internal/loop"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

var width = flag.Int("width", 320, "of the pictures compared")

func TestMain(m *testing.M) { gltest.Main(m) }

func shoot(t *testing.T, r *render.Renderer, name, strategy string, start loop.Start) *image.RGBA {
	t.Helper()
	w, err := scene.Load(name, assets.ReadOptions{})
	must.OK(t, err)
	must.OK(t, start.Apply(w))
	parsed, err := origin.Parse(strategy)
	must.OK(t, err)
	l, err := loop.New(w, image.Pt(*width, *width*9/16), parsed)
	must.OK(t, err)
	must.OK(t, l.Skip(5, nil))
	must.OK(t, l.Advance(0))
	must.OK(t, l.Draw(r))
	picture, err := r.Picture()
	must.OK(t, err)
	must.OK(t, l.Close())
	return picture
}

func TestPicturesDoNotDependOnTheRoot(t *testing.T) {
	near, far := 0.0, 50_000e3
	rendertest.Do(t, render.Options{}, func(r *render.Renderer) {
		for _, c := range []struct{ scene, flight string }{{"station", ""}, {"effects", ""}, {"effects", "orbit"}} {
			want := shoot(t, r, c.scene, "teleport", loop.Start{Distance: &near, Flight: c.flight})
			for _, strategy := range []string{"teleport", "camera", "player", "grid:8m", "eye", "none"} {
				share := gltest.Differ(want, shoot(t, r, c.scene, strategy, loop.Start{Distance: &far, Flight: c.flight}))
				t.Logf("%v, %s: %.3f%%", c, strategy, 100*share)
				if control := strategy == "none"; (share > 0.002) != control {
					t.Errorf("%v at 50,000 km under %s: %.2f%% of pixels differ from the picture at 0", c, strategy, 100*share)
				}
			}
		}
	})
}
