package rendertest

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/loop"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
	"example.com/farplane/scene/drawlist"
)

// Studio takes pictures for a test, and fails it at any error.
type Studio struct {
	*render.Renderer
	T    testing.TB
	Size image.Point // of the pictures of new loops; 640x360 at first
}

// In is [Do] with a studio.
func In(t testing.TB, opts render.Options, f func(*Studio)) {
	t.Helper()
	Do(t, opts, func(r *render.Renderer) { f(&Studio{Renderer: r, T: t, Size: image.Pt(640, 360)}) })
}

// OnBothDepthPaths runs a subtest at low quality with reversed-Z, if the driver has it, and one with logarithmic depth.
func OnBothDepthPaths(t *testing.T, f func(*Studio)) {
	for _, log := range []bool{false, true} {
		t.Run(fmt.Sprintf("LogDepth=%v", log), func(t *testing.T) { In(t, render.Options{Quality: render.Low, LogDepth: log}, f) })
	}
}

// Must ends the test if there is an error.
func (s *Studio) Must(err error) {
	s.T.Helper()
	must.OK(s.T, err)
}

// EmptySpace is the start of a scene file with no ground and a black background.
const EmptySpace = "ground: none\nbackground: \"#000000\"\n"

// Parse reads a scene file, which needs no version line.
func (s *Studio) Parse(format string, args ...any) *scene.World {
	s.T.Helper()
	w, err := scene.Parse("test.yaml", fmt.Appendf(nil, "version: 1\n"+format, args...), assets.ReadOptions{})
	s.Must(err)
	return w
}

// Load opens a built-in scene or a file.
func (s *Studio) Load(source string) *scene.World {
	s.T.Helper()
	w, err := scene.Load(source, assets.ReadOptions{})
	s.Must(err)
	return w
}

// Add adds an object to a world.
func (s *Studio) Add(w *scene.World, o scene.Object) hp.Transform {
	s.T.Helper()
	node, err := w.Add(o)
	s.Must(err)
	return node
}

// Loop returns a frame loop, which is closed with its world when the test ends.
func (s *Studio) Loop(w *scene.World, strategies ...origin.Strategy) *loop.Loop {
	s.T.Helper()
	l, err := loop.New(w, s.Size, strategies...)
	s.Must(err)
	s.T.Cleanup(func() { s.Must(l.Close()) })
	return l
}

// Frame steps a loop by dt seconds, and returns its picture.
func (s *Studio) Frame(l *loop.Loop, dt float64) *image.RGBA {
	s.T.Helper()
	s.Must(l.Advance(dt))
	s.Must(l.Draw(s.Renderer))
	return s.read()
}

// Shoot returns a picture of a world as it is now.
func (s *Studio) Shoot(w *scene.World, strategies ...origin.Strategy) *image.RGBA {
	s.T.Helper()
	return s.Frame(s.Loop(w, strategies...), 0)
}

// ShootList returns a picture of one draw list.
func (s *Studio) ShootList(list *drawlist.List) *image.RGBA {
	s.T.Helper()
	s.Must(s.Begin(list.Width, list.Height))
	s.Must(s.Draw(list, image.Point{}))
	return s.read()
}

func (s *Studio) read() *image.RGBA {
	s.T.Helper()
	picture, err := s.Picture()
	s.Must(err)
	return picture
}

// Rebasing returns every strategy but none.
func (s *Studio) Rebasing() (all []origin.Strategy) {
	for _, name := range origin.Names() {
		strategy, err := origin.Parse(name)
		if s.Must(err); name != "none" {
			all = append(all, strategy)
		}
	}
	return all
}

// Colours that tests look for.
var (
	Red   = color.RGBA{255, 0, 0, 255}
	Blue  = color.RGBA{0, 0, 255, 255}
	Black = color.RGBA{0, 0, 0, 255}
	White = color.RGBA{255, 255, 255, 255}
)

// Count returns the number of pixels that have exactly one colour.
func Count(picture *image.RGBA, c color.RGBA) (n int) {
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y++ {
		for x := picture.Rect.Min.X; x < picture.Rect.Max.X; x++ {
			if picture.RGBAAt(x, y) == c {
				n++
			}
		}
	}
	return n
}
