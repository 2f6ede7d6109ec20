package core_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/hp"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

// The six-triangle path for cubes must draw what the whole mesh does, shadows and mirrored ones included.
func TestBoxesMatchCubeMeshes(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		for _, setting := range []string{rendertest.EmptySpace, "shadows: true"} {
			var pictures [2]*image.RGBA
			for i, mesh := range []*assets.Mesh{nil, assets.Cube.Mesh(0)} {
				w, random := s.Parse("%s", setting), rand.New(rand.NewPCG(3, 4))
				vec := func(reach float64) mgl64.Vec3 {
					return mgl64.Vec3{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5}.Mul(reach)
				}
				for n := range 60 {
					pose := hp.Pose{Position: vec(8).Add(mgl64.Vec3{0, 3, -7}), Rotation: mgl64.Quat{W: 0.3, V: vec(1)}, Scale: vec(3)}
					if node := s.Add(w, scene.Object{Shape: assets.Cube, Mesh: mesh, Pose: pose}); n%10 == 0 {
						s.Must(node.SetParts([]mgl32.Mat4{mgl32.Translate3D(1, 0, 0), mgl32.Scale3D(-1, 1, 1)}))
					}
				}
				pictures[i] = s.Shoot(w)
			}
			if share := gltest.Differ(pictures[0], pictures[1]); share > 0.0005 || gltest.Differ(pictures[0], s.Shoot(s.Parse("%s", setting))) < 0.1 {
				t.Errorf("%q: %.3f%% of pixels differ, or nothing was drawn", setting, 100*share)
			}
		}
	})
}

func TestMoreBoxesThanOneDrawHolds(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		s.Size = image.Pt(300, 300) // a pixel for each 5 m at this height
		w := s.Parse(rendertest.EmptySpace + `camera: {position: [747.5, 750, 747.5], look_at: [747.5, 0, 747.5], fov: 90}`)
		for i := range 150 * 150 {
			s.Add(w, scene.Object{
				Shape: assets.Cube, Color: color.NRGBA(rendertest.Red), Material: assets.Material{Unlit: true},
				Pose: hp.Pose{Position: mgl64.Vec3{float64(i % 150 * 10), 0, float64(i / 150 * 10)}},
			})
		}
		if reds := rendertest.Count(s.Shoot(w), rendertest.Red); reds != 150*150 {
			t.Errorf("%d cubes were drawn, want %d", reds, 150*150)
		}
	})
}

func square() *assets.Mesh {
	return &assets.Mesh{
		Positions: []mgl32.Vec3{{-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}, {1, 1, 0}},
		UVs:       []mgl32.Vec2{{0, 0}, {0, 1}, {1, 1}, {1, 0}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	}
}

func TestTexturesMasksAndSides(t *testing.T) {
	quarters := &material.Texture{Image: image.NewNRGBA(image.Rect(0, 0, 2, 2)), Nearest: true}
	quarters.Image.Set(0, 0, rendertest.Red)
	quarters.Image.Set(1, 0, rendertest.Blue)
	quarters.Image.SetNRGBA(0, 1, color.NRGBA{255, 255, 255, 100}) // below the cutoff
	halfTurn := mgl64.Quat{V: mgl64.Vec3{0, 1, 0}}
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		for name, c := range map[string]struct {
			pose        hp.Pose
			doubleSided bool
			left, right color.RGBA
		}{
			"front":             {hp.Pose{}, false, rendertest.Red, rendertest.Blue},
			"back":              {hp.Pose{Rotation: halfTurn}, false, rendertest.Black, rendertest.Black},
			"double-sided back": {hp.Pose{Rotation: halfTurn}, true, rendertest.Blue, rendertest.Red},
			"mirrored":          {hp.Pose{Scale: mgl64.Vec3{-1, 1, 1}}, false, rendertest.Blue, rendertest.Red},
		} {
			w := s.Parse(rendertest.EmptySpace + "camera: {position: [0, 0, 3]}")
			s.Add(w, scene.Object{
				Mesh: square(), Pose: c.pose, Color: color.NRGBA{255, 255, 255, 255},
				Material: assets.Material{Texture: quarters, Cutoff: 0.5, Unlit: true, DoubleSided: c.doubleSided},
			})
			p := s.Shoot(w)
			if p.RGBAAt(280, 140) != c.left || p.RGBAAt(360, 140) != c.right || p.RGBAAt(280, 220) != rendertest.Black || p.RGBAAt(360, 220) != rendertest.Black {
				t.Errorf("%s: the top is %v and %v, the bottom %v and %v", name, p.RGBAAt(280, 140), p.RGBAAt(360, 140), p.RGBAAt(280, 220), p.RGBAAt(360, 220))
			}
		}
	})
}

// Any mix of material, mesh and surroundings must give a shader that the driver takes.
func TestRandomMaterialsAllDraw(t *testing.T) {
	pattern, err := assets.Pattern("checker")
	if err != nil {
		t.Fatal(err)
	}
	for _, quality := range []render.Quality{render.Low, render.High} {
		rendertest.In(t, render.Options{Quality: quality, LogDepth: quality == render.High}, func(s *rendertest.Studio) {
			s.Size = image.Pt(64, 64)
			random := rand.New(rand.NewPCG(uint64(quality), 1))
			coin := func() float32 { return float32(random.IntN(2)) }
			for range 12 {
				setting := []string{rendertest.EmptySpace, "shadows: true"}[random.IntN(2)] + "\ncamera: {position: [0, 1, 3]}"
				w := s.Parse("%s", setting)
				o := scene.Object{
					Shape: assets.Shape(1 + random.IntN(2)), Mesh: []*assets.Mesh{nil, nil, square()}[random.IntN(3)],
					Color: color.NRGBA(rendertest.Red), Pose: hp.Pose{Position: mgl64.Vec3{0, 1, 0}},
					Material: assets.Material{
						Texture: []*material.Texture{nil, pattern}[random.IntN(2)], Triplanar: float64(coin()),
						Cutoff: coin() / 2, Gloss: coin() / 2, Unlit: random.IntN(4) == 0, DoubleSided: coin() > 0,
					},
				}
				if node := s.Add(w, o); coin() > 0 {
					s.Must(node.SetParts([]mgl32.Mat4{mgl32.Ident4()}))
				}
				if c := s.Shoot(w).RGBAAt(33, 33); int(c.R) < int(c.G)+30 {
					t.Errorf("%+v in %q is drawn %v", o, setting, c)
				}
			}
		})
	}
}

