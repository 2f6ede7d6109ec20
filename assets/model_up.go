package assets

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets/internal/draft"
	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
)

// modelFrame says how the axes of a file lie in the universe.
type modelFrame struct {
	zUp, geographic bool
	origin          mgl64.Vec3
	placement       *mgl64.Mat4 // if not nil, it says all
}

func (f modelFrame) universeFromFile() mgl64.Mat4 {
	if f.placement != nil {
		return *f.placement
	}
	m := mgl64.Ident4()
	if f.zUp {
		m = mgl64.Mat4{1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1}
	}
	m.SetCol(3, f.origin.Vec4(1))
	return m
}

// chooseModelFrame decides which way is up, and whether the model is on the Earth.
func chooseModelFrame(job *draft.Job, source *draft.Model, bounds hp.Box, up Axis) modelFrame {
	const y, z = 1, 2
	frame := modelFrame{zUp: up == ZUp}
	if c := source.Center; c != nil && *c != (mgl64.Vec3{}) {
		return centeredModelFrame(job, *c, bounds, up)
	}
	// Earth-fixed coordinates have the pole along Z, which glTF turns to Y.
	pole := z
	if up == YUp || up == 0 && source.YUpByRule {
		pole = y
	}
	size := bounds.Size()
	switch {
	case modelIsEarthFixed(bounds, pole):
		frame.geographic, frame.zUp = true, pole == z
		if frame.zUp && up == 0 {
			job.Warn("The coordinates lie on the WGS84 ellipsoid, so they are read as Earth-fixed and z-up; set the up axis to override that.")
		} else {
			job.Warn("The coordinates lie on the WGS84 ellipsoid, so they are read as Earth-fixed.")
		}
	case up != 0:
	case modelIsOnMap(bounds, z) || !source.YUpByRule && modelIsOnSiteGrid(bounds):
		frame.zUp = true
		job.Warn("The coordinates look like a survey, with x and y on a map and z the height, so the file is read as z-up; set the up axis to y to override that.")
	case source.ZUpExporter != "":
		job.Warnf("The model is read as y-up, though %s usually writes z-up; if it lies on its side, set the up axis to z (--up z).", source.ZUpExporter)
	case !source.YUpByRule && min(size[0], size[1]) > max(100, 4*size[2]):
		job.Warn("The model is read as y-up, though it is wide in x and y and thin in z; if it stands on edge, set the up axis to z (--up z).")
	}
	return frame
}

// centeredModelFrame is chooseModelFrame for a model with a CESIUM_RTC centre. That should
// be Earth-fixed, but OpenDroneMap writes easting, northing and 0, around a z-up mesh.
func centeredModelFrame(job *draft.Job, center mgl64.Vec3, bounds hp.Box, up Axis) modelFrame {
	const y, z = 1, 2
	frame := modelFrame{zUp: up == ZUp, origin: mgl64.Vec3{center[0], center[2], 0 - center[1]}}
	// A UTM centre can lie on the ellipsoid by chance, on the equator in the Indian Ocean. The map wins.
	inUTM := center[z] == 0 && center[0] >= 100e3 && center[0] <= 900e3 && center[y] >= 0 && center[y] <= 10_000e3
	onOtherMap := center[z] == 0 && modelIsOnMap(hp.Box{Min: center, Max: center}, z) && math.Abs(center[y]) <= 10_000e3 &&
		math.Abs(center.Len()-wgs84.Equatorial) > 10e3
	if frame.geographic = center.Len() > 6.3e6 && !inUTM && !onOtherMap; frame.geographic {
		return frame
	}
	// A y-up survey is thin in y, and lies around its centre in z.
	size := bounds.Size()
	looksYUp := size[y] < size[z] && math.Abs(bounds.Center()[z]) < size[z]/4
	if up == 0 && center[z] == 0 && !looksYUp {
		frame.zUp = true
		job.Warn("The CESIUM_RTC centre is an easting and a northing, as OpenDroneMap writes it, so the file is read as z-up; set the up axis to y to override that.")
	} else {
		job.Warn("The CESIUM_RTC centre is not Earth-fixed, so it is taken as an easting, a northing and a height.")
	}
	return frame
}

// modelHoldsHeights reports whether an axis stays between the deepest sea and the highest peak.
func modelHoldsHeights(b hp.Box, axis int) bool { return b.Min[axis] > -11e3 && b.Max[axis] < 9e3 }

// modelIsOnMap reports whether b has heights on axis up, 1 or 2, and on the
// others the large eastings and northings of a projection such as UTM.
func modelIsOnMap(b hp.Box, up int) bool {
	c := b.Center()
	return modelHoldsHeights(b, up) && math.Abs(c[0]) > 50e3 && math.Abs(c[3-up]) > 50e3
}

// modelIsOnSiteGrid reports whether y is too far off, or too long, to be a
// height, while z could be one.
func modelIsOnSiteGrid(b hp.Box) bool {
	reach, size := b.Reach(), b.Size()
	offset := reach[0] > 1e3 && math.Abs(b.Center()[1]) > size[1]
	return modelHoldsHeights(b, 2) && reach[1] > max(9e3, 4*reach[2]) && (offset || size[1] > max(9e3, 20*size[2]))
}

// modelIsEarthFixed reports whether b lies at the height of land on an Earth
// whose pole is along axis 1 or 2. Some map coordinates do so by chance, and
// win: they would be on the equator or, with a UTM easting, near a pole.
func modelIsEarthFixed(b hp.Box, pole int) bool {
	const equatorial, polar = 6378137.0, 6356752.314245
	c, size := b.Center(), b.Size().Len()
	if size > 2000e3 || modelIsOnMap(b, pole) || modelIsOnMap(b, 3-pole) && math.Abs(c[0]) < 1000e3 {
		return false
	}
	height := (math.Hypot(math.Hypot(c[0], c[3-pole])/equatorial, c[pole]/polar) - 1) * equatorial
	sag := size * size / (4 * equatorial) // the middle of a wide patch is underground
	return height > -1e3-sag && height < 9e3
}
