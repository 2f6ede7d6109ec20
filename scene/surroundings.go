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
	"example.com/farplane/scene/internal/core"
	"example.com/farplane/scene/internal/geom"
)

var defaultSand = color.NRGBA{212, 180, 140, 255}

// sun returns the unit vector toward a frame's sun, in the universe.
func (s *frameState) sun(w *core.World) mgl64.Vec3 {
	for source := range core.All[SunProvider](w).Each {
		if toward, shines := source.SunDirection(s.camera.Root(), s.scope); shines {
			return toward
		}
	}
	if s.environment.Sun == zero && s.environment.Ground == Earth {
		return afternoonSun(w.DatumFrom(s.camera.Root()).Point(zero))
	}
	return cmp.Or(s.environment.Sun, core.DefaultSun()).Normalize()
}

// afternoonSun returns the default sun for a camera over the Earth, so that wherever it goes there is daylight to read by.
// The sun climbs as more of the Earth comes into view. It moves in small steps, and between them shadows hold still.
func afternoonSun(eye mgl64.Vec3) mgl64.Vec3 {
	const steps = 4 // in a degree
	rounded := func(degrees float64) float64 { return math.Round(degrees*steps) / steps }
	at := wgs84.FromUniverse(eye)
	inView := mgl64.RadToDeg(math.Acos(wgs84.Equatorial / (wgs84.Equatorial + max(at.Height, 0))))
	sun := core.DefaultSun()
	sun[1] += 3 * rounded(90*math.Pow(inView/90, 1.5)) / 90
	return wgs84.Geo{Lat: rounded(at.Lat), Lon: rounded(at.Lon)}.Pose().Rotation.Rotate(sun.Normalize())
}

// light returns the light that there would be with no air. Package atmosphere adds that.
func (s *frameState) light(w *core.World, sun mgl64.Vec3) drawlist.Environment {
	e := s.environment
	up, _ := w.Vertical(e, s.viewFrom(hp.Transform{}).Inverse().Point(zero))
	rootFromUniverse, _ := s.root.From(hp.Transform{}) // the lister has checked the root
	ambient := float32(cmp.Or(e.Ambient, 1))
	return drawlist.Environment{
		Sun: geom.Single(rootFromUniverse.Vector(sun)), Up: geom.Single(rootFromUniverse.Vector(up)),
		SunColor: mgl32.Vec3{1.75, 1.7, 1.6},
		Above:    mgl32.Vec3{0.3, 0.32, 0.36}.Mul(ambient), Below: mgl32.Vec3{0.17, 0.16, 0.15}.Mul(ambient),
		Sky: e.Background == color.NRGBA{}, Background: e.Background,
	}
}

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
