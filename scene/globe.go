package scene

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/hp"
	"example.com/farplane/hp/wgs84"
	"example.com/farplane/scene/drawlist"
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
type Surface uint8

// The surfaces.
const (
	Cratered Surface = iota // highlands of Color and plains of Accent
	Icy                     // frost of Color, cracked and stained with Accent
	Living                  // land of Color and seas of Accent, under clouds
	Banded                  // a gas giant's zones of Color and belts of Accent
	Star                    // shines with Color, and lights all else in its scope
)

// surfaces holds what each Surface is called, and how it looks by default.
var surfaces = [...]struct {
	name          string
	look          drawlist.GlobeLook
	color, accent color.NRGBA
}{
	Cratered: {"cratered", drawlist.RockLook, color.NRGBA{178, 173, 166, 255}, color.NRGBA{104, 104, 108, 255}},
	Icy:      {"icy", drawlist.IceLook, color.NRGBA{222, 226, 230, 255}, color.NRGBA{168, 128, 110, 255}},
	Living:   {"living", drawlist.LivingLook, color.NRGBA{66, 96, 48, 255}, color.NRGBA{10, 36, 84, 255}},
	Banded:   {"banded", drawlist.BandedLook, color.NRGBA{226, 212, 188, 255}, color.NRGBA{168, 116, 82, 255}},
	Star:     {"star", drawlist.StarLook, color.NRGBA{255, 246, 232, 255}, color.NRGBA{255, 150, 60, 255}},
}

// globe is a Globe in its place, with its defaults written out.
type globe struct {
	Globe
	node hp.Transform
	look drawlist.GlobeLook
}

// SetGlobe centres a globe on an object, in place of any that it had. The zero Globe takes it away.
func (w *World) SetGlobe(object hp.Transform, g Globe) error {
	if !w.owns(object) {
		return hp.ErrStale
	}
	if err := g.check(); err != nil && g != (Globe{}) {
		return err
	}
	w.globes = slices.DeleteFunc(w.globes, func(old globe) bool { return old.node == object || !old.node.Alive() })
	if g != (Globe{}) {
		s := surfaces[g.Surface]
		g.Color, g.Accent, g.AirHeight = cmp.Or(g.Color, s.color), cmp.Or(g.Accent, s.accent), cmp.Or(g.AirHeight, g.Radius/400)
		w.globes = append(w.globes, globe{g, object, s.look})
	}
	return nil
}

func (g Globe) check() error {
	switch {
	case int(g.Surface) >= len(surfaces):
		return fmt.Errorf("scene: there is no surface %d; use Cratered, Icy, Living, Banded or Star", g.Surface)
	case !(g.Radius >= 1e-3 && g.Radius <= 1e15):
		return fmt.Errorf("scene: a globe's radius is %v m; use from 0.001 to 1e15", g.Radius)
	case !(g.Flattening >= 0 && g.Flattening < 0.9):
		return fmt.Errorf("scene: a globe's flattening is %v; use 0 or more, and less than 0.9", g.Flattening)
	case g.AirHeight != 0 && !(g.AirHeight >= g.Radius/1e5 && g.AirHeight <= g.Radius/20):
		return errors.New("scene: a globe's air height is out of proportion; use from 1/100,000 to 1/20 of its radius")
	}
	return nil
}

type globeKeys struct {
	Globe *globeSpec `key:"globe" doc:"Makes the object a planet, a moon or a star, drawn for each pixel at any size."`
}

type globeSpec struct {
	Surface    string   `key:"surface" enum:"cratered|icy|living|banded|star" doc:"Its pattern. A star lights all else. Default cratered."`
	Radius     length   `key:"radius" required:"" min:"0.001" max:"1e15" doc:"At the equator. The poles are along the object's Y."`
	Flattening float64  `key:"flattening" min:"0" below:"0.9" doc:"How much less the polar radius is, as a part of radius."`
	Color      hexColor `key:"color" doc:"Of its highlands, frost, land, pale bands or light."`
	Accent     hexColor `key:"accent" doc:"Of its plains, cracks, seas, dark bands or rim."`
	Air        hexColor `key:"air" doc:"The colour of its sky. Left out, it has no atmosphere."`
	AirHeight  length   `key:"air_height" above:"0" doc:"The height in which the air thins by a factor of e. Default: radius / 400."`
	Seed       int      `key:"seed" doc:"Chooses among patterns."`
}

func (b *builder) addGlobe(spec *objectSpec, node hp.Transform) error {
	s := spec.Globe
	if s == nil {
		return nil
	}
	g := Globe{
		Radius: float64(s.Radius), Flattening: s.Flattening, AirHeight: float64(s.AirHeight), Seed: s.Seed,
		Color: color.NRGBA(s.Color), Accent: color.NRGBA(s.Accent), Air: color.NRGBA(s.Air),
	}
	for i := range surfaces {
		if surfaces[i].name == s.Surface {
			g.Surface = Surface(i)
		}
	}
	return b.world.SetGlobe(node, g)
}

var (
	mapColor = color.NRGBA{186, 194, 190, 255}
	earthAir = color.NRGBA{112, 168, 255, 255}
)

// earth returns the ground of an environment that has the Earth for one.
func (w *World) earth(e *Environment) globe {
	radius := wgs84.Equatorial + w.earthLevel
	g := Globe{Radius: radius, Flattening: (wgs84.Equatorial - wgs84.Polar) / radius, Color: cmp.Or(e.GroundColor, mapColor), AirHeight: 14e3}
	if e.Background == (color.NRGBA{}) {
		g.Air = earthAir
	}
	return globe{g, w.stage, drawlist.MapLook}
}

// earthVertical returns the upward direction at a point, measured from the
// Earth's centre, and its height above the ellipsoid.
func earthVertical(position mgl64.Vec3) (up mgl64.Vec3, height float64) {
	geo := wgs84.FromUniverse(position)
	_, _, up = geo.ENU()
	return up, geo.Height
}

// globesIn yields the globes of a shot's scope, the Earth among them.
func (w *World) globesIn(s *shot, yield func(globe)) {
	if s.environment.Ground == Earth {
		yield(w.earth(s.environment))
	}
	for _, g := range w.globes {
		if g.node.Alive() && w.topSpace(g.node) == s.space.node {
			yield(g)
		}
	}
}

// topSpace returns the node of the space apart that holds n, or 0 for the public one.
func (w *World) topSpace(n hp.Transform) uint32 {
	for n.Parent() != (hp.Transform{}) {
		n = n.Parent()
	}
	if r := w.record(n.Index()); r.space != 0 && w.spaces.all[r.space].apart {
		return n.Index()
	}
	return 0
}

// towardStar returns the unit vector from the camera to the star that lights it most, in the universe.
func (l *lister) towardStar() (toward mgl64.Vec3, shines bool) {
	star, inView := l.brightestStar(l.camera.Root())
	if star == nil {
		return zero, false
	}
	return l.viewFrom(hp.Transform{}).Inverse().Vector(inView).Normalize(), true
}

// brightestStar returns the star of the shot's scope that looks largest from a root, and where it is from there.
func (l *lister) brightestStar(from hp.Root) (star *globe, at mgl64.Vec3) {
	w, largest := l.world, 0.0
	for i := range w.globes {
		g := &w.globes[i]
		if g.Surface != Star || w.topSpace(g.node) != l.space.node {
			continue
		}
		rootFromStar, err := from.From(g.node)
		centre := rootFromStar.Point(zero)
		if size := g.Radius / centre.Len(); err == nil && size > largest && !math.IsInf(size, 1) {
			star, at, largest = g, centre, size
		}
	}
	return star, at
}