func TestARibbonIsNeverThinnerThanAFewPixels(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		for distance, want := range map[float64]int{10: 62, 1e7: 3} { // 2 m at 10 m is 62.4 px
			w := s.Parse(rendertest.EmptySpace + "camera: {position: [0, 0, 0]}")
			_, err := w.AddModel(&assets.Model{Nodes: assets.Ribbon([]mgl64.Vec3{{-2 * distance, distance / 1e3, -distance}, {2 * distance, distance / 1e3, -distance}}, 2)}, hp.Transform{})
			s.Must(err)
			column := s.Shoot(w).SubImage(image.Rect(320, 0, 321, 360))
			width := 0
			for y := range 360 {
				if column.At(320, y) != rendertest.Black {
					width++
				}
			}
			if width < want || width > want+1 {
				t.Errorf("from %g m the ribbon is %d px wide, want %d", distance, width, want)
			}
		}
	})
}

func TestUploadsFollowWhatChanged(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		uploaded := func(strategy origin.Strategy) int64 {
			l := s.Loop(s.Parse("camera: {position: [500, 20, 1100], look_at: [500, 0, 500]}\nfield: {count: 10000}"), strategy)
			s.Frame(l, 0)
			before := s.Stats().UploadBytes
			l.World.Camera.Position[0] += 1e-3
			s.Frame(l, 0)
			return s.Stats().UploadBytes - before
		}
		if camera, eye, grid := uploaded(origin.Camera{}), uploaded(origin.Eye{}), uploaded(origin.Grid{}); camera < 64*5000 || eye != 0 || grid != 0 {
			t.Errorf("a step uploads %d bytes under camera, %d under eye and %d under grid", camera, eye, grid)
		}
	})
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		s.Size = image.Pt(160, 90)
		l := s.Loop(plane(s, 5e7, "still"), origin.Camera{}, origin.Eye{})
		step := func() {
			l.World.Camera.Position[0] += 1e-6
			s.Must(l.Advance(0.01))
			s.Must(l.Draw(s.Renderer))
			s.Must(s.Finish())
		}
		s.Must(l.World.Fly(""))
		for range 20 {
			step()
		}
		if n := testing.AllocsPerRun(30, step); n != 0 {
			t.Errorf("%v allocations a frame", n)
		}
	})
}

func TestWhatAClosedWorldHeldIsFreed(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		s.Size = image.Pt(32, 32)
		var held []int
		for range 30 {
			w := s.Parse("objects: [{shape: sphere, texture: brick}]")
			s.Shoot(w)
			s.Must(w.Close())
			held = append(held, s.Stats().Resources)
		}
		if held[29] != held[12] {
			t.Errorf("resources held: %v", held)
		}
	})
}

func TestOverlaysAndTheMagnifier(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.High}, func(s *rendertest.Studio) {
		s.Shoot(s.Parse("ground: none\nbackground: \"#0000ff\""))
		panel := image.NewRGBA(image.Rect(0, 0, 2, 2))
		panel.SetRGBA(0, 0, rendertest.Red)
		panel.SetRGBA(1, 1, color.RGBA{0, 51, 0, 51})
		s.Must(s.Overlay(panel, image.Pt(10, 20), 1))
		s.Magnify(image.Rect(10, 20, 12, 22), image.Rect(100, 100, 120, 120))
		p, err := s.Picture()
		s.Must(err)
		if p.RGBAAt(10, 20) != rendertest.Red || p.RGBAAt(11, 20) != rendertest.Blue || p.RGBAAt(11, 21) != (color.RGBA{0, 51, 204, 255}) || rendertest.Count(p, rendertest.Red) != 101 || p.RGBAAt(109, 109) != rendertest.Red {
			t.Errorf("the overlay is %v, %v and %v, and %d pixels are red", p.RGBAAt(10, 20), p.RGBAAt(11, 20), p.RGBAAt(11, 21), rendertest.Count(p, rendertest.Red))
		}
	})
}

func TestWrongCallsAreRefused(t *testing.T) {
	rendertest.In(t, render.Options{}, func(s *rendertest.Studio) {
		if _, err := s.Picture(); err == nil || !strings.Contains(err.Error(), "Begin") {
			t.Errorf("a picture before Begin gave %v", err)
		}
		for _, size := range []image.Point{{0, 0}, {-1, 5}, {1 << 20, 1}, {16000, 16000}} {
			if err := s.Begin(size.X, size.Y); err == nil || !strings.Contains(err.Error(), "use from 1") {
				t.Errorf("a size of %v gave %v", size, err)
			}
		}
		if s.Shoot(s.Parse(rendertest.EmptySpace)).RGBAAt(1, 1) != rendertest.Black {
			t.Error("the renderer does not work afterwards")
		}
	})
}
