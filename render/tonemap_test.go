package render_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/assets/material"
	"example.com/farplane/hp"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
	"example.com/farplane/scene/drawlist"
)

// atHighQuality runs a subtest for each kind of depth.
func atHighQuality(t *testing.T, f func(*rendertest.Studio)) {
	for _, log := range []bool{false, true} {
		t.Run(fmt.Sprintf("LogDepth=%v", log), func(t *testing.T) { rendertest.In(t, render.Options{Quality: render.High, LogDepth: log}, f) })
	}
}

// displayed is the byte that some light is drawn as, by the tone curve and the sRGB standard.
func displayed(light float64) float64 { return encoded(toneCurve(light)) }

func toneCurve(light float64) float64 {
	return min(light*(0.75+2.3*light)/(1+light*(0.8+2.2*light)), 1)
}

func encoded(linear float64) float64 {
	if linear <= 0.0031308 {
		return 255 * 12.92 * linear
	}
	return 255 * (1.055*math.Pow(linear, 1/2.4) - 0.055)
}

// lightOf is the light that is drawn as a byte.
func lightOf(value uint8) float64 {
	low, high := 0.0, 4.0
	for range 40 {
		if middle := (low + high) / 2; displayed(middle) < float64(value) {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// darkRoom is a world with next to no light, seen along -Z through a lens for which a metre at z = 0 is a pixel.
func darkRoom(s *rendertest.Studio, size int, background, objects string) *scene.World {
	s.Size = image.Pt(size, size)
	w := s.Parse("ground: none\nbackground: %q\ncamera: {position: [0, 0, %v], fov: 90}\nobjects: [%s]", background, float64(size)/2, objects)
	w.Environment.Sun, w.Environment.Ambient = overhead.Mul(-1), 1e-9
	return w
}

// panel is a white square that gives off some light.
func panel(x, z, width, glow float64, more string) string {
	return fmt.Sprintf(`{shape: cube, color: "#ffffff", position: [%v, 0, %v], scale: [%v, %[3]v, 0.001], glow: %v, %s},`, x, z, width, glow, more)
}

func wantByte(s *rendertest.Studio, what string, got uint8, want, tolerance float64) {
	s.T.Helper()
	if must.Differ(float64(got), want, tolerance) {
		s.T.Errorf("%s is %d, want %.1f", what, got, want)
	}
}

func TestLightGoesThroughTheExactCurves(t *testing.T) {
	for _, quality := range []render.Quality{render.High, render.Low} {
		rendertest.In(t, render.Options{Quality: quality}, func(s *rendertest.Studio) {
			tolerance := 0.6
			if quality == render.Low && s.Driver().Software {
				tolerance = 9
			}
			for _, light := range []float64{0.001, 0.004, 0.02, 0.18, 1} {
				wantByte(s, fmt.Sprint("a light of ", light), s.Shoot(darkRoom(s, 16, "#000000", panel(0, 0, 8, light, ""))).RGBAAt(8, 8).G, displayed(light), tolerance)
			}
			const grey = `{shape: cube, color: "#202020", scale: [8, 8, 0.001], glow: 20}`
			linear := math.Pow((32.0/255+0.055)/1.055, 2.4)
			wantByte(s, "a dark grey that glows", s.Shoot(darkRoom(s, 16, "#000000", grey)).RGBAAt(8, 8).G, displayed(20*linear), tolerance)
		})
	}
}

func TestGlassBlendsInLinearLight(t *testing.T) {
	atHighQuality(t, func(s *rendertest.Studio) {
		const alpha = 102.0 / 255
		pane := panel(0, 1, 8, 1, "opacity: 0.4")
		wantByte(s, "a pane before a wall", s.Shoot(darkRoom(s, 16, "#000000", pane+panel(0, 0, 8, 0.1, ""))).RGBAAt(8, 8).G, displayed(alpha+(1-alpha)*0.1), 1)
		wantByte(s, "a pane before the background", s.Shoot(darkRoom(s, 16, "#404040", pane)).RGBAAt(8, 8).G, displayed(alpha+(1-alpha)*lightOf(64)), 1)
	})
}

func TestExactColoursStayExactBesideABrightLight(t *testing.T) {
	atHighQuality(t, func(s *rendertest.Studio) {
		texels := make([]color.NRGBA, 256)
		for i := range texels {
			texels[i] = color.NRGBA{uint8(i), uint8(255 - i), uint8(37 * i), 255}
		}
		w := darkRoom(s, 256, "#01fe80", `{shape: cube, position: [0, 12, 0], scale: [200, 16, 0.001], glow: 1000},
			{shape: cube, color: "#ff8000", unlit: true, opacity: 0.4, position: [0, -20, 0], scale: [20, 20, 0.001]}`)
		ramp := card(facing)
		for i, p := range ramp.Positions {
			ramp.Positions[i][0], ramp.Positions[i][1] = 128*p[0], 4*p[1]
		}
		s.Add(w, scene.Object{Mesh: ramp, Color: white, Material: assets.Material{Unlit: true, Texture: stripes(texels...)}})
		picture := s.Shoot(w)
		for x, want := range texels {
			if got := picture.RGBAAt(x, 125); got != color.RGBA(want) {
				s.T.Fatalf("an unlit colour is %v, want %v", got, want)
			}
			if got := picture.RGBAAt(x, 106); got != (color.RGBA{1, 254, 128, 255}) {
				s.T.Fatalf("the background is %v", got)
			}
		}
		// As an image editor would blend it, and as low quality does.
		got := picture.RGBAAt(128, 148)
		wantByte(s, "the red of a translucent unlit colour", got.R, 0.4*255+0.6*1, 1)
		wantByte(s, "its blue", got.B, 0.6*128, 1)
	})
}

func TestEdgesAreSmoothAgainstBrightLight(t *testing.T) {
	atHighQuality(t, func(s *rendertest.Studio) {
		picture := s.Shoot(darkRoom(s, 64, "#000000", panel(0, 0, 40, 1000, "rotation: [0, 0, 7]")))
		var area float64
		seen := map[uint8]int{}
		for i := 0; i < len(picture.Pix); i += 4 {
			seen[picture.Pix[i]]++
		}
		for quarters := range 5 {
			count := seen[uint8(math.Round(encoded(float64(quarters)/4)))]
			if area += float64(count*quarters) / 4; count < 20 {
				s.T.Errorf("%d pixels are %d quarters covered", count, quarters)
			}
		}
		if must.Differ(area, 40*40, 4) {
			s.T.Errorf("the square covers %v pixels, want 1600", area)
		}
	})
}

func TestBloomSpreadsOnlyWhatIsTooBright(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.High}, func(s *rendertest.Studio) {
		const wall, lamp = 0.02, 20.0
		around := func(glow float64) *image.RGBA {
			return s.Shoot(darkRoom(s, 128, "#000000", panel(0, -1, 400, wall, "")+panel(0, 0, 4, glow, "")))
		}
		wantByte(s, "the wall beside a dim lamp", around(1).RGBAAt(66, 64).G, displayed(wall), 0.6)
		picture, spread := around(lamp), 0.0
		for y := range 128 {
			for x := range 128 {
				if value := picture.RGBAAt(x, y).G; value < 255 {
					spread += lightOf(value) - lightOf(picture.RGBAAt(0, 0).G)
				}
				if got, mirrored := picture.RGBAAt(x, y).G, picture.RGBAAt(127-y, x).G; must.Differ(float64(got), float64(mirrored), 1) {
					t.Fatalf("the glare is %d at (%d, %d), and %d a quarter turn on", got, x, y, mirrored)
				}
			}
		}
		if share := spread / (lamp * 16); !(share > 0.1 && share < 0.3) {
			t.Errorf("the glare holds %.2f of the lamp's light", share)
		}
	})
}

// corner is a floor and a wall that meet across the middle of the picture, in an even ambient light.
func corner(s *rendertest.Studio, scale float64, lens, surface string) *scene.World {
	s.Size = image.Pt(160, 160)
	w := s.Parse(rendertest.EmptySpace+`camera: {position: [0, %v, %[1]v], look_at: [0, 0, 0], %s}
objects: [{scale: %[1]v, children: [{shape: cube, position: [0, -1, 0], scale: [8, 2, 8], color: "#a0a0a0", %[3]s},
  {shape: cube, position: [0, 0, -1], scale: [8, 8, 2], color: "#a0a0a0", %[3]s}]}]`, scale, lens, surface)
	w.Environment.Sun, w.Environment.Shadows = overhead.Mul(-1), false
	return w
}

// A wall hides half of the sky from the foot of it, and a little less from the pixel beside that.
func TestACornerHidesHalfOfTheAmbientLight(t *testing.T) {
	atHighQuality(t, func(s *rendertest.Studio) {
		for _, c := range []struct {
			scale float64
			lens  string
		}{{0.02, ""}, {3, ""}, {3, "far: 20"}, {3, "fov: 2"}, {1e9, ""}} {
			picture := s.Shoot(corner(s, c.scale, c.lens, ""))
			for _, y := range [][3]int{{80, 125, 150}, {79, 35, 10}} {
				open := picture.RGBAAt(80, y[2]).G
				if left := lightOf(picture.RGBAAt(80, y[0]).G) / lightOf(open); must.Differ(left, 0.5, 0.13) {
					s.T.Errorf("%+v: row %d has %.2f of the light", c, y[0], left)
				}
				wantByte(s, "a surface far from the corner", picture.RGBAAt(80, y[1]).G, float64(open), 0)
				for x := 64; x < 96; x++ {
					wantByte(s, "the next pixel along the corner", picture.RGBAAt(x, y[0]+3).G, float64(picture.RGBAAt(x+1, y[0]+3).G), 1)
				}
			}
		}
	})
}

func TestACornerHidesNoOtherLight(t *testing.T) {
	atHighQuality(t, func(s *rendertest.Studio) {
		for _, surface := range []string{"", "glow: 1", "unlit: true"} {
			w := corner(s, 3, "", surface)
			if surface != "unlit: true" {
				w.Environment.Sun, w.Environment.Ambient = overhead, 1e-9
			}
			picture := s.Shoot(w)
			if open := picture.RGBAAt(80, 150); open.G < 100 || picture.RGBAAt(80, 81) != open {
				s.T.Errorf("with %q, the floor is %v in the corner and %v in the open", surface, picture.RGBAAt(80, 81), open)
			}
		}
	})
}

// stillLife has ambient occlusion, bloom, glass and an exact colour in it.
func stillLife(s *rendertest.Studio, distance float64) *scene.World {
	s.Size = image.Pt(96, 64)
	return s.Parse(rendertest.EmptySpace+`camera: {position: [%.1f, 2, 4], look_at: [%.1[1]f, 0, 0]}
objects: [{position: [%.1[1]f, 0, 0], children: [{shape: cube, position: [0, -1, 0], scale: [30, 2, 30]},
  {shape: cube, rotation: [0, 30, 0], scale: 1.5}, {shape: sphere, position: [2.5, 0.3, 1], scale: 0.6, glow: 60},
  {shape: cube, position: [-1, 0, 1.5], opacity: 0.5}, {shape: sphere, position: [-2.5, 0, 0], unlit: true}]}]`, distance)
}

// differing counts the pixels of two pictures of one size that differ by more than a tolerance.
func differing(a, b image.Image, tolerance float64) (n int) {
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			p, q := a.At(a.Bounds().Min.X+x, a.Bounds().Min.Y+y).(color.RGBA), b.At(b.Bounds().Min.X+x, b.Bounds().Min.Y+y).(color.RGBA)
			if must.Differ(float64(p.R), float64(q.R), tolerance) || must.Differ(float64(p.B), float64(q.B), tolerance) {
				n++
			}
		}
	}
	return n
}

