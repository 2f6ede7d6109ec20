// Package plane_test checks the plane scene's layout and captions, and its sand and sky.
package plane_test

import (
	"image"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/internal/loop"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

func TestMain(m *testing.M) { gltest.Main(m) }

func open(t *testing.T, strategy origin.Strategy) *loop.Loop {
	t.Helper()
	w, err := scene.Load("plane", assets.ReadOptions{})
	must.OK(t, err)
	l, err := loop.New(w, image.Pt(128, 128), strategy)
	must.OK(t, err)
	t.Cleanup(func() { must.OK(t, l.Close()) })
	return l
}

func TestEachStationStandsAtTheDistanceInItsName(t *testing.T) {
	l, stations := open(t, origin.Grid{}), 0
	for _, site := range l.World.Sites {
		km, err := strconv.ParseFloat(strings.TrimSuffix(site.Name, "km"), 64)
		if err != nil {
			continue
		}
		stations++
		l.World.Teleport(site.Camera)
		must.OK(t, l.Advance(0))
		hit, _ := l.Panes[0].View.Pick(64, 64)
		if got := math.Hypot(hit.Point[0], hit.Point[2]); hit.Object == (hp.Transform{}) || must.Differ(got, km*1000, 0.2) {
			t.Errorf("%s looks at %+v, %.1f m out", site.Name, hit, got)
		}
	}
	if stations != 7 {
		t.Errorf("%d stations, want 7", stations)
	}
}

func TestTheTourQuotesTrueSteps(t *testing.T) {
	quoted := map[string]float64{"31 mm": 0.031, "0.06 mm": 0.06e-3, "8 mm": 0.008, "6 cm": 0.06, "half a metre": 0.5, "is 4 m": 4}
	w := open(t, origin.Grid{}).World
	must.OK(t, w.Fly("tour"))
	for range 70 {
		leg, _ := w.Leg()
		x := float32(max(math.Abs(w.Camera.Position[0]), math.Abs(w.Camera.Position[2])))
		step := float64(math.Nextafter32(x, math.MaxFloat32) - x)
		for words, metres := range quoted {
			if strings.Contains(leg.Caption, words) && math.Abs(step/metres-1) < 0.05 {
				delete(quoted, words)
			}
		}
		must.OK(t, w.Step(1))
	}
	if len(quoted) > 0 {
		t.Errorf("no leg says %v where that is the step", quoted)
	}
}

// nearest returns the distance to the closest object that rays in all directions meet.
func nearest(t *testing.T, l *loop.Loop, from mgl64.Vec3) float64 {
	least := math.Inf(1)
	for _, along := range []mgl64.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0.01, -1, 0}} {
		l.World.Camera = scene.Camera{Position: from, FOV: 90}
		l.World.Camera.LookAt(from.Add(along), mgl64.Vec3{0, 1, 0})
		must.OK(t, l.Advance(0))
		for i := range 16 * 16 {
			if hit, _ := l.Panes[0].View.Pick(float64(i%16*8+4), float64(i/16*8+4)); hit.Object != (hp.Transform{}) {
				least = min(least, hit.Distance)
			}
		}
	}
	return least
}

func TestFlightsKeepClearOfThings(t *testing.T) {
	pilot, lookout := open(t, origin.Grid{}).World, open(t, origin.Grid{})
	for _, site := range pilot.Sites[:4] {
		for flight, lap := range map[string]float64{"walk": 6.8, "orbit": 30} {
			pilot.Teleport(site.Camera)
			must.OK(t, pilot.Fly(flight))
			least := math.Inf(1)
			for range 20 {
				least = min(least, nearest(t, lookout, pilot.Camera.Position))
				must.OK(t, pilot.Step(lap/20))
			}
			if !(least > 1.4) {
				t.Errorf("%s at %s passes within %.2f m of something", flight, site.Name, least)
			}
		}
	}
}

// Cloud and the sand's tone are too faint for gltest.Differ, so this allows only 3 of 255.
func TestSandAndSkyIgnoreTheRoot(t *testing.T) {
	for _, quality := range []render.Quality{render.Low, render.High} {
		rendertest.Do(t, render.Options{Quality: quality}, func(r *render.Renderer) {
			here, turned := open(t, origin.Grid{}), open(t, origin.Player{})
			for height := 1.7; height < 1e8; height *= 10 {
				at := mgl64.Vec3{1.2345678e7, height, -2.3456789e7}
				a, b := shoot(t, r, here, at), shoot(t, r, turned, at)
				for i := range a.Pix {
					if d := int(a.Pix[i]) - int(b.Pix[i]); d < -3 || d > 3 {
						t.Errorf("quality %v from %g m: pixel %d differs by %d", quality, height, i/4, d)
						break
					}
				}
			}
		})
	}
}

func shoot(t *testing.T, r *render.Renderer, l *loop.Loop, from mgl64.Vec3) *image.RGBA {
	camera := scene.Camera{Position: from}
	camera.LookAt(from.Add(mgl64.Vec3{1, -0.3, -2}), mgl64.Vec3{0, 1, 0})
	l.World.Teleport(camera)
	return (&rendertest.Studio{Renderer: r, T: t}).Frame(l, 0)
}
