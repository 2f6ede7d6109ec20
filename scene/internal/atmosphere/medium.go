// Package atmosphere computes how air scatters sunlight, and the exposure that suits that light.
//
// It follows Hillaire, "A Scalable and Production Ready Sky and Atmosphere Rendering Technique" (2020). One set of tables
// describes the light at each height and angle of the sun, and is made once for a kind of air. Another describes what a camera
// sees in each direction. Lengths are in radii of the globe, and light is a share of the sunlight above the air.
package atmosphere

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Medium is a kind of air. Its coefficients are for red, green and blue, for each radius that light travels.
type Medium struct {
	Rayleigh      mgl64.Vec3 // scattering by molecules, at the ground
	Aerosol       float64    // extinction by haze, at the ground
	Ozone         mgl64.Vec3 // absorption, in the middle of its layer
	Height        float64    // in which the molecules thin by a factor of e
	AerosolHeight float64    // the same for the haze
}

const (
	// Reach is the top of the air, in scale heights.
	Reach = 12
	// The ozone is thickest at ozoneMiddle, and gone at ozoneWidth from there. Both are in scale heights.
	ozoneMiddle, ozoneWidth = 25.0 / 8, 15.0 / 8

	aerosolAlbedo    = 0.95 // the share of its extinction that is scattering
	aerosolAsymmetry = 0.75
	aerosolEvenness  = 0.3 // the share that it scatters alike in all directions
	groundAlbedo     = 0.35
)

// The Earth's air, in metres.
const (
	EarthRadius = 6371e3
	EarthHeight = 8e3
	hazeHeight  = 500
	// The haze's extinction stays between these. Visibility beyond them changes only the air in front of surfaces.
	clearest, haziest = 4e-5, 4e-4
)

func earthRayleigh() mgl64.Vec3 { return mgl64.Vec3{5.802e-6, 13.558e-6, 33.1e-6} }

// earthOzone is for a display's primaries, whose red lies near the peak of the Chappuis band.
func earthOzone() mgl64.Vec3 { return mgl64.Vec3{2.15e-6, 1.88e-6, 0.085e-6} }

// Earth returns the Earth's air, in which haze at the ground hides half of a thing at a distance in metres.
// The optical depth in front of a surface is to be multiplied by haze.
func Earth(visibility float64) (m Medium, haze float64) {
	extinction, molecules := math.Ln2/visibility, earthRayleigh()[1]
	aerosol := mgl64.Clamp(extinction-molecules, clearest, haziest)
	return Medium{
		Rayleigh: earthRayleigh().Mul(EarthRadius), Aerosol: aerosol * EarthRadius, Ozone: earthOzone().Mul(EarthRadius),
		Height: EarthHeight / EarthRadius, AerosolHeight: hazeHeight / EarthRadius,
	}, extinction / (aerosol + molecules)
}

// Tinted returns air whose sky has a linear colour, and which thins by a factor of e in a height. The colour #70a8ff gives the Earth's.
func Tinted(color mgl64.Vec3, height float64, ozone bool) Medium {
	const depth, aerosolDepth, aerosolShare = 0.26, 0.04, 0.15 // optical depths straight up; of the height
	m := Medium{Rayleigh: color.Mul(depth / height), Height: height, AerosolHeight: aerosolShare * height}
	thickness := max(color[0], color[1], color[2])
	m.Aerosol = thickness * aerosolDepth / m.AerosolHeight
	if ozone {
		m.Ozone = earthOzone().Mul(thickness * EarthHeight / height)
	}
	return m
}

func (m *Medium) top() float64 { return Reach * m.Height }

// The phase functions take the cosine of the angle that light is turned by. Their mean over the sphere is 1.

func rayleighPhase(cosine float32) float32 { return 0.75 * (1 + cosine*cosine) }

// aerosolPhase has the forward lobe of Cornette and Shanks.
func aerosolPhase(cosine float32) float32 {
	const g = aerosolAsymmetry
	spread := 1 + g*g - 2*g*cosine
	return aerosolEvenness + (1-aerosolEvenness)*1.5*(1-g*g)/(2+g*g)*(1+cosine*cosine)/(spread*float32(math.Sqrt(float64(spread))))
}

// rgb is a colour. Unlike an array, it stays in registers.
type rgb struct{ r, g, b float32 }

func gray(v float32) rgb                  { return rgb{v, v, v} }
func rgbOf(v mgl64.Vec3) rgb              { return rgb{float32(v[0]), float32(v[1]), float32(v[2])} }
func (c rgb) plus(d rgb) rgb              { return rgb{c.r + d.r, c.g + d.g, c.b + d.b} }
func (c rgb) times(d rgb) rgb             { return rgb{c.r * d.r, c.g * d.g, c.b * d.b} }
func (c rgb) scaled(s float32) rgb        { return rgb{c.r * s, c.g * s, c.b * s} }
func (c rgb) toward(d rgb, t float32) rgb { return c.scaled(1 - t).plus(d.scaled(t)) }
func (c rgb) luminance() float64          { return float64(0.2126*c.r + 0.7152*c.g + 0.0722*c.b) }

func (c rgb) each(f func(float64) float64) rgb {
	return rgb{float32(f(float64(c.r))), float32(f(float64(c.g))), float32(f(float64(c.b)))}
}
