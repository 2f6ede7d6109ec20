//go:build cgo

package atmosphere_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/hp"
	"example.com/farplane/internal/gltest"
	"example.com/farplane/internal/gltest/rendertest"
	"example.com/farplane/internal/must"
	"example.com/farplane/origin"
	"example.com/farplane/render"
	"example.com/farplane/scene"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/internal/atmosphere"
)

func TestMain(m *testing.M) { gltest.Main(m) }

var (
	black = color.NRGBA{A: 255}
	white = color.NRGBA{255, 255, 255, 255}
	low   = render.Options{Quality: render.Low}
)

// Over the point of the equator at +X, east is -Z and north is +Y. The heading is from the east. Angles are in degrees.
func direction(elevation, heading float64) vec {
	sin, cos := math.Sincos(mgl64.DegToRad(elevation))
	north, east := math.Sincos(mgl64.DegToRad(heading))
	return vec{sin, cos * north, -cos * east}
}

func dip(height float64) float64 { return mgl64.RadToDeg(math.Acos(radius / (radius + height))) }

// overEarth returns a black Earth, and a camera with a long lens.
func overEarth(height float64, along, sun vec) *scene.World {
	w := scene.New()
	w.Environment = scene.Environment{Ground: scene.Earth, GroundColor: black, Sun: sun, Visibility: visibility}
	w.Camera = scene.Camera{Position: vec{radius + height, 0, 0}, Rotation: hp.LookAlong(along, vec{0, 1, 0}), FOV: 0.1}
	return w
}

func listOf(t testing.TB, w *scene.World, size int) *drawlist.List {
	t.Helper()
	view, err := scene.NewView(w, origin.Camera{})
	must.OK(t, err)
	list, err := view.Update(size, size)
	must.OK(t, err)
	return list
}

// bare leaves a list with sunlight of 1, and no other light.
func bare(list *drawlist.List) *drawlist.List {
	e := &list.Environment
	e.SunColor, e.SunDisc, e.Clouds = mgl32.Vec3{1, 1, 1}.Mul(1/drawlist.SunStrength), false, mgl32.Vec4{}
	e.Above, e.Below = mgl32.Vec3{}, mgl32.Vec3{}
	e.Air.Glow, e.Air.Ambient, e.Air.Night = 1, 0, mgl32.Vec3{}
	return list
}

// photometer reads the light in the middle of a picture, through the tone curve.
type photometer struct {
	*rendertest.Studio
	lightOf [256]float64
}

// newPhotometer learns the curve from skies of known light.
func newPhotometer(s *rendertest.Studio) *photometer {
	p, list := &photometer{Studio: s}, bare(listOf(s.T, overEarth(2, direction(45, 0), direction(45, 180)), 3))
	air := list.Environment.Air
	air.View = &drawlist.Table{Width: 1, Texels: []mgl32.Vec4{{1, 1, 1, 1}}}
	var counts [256]float64
	for light := 0.1; light < 0.4; light *= 1.004 {
		air.Exposure = float32(light)
		level := p.middle(list)[1]
		counts[level]++
		p.lightOf[level] += (light - p.lightOf[level]) / counts[level]
	}
	return p
}

func (p *photometer) middle(list *drawlist.List) [3]uint8 {
	c := p.ShootList(list).RGBAAt(list.Width/2, list.Height/2)
	return [3]uint8{c.R, c.G, c.B}
}

// check exposes each channel for the light that it should have, and returns the greatest error. It passes over a channel that the others drown.
func (p *photometer) check(name string, list *drawlist.List, want vec, tolerance float64) (worst float64) {
	p.T.Helper()
	for i := range want {
		if want[i] < 0.02*max(want[0], want[1], want[2]) {
			continue
		}
		list.Environment.Air.Exposure = float32(0.2 / want[i])
		miss := p.lightOf[p.middle(list)[i]]/0.2 - 1
		if worst = max(worst, math.Abs(miss)); !(math.Abs(miss) <= tolerance) {
			p.T.Errorf("%s: channel %d is off by %+.1f%% from %.3g", name, i, 100*miss, want)
		}
	}
	return worst
}

