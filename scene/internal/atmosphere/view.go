package atmosphere

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/farplane/scene/drawlist"
)

// A view table has a column for each heading from the sun's, and three blocks of rows; see [drawlist.Atmosphere].
// shaders/atmosphere.glsl has the same numbers.
const (
	viewColumns, viewRows = 64, 48
	viewSteps             = 18 // on each side of a ray's lowest point
)

// viewpoint is all that a view table depends on, beside the kind of air.
type viewpoint struct {
	height, sunUp float64
	flat          bool
}

// flatCeiling is the greatest height, in scale heights, that flat air is seen from. From
// any higher its glow along the horizon would be too thin to draw, and the plane would end in an edge.
const flatCeiling = 4.5

// rounded returns the nearest viewpoint of a lattice too fine to see. So a table lasts for
// many frames, and yet depends on nothing but where the camera is.
func (v viewpoint) rounded(m *Medium) viewpoint {
	const heightSteps, sunSteps = 256, 8192 // for a factor of e; for a radian
	if v.flat {
		v.height = min(v.height, flatCeiling*m.Height)
	}
	low := m.AerosolHeight / 16
	v.height = max(low*math.Expm1(math.Round(math.Log1p(v.height/low)*heightSteps)/heightSteps), low/heightSteps)
	v.sunUp = math.Sin(math.Round(math.Asin(max(min(v.sunUp, 1), -1))*sunSteps) / sunSteps)
	return v
}

// limb returns the sine and the cosine of the angle from straight down to the horizon.
func (v *viewpoint) limb() (sin, cos float64) {
	if v.flat {
		return 1, 0
	}
	return 1 / (1 + v.height), -horizon(v.height)
}

// rowScale places the rows of a block. Where s is the tangent of half a ray's angle
// from the horizon, the ray is at sqrt(s / (bend·s + width)) of the way through the block.
type rowScale struct{ bend, width float64 }

func (v *viewpoint) rowScales(m *Medium) (ground, sky rowScale) {
	sin, cos := v.limb()
	ground = rowScale{0, sin / (1 + cos)}
	if top := 1 + m.top(); !v.flat && 1+v.height > top {
		return ground, rowScale{0, math.Tan((math.Asin(top*sin) - math.Asin(sin)) / 2)}
	}
	// The less air there is overhead, the more the rows crowd toward the horizon.
	zenith, crowding := (1+cos)/sin, 0.02+4*math.Exp(-v.height/m.Height/2)
	return ground, rowScale{1 / (1 + crowding), zenith * crowding / (1 + crowding)}
}

// viewTable is the air as one camera sees it.
type viewTable struct {
	from   viewpoint
	light  *lightTables
	listed drawlist.Table
	path   path
}

func (t *viewTable) update(light *lightTables, from viewpoint) {
	m := &light.medium
	if from = from.rounded(m); from == t.from && light == t.light {
		return
	}
	if t.listed.Texels == nil {
		t.listed = drawlist.Table{Width: viewColumns, Texels: make([]mgl32.Vec4, 3*viewRows*viewColumns)}
	}
	t.from, t.light = from, light
	t.listed.Version++
	ground, sky := from.rowScales(m)
	var haze, beyond [viewColumns]rgb
	for i := range viewRows {
		r := t.traceRow(ground, i, true)
		t.sumRow(&haze, &r, t.path.samples)
		t.storeHaze(viewRows-1-i, &haze, t.path.samples)

		// What stands above the horizon is seldom far beyond it, and takes no colour from the air behind it.
		r = t.traceRow(sky, i, false)
		near, reach := min(1, len(t.path.samples)), 6*m.Height+2*math.Sqrt(r.height*(r.height+2))
		for near < len(t.path.samples) && t.path.stretches[near].middle < reach {
			near++
		}
		t.sumRow(&haze, &r, t.path.samples[:near])
		t.storeHaze(viewRows+i, &haze, t.path.samples[:near])
		t.sumRow(&beyond, &r, t.path.samples[near:])
		opacity := float32(1 - t.path.transmittance.luminance())
		for column, c := range haze {
			t.listed.Texels[(2*viewRows+i)*viewColumns+column] = c.plus(beyond[column]).vec3().Vec4(opacity)
		}
	}
}

