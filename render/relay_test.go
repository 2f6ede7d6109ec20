package render

import (
	"image"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/scene"
)

func TestMain(m *testing.M) { gltest.Main(m) }

// A graphics card runs the shaders as they are written, so both forms must draw every scene alike.
func TestRelayingUniformsChangesNoPicture(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	gltest.Do(t, func() {
		var renderers [2]*Renderer
		for i := range renderers {
			r, err := New(Options{ProcAddress: gltest.ProcAddress, Quality: Low})
			must(err)
			defer r.Close()
			renderers[i], r.relay = r, i == 1
		}
		for _, name := range assets.Scenes() {
			w, err := scene.Load(name, assets.ReadOptions{})
			must(err)
			view, err := scene.NewView(w, nil)
			must(err)
			list, err := view.Update(320, 180)
			must(err)
			var pictures [2]*image.RGBA
			for i, r := range renderers {
				must(r.Begin(320, 180))
				must(r.Draw(list, image.Point{}))
				pictures[i], err = r.Picture()
				must(err)
			}
			if share := gltest.Differ(pictures[0], pictures[1]); share > 0.0002 {
				t.Errorf("%s: %.3f%% of pixels differ", name, 100*share)
			}
			view.Close()
			must(w.Close())
		}
		for key := range renderers[1].programs {
			p, err := build(key, true)
			must(err) // or use has fallen back to the slow form
			p.free()
		}
	})
}
