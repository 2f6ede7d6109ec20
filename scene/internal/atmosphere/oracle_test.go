package atmosphere_test

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// The oracle integrates single scattering in small steps, in metres from the centre of a round Earth. Its air is that of docs/light.md.

type vec = mgl64.Vec3

const (
	radius, top = 6378137.0, 96e3
	visibility  = 10e3
)

var (
	molecules = vec{5.802e-6, 13.558e-6, 33.1e-6}
	ozone     = vec{2.15e-6, 1.88e-6, 0.085e-6}
	haze      = math.Ln2/visibility - molecules[1]
)

func densities(p vec) (ofMolecules, ofHaze, ofOzone float64) {
	height := p.Len() - radius
	return math.Exp(-height / 8000), math.Exp(-height / 500), max(1-math.Abs(height-25e3)/15e3, 0)
}

func extinction(p vec) vec {
	m, h, o := densities(p)
	return molecules.Mul(m).Add(ozone.Mul(o)).Add(vec{1, 1, 1}.Mul(haze * h))
}

// walk visits the middle of each step of a ray through the air, and reports whether it ends on the ground.
func walk(from, along vec, visit func(p vec, step float64)) (lands bool) {
	for p := from; ; {
		height, rise := p.Len()-radius, along.Dot(p.Normalize())
		switch {
		case height < 0:
			return true
		case height > top && rise > 0:
			return false
		}
		step := min((10+height/40)/(math.Abs(rise)+0.02), 4000)
		visit(p.Add(along.Mul(step/2)), step)
		p = p.Add(along.Mul(step))
	}
}

// sunlightAt returns the share of the sun's light that reaches a point.
func sunlightAt(p, sun vec) vec {
	var depth vec
	if walk(p, sun, func(at vec, step float64) { depth = depth.Add(extinction(at).Mul(step)) }) {
		return vec{}
	}
	return vec{math.Exp(-depth[0]), math.Exp(-depth[1]), math.Exp(-depth[2])}
}

// scatteredOnce returns the radiance along a ray times π, for sunlight of irradiance 1.
func scatteredOnce(eye, along, sun vec) (light vec) {
	const g = 0.75
	c := along.Dot(sun)
	rayleigh := 3 / (16 * math.Pi) * (1 + c*c)
	mie := 0.3/(4*math.Pi) + 0.7*3/(8*math.Pi)*(1-g*g)*(1+c*c)/((2+g*g)*math.Pow(1+g*g-2*g*c, 1.5))
	var depth vec
	walk(eye, along, func(p vec, step float64) {
		m, h, _ := densities(p)
		here, lit := extinction(p).Mul(step), sunlightAt(p, sun)
		for i := range light {
			light[i] += math.Pi * math.Exp(-depth[i]-here[i]/2) * lit[i] * (molecules[i]*m*rayleigh + 0.95*haze*h*mie) * step
		}
		depth = depth.Add(here)
	})
	return light
}
