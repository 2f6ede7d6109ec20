package scene

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
)

func globeCheck(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestPickFindsTheEarth(t *testing.T) {
	for _, height := range []float64{0.01, 900, 3.844e8} {
		w, target := New(), wgs84.Geo{Lat: 31.5, Lon: 35.5, Height: -430}
		w.Environment.Ground, w.earthLevel = Earth, target.Height
		east, _, up := target.ENU()
		w.Camera.Position = target.Universe().Add(up.Add(east).Mul(height))
		w.Camera.LookAt(target.Universe(), up)
		v, err := NewView(w, nil)
		globeCheck(t, err)
		_, err = v.Update(200, 100)
		globeCheck(t, err)
		// A lowered surface is an ellipsoid too, which is within a millimetre of a level one.
		hit, found := v.Pick(100, 50)
		if miss := hit.Point.Sub(target.Universe()).Len(); !found || !(miss < 1e-3) || hit.Object != (hp.Transform{}) {
			t.Errorf("from %g m: found is %v, %g m off", height, found, miss)
		}
		if nearest := w.nearestGlobe(&v.lister.shot); !(nearest <= hit.Distance && nearest > 0.9*height) {
			t.Errorf("from %g m the nearest ground is %g m away", height, nearest)
		}
	}
}

func TestSetGlobeRefusesWhatCannotBeDrawn(t *testing.T) {
	w := New()
	node, err := w.Add(Object{})
	globeCheck(t, err)
	for _, g := range []Globe{{Radius: -1}, {Radius: math.NaN()}, {Radius: 1, Flattening: 1}, {Radius: 1, Surface: Star + 1}, {Radius: 1, AirHeight: 1}} {
		if w.SetGlobe(node, g) == nil {
			t.Errorf("%+v was taken", g)
		}
	}
}

func TestEachGlobeIsLitFromItsStar(t *testing.T) {
	w := New()
	w.Environment.Ground, w.Camera.Position = NoGround, zero
	for at, g := range map[mgl64.Vec3]Globe{{3e9, 0, -3e9}: {Surface: Star, Radius: 1e7}, {0, 0, -3e9}: {Radius: 1e8}} {
		node, err := w.Add(Object{Pose: hp.Pose{Position: at}})
		globeCheck(t, err)
		globeCheck(t, w.SetGlobe(node, g))
	}
	v, err := NewView(w, nil)
	globeCheck(t, err)
	list, err := v.Update(100, 100)
	globeCheck(t, err)
	if len(list.Globes) == 0 {
		t.Fatal("no globe is listed")
	}
	if sun := widen(list.Light.Sun); !(sun.Sub(mgl64.Vec3{1, 0, -1}.Normalize()).Len() < 1e-6) {
		t.Errorf("at the camera the light comes from %v", sun)
	}
	if sun := widen(list.Globes[len(list.Globes)-1].Sun); !(sun.Sub(mgl64.Vec3{1, 0, 0}).Len() < 1e-6) {
		t.Errorf("at the planet the light comes from %v, want due east", sun)
	}
}

// glideSteps fails if a camera jumps or whips round between two frames, or is inside a globe.
func glideSteps(t *testing.T, w *World, frames int, at func(frame int) Camera) {
	t.Helper()
	before := at(0).filled()
	for frame := 1; frame <= frames; frame++ {
		now := at(frame).filled()
		step, err := before.Root().FromRoot(now.Root())
		globeCheck(t, err)
		moved, turned := step.Point(zero).Len()/now.Focus, math.Acos(min((step.Linear.Trace()-1)/2, 1))
		if !(moved < 0.15 && turned < 0.06) {
			t.Fatalf("frame %d moves by %.3f of its focus distance and turns by %.3f radians", frame, moved, turned)
		}
		for _, g := range w.globes {
			viewFromGlobe, _ := now.Root().From(g.node)
			if p := viewFromGlobe.Inverse().Point(zero); !(math.Hypot(math.Hypot(p[0], p[2]), p[1]/(1-g.Flattening)) > g.Radius) {
				t.Fatalf("frame %d is inside %s", frame, w.Name(g.node))
			}
		}
		before = now
	}
}

func TestTheSolarTourHasNoCut(t *testing.T) {
	w, err := Load("solar", assets.ReadOptions{})
	globeCheck(t, err)
	defer func() { globeCheck(t, w.Close()) }()
	v, err := NewView(w, nil)
	globeCheck(t, err)
	globeCheck(t, w.Fly("tour"))
	jumps, total := w.jumps, 0.0
	for _, leg := range w.tour {
		total += leg.Seconds
	}
	glideSteps(t, w, int(total*60)-3, func(int) Camera {
		globeCheck(t, w.Step(1.0/60))
		globeCheck(t, v.Skip(160, 90))
		return w.Camera
	})
	if marker, _ := w.Find("marker"); w.jumps != jumps || w.Camera.Parent != marker {
		t.Errorf("the tour made %d jumps and ended at %q", w.jumps-jumps, w.Name(w.Camera.Parent))
	}
	if n := testing.AllocsPerRun(10, func() { w.toured(w.Camera, 40); _, _ = v.Update(160, 90) }); n != 0 {
		t.Errorf("%v allocations in a frame", n)
	}
}

func TestAGlideGoesRoundAPlanet(t *testing.T) {
	w := New()
	planet, err := w.Add(Object{Name: "the planet"})
	globeCheck(t, err)
	globeCheck(t, w.SetGlobe(planet, Globe{Radius: 6e6, Flattening: 0.1}))
	from := Camera{Position: mgl64.Vec3{6e6 + 2, 0, 0}}
	for _, end := range []mgl64.Vec3{{-6e6 - 2, 0, 0}, {0, 5.4e6 + 2, 0}, {-1e12, 1e11, 0}} {
		glideSteps(t, w, 6000, func(frame int) Camera { return w.glide(from, Camera{Position: end}, float64(frame)/6000) })
	}
}
