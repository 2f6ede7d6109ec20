package scene

import (
	"image/color"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/globes"
)

type (
	// Globe is a planet, a moon or a star: see [World.SetGlobe]. It is drawn for each pixel
	// and has no mesh, so it is as round and as steady underfoot as from the far side of its orbit.
	Globe = globes.Globe
	// Surface is the kind of pattern on a globe.
	Surface = globes.Surface
)

// The surfaces.
const (
	Cratered = globes.Cratered // highlands of Color and plains of Accent
	Icy      = globes.Icy      // frost of Color, cracked and stained with Accent
	Living   = globes.Living   // land of Color and seas of Accent, under clouds
	Banded   = globes.Banded   // a gas giant's zones of Color and belts of Accent
	Star     = globes.Star     // shines with Color, and lights all else in its scope
	// EarthSurface is Living with the Earth's continents. Longitude 0 is toward +X, and 90° east toward -Z.
	EarthSurface = globes.EarthSurface
)

// SetGlobe centres a globe on an object, in place of any that it had. The zero Globe takes it away.
func (w *World) SetGlobe(object hp.Transform, g Globe) error {
	if !w.store.Owns(object) {
		return hp.ErrStale
	}
	return shared[globes.System](w).Set(object, g)
}

// EarthLevel returns the metres from the ellipsoid up to the drawn surface of the ground [Earth].
// Loading puts that just under the lowest of the data.
func (w *World) EarthLevel() float64 { return w.earthLevel }

// globeWorld tells the globes what the environment asks of them.
type globeWorld struct{ *World }

func (w globeWorld) Sky(scope string) globes.Sky {
	e := w.environmentOf(scope)
	sky := globes.Sky{Stars: e.Stars, Level: w.earthLevel, Color: e.GroundColor, Air: e.Background == color.NRGBA{}}
	if e.Ground == Earth {
		sky.Earth = w.stage
	}
	return sky
}

// addGlobes gives a new world the system that draws the Earth and the stars too.
func (w *World) addGlobes() {
	w.extend(&globes.System{World: globeWorld{w}}, Scripted, hp.Transform{})
}
