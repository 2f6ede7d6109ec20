package core_test

import (
	"image"
	"math"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/internal/loop"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

func plane(s *rendertest.Studio, distance float64, flight string) *scene.World {
	w, err := scene.Load("plane", assets.ReadOptions{})
	s.Must(err)
	s.Must(loop.Start{Distance: &distance, Flight: flight}.Apply(w))
	return w
}

func TestThePlaneLooksTheSameFarOut(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.High}, func(s *rendertest.Studio) {
		s.Size = image.Pt(1280, 720)
		home := s.Shoot(plane(s, 0, ""), origin.None{})
		for _, strategy := range s.Rebasing() {
			if share := gltest.Differ(home, s.Shoot(plane(s, 5e7, ""), strategy)); share > 0.001 {
				t.Errorf("%v: %.3f%% of pixels differ at 50,000 km", strategy, 100*share)
			}
		}
		if share := gltest.Differ(home, s.Shoot(plane(s, 5e7, ""), origin.None{})); share < 0.1 {
			t.Errorf("none: only %.3f%% of pixels differ at 50,000 km", 100*share)
		}
	})
}

func TestNoFrameShowsARebase(t *testing.T) {
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		w := plane(s, 5e7, "walk")
		strategies := []origin.Strategy{origin.Grid{Cell: 1}, origin.Distance{Threshold: 0.3}, origin.Timer{Period: 0.3}, origin.Player{}, origin.Eye{}}
		unmoved, loops := s.Loop(w, origin.Teleport{}), []*loop.Loop{}
		for _, strategy := range strategies {
			loops = append(loops, s.Loop(w, strategy))
		}
		for frame := range 8 {
			want := s.Frame(unmoved, 0.2)
			for i, l := range loops {
				if share := gltest.Differ(want, s.Frame(l, 0)); share > 0.001 {
					t.Errorf("%v, frame %d: %.3f%% of pixels differ", strategies[i], frame, 100*share)
				}
			}
		}
		for i, l := range append(loops, unmoved) {
			if shifts := l.Panes[0].View.Frame().Shifts(); (shifts > 1) != (l != unmoved) {
				t.Errorf("view %d shifted %d times", i, shifts)
			}
		}
	})
}

func TestAMarkerLandsOnItsExactProjection(t *testing.T) {
	// The marker is a thin square, (0.375, -0.25, -2) from the camera. These all add up exactly in float64.
	places := map[string]string{
		"50,000 km": `
camera: {position: [50000000.125, 0, 50000000]}
objects: [{<<: *marker, position: [50000000.5, -0.25, 49999998]}]`,
		"1 au": `
camera: {position: [149597870700.125, 0, 149597870700]}
objects: [{<<: *marker, position: [149597870700.5, -0.25, 149597870698]}]`,
		"0.4 ly": `
camera: {parent: ship, position: [0.125, 0, 0]}
objects: [{name: ship, position: [0.4ly, 0, 0.4ly], rotation: [20, 70, 5], children: [{<<: *marker, position: [0.5, -0.25, -2]}]}]`,
	}
	rendertest.In(t, render.Options{Quality: render.High}, func(s *rendertest.Studio) {
		focal := 180 / math.Tan(math.Pi/6)
		wantX, wantY := 320+focal*0.375/2, 180+focal*0.25/2
		for name, place := range places {
			w := s.Parse(rendertest.EmptySpace+`templates: [&marker {shape: cube, scale: [0.11, 0.11, 1e-5], rotation: [0, 0, 20], color: "#ffffff", unlit: true}]%s`, place)
			for _, strategy := range s.Rebasing() {
				if x, y := centroid(s.Shoot(w, strategy)); !(math.Hypot(x-wantX, y-wantY) <= 0.25) {
					t.Errorf("%v at %s: the marker is at (%.3f, %.3f), want (%.3f, %.3f)", strategy, name, x, y, wantX, wantY)
				}
			}
			if x, y := centroid(s.Shoot(w, origin.None{})); math.Hypot(x-wantX, y-wantY) < 10 {
				t.Errorf("none at %s: the marker is in the right place", name)
			}
		}
	})
}

// centroid returns the centre of a picture's brightness, or NaN if it is black.
func centroid(picture *image.RGBA) (x, y float64) {
	total := 0.0
	for row := range picture.Rect.Dy() {
		for column := range picture.Rect.Dx() {
			weight := float64(picture.RGBAAt(column, row).G)
			x, y, total = x+weight*(float64(column)+0.5), y+weight*(float64(row)+0.5), total+weight
		}
	}
	return x / total, y / total
}
