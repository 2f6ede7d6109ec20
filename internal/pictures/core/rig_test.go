// Package core_test checks the renderer's pictures against geometry worked out apart from it.
package core_test

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/internal/loop"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

func TestMain(m *testing.M) { gltest.Main(m) }

// studio is a renderer, for use on the goroutine that has the context.
type studio struct {
	*render.Renderer
	t    *testing.T
	size image.Point
}

func inStudio(t *testing.T, opts render.Options, work func(s *studio)) {
	t.Helper()
	rendertest.Do(t, opts, func(r *render.Renderer) {
		work(&studio{Renderer: r, t: t, size: image.Pt(640, 360)})
	})
}

// onBothDepthPaths runs a test with reversed-Z, if the driver has it, and with logarithmic depth.
func onBothDepthPaths(t *testing.T, work func(s *studio)) {
	for _, log := range []bool{false, true} {
		t.Run(fmt.Sprintf("LogDepth=%v", log), func(t *testing.T) { inStudio(t, render.Options{Quality: render.Low, LogDepth: log}, work) })
	}
}

func (s *studio) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *studio) parse(format string, args ...any) *scene.World {
	s.t.Helper()
	w, err := scene.Parse("test.yaml", fmt.Appendf(nil, "version: 1\n"+format, args...), assets.ReadOptions{})
	s.must(err)
	return w
}

func (s *studio) loop(w *scene.World, strategies ...origin.Strategy) *loop.Loop {
	s.t.Helper()
	l, err := loop.New(w, s.size, strategies...)
	s.must(err)
	s.t.Cleanup(func() { s.must(l.Close()) })
	return l
}

func (s *studio) frame(l *loop.Loop, dt float64) *image.RGBA {
	s.t.Helper()
	s.must(l.Advance(dt))
	s.must(l.Draw(s.Renderer))
	picture, err := s.Picture()
	s.must(err)
	return picture
}

func (s *studio) shoot(w *scene.World, strategies ...origin.Strategy) *image.RGBA {
	s.t.Helper()
	return s.frame(s.loop(w, strategies...), 0)
}

// rebasing returns every strategy but none.
func (s *studio) rebasing() (all []origin.Strategy) {
	for _, name := range origin.Names() {
		strategy, err := origin.Parse(name)
		if s.must(err); name != "none" {
			all = append(all, strategy)
		}
	}
	return all
}

var (
	red   = color.RGBA{255, 0, 0, 255}
	blue  = color.RGBA{0, 0, 255, 255}
	black = color.RGBA{0, 0, 0, 255}
)

const emptySpace = "ground: none\nbackground: \"#000000\"\n"

func count(picture *image.RGBA, c color.RGBA) (n int) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if picture.RGBAAt(x, y) == c {
				n++
			}
		}
	}
	return n
}