func TestLightIsTheSameFarFromTheOrigin(t *testing.T) {
	atHighQuality(t, func(s *rendertest.Studio) {
		near := s.Shoot(stillLife(s, 0))
		for _, distance := range []float64{5e7, 149_597_870_700} {
			if n := differing(s.Shoot(stillLife(s, distance)), near, 2); n > 6 {
				s.T.Errorf("%d pixels differ at %g m", n, distance)
			}
		}
		none, err := origin.Parse("none")
		s.Must(err)
		if n := differing(s.Shoot(stillLife(s, 5e7), none), near, 2); n < 100 {
			s.T.Errorf("only %d pixels differ with no floating origin", n)
		}
	})
}

func drawListOf(s *rendertest.Studio, w *scene.World) *drawlist.List {
	view, err := scene.NewView(w, nil)
	s.Must(err)
	s.T.Cleanup(view.Close)
	list, err := view.Update(s.Size.X, s.Size.Y)
	s.Must(err)
	return list
}

func TestViewsSideBySideAreEachAsTheyAreAlone(t *testing.T) {
	atHighQuality(t, func(s *rendertest.Studio) {
		list := drawListOf(s, stillLife(s, 0))
		alone := s.ShootList(list)
		bright := drawListOf(s, darkRoom(s, 200, "#000000", panel(0, 0, 400, 1000, "")))
		places := []image.Point{{3, 5}, {99, 5}, {40, 69}}
		s.Must(s.Begin(200, 140))
		s.Must(s.Draw(bright, image.Point{}))
		for _, at := range places {
			s.Must(s.Draw(list, at))
		}
		picture, err := s.Picture()
		s.Must(err)
		for _, at := range places {
			if n := differing(picture.SubImage(alone.Rect.Add(at)), alone, 1); n > 3 {
				s.T.Errorf("%d pixels differ in the view at %v", n, at)
			}
		}
	})
}

