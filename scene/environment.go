package scene

import (
	"cmp"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene/drawlist"
	"example.com/farplane/scene/internal/geom"
)

// Environment is what surrounds the objects. The zero Environment is the plane,
// under an afternoon sky.
type Environment struct {
	Ground      Ground
	GroundColor color.NRGBA // sRGB; zero means pale sand, or the Earth's land and sea
	// Background, unless zero, is drawn in place of the sky, and there is no haze.
	Background color.NRGBA
	Stars      bool       // draw stars over the background
	Sun        mgl64.Vec3 // toward the sun, in the universe; zero means low behind the left shoulder
	// Ambient scales the light that comes from all around. 0 means 1.
	Ambient float64
	// Visibility is the distance in metres at which haze hides half of a thing. 0 means 6 km.
	Visibility  float64
	Shadows     bool
	ShadowRange float64 // how far from the camera shadows reach, in metres; 0 means 96
}

// Ground is a kind of ground.
type Ground uint8

// The kinds of ground.
const (
	Plane    Ground = iota // a square of PlaneWidth at y = 0
	NoGround               // nothing
	Earth                  // the WGS84 ellipsoid, centred on the origin
)

// PlaneWidth is the length of the plane's side, in metres.
const PlaneWidth = 100_000e3

var (
	defaultSun  = mgl64.Vec3{-0.8, 0.4, 0.45}
	defaultSand = color.NRGBA{212, 180, 140, 255}
)

const (
	hazeHeight = 500  // metres in which the haze thins by a factor of e
	airHeight  = 25e3 // the same for the sky's brightness
	glowHeight = 4e6  // the same for the glow along the horizon
)

// Up returns the direction that is up for a camera, in its parent's space: against
// the gravity of its zone, or else its parent's own +Y, or else away from the ground.
func (w *World) Up(c Camera) mgl64.Vec3 {
	for field := range w.extensions.gravities.all {
		if up, pulled := field.UpIn(c.Parent, c.Position); pulled && (c.Parent != hp.Transform{} || w.Environment.Ground != Earth) {
			return up
		}
	}
	if c.Parent != (hp.Transform{}) {
		return yUp
	}
	up, _ := w.vertical(&w.Environment, c.Position)
	return up
}

// vertical returns the upward direction at a universe position, and its height above the ground.
func (w *World) vertical(e *Environment, position mgl64.Vec3) (up mgl64.Vec3, height float64) {
	position = position.Sub(w.Datum())
	if e.Ground == Earth {
		up, height = earthVertical(position)
		return up, height - w.earthLevel
	}
	return yUp, position[1]
}

// sun returns the unit vector toward a frame's sun, in the universe.
func (w *World) sun(s *frameState) mgl64.Vec3 {
	for source := range w.extensions.suns.all {
		if toward, shines := source.SunDirection(s.camera.Root(), s.scope); shines {
			return toward
		}
	}
	return cmp.Or(s.environment.Sun, defaultSun).Normalize()
}

func (w *World) light(s *frameState, sun mgl64.Vec3) drawlist.Environment {
	e := s.environment
	up, height := w.vertical(e, s.viewFrom(hp.Transform{}).Inverse().Point(zero))
	inAir := height
	if e.Ground == Earth { // tiles move its surface, and must not change the weather
		height, inAir = height+w.earthLevel-w.restingLevel, height+w.earthLevel-w.airLevel()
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

func (w *World) ground(s *frameState) drawlist.Ground {
	if s.environment.Ground != Plane {
		return drawlist.Ground{}
	}
	groundFromRoot := w.stageFrom(s.root)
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

// stageFrom returns the map from a valid root's space to the scene's own coordinates.
func (w *World) stageFrom(root hp.Root) hp.Affine {
	a, _ := hp.Root{Position: w.Datum()}.FromRoot(root)
	return a
}

// earthVertical returns the upward direction at a point, measured from the
// Earth's centre, and its height above the ellipsoid.
func earthVertical(position mgl64.Vec3) (up mgl64.Vec3, height float64) {
	geo := wgs84.FromUniverse(position)
	_, _, up = geo.ENU()
	return up, geo.Height
}

// nearestGround returns the distance to the nearest visible point of the plane, or a little less.
func (w *World) nearestGround(from *frameState) float64 {
	if from.environment.Ground != Plane {
		return math.Inf(1)
	}
	groundFromView := w.stageFrom(from.camera.Root())
	height, up := groundFromView.Point(zero)[1], groundFromView.Linear.Row(1)
	down := up.Mul(-math.Copysign(1, height))
	// The view ray (x, y, -1) that descends fastest is one through a corner. Its
	// depth at the ground is the least of any, and no distance is less than its depth.
	descent := math.Abs(down[0])*from.lens.Tan[0] + math.Abs(down[1])*from.lens.Tan[1] - down[2]
	if descent <= 0 {
		return math.Inf(1)
	}
	return math.Abs(height) / min(descent, 1)
}