func TestWhatIsDrawnMatchesASlowIntegration(t *testing.T) {
	rendertest.In(t, low, func(s *rendertest.Studio) {
		p, worst := newPhotometer(s), 0.0
		for _, c := range []struct {
			height      float64
			suns, views []float64 // elevations: the sun's from the level, and the ray's from the horizon
		}{
			{2, []float64{70, 2}, []float64{0.5, 3, 12, 40, 89}},
			{30e3, []float64{70, 2}, []float64{-80, -30, -6, -1, 0.7, 3, 10, 50}},
			{400e3, []float64{70, 4}, []float64{-68, -30, -8, -2, 0.15, 0.5, 1.2}},
			{400e3, []float64{2 - dip(400e3)}, []float64{0.3, 0.6, 1.2}}, // the sun sets behind the limb
		} {
			for _, elevation := range c.suns {
				for _, heading := range []float64{8, 75, 160} {
					if elevation < 0 && heading > 8 || c.height > top && elevation < 10 && heading > 90 {
						continue // it is night there
					}
					for _, view := range c.views {
						along, sun := direction(view-dip(c.height), 0), direction(elevation, heading)
						w := overEarth(c.height, along, sun)
						list := bare(listOf(t, w, 3))
						atmosphere.ScatterOnce(list.Environment.Air, visibility)
						name := fmt.Sprintf("from %g m at %g°, with the sun at %.0f° and %g° aside", c.height, view, elevation, heading)
						worst = max(worst, p.check(name, list, scatteredOnce(w.Camera.Position, along, sun), 0.05))
					}
				}
			}
		}
		t.Logf("the greatest error is %.1f%%", 100*worst)
	})
}

func addSlab(s *rendertest.Studio, w *scene.World, at, facing vec, width float64, c color.NRGBA) {
	pose := hp.Pose{Position: at, Rotation: hp.LookAlong(facing, vec{0, 1, 0.1}), Scale: vec{width, width, 0.01}}
	s.Add(w, scene.Object{Pose: pose, Shape: assets.Cube, Color: c})
}

func atBothQualities(t *testing.T, f func(*rendertest.Studio)) {
	for name, quality := range map[string]render.Quality{"low": render.Low, "high": render.High} {
		t.Run(name, func(t *testing.T) { rendertest.In(t, render.Options{Quality: quality}, f) })
	}
}

// The camera stays in full sunlight, while the object is at noon or at sunset.
func TestAnObjectHasTheSunlightOfItsOwnPlace(t *testing.T) {
	atBothQualities(t, func(s *rendertest.Studio) {
		p := newPhotometer(s)
		for _, c := range []struct{ height, sun float64 }{{100, 80}, {100, 6}, {10e3, -1}, {400e3, 0.3 - dip(400e3)}} {
			at, sun := vec{radius + c.height, 0, 0}, direction(c.sun, 0)
			w := overEarth(0, sun.Mul(-1), sun)
			w.Camera.Position, w.Camera.FOV = at.Add(sun.Mul(4e6)), 1e-4
			if c.height > top {
				w.Camera.Position = at.Add(sun.Mul(1e5))
			}
			addSlab(s, w, at, sun, 50, white)
			list := bare(listOf(s.T, w, 3))
			air := list.Environment.Air
			air.Rayleigh, air.Aerosol = mgl32.Vec3{}, 0
			list.Eclipse = drawlist.Eclipse{}
			p.check(fmt.Sprintf("%+v", c), list, sunlightAt(at, sun), 0.07)
		}
	})
}

