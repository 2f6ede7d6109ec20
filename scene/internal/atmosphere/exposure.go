package atmosphere

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/scene/internal/geom"
)

const (
	// daylight is what the meter reads at noon, when the exposure is 1.
	daylight = 0.95
	// Below dusk the exposure makes up for only a part of the fall in light, so that a darker hour looks darker.
	dusk, madeUp = 0.3, 0.8
	// The exposure is at most these: inside the air, and above it.
	mostInside, mostOutside = 2500, 12
	// adaptation is the time in which the exposure goes all but 1/e of the way to a new value.
	adaptation = 600 * time.Millisecond
)

// meter returns the exposure that suits a camera in or near this air. tan is that of half its field of view.
func (a *air) meter(b *Body, tan mgl64.Vec2, ownSky bool) float64 {
	// The light on the ground and on what stands there, well toward the sunny side of all that can be seen.
	sunUp := b.Sun[2]
	if !b.Flat {
		sunUp = math.Cos(max(math.Acos(mgl64.Clamp(sunUp, -1, 1))-0.5*math.Acos(1/(1+b.Height)), 0))
	}
	sun, sky := a.light.lightAt(0, sunUp)
	low := geom.Smoothstep(0.2, 0, sunUp) // as the sun sets, the sky counts for more
	reading := sun.luminance()*(0.3+0.5*max(sunUp, 0)) + (0.5+low)*skyGain*sky.luminance()

	// What is beside the camera must not burn out. Where space is the scene, it sets the exposure.
	inside, beside := b.inside(), 0.33
	if !ownSky {
		beside += (0.7*daylight - beside) * (1 - inside)
	}
	sun, _ = a.light.lightAt(a.cameraHeight(b), b.Sun[2])
	reading = max(reading, beside*sun.luminance())
	reading = max(math.Hypot(reading, (0.8+0.5*low)*skyGain*inside*a.meanSky(b, tan))*b.Sunlit, 1e-9)

	exposure := daylight / reading * math.Pow(min(reading/dusk, 1), 1-madeUp)
	most := mostOutside * math.Pow(mostInside/mostOutside, inside)
	if !ownSky {
		most = math.Pow(most, b.nearness())
	}
	return mgl64.Clamp(exposure, 1, most)
}

// cameraHeight is the height that the camera's own light is looked up at.
func (a *air) cameraHeight(b *Body) float64 {
	if b.Flat {
		return min(b.Height, b.Medium.top())
	}
	return b.Height
}

// meanSky returns the mean luminance of the sky in the picture. Ground counts as the sky above it, less and less as the view goes down.
func (a *air) meanSky(b *Body, tan mgl64.Vec2) float64 {
	const across, up, lowest = 6, 4, 0.03
	sin, cos := a.view.from.limb()
	sunward, sum := b.sunward(), 0.0
	for i := range across * up {
		x, y := (float64(i%across)+0.5)/across*2-1, (float64(i/across)+0.5)/up*2-1
		d := b.LocalFromView.Mul3x1(mgl64.Vec3{x * tan[0], y * tan[1], -1}).Normalize()
		aside := d.Vec2().Len() + 1e-12
		s := (aside*cos + d[2]*sin) / (1 + 1e-12 + aside*sin - d[2]*cos)
		sum += geom.Smoothstep(-0.3, 0, s) * a.view.sky(max(s, lowest), d.Vec2().Dot(sunward)/aside).luminance()
	}
	return sum / (across * up)
}

// eye is an exposure that takes time to change.
type eye struct {
	exposure float64
	at       time.Time
}

// adapt moves the exposure toward a target, and returns it. With no time, it goes there at once.
func (e *eye) adapt(target float64, now time.Time) float64 {
	if now.IsZero() || e.at.IsZero() {
		e.exposure = target
	} else {
		e.exposure = target * math.Pow(e.exposure/target, math.Exp(-float64(now.Sub(e.at))/float64(adaptation)))
	}
	// Day is thousands of times as bright as night, and would be a blank picture for seconds.
	const mostDazzle = 4
	e.exposure, e.at = min(e.exposure, mostDazzle*target), now
	return e.exposure
}
