// Package globes is the system for planets, moons and stars, for the Earth as a ground, and for the night sky.
package globes

import (
	"errors"
	"fmt"
	"image/color"

	"example.com/farplane/hp"
	"example.com/farplane/scene/drawlist"
)

// Globe is a planet, a moon or a star. It is drawn for each pixel and has no mesh,
// so it is as round and as steady underfoot as from the far side of its orbit.
type Globe struct {
	Surface    Surface     `json:"Surface"`
	Radius     float64     `json:"Radius"`     // at the equator, in the object's space; the poles are along its Y
	Flattening float64     `json:"Flattening"` // how much less the polar radius is, as a part of Radius; below 0.9
	Color      color.NRGBA `json:"Color"`      // the surface's first colour, in sRGB; zero means its own
	Accent     color.NRGBA `json:"Accent"`     // its second, likewise
	Air        color.NRGBA `json:"Air"`        // the colour of its sky; zero means that it has no atmosphere
	// AirHeight is the height in which the air thins by a factor of e. 0 means Radius/400.
	AirHeight float64 `json:"AirHeight"`
	Seed      int     `json:"Seed"` // chooses among patterns
}

// Surface is the kind of pattern on a globe.
type Surface uint8

// The surfaces.
const (
	Cratered     Surface = iota // highlands of Color and plains of Accent
	Icy                         // frost of Color, cracked and stained with Accent
	Living                      // land of Color and seas of Accent, under clouds
	Banded                      // a gas giant's zones of Color and belts of Accent
	Star                        // shines with Color, and lights all else in its scope
	EarthSurface                // Living with the Earth's continents; longitude 0 is toward +X, and 90° east toward -Z
)

// surfaces holds what each Surface is called, and how it looks by default.
var surfaces = [...]struct {
	name          string
	kind          drawlist.GlobeKind
	color, accent color.NRGBA
}{
	Cratered:     {"cratered", drawlist.RockGlobe, color.NRGBA{178, 173, 166, 255}, color.NRGBA{104, 104, 108, 255}},
	Icy:          {"icy", drawlist.IceGlobe, color.NRGBA{222, 226, 230, 255}, color.NRGBA{168, 128, 110, 255}},
	Living:       {"living", drawlist.LivingGlobe, color.NRGBA{66, 96, 48, 255}, color.NRGBA{10, 36, 84, 255}},
	Banded:       {"banded", drawlist.BandedGlobe, color.NRGBA{226, 212, 188, 255}, color.NRGBA{168, 116, 82, 255}},
	Star:         {"star", drawlist.StarGlobe, color.NRGBA{255, 246, 232, 255}, color.NRGBA{255, 150, 60, 255}},
	EarthSurface: {"earth", drawlist.EarthGlobe, color.NRGBA{66, 96, 48, 255}, color.NRGBA{10, 36, 84, 255}},
}

// globe is a Globe in its place, with its defaults written out.
type globe struct {
	Globe
	node hp.Transform
	kind drawlist.GlobeKind
}

func (g Globe) check() error {
	switch {
	case int(g.Surface) >= len(surfaces):
		return fmt.Errorf("scene: there is no surface %d; use Cratered, Icy, Living, Banded, Star or EarthSurface", g.Surface)
	case !(g.Radius >= 1e-3 && g.Radius <= 1e15):
		return fmt.Errorf("scene: a globe's radius is %v m; use from 0.001 to 1e15", g.Radius)
	case !(g.Flattening >= 0 && g.Flattening < 0.9):
		return fmt.Errorf("scene: a globe's flattening is %v; use 0 or more, and less than 0.9", g.Flattening)
	case g.AirHeight != 0 && !(g.AirHeight >= g.Radius/1e5 && g.AirHeight <= g.Radius/20):
		return errors.New("scene: a globe's air height is out of proportion; use from 1/100,000 to 1/20 of its radius")
	}
	return nil
}

// surfaceNamed returns the surface with a scene file's name, or else Cratered.
func surfaceNamed(name string) Surface {
	for i := range surfaces {
		if surfaces[i].name == name {
			return Surface(i)
		}
	}
	return Cratered
}
