// Package shadows_test checks cascades and eclipses against geometry that is worked out here.
package shadows_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
)

type vec = mgl64.Vec3

func TestMain(m *testing.M) { gltest.Main(m) }

// dark is the start of a scene in which only the sun gives light.
const dark = "background: \"#000000\"\nambient: 0.001\n"

func atBothQualities(t *testing.T, f func(*rendertest.Studio)) {
	for name, quality := range map[string]render.Quality{"low": render.Low, "high": render.High} {
		t.Run(name, func(t *testing.T) {
			rendertest.In(t, render.Options{Quality: quality}, func(s *rendertest.Studio) {
				s.Size = image.Pt(320, 180)
				f(s)
			})
		})
	}
}

// greenAt returns the brightness of a picture at a point of the universe.
func greenAt(w *scene.World, picture *image.RGBA, point vec) int {
	viewFromUniverse, _ := w.Camera.Root().From(hp.Transform{})
	p, size := viewFromUniverse.Point(point), picture.Rect.Size()
	focal := float64(size.Y) / 2 / math.Tan(math.Pi/6) / -p[2]
	return int(picture.RGBAAt(int(float64(size.X)/2+p[0]*focal), int(float64(size.Y)/2-p[1]*focal)).G)
}

// A cube on the plane, under a sun 45° up, has a shadow as long as itself.
func TestShadowsReachFromABoltToAMountain(t *testing.T) {
	atBothQualities(t, func(s *rendertest.Studio) {
		for _, size := range []float64{0.04, 0.5, 4, 40, 300, 3000} {
			w := s.Parse(dark+"shadows: true\nsun: [-1, 1, 0]\ncamera: {position: [%v, %v, %v], look_at: [%[1]v, 0, 0]}\nobjects: [{shape: cube, scale: %[1]v, position: [0, %[4]v, 0]}]",
				size, 3*size, 3*size, size/2)
			picture := s.Shoot(w)
			at := func(x, z float64) int { return greenAt(w, picture, vec{x * size, 0, z * size}) }
			if shaded, lit := max(at(0.8, 0), at(1.13, 0.17)), min(at(1.93, 0.03), at(1.03, 0.93)); shaded > 20 || lit < 80 {
				s.T.Errorf("a cube of %v m: %d in its shadow, and %d beside it", size, shaded, lit)
			}
		}
	})
}

func TestAFarMountainShadesABolt(t *testing.T) {
	atBothQualities(t, func(s *rendertest.Studio) {
		for z, shaded := range map[float64]bool{0: true, 1600: false} {
			w := s.Parse(dark+"shadows: true\nsun: [-10, 1, 0]\ncamera: {position: [-0.2, 0.1, 0], look_at: [0, 0.02, 0]}\n"+
				"objects: [{shape: cube, scale: 0.04, position: [0, 0.02, 0]}, {shape: cube, scale: 3km, position: [-20km, 1500, %v]}]", z)
			if green := greenAt(w, s.Shoot(w), vec{-0.02, 0.02, 0}); green < 20 != shaded {
				s.T.Errorf("with the mountain %v m aside, the bolt's brightness is %d", z, green)
			}
		}
	})
}

// sunSeen counts the rays to a grid of points on the sun's disc that miss a ball. The sun is along +Z.
func sunSeen(from, center vec, radius float64) float64 {
	const sunRadius, steps = 0.00465, 60
	var seen, all float64
	for i := range steps * steps {
		x, y := (float64(i%steps)+0.5)/steps*2-1, (float64(i/steps)+0.5)/steps*2-1
		if x*x+y*y > 1 {
			continue
		}
		ray, to := vec{x * sunRadius, y * sunRadius, 1}.Normalize(), center.Sub(from)
		if all++; ray.Dot(to) < 0 || ray.Cross(to).Len() > radius {
			seen++
		}
	}
	return seen / all
}

// A row of plates faces the sun across a penumbra. Unshaded ones that are tilted to get a little less and a little more light are the scale.
func TestAPenumbraHasTheShareOfTheSunThatIsSeen(t *testing.T) {
	const plates, tolerance = 11, 0.03
	atBothQualities(t, func(s *rendertest.Studio) {
		for _, c := range []struct {
			name             string
			radius, distance float64
		}{{"a total eclipse", 1.5, 200}, {"an annular one", 1.3, 400}} {
			w := s.Parse(dark + "ground: none\nsun: [0, 0, 1]\ncamera: {position: [1.8, 2.5, 7]}")
			center := vec{0, 0, c.distance}
			s.Must(w.SetGlobe(s.Add(w, scene.Object{Pose: hp.Pose{Position: center}}), scene.Globe{Radius: c.radius}))
			plate := func(at vec, share float64) vec {
				turn := mgl64.QuatRotate(-math.Acos(mgl64.Clamp(share, 0, 1)), vec{-1, 0, 0})
				s.Add(w, scene.Object{Mesh: assets.Cube.Mesh(0), Pose: hp.Pose{Position: at, Rotation: turn, Scale: vec{0.15, 0.15, 1e-3}}})
				return at
			}
			var rows [plates][3]vec
			for i := range rows {
				at := vec{0.35 * float64(i), 0, 0}
				share := sunSeen(at, center, c.radius)
				rows[i] = [3]vec{plate(at.Add(vec{0, 5.2, 0}), share-tolerance), plate(at, 1), plate(at.Add(vec{0, 5.7, 0}), share+tolerance)}
			}
			picture, partial := s.Shoot(w), 0
			for _, row := range rows {
				less, got, more := greenAt(w, picture, row[0]), greenAt(w, picture, row[1]), greenAt(w, picture, row[2])
				if got < less-2 || got > more+2 {
					s.T.Errorf("%s, %.2f m from the axis: %d, want from %d to %d", c.name, row[1][0], got, less, more)
				}
				if share := sunSeen(row[1], center, c.radius); share > 0.1 && share < 0.9 {
					partial++
				}
			}
			if partial < 3 {
				s.T.Errorf("%s: only %d plates are in the penumbra", c.name, partial)
			}
		}
	})
}