func TestAnObjectOnTheGroundHasTheHazeOfTheAirAboveIt(t *testing.T) {
	atBothQualities(t, func(s *rendertest.Studio) {
		p := newPhotometer(s)
		for _, c := range []struct{ height, view float64 }{{3e3, -20}, {30e3, -15}, {400e3, -40}, {40e6, -86}} {
			along, sun := direction(c.view, 0), direction(50, 30)
			w := overEarth(c.height, along, sun)
			w.Environment.GroundColor = white
			nearest := -w.Camera.Position.Dot(along)
			distance := nearest - math.Sqrt(nearest*nearest-c.height*(c.height+2*radius))
			width := distance * 2e-6
			w.Camera.FOV = mgl64.RadToDeg(width / distance)
			addSlab(s, w, w.Camera.Position.Add(along.Mul(distance-10-width/2)), along, 2*width, black)
			list := bare(listOf(s.T, w, 3))
			list.Globes = nil
			atmosphere.ScatterOnce(list.Environment.Air, visibility)
			p.check(fmt.Sprintf("%+v", c), list, scatteredOnce(w.Camera.Position, along, sun), 0.05)
		}
	})
}

func TestHazeHidesHalfAtTheVisibility(t *testing.T) {
	atBothQualities(t, func(s *rendertest.Studio) {
		p := newPhotometer(s)
		for _, c := range []struct {
			ground     scene.Ground
			visibility float64
		}{{scene.Plane, 30}, {scene.Plane, 6e3}, {scene.NoGround, 500e3}, {scene.Earth, 30}, {scene.Earth, 3e3}} {
			w := overEarth(2, vec{0, 0, -1}, vec{1, 1, 0})
			w.Environment.Ground, w.Environment.Visibility = c.ground, c.visibility
			if w.Camera.FOV = 1e-3; c.ground != scene.Earth {
				w.Camera.Position = vec{0, 2, 0}
			}
			pose := hp.Pose{Position: w.Camera.Position.Sub(vec{0, 0, c.visibility}), Scale: vec{20, 20, 0.01}}
			s.Add(w, scene.Object{Pose: pose, Shape: assets.Cube, Color: white, Material: assets.Material{Glow: 0.4}})
			list := bare(listOf(s.T, w, 3))
			list.Environment.Air.Exposure = 0
			if left := p.lightOf[p.middle(list)[1]] / 0.4; !(math.Abs(left-0.5) <= 0.02) {
				s.T.Errorf("%+v: %.3f of a thing is left", c, left)
			}
		}
	})
}

// planet is a scene with a rocket on a globe. It takes the sun's direction, and the camera's height and aim.
const planet = rendertest.EmptySpace + `stars: true
sun: [0.2, %g, -1]
objects:
  - name: planet
    globe: {surface: living, radius: 6371km, air: "#70a8ff", air_height: 8km}
  - {shape: cylinder, position: [-3, 6371003, -20], scale: [1, 6, 1], gloss: 0.4}
  - {shape: cone, position: [4km, 6372km, -20km], scale: [9km, 2km, 9km]}
camera: {position: [0, %f, 0], look_at: [0, %f, -1000]}
`

func onPlanet(s *rendertest.Studio, sun, height, rise float64) *scene.World {
	return s.Parse(planet, sun, 6371e3+height, 6371e3+height+1000*rise)
}

func TestTheAirIsTheSameFarFromTheOrigin(t *testing.T) {
	rendertest.In(t, low, func(s *rendertest.Studio) {
		s.Size = image.Pt(160, 90)
		for name, open := range map[string]func() *scene.World{
			"sunset":   func() *scene.World { return onPlanet(s, 0.02, 2, 0.1) },
			"twilight": func() *scene.World { return onPlanet(s, -0.08, 10e3, 0) },
			"orbit":    func() *scene.World { return onPlanet(s, 0.1, 400e3, -0.4) },
			"plane": func() *scene.World {
				return s.Parse("sun: [0.2, 0.03, -1]\ncamera: {position: [0, 700, 0], look_at: [0, 700, -9]}\nobjects: [{shape: cone, position: [0, 1km, -9km], scale: 2km}]")
			},
		} {
			want := s.Shoot(open(), origin.Eye{})
			for _, distance := range []float64{50_000e3, hp.AU} {
				w := open()
				s.Must(w.MoveTo(vec{1, 0.6, 1}.Mul(distance)))
				got, most := s.Shoot(w, origin.Eye{}), 0
				for i, v := range got.Pix {
					if step := int(v) - int(want.Pix[i]); max(step, -step) > 2 {
						most++
					}
				}
				if most > len(got.Pix)/1000 {
					t.Errorf("%s at %g m: %d values differ by more than 2", name, distance, most)
				}
			}
		}
	})
}

