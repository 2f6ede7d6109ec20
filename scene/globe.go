package scene

import (
	"image/color"

	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/globes"
)

// Globe is a planet, a moon or a star. It is drawn for each pixel and has no mesh,
// so it is as round and as steady underfoot as from the far side of its orbit.
type Globe struct {
	Surface       Surface
	Radius        float64     // at the equator, in the object's space; the poles are along its Y
	Flattening    float64     // how much less the polar radius is, as a part of Radius; below 0.9
	Color, Accent color.NRGBA // the surface's two colours, in sRGB; zero means its own
	Air           color.NRGBA // the colour of its sky; zero means that it has no atmosphere
	// AirHeight is the height in which the air thins by a factor of e. 0 means Radius/400.
	AirHeight float64
	Seed      int // chooses among patterns
}

// Surface is the kind of pattern on a globe.
type Surface = globes.Surface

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
	return shared[globes.System](w).Set(object, globes.Globe(g))
}

// EarthLevel returns the metres from the ellipsoid up to the drawn surface of the ground [Earth].
// Loading puts that just under the lowest of the data, and it goes down under any 3D Tiles that are drawn.
func (w *World) EarthLevel() float64 { return w.earthLevel }

// globeWorld tells the globes what the environment asks of them.
type globeWorld struct{ *World }

func (w globeWorld) Sky(scope string) globes.Sky {
	e := w.environmentOf(scope)
	sky := globes.Sky{Stars: e.Stars, Level: w.earthLevel, AirLevel: w.airLevel(), Color: e.GroundColor, Air: e.Background == color.NRGBA{}}
	if e.Ground == Earth {
		sky.Earth = w.stage
	}
	return sky
}

// addGlobes gives a new world the system that draws the Earth and the stars too.
func (w *World) addGlobes() {
	w.extend(&globes.System{World: globeWorld{w}}, Scripted, hp.Transform{})
}