func TestADoorwayShowsItsListAsThatIsAloneAndLetsNoGlareThrough(t *testing.T) {
	atHighQuality(t, func(s *rendertest.Studio) {
		dim, bright := panel(0, -1, 400, 0.05, ""), panel(0, -1, 400, 1000, "")
		for _, c := range []struct {
			outer, inner    string
			outside, inside float64
		}{{dim, bright, displayed(0.05), 255}, {bright, dim, 255, displayed(0.05)}} {
			outer := *drawListOf(s, darkRoom(s, 64, "#000000", c.outer))
			outer.Portals = []drawlist.Portal{{List: drawListOf(s, darkRoom(s, 64, "#000000", c.inner))}}
			for _, corner := range [][2]float32{{-0.5, 0}, {0, -0.5}, {0.5, 0}, {0, 0.5}} {
				outer.Portals[0].Outline = append(outer.Portals[0].Outline, [3]float32{corner[0], corner[1], 0.1})
			}
			picture := s.ShootList(&outer)
			wantByte(s, "a pixel just inside", picture.RGBAAt(38, 38).G, c.inside, 0.6)
			wantByte(s, "a pixel just outside", picture.RGBAAt(41, 41).G, c.outside, 0.6)
		}
	})
}

// Jitter is what the pictures are there to show.
func TestAShiftOfOnePixelShowsInFullAndAtOnce(t *testing.T) {
	atHighQuality(t, func(s *rendertest.Studio) {
		const wall, square = 0.02, 1.0
		for _, shift := range []int{0, 1, 0} {
			picture := s.Shoot(darkRoom(s, 32, "#000000", panel(0, -0.1, 400, wall, "")+panel(float64(shift), 0, 8, square, "")))
			for x := range 32 {
				want := displayed(wall)
				if x-shift >= 12 && x-shift < 20 {
					want = displayed(square)
				}
				wantByte(s, fmt.Sprintf("shifted by %d, column %d", shift, x), picture.RGBAAt(x, 16).G, want, 0.6)
			}
		}
	})
}

