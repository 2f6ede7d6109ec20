package tileset

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene/stream"
)

// maxCoordinate keeps every square and product of coordinates finite.
const maxCoordinate = 1e30

// Volume is a bounding volume in the source's space.
type Volume struct {
	Box    stream.Box // the volume itself, or a box around it
	Radius float64    // of a sphere, or else 0
	region []float64  // west, south, east, north in radians, then two heights; or nil
}

// volumeJSON is a bounding volume as a file gives it.
type volumeJSON struct{ Box, Region, Sphere numbers }

func (v *volumeJSON) check() error {
	switch {
	case v.Box != nil:
		return checkNumbers("box", v.Box, 12)
	case v.Region != nil:
		if err := checkNumbers("region", v.Region, 6); err != nil {
			return err
		}
		const slack = 1e-3 // writers round pi
		if r := v.Region; max(math.Abs(r[0]), math.Abs(r[2])) > 2*math.Pi+slack || max(math.Abs(r[1]), math.Abs(r[3])) > math.Pi/2+slack || r[1] > r[3] {
			return fmt.Errorf("region %v is not a place; give west, south, east and north in radians", r[:4])
		}
		return nil
	case v.Sphere != nil:
		if len(v.Sphere) == 4 && v.Sphere[3] < 0 {
			return errors.New("sphere has a negative radius")
		}
		return checkNumbers("sphere", v.Sphere, 4)
	}
	return errors.New("it needs a box, a region or a sphere")
}

func checkNumbers(name string, numbers []float64, count int) error {
	if slices.ContainsFunc(numbers, math.IsNaN) {
		return fmt.Errorf("%s is not a list of finite numbers", name)
	}
	if len(numbers) != count {
		return fmt.Errorf("%s has %d numbers and needs %d", name, len(numbers), count)
	}
	if !inRange(numbers) {
		return fmt.Errorf("%s has a number past the limit of %g", name, maxCoordinate)
	}
	return nil
}

func inRange(numbers []float64) bool {
	return !slices.ContainsFunc(numbers, func(x float64) bool { return !(math.Abs(x) <= maxCoordinate) })
}

// place returns a checked volume in the source's space. No transform applies to a region.
func (v *volumeJSON) place(sourceFromTile *mgl64.Mat4) Volume {
	switch {
	case v.Box != nil:
		center := sourceFromTile.Mul4x1(mgl64.Vec3(v.Box).Vec4(1)).Vec3()
		return Volume{Box: stream.Box{Center: center, HalfAxes: rightAngled(sourceFromTile.Mat3().Mul3(mgl64.Mat3(v.Box[3:])))}}
	case v.Region != nil:
		return Volume{Box: boxAroundRegion(v.Region), region: v.Region}
	}
	center, radius := sourceFromTile.Mul4x1(mgl64.Vec3(v.Sphere).Vec4(1)).Vec3(), v.Sphere[3]*largestScale(sourceFromTile)
	return Volume{Box: stream.Box{Center: center, HalfAxes: mgl64.Ident3().Mul(radius)}, Radius: radius}
}

func largestScale(m *mgl64.Mat4) float64 {
	x, y, z := m.Mat3().Cols()
	return max(x.Len(), y.Len(), z.Len())
}

// rightAngled returns half-axes at right angles whose box holds the given one,
// which an uneven scale may have sheared.
func rightAngled(halfAxes mgl64.Mat3) (out mgl64.Mat3) {
	x, y, z := halfAxes.Cols()
	var units [3]mgl64.Vec3
	for i, axis := range [3]mgl64.Vec3{x, y, z} {
		rest := axis
		for _, u := range units[:i] {
			rest = rest.Sub(u.Mul(rest.Dot(u)))
		}
		if length := rest.Len(); length > 1e-9*axis.Len() {
			u := rest.Mul(1 / length)
			units[i] = u
			out.SetCol(i, u.Mul(math.Abs(u.Dot(x))+math.Abs(u.Dot(y))+math.Abs(u.Dot(z))))
		}
	}
	return out
}

// span returns the radians from a region's west to its east, which may cross the antimeridian.
func span(region []float64) float64 {
	if region[2] < region[0] {
		return region[2] - region[0] + 2*math.Pi
	}
	return region[2] - region[0]
}

