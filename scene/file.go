package scene

import (
	"errors"
	"fmt"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/farplane/assets"
	"example.com/farplane/origin"
	"example.com/farplane/scene/internal/strict"
)

// fileVersion is the version of the scene file that this release reads.
const fileVersion = "1"

// sceneSpec is a scene file. Each feature keeps its own keys beside its code.
type sceneSpec struct {
	strict.Place
	Schema  string `key:"$schema" doc:"For editors; it is ignored."`
	Version int    `key:"version" required:"" min:"1" max:"1" doc:"The version of the format: 1."`
	environmentKeys
	Origin    *originSpec  `key:"origin" doc:"The strategy that moves the root."`
	Camera    *cameraSpec  `key:"camera" doc:"Where the camera starts. Left out: at the first site, or else facing the objects."`
	Templates []objectSpec `key:"templates" doc:"Objects that are not placed, to hold YAML anchors."`
	Objects   []objectSpec `key:"objects" doc:"What is in the world."`
	Sites     []siteSpec   `key:"sites" doc:"Named points of view."`
	tourKeys
	zoneSceneKeys
	terrainKeys
	scopeKeys
	fieldKeys
}

type environmentKeys struct {
	Background  backdrop    `key:"background" doc:"A colour, or sky (the default)."`
	Stars       bool        `key:"stars" doc:"Draw stars over the background."`
	Ground      string      `key:"ground" enum:"plane|none|earth" doc:"The 100,000 km plane at y = 0 (the default), nothing, or the WGS84 ellipsoid."`
	GroundColor hexColor    `key:"ground_color" doc:"The colour of the plane."`
	Sun         *[3]float64 `key:"sun" min:"-1e30" max:"1e30" doc:"The direction toward the sun."`
	Ambient     float64     `key:"ambient" above:"0" max:"100" doc:"Scales the light that comes from all around. Default 1."`
	Visibility  length      `key:"visibility" min:"0.001" doc:"The distance at which haze hides half of a thing. Default 6km."`
	Shadows     bool        `key:"shadows" doc:"The sun casts shadows."`
	ShadowRange length      `key:"shadow_range" min:"0.001" max:"1e9" doc:"How far from the camera shadows reach. Default 96."`
}

func (k *environmentKeys) environment(at strict.Place) (Environment, error) {
	e := Environment{
		Ground:      Ground(max(slices.Index([]string{Plane: "plane", NoGround: "none", Earth: "earth"}, k.Ground), 0)),
		GroundColor: color.NRGBA(k.GroundColor), Background: color.NRGBA(k.Background), Stars: k.Stars,
		Ambient: k.Ambient, Visibility: float64(k.Visibility), Shadows: k.Shadows, ShadowRange: float64(k.ShadowRange),
	}
	if k.Sun != nil {
		if e.Sun = mgl64.Vec3(*k.Sun); e.Sun.Len() == 0 {
			return e, at.Errorf("sun has no direction; use one such as [-1, 1, 1]")
		}
	}
	return e, nil
}

type originSpec struct {
	strict.Place
	Strategy  string  `key:"strategy" doc:"none, camera, grid (the default), distance, timer, teleport, player, budget or eye; or NAME:VALUE."`
	Cell      length  `key:"cell" above:"0" doc:"For grid: the width of a cell. Default 1024."`
	Margin    length  `key:"margin" above:"0" doc:"For grid: how far past a border the camera goes before the root follows."`
	Threshold length  `key:"threshold" above:"0" doc:"For distance: how far the camera goes before the root follows. Default 1000."`
	Period    seconds `key:"period" above:"0" doc:"For timer: the time between rebases. Default 1s."`
	Pixels    float64 `key:"pixels" above:"0" doc:"For budget: the error allowed. Default 0.05."`
}

func (s *originSpec) strategy() (origin.Strategy, error) {
	if s.Strategy == "" {
		s.Strategy = "grid"
	}
	strategy, err := origin.Parse(s.Strategy)
	if err != nil {
		return nil, err
	}
	unused := *s
	switch named := strategy.(type) {
	case origin.Grid:
		strategy = origin.Grid{Cell: take(&unused.Cell, named.Cell), Margin: take(&unused.Margin, named.Margin)}
	case origin.Distance:
		strategy = origin.Distance{Threshold: take(&unused.Threshold, named.Threshold)}
	case origin.Timer:
		strategy = origin.Timer{Period: take(&unused.Period, named.Period)}
	case origin.Budget:
		strategy = origin.Budget{Pixels: take(&unused.Pixels, named.Pixels)}
	}
	if unused != (originSpec{Place: s.Place, Strategy: s.Strategy}) {
		return nil, fmt.Errorf("origin has a key that %s does not use; cell and margin are for grid, threshold for distance, period for timer and pixels for budget", s.Strategy)
	}
	_, err = origin.NewFrame(origin.Config{Strategy: strategy})
	return strategy, err
}

// take empties a key and returns its value, or else the one given after the strategy's name.
func take[T ~float64](key *T, named float64) float64 {
	if *key == 0 {
		return named
	}
	value := *key
	*key = 0
	return float64(value)
}

// builder turns a scene file into a world.
type builder struct {
	world    *World
	spec     *sceneSpec
	folder   string // that paths are relative to
	read     assets.ReadOptions
	textures map[string]*assets.Texture
	demands  demands
	warmUp   float64 // the seconds that effects need to reach their full length
	placed   []placedObject
	field    fieldRoll

	modelBuilder
	zoneBuilder
}

// parse reads a scene file. Its name is for errors, and its folder for the paths in it.
func parse(name, folder string, data []byte, read assets.ReadOptions) (*World, error) {
	b := builder{world: New(), spec: new(sceneSpec), folder: folder, read: read, textures: map[string]*assets.Texture{}}
	err := decodeScene(data, b.spec)
	if err == nil {
		err = b.spec.Wrap(b.build())
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s:%w", name, err), b.world.Close())
	}
	b.world.takeRoster(b.placed, b.field)
	return b.world, nil
}

func decodeScene(data []byte, spec *sceneSpec) error {
	node, err := strict.Parse(data)
	if err != nil {
		return err
	}
	// A newer file may have keys that this release lacks, so its version is the fault to report.
	if version, at, found := strict.Lookup(node, "version"); found && version != fileVersion && version != fileVersion+".0" {
		return at.Errorf("the file has version %q, and this release reads version %s; update Farplane, or correct the number", version, fileVersion)
	}
	return strict.Decode(node, spec)
}

func (b *builder) build() (err error) {
	w, spec := b.world, b.spec
	if w.Environment, err = spec.environment(spec.Place); err != nil {
		return err
	}
	if spec.Origin != nil {
		if w.Strategy, err = spec.Origin.strategy(); err != nil {
			return spec.Origin.Wrap(err)
		}
	}
	for _, stage := range []func() error{
		spec.admitScopes,
		func() error { return b.addObjects(spec.Objects, placement{}) },
		b.addScopes, b.addListedField, b.addTerrain,
		w.poseAtStart, b.addCameras, b.finishModels, b.addInset, b.addTour, b.warmEffects, b.finishZones,
	} {
		if err := stage(); err != nil {
			return err
		}
	}
	return w.Step(0)
}
