package atmosphere

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// ray starts at a height, in a direction with a sine and a cosine of its angle from straight up.
type ray struct {
	height, sin, cos float64
	lands            bool // it ends on the ground, and not in space
	flat             bool // the layers of the air are planes
}

// stretch is a short part of a ray.
type stretch struct {
	middle, height float64 // how far along the ray its middle is, and how high
	// These are its length, times the mean density of each part of the air.
	molecules, aerosol, ozone float64
}

// horizon returns the cosine between straight up and the horizon, which is never positive.
func horizon(height float64) float64 { return -math.Sqrt(height*(height+2)) / (1 + height) }

func (r *ray) heightAt(t float64) float64 {
	if r.flat {
		return max(r.height+t*r.cos, 0)
	}
	radius := 1 + r.height
	aside, along := radius*r.sin, t+radius*r.cos
	return max(math.Sqrt(aside*aside+along*along)-1, 0)
}

// span returns how far along a ray it enters the air, is lowest, and ends.
func (m *Medium) span(r *ray) (first, lowest, last float64) {
	if r.flat {
		const opaque = 12 // an optical depth
		level := opaque / (m.Rayleigh[0] * math.Exp(-r.height/m.Height))
		if r.lands {
			last = min(r.height/max(-r.cos, 1e-9), level)
			return 0, last, last
		}
		return 0, 0, min((m.top()-r.height)/max(r.cos, 1e-9), level)
	}
	radius, top := 1+r.height, 1+m.top()
	aside, nearest := radius*r.sin, -radius*r.cos
	half := math.Sqrt(max(top*top-aside*aside, 0))
	first = max(nearest-half, 0)
	if last = max(nearest+half, first); r.lands {
		last = max(nearest-math.Sqrt(max(1-aside*aside, 0)), first)
	}
	return first, mgl64.Clamp(nearest, first, last), last
}

// divide appends the stretches of a ray, count of them on each side of its lowest point. They are
// shortest there, where the air is thickest, and at the start, where least has been hidden.
func (m *Medium) divide(into []stretch, r *ray, count int) []stretch {
	first, lowest, last := m.span(r)
	t, height := first, r.heightAt(first)
	molecules, aerosol := math.Exp(-height/m.Height), math.Exp(-height/m.AerosolHeight)
	add := func(to float64) {
		next := r.heightAt(to)
		nextMolecules, nextAerosol := math.Exp(-next/m.Height), math.Exp(-next/m.AerosolHeight)
		middle, length := (t+to)/2, to-t
		s := stretch{middle: middle, height: r.heightAt(middle)}
		sag := min((height+next)/2-s.height, m.AerosolHeight) * 2 / 3 // how far its mean height is below that of its ends
		s.molecules = length * meanDensity(molecules, nextMolecules, (next-height)/m.Height) * (1 + sag/m.Height)
		s.aerosol = length * meanDensity(aerosol, nextAerosol, (next-height)/m.AerosolHeight) * (1 + sag/m.AerosolHeight)
		s.ozone = length * max(1-math.Abs(s.height/m.Height-ozoneMiddle)/ozoneWidth, 0)
		into, t, height, molecules, aerosol = append(into, s), to, next, nextMolecules, nextAerosol
	}
	for i := 1; i <= count && lowest > first; i++ {
		x := float64(i) / float64(count)
		add(first + (lowest-first)*x*x*(3-2*x))
	}
	for i := 1; i <= count && last > lowest; i++ {
		x := float64(i) / float64(count)
		add(lowest + (last-lowest)*x*x*(0.25+0.75*x))
	}
	return into
}

// meanDensity is the mean of a density that goes exponentially from a to b, over a rise in scale heights.
func meanDensity(a, b, rise float64) float64 {
	if math.Abs(rise) < 1e-4 {
		return (a + b) / 2
	}
	return (a - b) / rise
}

// opticalDepth returns that of a stretch, and the part of it that is not the ozone's.
func (m *Medium) opticalDepth(s *stretch) (all, hazy rgb) {
	hazy = rgbOf(m.Rayleigh).scaled(float32(s.molecules)).plus(gray(float32(m.Aerosol * s.aerosol)))
	return hazy.plus(rgbOf(m.Ozone).scaled(float32(s.ozone))), hazy
}