// The sun sets later on what is higher. A flattened globe has its own horizon.
func TestNightFallsOnWhatIsNearAGlobe(t *testing.T) {
	const radius = 6371e3
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		s.Size = image.Pt(64, 36)
		for _, flattening := range []float64{0, 0.2} {
			for _, height := range []float64{2, 400e3} {
				polar := radius * (1 - flattening)
				dip := math.Atan(math.Sqrt(height*(height+2*polar)) / radius) // of the horizon, from over the pole
				for elevation, lit := range map[float64]bool{0.005 - dip: true, -0.005 - dip: false, -1.2: false} {
					w := s.Parse(dark+"ground: none\nsun: [0, %v, %v]\ncamera: {position: [0, %v, 3]}\nobjects: [{globe: {radius: %v, flattening: %v}}, {shape: cube, position: [0, %[3]v, 0]}]",
						math.Sin(elevation), math.Cos(elevation), polar+height, radius, flattening)
					if green := greenAt(w, s.Shoot(w, origin.Camera{}), vec{0, polar + height, 0.5}); green > 100 != lit || !lit && green > 20 {
						s.T.Errorf("flattening %v, %v m up, the sun %.4f over the horizon: the brightness is %d", flattening, height, elevation+dip, green)
					}
				}
			}
		}
	})
}

const moonAndPlanet = dark + `ground: none
camera: {position: [0, 0, 15000km]}
objects:
  - {globe: {radius: 6000km, surface: banded}}
  - {globe: {radius: 1700km}, position: [%vkm, 0, 100000km]}
  - {globe: {radius: 700000km, surface: star}, position: [0, 0, 1au]}`

func TestAMoonCastsItsShadowOnAPlanet(t *testing.T) {
	atBothQualities(t, func(s *rendertest.Studio) {
		w := s.Parse(moonAndPlanet, 2000)
		eclipsed, sunny := s.Shoot(w), s.Shoot(s.Parse(moonAndPlanet, 20_000))
		share := func(x float64) float64 { // on the equator, some kilometres from the middle of the disc
			point := vec{x, 0, math.Sqrt(6000*6000 - x*x)}.Mul(1e3)
			return float64(greenAt(w, eclipsed, point)) / float64(greenAt(w, sunny, point))
		}
		// The umbra's radius is 1,260 km there, and the penumbra's 2,140 km.
		if umbra, edge, beside := max(share(2000), share(900)), share(300), share(-300); !(umbra < 0.15 && edge > 0.4 && edge < 0.9 && beside > 0.97) {
			s.T.Errorf("%.2f of the brightness in the umbra, %.2f in the penumbra and %.2f beside it", umbra, edge, beside)
		}
	})
}

func TestShadowsAreTheSameFarAsNear(t *testing.T) {
	const posts = dark + `shadows: true
sun: [-1, 0.6, 0.2]
camera: {position: [0.3, 0.4, 1], look_at: [0, 0, -2]}
objects:
  - {shape: cube, scale: 0.1, position: [0, 0.05, 0]}
  - {shape: cylinder, scale: [0.3, 3, 0.3], position: [-2, 1.5, -5], repeat: {count: 9, step: [-1, 0, -9]}}
  - {shape: cube, scale: 900, position: [-900, 450, -4km]}
  - {globe: {radius: 1}, position: [-100, 60, 18]}`
	rendertest.In(t, render.Options{Quality: render.Low}, func(s *rendertest.Studio) {
		s.Size = image.Pt(320, 180)
		for _, file := range []string{posts, fmt.Sprintf(moonAndPlanet, 2000)} {
			want := s.Shoot(s.Parse("%s", file), origin.Camera{})
			for _, distance := range []float64{50_000e3, hp.AU} {
				for _, strategy := range []origin.Strategy{origin.Camera{}, origin.Grid{}, origin.Eye{}} {
					w := s.Parse("%s", file)
					s.Must(w.MoveTo(w.Camera.Position.Add(vec{distance, 0, distance})))
					if share := gltest.Differ(s.Shoot(w, strategy), want); !(share < 0.002) {
						t.Errorf("%.0e m out under %v: %.2f%% of pixels differ", distance, strategy, 100*share)
					}
				}
			}
		}
	})
}