// boxAroundRegion returns the tightest box whose axes are east, north and up at the region's middle.
func boxAroundRegion(region []float64) (box stream.Box) {
	middle := wgs84.Geo{Lat: mgl64.RadToDeg(region[1]+region[3]) / 2, Lon: mgl64.RadToDeg(region[0] + span(region)/2)}
	east, north, up := middle.ENU()
	for i, axis := range [3]mgl64.Vec3{east, north, up} {
		low, high := -reach(region, axis.Mul(-1)), reach(region, axis)
		box.Center = box.Center.Add(axis.Mul((low + high) / 2))
		box.HalfAxes.SetCol(i, axis.Mul((high-low)/2))
	}
	return box
}

// reach returns the greatest dot product of a direction with a point of the region.
// That point has the longitude nearest the direction's own. On its meridian, it lies
// at an end or where the ellipsoid's normal is the direction.
func reach(region []float64, direction mgl64.Vec3) float64 {
	x, y, z := direction[0], -direction[2], direction[1] // Earth-fixed
	half := span(region) / 2
	lon := region[0] + half + mgl64.Clamp(math.Remainder(math.Atan2(y, x)-region[0]-half, 2*math.Pi), -half, half)
	facing := mgl64.Clamp(math.Atan2(z, x*math.Cos(lon)+y*math.Sin(lon)), region[1], region[3])
	most := math.Inf(-1)
	for _, lat := range [...]float64{region[1], region[3], facing} {
		for _, height := range region[4:] {
			most = max(most, wgs84.Geo{Lat: mgl64.RadToDeg(lat), Lon: mgl64.RadToDeg(lon), Height: height}.Universe().Dot(direction))
		}
	}
	return most
}

// Contains reports whether a point is inside the volume.
func (v *Volume) Contains(p mgl64.Vec3) bool {
	if r := v.region; r != nil {
		g := wgs84.FromUniverse(p)
		lat, half := mgl64.DegToRad(g.Lat), span(r)/2
		return lat >= r[1] && lat <= r[3] && g.Height >= r[4] && g.Height <= r[5] &&
			math.Abs(math.Remainder(mgl64.DegToRad(g.Lon)-r[0]-half, 2*math.Pi)) <= half
	}
	gap := p.Sub(v.Box.Center)
	if v.Radius > 0 {
		return gap.Len() <= v.Radius
	}
	for i := range 3 {
		if axis := v.Box.HalfAxes.Col(i); math.Abs(gap.Dot(axis)) > axis.Dot(axis) || axis == (mgl64.Vec3{}) {
			return false
		}
	}
	return true
}

// Hull returns points on the volume's surface that outline it.
func (v *Volume) Hull() (points []mgl64.Vec3) {
	const steps = 8 // along each side of a region
	for i := 0; v.region != nil && i < 2*(steps+1)*(steps+1); i++ {
		r, east, north := v.region, float64(i/2%(steps+1))/steps, float64(i/2/(steps+1))/steps
		place := wgs84.Geo{Lat: mgl64.RadToDeg(r[1] + north*(r[3]-r[1])), Lon: mgl64.RadToDeg(r[0] + east*span(r)), Height: r[4+i%2]}
		points = append(points, place.Universe())
	}
	for i := 0; v.region == nil && i < 27; i++ {
		direction := mgl64.Vec3{float64(i%3 - 1), float64(i/3%3 - 1), float64(i/9 - 1)}
		if direction == (mgl64.Vec3{}) {
			continue
		} else if v.Radius > 0 {
			direction = direction.Normalize()
		}
		points = append(points, v.Box.Center.Add(v.Box.HalfAxes.Mul3x1(direction)))
	}
	return points
}

// OnEarth reports whether the volume is Earth-fixed: it is a region, or it is about where the Earth's surface is.
func (v *Volume) OnEarth() bool {
	const slack = 100_000 // metres
	x, y, z := v.Box.HalfAxes.Cols()
	return v.region != nil || math.Abs(v.Box.Center.Len()-wgs84.Equatorial) < slack+max(x.Len(), y.Len(), z.Len())
}
