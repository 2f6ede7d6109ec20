package scene

import (
	"example.com/farplane/hp"
	"example.com/farplane/scene/internal/globes"
)

// Globe is a planet, a moon or a star. It is drawn for each pixel and has no mesh,
// so it is as round and as steady underfoot as from the far side of its orbit.
// Its fields are those of the key globe.
type Globe = globes.Globe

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
func (w *World) SetGlobe(object hp.Transform, g Globe) error { return globes.Set(&w.core, object, g) }
