package globes_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/scene"
)

var places = []struct {
	name     string
	lat, lon float64
	is       string
}{
	{"Madrid", 40.42, -3.7, "land"}, {"Alice Springs", -23.7, 133.88, "land"}, {"Brasília", -15.79, -47.88, "land"},
	{"Mauna Kea", 19.82, -155.47, "land"}, {"Etna", 37.75, 14.9, "land"}, {"the south pole", -90, 0, "land"},
	{"Chukotka, west of 180°", 67.3, 179.99, "land"}, {"Chukotka, east of 180°", 67.3, -179.99, "land"},
	{"the north pole", 90, 0, "sea"}, {"the Pacific at 180°", 30.3, 180, "sea"}, {"the Ross Sea", -75.3, -179.99, "sea"},
	{"the Adriatic", 42.9, 15.3, "sea"}, {"the Caspian", 42.1, 50.4, "sea"}, {"the Red Sea", 20.3, 38.6, "sea"},
}

// groundAt names the ground at the middle of a picture by its median pixel, which is clear of the graticule's lines.
func groundAt(picture *image.RGBA) string {
	var blueness [81]int
	for i := range blueness {
		p := picture.RGBAAt(width/2-4+i%9, height/2-4+i/9)
		blueness[i] = int(p.B) - int(p.G)
	}
	slices.Sort(blueness[:])
	switch median := blueness[len(blueness)/2]; {
	case median > 25:
		return "sea"
	case median < 0:
		return "land"
	}
	return "neither"
}

func TestTheMapHasLandAndSeaWhereTheEarthDoes(t *testing.T) {
	withRenderer(t, false, func(shoot shooter) {
		over := func(lat, lon, height float64) *scene.World {
			return overEarth(wgs84.Geo{Lat: lat, Lon: lon, Height: height}, math.Pi/2)
		}
		for _, p := range places {
			for _, h := range []float64{300, 1e6} {
				if got := groundAt(shoot(over(p.lat, p.lon, h), origin.Camera{})); got != p.is {
					t.Errorf("from %g m, %s is %s", h, p.name, got)
				}
			}
		}
		for name, at := range map[string][2]float64{
			"Olinda": {-8.01, -34.85}, "Venice": {45.434, 12.339}, "Key West": {24.555, -81.78}, "Malé": {4.175, 73.509}, "Sydney": {-33.857, 151.215},
		} {
			if groundAt(shoot(over(at[0], at[1], 2000), origin.Camera{})) == "sea" {
				t.Errorf("from close by, %s is in the sea", name)
			}
		}

		// The coast of Namibia runs down this picture, where a texel is 10 pixels wide.
		picture, between := shoot(over(-24.23, 14.5, 80e3), origin.Camera{}), 0
		sea, land := picture.RGBAAt(width/2-40, height/2), picture.RGBAAt(width/2+40, height/2)
		for x := width/2 - 40; x < width/2+40; x++ {
			if r := picture.RGBAAt(x, height/2).R; r > sea.R+8 && r < land.R-8 {
				between++
			}
		}
		if int(land.R)-int(sea.R) < 40 || between > 3 {
			t.Errorf("the coast goes from %v to %v over %d pixels", sea, land, between)
		}

		w := over(30.3, -40.3, 1e6)
		w.Environment.GroundColor = color.NRGBA{200, 80, 40, 255}
		if got := groundAt(shoot(w, origin.Camera{})); got != "land" {
			t.Errorf("with a brown ground colour, the Atlantic looks like %s", got)
		}
	})
}

func TestTheEarthSurfaceHasTheRealContinents(t *testing.T) {
	withRenderer(t, false, func(shoot shooter) {
		over := func(lat, lon float64) *scene.World {
			w := overEarth(wgs84.Geo{Lat: lat, Lon: lon, Height: 3000}, 1.2) // under the clouds
			w.Environment.Ground = scene.NoGround
			center, err := w.Add(scene.Object{Pose: hp.Pose{}})
			must.OK(t, err, w.SetGlobe(center, scene.Globe{Surface: scene.EarthSurface, Radius: wgs84.Equatorial, Flattening: 1 - wgs84.Polar/wgs84.Equatorial}))
			w.Environment.Sun = w.Camera.Position.Normalize().Add(w.Camera.Rotation.Rotate(mgl64.Vec3{2, 0, 0})) // away from the glint
			return w
		}
		for _, p := range places {
			c := shoot(over(p.lat, p.lon), origin.Camera{}).RGBAAt(width/2, height/2)
			if sea := int(c.B) > int(c.G)+10; math.Abs(p.lat) < 90 && sea != (p.is == "sea") { // the poles are ice
				t.Errorf("%s is %v", p.name, c)
			}
		}
		want, far := shoot(over(-24.23, 14.5), origin.Camera{}), over(-24.23, 14.5)
		must.OK(t, far.MoveTo(mgl64.Vec3{5e7 + 1, 3e7, 5e7}))
		if differ := gltest.Differ(want, shoot(far, origin.Camera{})); differ > 0.002 {
			t.Errorf("far from the origin, %.2f%% of a coast's pixels differ", 100*differ)
		}
	})
}