func transmitted(depth float64) float64 { return math.Exp(-depth) }

// meanTransmitted is the mean of transmitted from 0 to a depth.
func meanTransmitted(depth float64) float64 {
	if depth < 0.05 {
		return 1 - depth*(0.5-depth/6)
	}
	return (1 - math.Exp(-depth)) / depth
}

// path is a ray made ready for summing the light along it, under any sun.
type path struct {
	samples       []sample
	end           sample // where it meets the ground, if it does
	transmittance rgb
	stretches     []stretch
}

// sample is a point of a path.
type sample struct {
	// The vertical there, along the vertical at the path's start and along its heading.
	up, out float32
	level   level
	// The share of the light there that each part of the air scatters back to the start, over all directions.
	molecules, aerosol rgb
	hazeDepth          rgb // the optical depth of its stretch, less the ozone's
}

func (p *path) trace(m *Medium, r ray, count int) {
	p.stretches, p.samples = m.divide(p.stretches[:0], &r, count), p.samples[:0]
	p.transmittance = gray(1)
	for i := range p.stretches {
		s := &p.stretches[i]
		depth, hazy := m.opticalDepth(s)
		mean := depth.each(meanTransmitted)
		seen, at := p.transmittance.times(mean), m.sampleAt(&r, s.middle, s.height)
		at.molecules = seen.times(rgbOf(m.Rayleigh)).scaled(float32(s.molecules))
		at.aerosol = seen.scaled(float32(aerosolAlbedo * m.Aerosol * s.aerosol))
		at.hazeDepth = hazy
		p.samples = append(p.samples, at)
		p.transmittance = p.transmittance.times(gray(1).plus(depth.times(mean).scaled(-1)))
	}
	if r.lands {
		_, _, last := m.span(&r)
		p.end = m.sampleAt(&r, last, 0)
	}
}

func (m *Medium) sampleAt(r *ray, t, height float64) sample {
	up, out := (1+r.height+t*r.cos)/(1+height), t*r.sin/(1+height)
	if r.flat {
		// The sun stands as it would over a globe that touches the plane, which gives twilight its glow.
		const mostTilt = 0.2
		out = t * r.sin / math.Hypot(1, t*r.sin/mostTilt)
		up = math.Sqrt(1 - out*out)
	}
	return sample{up: float32(up), out: float32(out), level: m.levelAt(height)}
}

// scattered is the light that reaches the start of a path, in three parts. The first two still lack their phase functions.
type scattered struct{ molecules, aerosol, multiple rgb }

// sum takes the direction of the sun along the vertical at the path's start, and along its heading.
func (t *lightTables) sum(samples []sample, sunUp, sunOut float32) (all scattered) {
	for i := range samples {
		s := &samples[i]
		cell := s.level.cell(s.up*sunUp + s.out*sunOut)
		sun := t.sun.at(cell)
		all.molecules, all.aerosol = all.molecules.plus(sun.times(s.molecules)), all.aerosol.plus(sun.times(s.aerosol))
		all.multiple = all.multiple.plus(t.multiple.at(cell).times(s.molecules.plus(s.aerosol)))
	}
	return all
}

func (s *scattered) toward(other *scattered, t float32) scattered {
	return scattered{s.molecules.toward(other.molecules, t), s.aerosol.toward(other.aerosol, t), s.multiple.toward(other.multiple, t)}
}

// Light is measured by what a white matt surface gives back, which is radiance times π. A phase function has 1/4π in it.
const perPhase = 0.25

// light takes the cosine between the path and the sun.
func (s *scattered) light(cosine float32) rgb {
	return s.molecules.scaled(perPhase * rayleighPhase(cosine)).plus(s.aerosol.scaled(perPhase * aerosolPhase(cosine))).plus(s.multiple)
}

// evenLight is light, for air that scatters alike in all directions.
func (s *scattered) evenLight() rgb {
	return s.molecules.plus(s.aerosol).scaled(perPhase).plus(s.multiple)
}