func TestEyeDomeLightingIsTheSameAtBothQualities(t *testing.T) {
	shade := func(s *rendertest.Studio) uint8 {
		w := darkRoom(s, 32, "#000000", "")
		s.Add(w, scene.Object{Mesh: card(facing), Color: white, Material: assets.Material{Unlit: true, DepthShaded: true},
			Pose: hp.Pose{Rotation: mgl64.QuatRotate(1, overhead), Scale: mgl64.Vec3{10, 10, 10}}})
		s.Add(w, scene.Object{Shape: assets.Cube, Color: white, Material: assets.Material{Unlit: true}, Pose: hp.Pose{Position: mgl64.Vec3{0, 0, 12}}})
		picture := s.Shoot(w)
		wantByte(s, "a cube in front of the slope", picture.RGBAAt(16, 16).G, 255, 0)
		return picture.RGBAAt(16, 22).G
	}
	var low uint8
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) { low = shade(s) })
	if low > 230 || low < 77 {
		t.Fatalf("the slope is %d", low)
	}
	atHighQuality(t, func(s *rendertest.Studio) { wantByte(s, "the slope", shade(s), float64(low), 2) })
}

func TestAShadersNaNSpoilsNoOtherPixel(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.High}, func(s *rendertest.Studio) {
		w := darkRoom(s, 32, "#000000", panel(0, -1, 400, 0.1, ""))
		shader := &material.Shader{Source: "uniform float zero; void surface(inout Surface s) { s.normal = vec3(zero / zero); s.albedo = vec3(zero / zero); }"}
		s.Add(w, scene.Object{Mesh: card(facing), Material: assets.Material{Shader: shader}})
		wantByte(s, "the wall", s.Shoot(w).RGBAAt(19, 16).G, displayed(0.1), 0.6)
	})
}