func TestStarsComeOutAtNightAndInSpace(t *testing.T) {
	rendertest.In(t, low, func(s *rendertest.Studio) {
		s.Size = image.Pt(160, 90)
		for _, c := range []struct {
			sun, height float64
			shown       bool
		}{{2, 2, false}, {0.02, 2, false}, {2, 10e3, false}, {-0.5, 2, true}, {2, 400e3, true}} {
			for name, open := range map[string]func() *scene.World{
				"globe": func() *scene.World { return onPlanet(s, c.sun, c.height, 1) },
				"Earth": func() *scene.World {
					w := overEarth(c.height, direction(45, 180), vec{c.sun, 0, -1})
					w.Environment.Stars, w.Camera.FOV = true, 60
					return w
				},
			} {
				w := open()
				w.Environment.Stars = false
				if differ := gltest.Differ(s.Shoot(open()), s.Shoot(w)); (differ > 0) != c.shown {
					t.Errorf("%s, %+v: stars cover %.2f%% of the picture", name, c, 100*differ)
				}
			}
		}
	})
}

func TestThePlaneMeetsItsSkyFromAnyHeight(t *testing.T) {
	rendertest.In(t, low, func(s *rendertest.Studio) {
		s.Size = image.Pt(4, 200)
		for _, height := range []float64{2, 300, 10e3, 30e3} {
			fov := 0.5 + height/2000 // so that the plane's far edge is within half a pixel of the horizon
			picture := s.Shoot(s.Parse("camera: {position: [0, %g, 0], look_at: [0, %[1]g, -1000], fov: %g}", height, fov))
			above, below := picture.RGBAAt(2, 99), picture.RGBAAt(2, 100)
			for _, step := range []int{int(above.R) - int(below.R), int(above.G) - int(below.G), int(above.B) - int(below.B)} {
				if max(step, -step) > 8 {
					t.Errorf("from %g m the sky is %v, and the ground %v", height, above, below)
					break
				}
			}
		}
	})
}

func TestEachHourIsDarkerThanTheLastAndNightCanBeSeenBy(t *testing.T) {
	rendertest.In(t, low, func(s *rendertest.Studio) {
		s.Size = image.Pt(32, 32)
		last := 256
		for _, sun := range []float64{1, 0.05, -0.04, -0.12, -1} {
			picture := s.Shoot(s.Parse("sun: [0, %g, 1]\ncamera: {position: [0, 2, 0], look_at: [0, 0, -2]}\n"+
				`objects: [{shape: cube, position: [0, 0, -2], scale: 0.5, color: "#408020", unlit: true}]`, sun))
			ground := 0
			for x := range 32 {
				ground += int(picture.RGBAAt(x, 30).G)
			}
			if ground /= 32; ground > last+4 || ground < 20 || sun == -1 && ground > 60 {
				t.Errorf("with the sun at %g the ground is %d, after %d", sun, ground, last)
			}
			if unlit := picture.RGBAAt(16, 15); unlit != (color.RGBA{0x40, 0x80, 0x20, 255}) {
				t.Errorf("with the sun at %g an unlit colour is %v", sun, unlit)
			}
			last = ground
		}
	})
}

func TestTheDefaultSunIsUpWhereverTheCameraIs(t *testing.T) {
	for _, eye := range []vec{{radius + 2, 0, 0}, {-radius - 2, 0, 0}, {0, -radius, 0}, {0, 0, -9 * radius}} {
		w := scene.New()
		w.Environment.Ground, w.Camera.Position = scene.Earth, eye
		if e := listOf(t, w, 8).Environment; !(e.Sun.Dot(e.Up) > 0.35) {
			t.Errorf("from %v the sun is %v, and up is %v", eye, e.Sun, e.Up)
		}
	}
}
