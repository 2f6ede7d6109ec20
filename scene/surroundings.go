package scene

import (
	"cmp"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/geom"
)

var defaultSand = color.NRGBA{212, 180, 140, 255}

const (
	hazeHeight = 500  // metres in which the haze thins by a factor of e
	airHeight  = 25e3 // the same for the sky's brightness
	glowHeight = 4e6  // the same for the glow along the horizon
)

// sun returns the unit vector toward a frame's sun, in the universe.
func (s *frameState) sun(w *core.World) mgl64.Vec3 {
	for source := range core.All[SunProvider](w).Each {
		if toward, shines := source.SunDirection(s.camera.Root(), s.scope); shines {
			return toward
		}
	}
	return cmp.Or(s.environment.Sun, core.DefaultSun()).Normalize()
}

func (s *frameState) light(w *core.World, sun mgl64.Vec3) drawlist.Environment {
	e := s.environment
	up, height := w.Vertical(e, s.viewFrom(hp.Transform{}).Inverse().Point(zero))
	inAir := height
	if e.Ground == Earth { // tiles move its surface, and must not change the weather
		height, inAir = height+w.EarthLevel-w.RestingLevel, height+w.EarthLevel-w.AirLevel()
	}
	height, inAir = max(height, 1), max(inAir, 1)
	rootFromUniverse, _ := s.root.From(hp.Transform{}) // the lister has checked the root
	ambient := float32(cmp.Or(e.Ambient, 1))
	light := drawlist.Environment{
		Sun: geom.Single(rootFromUniverse.Vector(sun)), Up: geom.Single(rootFromUniverse.Vector(up)),
		SunColor: mgl32.Vec3{1.75, 1.7, 1.6},
		Above:    mgl32.Vec3{0.3, 0.32, 0.36}.Mul(ambient), Below: mgl32.Vec3{0.17, 0.16, 0.15}.Mul(ambient),
		Background: e.Background,
	}
	if e.Background != (color.NRGBA{}) {
		return light
	}
	// The lower the sun, the warmer its light; the higher the camera, the darker and bluer the sky.
	noon := float32(mgl64.Clamp(sun.Dot(up)*1.25-0.25, 0, 1))
	air, glow := float32(math.Exp(-inAir/airHeight)), float32(math.Exp(-inAir/glowHeight))
	space := mgl32.Vec3{0.002, 0.004, 0.012}
	horizon := mix(mgl32.Vec3{0.98, 0.8, 0.64}, mgl32.Vec3{0.62, 0.76, 1}, noon)
	light.Sky = true
	light.SunColor = mix(mgl32.Vec3{3.6, 2.45, 1.2}, mgl32.Vec3{1.6, 1.52, 1.3}, noon)
	light.Above = mgl32.Vec3{0.165, 0.285, 0.57}.Mul(ambient)
	light.Below = mgl32.Vec3{0.36, 0.27, 0.2}.Mul(ambient)
	light.Zenith = mix(space, mgl32.Vec3{0.05, 0.19, 0.56}, air)
	light.Horizon = mix(space, mix(mgl32.Vec3{0.3, 0.5, 0.95}, horizon, air), glow)
	// The mean density between the camera's height and the ground.
	light.Haze = float32(-math.Expm1(-height/hazeHeight) * hazeHeight / height / cmp.Or(e.Visibility, 6e3))
	return light
}

func mix(a, b mgl32.Vec3, t float32) mgl32.Vec3 { return a.Add(b.Sub(a).Mul(t)) }

func (s *frameState) ground(w *core.World) drawlist.Ground {
	if s.environment.Ground != Plane {
		return drawlist.Ground{}
	}
	groundFromRoot := w.DatumFrom(s.root)
	narrowed, root := hp.Narrow(groundFromRoot), groundFromRoot.Point(zero)
	phase := func(period float64) mgl32.Vec2 {
		return mgl32.Vec2{float32(math.Remainder(root[0], period)), float32(math.Remainder(root[2], period))}
	}
	return drawlist.Ground{
		Visible: true, GroundFromRoot: narrowed.Mat3(), Root: narrowed.Col(3).Vec3(),
		HalfWidth: PlaneWidth / 2, Color: cmp.Or(s.environment.GroundColor, defaultSand),
		FinePhase: phase(drawlist.FinePeriod), CoarsePhase: phase(drawlist.CoarsePeriod),
	}
}

// nearestGround returns the distance to the nearest visible point of the plane, or a little less.
func (s *frameState) nearestGround(w *core.World) float64 {
	if s.environment.Ground != Plane {
		return math.Inf(1)
	}
	groundFromView := w.DatumFrom(s.camera.Root())
	height, up := groundFromView.Point(zero)[1], groundFromView.Linear.Row(1)
	down := up.Mul(-math.Copysign(1, height))
	// The view ray (x, y, -1) that descends fastest is one through a corner. Its
	// depth at the ground is the least of any, and no distance is less than its depth.
	descent := math.Abs(down[0])*s.lens.Tan[0] + math.Abs(down[1])*s.lens.Tan[1] - down[2]
	if descent <= 0 {
		return math.Inf(1)
	}
	return math.Abs(height) / min(descent, 1)
}
