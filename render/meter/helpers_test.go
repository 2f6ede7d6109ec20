package meter

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
	"example.com/farplane/scene/drawlist"
)

func TestMain(m *testing.M) { gltest.Main(m) }

// focal720 is 360/tan(30°): the pixels for each unit of tangent at 1280x720.
const focal720 = 623.5382907247958

func withRenderer(t testing.TB, f func(r *render.Renderer)) {
	t.Helper()
	rendertest.Do(t, render.Options{Quality: render.Low}, f)
}

// worldAt reads a scene and, unless distance is zero, moves it so that the camera is that far out.
func worldAt(t testing.TB, text string, distance float64) *scene.World {
	t.Helper()
	w, err := scene.Parse("test.yaml", []byte("version: 1\n"+text), assets.ReadOptions{})
	must.OK(t, err)
	t.Cleanup(func() { must.OK(t, w.Close()) })
	if distance != 0 {
		must.OK(t, w.MoveTo(mgl64.Vec3{distance, 0, distance}))
	}
	return w
}

// rig is a meter on a loop of the test's own.
type rig struct {
	*Meter
	t    testing.TB
	size image.Point
}

func newRig(t testing.TB, r *render.Renderer, w *scene.World, s origin.Strategy) *rig {
	t.Helper()
	v, err := scene.NewView(w, s)
	must.OK(t, err)
	t.Cleanup(v.Close)
	return &rig{New(r, w, v), t, image.Pt(1280, 720)}
}

// read measures a frame, after spoil, if that is not nil, has had its list.
func (g *rig) read(spoil func(*drawlist.List)) Reading {
	g.t.Helper()
	must.OK(g.t, g.world.Step(1.0/60))
	list, err := g.view.Update(g.size.X, g.size.Y)
	must.OK(g.t, err)
	if spoil != nil {
		spoil(list)
	}
	must.OK(g.t, g.renderer.Begin(g.size.X, g.size.Y))
	reading, err := g.Measure(list)
	must.OK(g.t, err)
	return reading
}
