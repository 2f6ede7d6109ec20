package render_test

import (
	"errors"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/hp"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/internal/must"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

var behind = mgl64.Vec3{0, 0, -1}

// The wanted values are from the formulas of KHR_lights_punctual.
func TestLightsFallOffAsSpecified(t *testing.T) {
	const sun = material.SunLux
	cone := (math.Cos(math.Pi/4) - math.Cos(math.Pi/3)) / (math.Cos(math.Pi/6) - math.Cos(math.Pi/3))
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		for name, c := range map[string]struct {
			light material.Light
			at    mgl64.Vec3
			want  float64
		}{
			"inverse square":    {material.Light{Intensity: sun}, mgl64.Vec3{0, 0, 2}, 0.25},
			"behind the camera": {material.Light{Intensity: 30 * sun}, mgl64.Vec3{0, 0, 10}, 0.3},
			"aslant":            {material.Light{Intensity: 5 * sun}, mgl64.Vec3{4, 0, 3}, 0.2 * 0.6},
			"near its range":    {material.Light{Intensity: sun, Range: 1.25}, mgl64.Vec3{0, 0, 1}, 1 - math.Pow(0.8, 4)},
			"past its range":    {material.Light{Intensity: sun, Range: 0.9}, mgl64.Vec3{0, 0, 1}, 0},
			"coloured":          {material.Light{Intensity: sun, Color: mgl32.Vec3{0.1, 1, 1}}, mgl64.Vec3{0, 0, 1}, 0.1},
			"a spot's edge":     {material.Light{Kind: material.SpotLight, Intensity: sun, InnerAngle: 30, OuterAngle: 60}, mgl64.Vec3{1, 0, 1}, cone * cone / math.Sqrt(8)},
			"outside a spot":    {material.Light{Kind: material.SpotLight, Intensity: sun, OuterAngle: 40}, mgl64.Vec3{1, 0, 1}, 0},
			"directional":       {material.Light{Kind: material.DirectionalLight, Intensity: sun / 2}, mgl64.Vec3{1e9, 0, -1e9}, 0.5},
		} {
			w := lightBox(s, behind)
			s.Add(w, scene.Object{Mesh: card(facing), Color: white})
			s.Must(w.SetLight(s.Add(w, scene.Object{Pose: hp.Pose{Position: c.at, Scale: mgl64.Vec3{3, 3, 3}}}), c.light))
			if got := centerOf(s, w).R; must.Differ(float64(got), toned(s, c.want), 2) {
				t.Errorf("%s: %d, want %.0f", name, got, toned(s, c.want))
			}
		}
	})
}

func TestEachObjectGetsItsOwnLightsAmongMany(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		w := lightBox(s, behind)
		s.Add(w, scene.Object{Mesh: card(facing), Color: white})
		for i := range 100 {
			s.Must(w.SetLight(s.Add(w, scene.Object{Pose: atDepth(-20 - float64(i))}), material.Light{Intensity: 1e9, Range: 5}))
		}
		light := s.Add(w, scene.Object{Pose: atDepth(2)})
		s.Must(w.SetLight(light, material.Light{Intensity: material.SunLux}))
		l := s.Loop(w)
		if got := s.Frame(l, 0).RGBAAt(16, 16).R; must.Differ(float64(got), toned(s, 0.25), 2) {
			t.Errorf("the card is %d, want %.0f", got, toned(s, 0.25))
		}
		s.Must(w.SetVisible(light, false))
		wantColor(s, "with the light hidden", s.Frame(l, 0).RGBAAt(16, 16), rendertest.Black)
		s.Must(w.SetVisible(light, true))
		s.Must(light.Remove())
		wantColor(s, "with the light removed", s.Frame(l, 0).RGBAAt(16, 16), rendertest.Black)
	})
}

