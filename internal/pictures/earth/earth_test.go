package earth_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"example.com/farplane/hp/wgs84"
	"example.com/farplane/internal/earthtest"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/render/meter"
	"example.com/farplane/scene"
	"example.com/farplane/scene/earth"
)

func TestMain(m *testing.M) { gltest.Main(m) }

var (
	middle = wgs84.Geo{Lat: -8, Lon: -35}
	square = earthtest.Square{X: -35.1, Y: -8.1, Cell: 0.002, Cells: 100}
)

// hills are rugged, and reach down to the Earth's own surface.
func hills(x, y float64) float64 { return max(300*math.Sin((x+35)*400)*math.Cos((y+8)*300), 0) }

func load(s *rendertest.Studio, files ...string) *scene.World {
	w, err := earthtest.Load(s.T, earth.Format{}, "EPSG:4326", files...)
	s.Must(err)
	w.Environment.GroundColor, w.Environment.Visibility = color.NRGBA{255, 0, 255, 255}, 1e12
	return w
}

func onGround(s *rendertest.Studio, w *scene.World) wgs84.Geo {
	height, err := earth.HeightAt(s.T.Context(), w, middle.Lat, middle.Lon)
	s.Must(err)
	return wgs84.Geo{Lat: middle.Lat, Lon: middle.Lon, Height: height}
}

// hue returns the channels of a pixel that stand out.
func hue(picture *image.RGBA, x, y int) (name string) {
	c := picture.RGBAAt(x, y)
	for i, v := range [3]uint8{c.R, c.G, c.B} {
		if int(v) > int(min(c.R, c.G, c.B))+25 {
			name += string("rgb"[i])
		}
	}
	return name
}

func TestImageryAndShapesLieWhereTheyShould(t *testing.T) {
	quarters := earthtest.Imagery(t, square, func(x, y float64) color.NRGBA {
		switch {
		case x < -35 && y > -8:
			return color.NRGBA{255, 0, 0, 255}
		case y > -8:
			return color.NRGBA{0, 255, 0, 255}
		case x < -35:
			return color.NRGBA{0, 0, 255, 255}
		}
		return color.NRGBA{}
	})
	road := earthtest.Write(t, "road.geojson", []byte(`{"type": "LineString", "coordinates": [[-35.09, -8.02], [-35.01, -8.02]]}`))
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		s.Size = image.Pt(200, 200)
		w := load(s, road, quarters)
		earthtest.Look(w, middle, 10e3, 0)
		picture := s.Shoot(w)
		// 0.02° is 2,212 m, which from 10 km is 38.3 px.
		got := [...]string{hue(picture, 50, 50), hue(picture, 150, 50), hue(picture, 50, 170), hue(picture, 155, 155), hue(picture, 40, 138)}
		if want := [...]string{"r", "g", "b", "rb", "rg"}; got != want {
			t.Errorf("the quarters and the road are %v, want %v", got, want)
		}

		// Alone, a small ring is less than a texel of the first tiles.
		w = load(s, earthtest.Write(t, "plot.geojson", []byte(`{"type": "Polygon", "coordinates": [[[-35, -8], [-34.999, -8], [-35, -7.999], [-35, -8]]]}`)))
		earthtest.Look(w, middle, 100, 0)
		if picture := s.Shoot(w); hue(picture, 130, 100) != "rg" || hue(picture, 70, 130) != "rb" {
			t.Errorf("a plot's edge is %q, and the ground beside it %q", hue(picture, 130, 100), hue(picture, 70, 130))
		}
	})
}

// The Earth's own surface is magenta, so any pixel of it in the midst of the terrain is a crack, or a fight for depth.
func TestAZoomFromTheMoonShowsNoCrackAndNoError(t *testing.T) {
	terrain := earthtest.Elevation(t, square, hills)
	for _, opts := range []render.Options{{Quality: render.High}, {Quality: render.Low, LogDepth: true}} {
		rendertest.In(t, opts, func(s *rendertest.Studio) {
			s.Size = image.Pt(160, 120)
			w := load(s, terrain)
			l := s.Loop(w, origin.Camera{})
			gauge := meter.New(s.Renderer, w, l.Panes[0].View)
			for above := 3.84e8; above > 1; above /= 4 {
				earthtest.Look(w, onGround(s, w), above, 0.5)
				picture := s.Frame(l, 0)
				reading, err := gauge.Measure(l.Panes[0].List)
				if s.Must(err); !(reading.Error < 0.01) || reading.Probes == 0 && above < 1e7 {
					t.Errorf("%+v, from %.0f m: %+v", opts, above, reading)
				}
				reach := int(min(8000/above*60, 60)) // pixels that are sure to be of the terrain
				for i := range 4 * reach * reach {
					if x, y := 80-reach+i%(2*reach), 60-reach+i/(2*reach); hue(picture, x, y) == "rb" {
						t.Fatalf("%+v, from %.0f m: the Earth shows through at %d, %d", opts, above, x, y)
					}
				}
			}
		})
	}
}

func TestTerrainIsTheSameUnderEveryStrategyButNone(t *testing.T) {
	terrain := earthtest.Elevation(t, square, hills)
	checks := earthtest.Imagery(t, earthtest.Square{X: -35.0002, Y: -8.0002, Cell: 1e-5, Cells: 40}, func(x, y float64) color.NRGBA {
		return color.NRGBA{uint8(math.Mod(math.Floor(-x*1e5)+math.Floor(-y*1e5), 2) * 255), 90, 90, 255}
	})
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		s.Size = image.Pt(160, 120)
		w := load(s, terrain, checks)
		earthtest.Look(w, onGround(s, w), 6, 1)
		want := s.Shoot(w, origin.Camera{})
		for _, strategy := range append(s.Rebasing(), origin.None{}) {
			if _, none := strategy.(origin.None); gltest.Differ(want, s.Shoot(w, strategy)) > 0.002 != none {
				t.Errorf("under %v, %.2f%% of the pixels differ", strategy, 100*gltest.Differ(want, s.Shoot(w, strategy)))
			}
		}
	})
}
