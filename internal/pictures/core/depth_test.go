package core_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/origin"
	"example.com/farplane/render"
)

func TestTheNearerPanelWinsAtEveryRange(t *testing.T) {
	rendertest.OnBothDepthPaths(t, func(s *rendertest.Studio) {
		s.Size = image.Pt(64, 64)
		for _, lens := range []string{"", ", near: 0.1, far: 1e9"} {
			for _, distance := range []float64{0.01, 1, 1e5, 1.5e8, 4.5e12, 2.5e20} {
				if lens != "" && (distance < 1 || distance > 1e9) {
					continue
				}
				panel := func(hex string, at float64) string {
					return fmt.Sprintf(`{shape: cube, unlit: true, color: "%s", position: [0, 0, %g], scale: [%g, %g, %g]}`, hex, -at, at/2, at/2, at/1e6)
				}
				near, far := panel("#ff0000", distance), panel("#0000ff", distance*1.0001)
				for _, order := range []string{near + ", " + far, far + ", " + near} {
					picture := s.Shoot(s.Parse(rendertest.EmptySpace+"camera: {position: [0, 0, 0]%s}\nobjects: [%s]", lens, order))
					if reds, blues := rendertest.Count(picture, rendertest.Red), rendertest.Count(picture, rendertest.Blue); reds < 700 || blues > 0 {
						s.T.Errorf("at %g m%s: %d red pixels and %d blue", distance, lens, reds, blues)
					}
				}
			}
		}
	})
}

func TestNearAndFarClip(t *testing.T) {
	rendertest.OnBothDepthPaths(t, func(s *rendertest.Studio) {
		for distance, want := range map[float64]bool{0.9: false, 1.1: true, 99: true, 101: false} {
			// The panel reaches into the view behind the camera's back, so that culling leaves the choice to the GPU.
			w := s.Parse(rendertest.EmptySpace+`camera: {position: [0, 0, 0], near: 1, far: 100}
objects: [{shape: cube, unlit: true, color: "#ff0000", position: [0, 0, %g], scale: [%g, 1000, 1e-4], rotation: [1, 0, 0]}]`, -distance, distance)
			if got := s.Shoot(w).RGBAAt(320, 180) == rendertest.Red; got != want {
				s.T.Errorf("a panel %g m away: drawn is %v", distance, got)
			}
		}
	})
}

func TestTheGroundHidesWhatIsUnderIt(t *testing.T) {
	rendertest.OnBothDepthPaths(t, func(s *rendertest.Studio) {
		s.Size = image.Pt(128, 128)
		for _, height := range []float64{0.02, 2, 1e3, 1e6, 6e7} {
			for lift, want := range map[float64]bool{2e-4: true, -2e-4: false} {
				w := s.Parse(`camera: {position: [0, %g, %g], look_at: [0, 0, 0]}
objects: [{shape: cube, unlit: true, color: "#ff0000", position: [0, %g, 0], scale: [%g, %g, %g]}]`, height, height/2, lift*height, height/2, height/1e5, height/2)
				if reds := rendertest.Count(s.Shoot(w), rendertest.Red); want && reds < 1500 || !want && reds > 0 {
					s.T.Errorf("from %g m up, a slab %g m above the ground has %d pixels", height, lift*height, reds)
				}
			}
		}
	})
}

// The lines of the grid are the darkest pixels, and lie on whole multiples of a power of ten.
func TestTheGridIsFixedToTheWorldAtEveryScale(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		s.Size = image.Pt(400, 400)
		focal := 200 / math.Tan(math.Pi/6)
		for spacing := 0.01; spacing < 2e7; spacing *= 10 {
			// Look straight down, from where these lines are 60 px apart and the next finer ones too close to show.
			at := mgl64.Vec3{(math.Floor(1.23456789e7/spacing) + 0.325) * spacing, spacing * focal / 60, (math.Floor(-2.1e7/spacing) + 0.5) * spacing}
			w := s.Parse(`background: "#000000"`)
			w.Camera.Position, w.Camera.Rotation = at, mgl64.QuatRotate(-math.Pi/2, mgl64.Vec3{1, 0, 0})
			for _, strategy := range []origin.Strategy{origin.Grid{}, origin.Player{}} {
				picture, darkest := s.Shoot(w, strategy), 160
				for x := 160; x < 220; x++ {
					if picture.RGBAAt(x, 200).G < picture.RGBAAt(darkest, 200).G {
						darkest = x
					}
				}
				if contrast := int(picture.RGBAAt(170, 200).G) - int(picture.RGBAAt(darkest, 200).G); darkest != 180 || contrast < 8 {
					t.Errorf("%v: the line of the %g m grid is at x = %d with a contrast of %d, want it at 180", strategy, spacing, darkest, contrast)
				}
			}
		}
	})
}

func TestThePlaneEndsAtItsEdge(t *testing.T) {
	rendertest.OnBothDepthPaths(t, func(s *rendertest.Studio) {
		s.Size = image.Pt(200, 200)
		w := s.Parse(`background: "#0000ff"
camera: {position: [0, 200000km, 0], look_at: [0, 0, 0], fov: 53.13010235415598}`) // the picture spans twice the plane
		if ground := 200*200 - rendertest.Count(s.Shoot(w), rendertest.Blue); ground != 100*100 {
			s.T.Errorf("the plane covers %d pixels, want 10,000", ground)
		}
	})
}