// Two panels, one 1/50,000 farther than the other, at distances that fall all over the slices of slices.go.
func TestDepthIsFineAtAnyDistance(t *testing.T) {
	atHighQuality(t, func(s *rendertest.Studio) {
		s.Size = image.Pt(8, 8)
		for distance := 0.01; distance < 1e16; distance *= 3.17 {
			for _, colors := range [][2]string{{"#ff0000", "#0000ff"}, {"#0000ff", "#ff0000"}} {
				// The second is translucent in one of the two, so it writes its own depth.
				picture := s.Shoot(s.Parse(rendertest.EmptySpace+`camera: {position: [0, 0, 0], look_at: [0, 0, -1]}
objects: [{shape: cube, unlit: true, color: %q, position: [0, 0, %v], scale: [%v, %[3]v, %v]},
  {shape: cube, unlit: true, color: %q, position: [0, 0, %v], scale: [%[3]v, %[3]v, %[4]v], opacity: %[7]v}]`,
					colors[0], -distance, 4*distance, 1e-6*distance, colors[1], -distance*1.00002, map[string]float64{"#ff0000": 0.5, "#0000ff": 1}[colors[1]]))
				if want := map[string]color.RGBA{"#ff0000": rendertest.Red, "#0000ff": rendertest.Blue}[colors[0]]; rendertest.Count(picture, want) != 64 {
					s.T.Errorf("at %g m, the nearer panel has %d of 64 pixels", distance, rendertest.Count(picture, want))
				}
			}
		}
	})
}

func TestAFloorHasNoCrackBetweenSlices(t *testing.T) {
	atHighQuality(t, func(s *rendertest.Studio) {
		s.Size = image.Pt(160, 90)
		for _, height := range []float64{0.05, 2, 30, 900} {
			picture := s.Shoot(s.Parse(rendertest.EmptySpace+`camera: {position: [0, %v, 0], look_at: [-300, %[1]v, -1000]}
objects: [{shape: cube, unlit: true, color: "#ff0000", position: [0, -1, 0], scale: [%v, 2, %[2]v]}]`, height, 4000*height))
			if n := rendertest.Count(picture.SubImage(image.Rect(0, 46, 160, 90)).(*image.RGBA), rendertest.Red); n != 160*44 {
				s.T.Errorf("from %v m, %d pixels of the floor are not whole", height, 160*44-n)
			}
		}
	})
}
