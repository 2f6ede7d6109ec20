package render_test

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

var overhead = mgl64.Vec3{0, 1, 0}

func TestTranslucentObjectsBlendFromFarToNear(t *testing.T) {
	rendertest.OnBothDepthPaths(t, func(s *rendertest.Studio) {
		pane, flat := card(facing), assets.Material{Unlit: true}
		objects := []scene.Object{ // the first and the third are instances of one draw
			{Mesh: pane, Material: flat, Pose: atDepth(0.5), Color: color.NRGBA{255, 0, 0, 128}},
			{Shape: assets.Cube, Material: flat, Pose: atDepth(-0.5), Color: color.NRGBA{0, 255, 0, 128}},
			{Mesh: pane, Material: flat, Pose: atDepth(-2), Color: color.NRGBA{0, 0, 255, 128}},
			{Mesh: pane, Material: flat, Pose: atDepth(-3), Color: color.NRGBA{80, 80, 80, 0}}, // no alpha given: opaque
			{Mesh: pane, Material: flat, Pose: atDepth(-4), Color: color.NRGBA{255, 255, 255, 200}},
		}
		for first := range objects {
			w := lightBox(s, overhead)
			for i := range objects {
				s.Add(w, objects[(first+i)%len(objects)])
			}
			wantColor(s, "four layers", centerOf(s, w), color.RGBA{128 + 10, 64 + 10, 32 + 10, 255})
		}
	})
}

func TestPartsAndBothSidesOfAMeshAreSorted(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		red, blue := color.NRGBA{255, 0, 0, 128}, color.NRGBA{0, 0, 255, 128}
		shell := &assets.Mesh{ // its front comes first
			Positions: []mgl32.Vec3{{-1, -1, 0.1}, {1, -1, 0.1}, {0, 1, 0.1}, {-1, -1, 0}, {0, 1, 0}, {1, -1, 0}},
			Colors:    []color.NRGBA{red, red, red, blue, blue, blue}, Indices: []uint32{0, 1, 2, 3, 4, 5},
		}
		w := lightBox(s, overhead)
		s.Add(w, scene.Object{Mesh: shell, Color: white, Material: assets.Material{Unlit: true, Blend: true, DoubleSided: true}})
		wantColor(s, "a shell", centerOf(s, w), color.RGBA{128, 0, 64, 255})

		w = lightBox(s, overhead)
		row := s.Add(w, scene.Object{Mesh: card(facing), Color: red, Material: assets.Material{Unlit: true}})
		s.Must(row.SetParts([]mgl32.Mat4{mgl32.Translate3D(0, 0, 1), mgl32.Translate3D(0, 0, -1)}))
		s.Add(w, scene.Object{Mesh: card(facing), Color: blue, Material: assets.Material{Unlit: true}})
		wantColor(s, "a pane between two parts", centerOf(s, w), color.RGBA{160, 0, 64, 255})
	})
}

func TestSetColorStartsAndEndsBlending(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		w := lightBox(s, overhead)
		cube, l := s.Add(w, scene.Object{Shape: assets.Cube, Material: assets.Material{Unlit: true}}), s.Loop(w)
		for _, alpha := range []uint8{255, 100, 30, 255} {
			s.Must(w.SetColor(cube, color.NRGBA{255, 0, 0, alpha}))
			wantColor(s, "the cube", s.Frame(l, 0).RGBAAt(16, 16), color.RGBA{alpha, 0, 0, 255})
		}
	})
}

// Exporters mark whole meshes as blended for the sake of a few texels.
func TestTheSolidPartsOfABlendedMeshHideItsFarSide(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		red, blue := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 200}
		mesh := &assets.Mesh{
			Positions: []mgl32.Vec3{{-1, -1, 0.1}, {1, -1, 0.1}, {0, 1, 0.1}, {-1, -1, 0}, {1, -1, 0}, {0, 1, 0}},
			Colors:    []color.NRGBA{red, red, red, blue, blue, blue}, Indices: []uint32{0, 1, 2, 3, 4, 5},
		}
		w := lightBox(s, overhead)
		s.Add(w, scene.Object{Mesh: mesh, Color: white, Material: assets.Material{Unlit: true, Blend: true}})
		wantColor(s, "the near side", centerOf(s, w), rendertest.Red)
	})
}

func TestOnlyWhatIsMostlyOpaqueCastsAShadow(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		wall := func(alpha uint8) uint8 {
			w := lightBox(s, mgl64.Vec3{1, 0, 1})
			w.Environment.Shadows, w.Environment.ShadowRange = true, 10
			s.Add(w, scene.Object{Mesh: card(facing)})
			s.Add(w, scene.Object{Shape: assets.Cube, Pose: hp.Pose{Position: mgl64.Vec3{1.2, 0, 1.2}}, Color: color.NRGBA{9, 9, 9, alpha}})
			return centerOf(s, w).R
		}
		if thin, dense := wall(60), wall(200); thin < 100 || dense > 5 {
			t.Errorf("the wall is %d behind clear glass and %d behind dense glass", thin, dense)
		}
	})
}