func TestInstancesOfOneDrawHaveLightsOfTheirOwn(t *testing.T) {
	const count, each = 25, 3
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		w, mesh := lightBox(s, behind), card(facing)
		s.Size, w.Camera.Position[2], w.Camera.FOV = image.Pt(9*count, 9), 5000, mgl64.RadToDeg(2.0/5000)
		for i := range count {
			tile := s.Add(w, scene.Object{Mesh: mesh, Color: white, Pose: hp.Pose{Position: mgl64.Vec3{float64(2 * (i - count/2)), 0, 0}}})
			for range i % (each + 1) {
				s.Must(w.SetLight(s.Add(w, scene.Object{Parent: tile, Pose: atDepth(0.2)}), material.Light{Intensity: 0.004 * material.SunLux, Range: 1}))
			}
		}
		picture := s.Shoot(w)
		for i := range count {
			if got, want := picture.RGBAAt(9*i+4, 4).R, toned(s, 0.1*float64(i%(each+1))); must.Differ(float64(got), want, 3) {
				t.Errorf("tile %d is %d, want %.0f", i, got, want)
			}
		}
	})
}

func TestALightOfASceneFileLightsTheGround(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		s.Size = image.Pt(33, 33)
		picture := s.Shoot(s.Parse(`background: "#000000"
sun: [0, -1, 0]
ambient: 0.001
camera: {position: [30000000.5, 6, 3.5], look_at: [30000000.5, 0, 0.5]}
objects:
  - {position: [30000000.5, 2, 0.5], rotation: [-90, 0, 0], light: {type: spot, angle: 25, intensity: 3000, color: "#ff0000"}}`))
		if pool, outside := picture.RGBAAt(16, 16), picture.RGBAAt(4, 16); pool.R < 150 || pool.G > 10 || outside.R > 10 {
			t.Errorf("the ground is %v under the light and %v beside it", pool, outside)
		}
	})
}

func atDepth(z float64) hp.Pose { return hp.Pose{Position: mgl64.Vec3{0, 0, z}} }

func TestLightsGlassAndMapsAllocateNothing(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		w := lightBox(s, behind)
		maps := &material.Maps{Normal: material.Map{Texture: stripes(white)}}
		s.Add(w, scene.Object{Mesh: card(facing), Material: assets.Material{Maps: maps, Blend: true, DoubleSided: true}})
		s.Must(w.SetLight(s.Add(w, scene.Object{Pose: atDepth(1)}), material.Light{Intensity: 100}))
		l := s.Loop(w)
		if n := testing.AllocsPerRun(20, func() { s.Must(errors.Join(l.Advance(0.01), l.Draw(s.Renderer))) }); n != 0 {
			t.Errorf("%v allocations in a frame", n)
		}
	})
}

// BenchmarkLightsAndGlass draws 10,000 cubes at 640x360.
func BenchmarkLightsAndGlass(b *testing.B) {
	for _, c := range []struct {
		name   string
		alpha  uint8
		lights int
	}{{"plain", 255, 0}, {"translucent", 128, 0}, {"1 light", 255, 1}, {"250 lamps", 255, 250}} {
		b.Run(c.name, func(b *testing.B) {
			rendertest.In(b, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
				w := s.Parse(rendertest.EmptySpace + "camera: {position: [100, 120, 240], look_at: [100, 0, 120]}")
				for i := range 10_000 {
					cube := s.Add(w, scene.Object{Shape: assets.Cube, Color: color.NRGBA{200, 200, 200, c.alpha}, Pose: hp.Pose{Position: mgl64.Vec3{float64(i % 100 * 2), 0, float64(i / 100 * 2)}}})
					if k := (i + 4950) % 10_000; k%39 == 0 && k/39 < c.lights {
						s.Must(w.SetLight(s.Add(w, scene.Object{Parent: cube, Pose: hp.Pose{Position: mgl64.Vec3{0, 3, 0}}}), material.Light{Intensity: 5000, Range: 10}))
					}
				}
				l := s.Loop(w)
				s.Frame(l, 0)
				for b.Loop() {
					s.Frame(l, 0)
				}
			})
		})
	}
}
