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
	gltest.Do(t, func() {
		var renderers [2]*Renderer
		for i := range renderers {
			r, err := New(Options{ProcAddress: gltest.ProcAddress, Quality: Low})
			must(t, err)
			defer r.Close()
			renderers[i], r.relay = r, i == 1
		}
		for _, name := range assets.Scenes() {
			w, err := scene.Load(name, assets.ReadOptions{})
			must(t, err)
			view, err := scene.NewView(w, nil)
			must(t, err)
			list, err := view.Update(320, 180)
			must(t, err)
			var pictures [2]*image.RGBA
			for i, r := range renderers {
				must(t, r.Begin(320, 180))
				must(t, r.Draw(list, image.Point{}))
				pictures[i], err = r.Picture()
				must(t, err)
			}
			if share := gltest.Differ(pictures[0], pictures[1]); share > 0.0002 {
				t.Errorf("%s: %.3f%% of pixels differ", name, 100*share)
			}
			view.Close()
			must(t, w.Close())
		}
		for key := range renderers[1].programs {
			p, err := build(key, true)
			must(t, err) // or use has fallen back to the slow form
			p.free()
		}
	})
}