// storeHaze stores the colour that the air of some samples would have, if it were opaque.
func (t *viewTable) storeHaze(index int, row *[viewColumns]rgb, samples []sample) {
	var depth rgb
	for i := range samples {
		depth = depth.plus(samples[i].hazeDepth)
	}
	perOpacity := depth.each(func(depth float64) float64 { return 1 / (1e-20 - math.Expm1(-depth)) })
	for column, c := range row {
		t.listed.Texels[index*viewColumns+column] = c.times(perOpacity).vec3().Vec4(1)
	}
}

// headingOf returns the cosine of a column's angle from the sun's heading.
func headingOf(column int) float32 {
	x := float32(column) / (viewColumns - 1)
	return 1 - 2*x*x
}

// traceRow sets the path to that of a row's rays.
func (t *viewTable) traceRow(scale rowScale, index int, lands bool) ray {
	x := min(float64(index)/(viewRows-1), 0.9999) // the last ray must still meet some air
	s := x * x * scale.width / (1 - x*x*scale.bend)
	if lands {
		s = -s
	}
	limbSin, limbCos := t.from.limb()
	sin, cos := 2*s/(1+s*s), (1-s*s)/(1+s*s)
	r := ray{height: t.from.height, sin: limbSin*cos + limbCos*sin, cos: limbSin*sin - limbCos*cos, lands: lands, flat: t.from.flat}
	t.path.trace(&t.light.medium, r, viewSteps)
	return r
}

// sumRow finds the light that some samples of a row's rays scatter toward the camera.
func (t *viewTable) sumRow(row *[viewColumns]rgb, r *ray, samples []sample) {
	sunUp, sunAside := float32(t.from.sunUp), float32(sine(t.from.sunUp))
	stride := strideOf(samples, sunUp, sunAside)
	left := t.light.sum(samples, sunUp, sunAside)
	for first := 0; first < viewColumns-1; first += stride {
		from, to := headingOf(first), headingOf(first+stride)
		right := t.light.sum(samples, sunUp, sunAside*to)
		for column := first; column <= first+stride; column++ {
			heading := headingOf(column)
			between := left.toward(&right, (heading-from)/(to-from))
			row[column] = between.light(float32(r.cos)*sunUp + float32(r.sin)*sunAside*heading)
		}
		left = right
	}
}

// strideOf returns how many columns apart a path must be summed. Apart from the phase
// functions, its light changes with the heading only as far as the sun's height along it does.
func strideOf(samples []sample, sunUp, sunAside float32) int {
	var change float32
	for i := range samples {
		s := &samples[i]
		swing := s.out * sunAside
		change = max(change, swing/max(s.up*sunUp-swing-s.level.horizon, 0.02))
	}
	switch {
	case change < 0.1:
		return 63
	case change < 0.8:
		return 9
	case change < 3:
		return 3
	}
	return 1
}

// sky returns the sky's light from a direction: s as for rowScale, and the cosine of its heading from the sun's.
func (t *viewTable) sky(s, heading float64) rgb {
	_, scale := t.from.rowScales(&t.light.medium)
	y := min(math.Sqrt(s/(scale.bend*s+scale.width)), 0.9999) * (viewRows - 1)
	x := min(math.Sqrt(max(1-heading, 0)/2), 0.9999) * (viewColumns - 1)
	texels := t.listed.Texels[(2*viewRows+int(y))*viewColumns+int(x):]
	at := func(i int) rgb { return rgb{texels[i][0], texels[i][1], texels[i][2]} }
	across := float32(x - math.Floor(x))
	return at(0).toward(at(1), across).toward(at(viewColumns).toward(at(viewColumns+1), across), float32(y-math.Floor(y)))
}
