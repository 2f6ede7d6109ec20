package meter

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/origin"
	"example.com/farplane/render"
)

// longThings are each seen at x = 50 km. Beside each is a short one that looks the same from there.
var longThings = map[string][2]string{
	"cube":          {"{shape: cube, position: [0, 1, 0], scale: [100km, 1, 1]}", "{shape: cube, position: [49900, 1, 0], scale: [200, 1, 1]}"},
	"pipe":          {"{shape: cylinder, position: [0, 1, 0], rotation: [0, 0, 90], scale: [1, 100km, 1]}", ""},
	"scaled parent": {"{scale: [1000, 1, 1], children: [{shape: cube, position: [0, 1, 0], scale: [100, 1, 1]}]}", ""},
	"posts": {
		"{shape: cube, position: [-50020.003, 1, 0], scale: [0.3, 1, 0.3], repeat: {count: 2001, step: [50.01, 0, 0]}}",
		"{shape: cube, position: [49999.997, 1, 0], scale: [0.3, 1, 0.3]}",
	},
	"rails": {
		"{shape: cube, position: [0, 1, 0], scale: [100km, 0.2, 0.2], repeat: {count: 2, step: [0, 0, -1.5]}}",
		"{shape: cube, position: [49900, 1, 0], scale: [200, 0.2, 0.2], repeat: {count: 2, step: [0, 0, -1.5]}}",
	},
}

const besideLongThing = "ground: none\ncamera: {position: [50km, 1.7, 3], look_at: [50km, 1, 0]}\nobjects: [%s]"

func TestLongShapesAndRepeatsAreSteady(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		for name, objects := range longThings {
			w := s.Parse(besideLongThing, objects[0])
			got, err := Run(t.Context(), s.Renderer, w, Trial{Strategy: origin.Camera{}, Flight: "drift", Frames: 40, Timed: 1})
			if err != nil || got.Readings[0].Probes == 0 || !(got.Worst < 0.05) {
				t.Errorf("%s: %v px, %v", name, got.Worst, err)
			}
			if objects[1] == "" {
				continue
			}
			long, short := s.Shoot(s.Parse(besideLongThing, objects[0])), s.Shoot(s.Parse(besideLongThing, objects[1]))
			if differ := gltest.Differ(long, short); differ > 1e-4 {
				t.Errorf("%s: %v of the pixels differ from a short one's", name, differ)
			}
		}
	})
}

func TestALongShapeIsStillOneObject(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		s.Size = image.Pt(64, 36)
		w := s.Parse("%s", fmt.Sprintf(besideLongThing, "{name: road, shape: cube, position: [0, 1, 0], scale: [100km, 1, 1]}"))
		road, _ := w.Find("road")
		objects := 0
		for range w.Objects() {
			objects++
		}
		s.Must(w.SetColor(road, color.NRGBA{R: 255, A: 255}))
		s.Must(w.SetMaterial(road, assets.Material{Unlit: true}))
		l := s.Loop(w)
		red := rendertest.Count(s.Frame(l, 0), rendertest.Red)
		hit, _ := l.Main()[0].View.Pick(30, 18)
		if objects != 1 || w.Contents().Triangles != 12 || red < 200 || w.Name(hit.Object) != "road" || hit.Object.Parent() != road {
			t.Errorf("%d objects, %d triangles, %d red pixels, and a pick of %q", objects, w.Contents().Triangles, red, w.Name(hit.Object))
		}
		s.Must(w.SetMesh(road, nil))
		if red := rendertest.Count(s.Frame(l, 0), rendertest.Red); red != 0 {
			t.Errorf("%d pixels are left of it", red)
		}
	})
}
